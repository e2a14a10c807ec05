"""An EV3 driving base among walls and blocks, on pymunk. Lengths are cm."""

import math
from bisect import bisect_left
from itertools import pairwise
from typing import NamedTuple

import pymunk

from robokit.robots import chassis, gripper
from robokit.robots.arena import Arena, Block
from robokit.robots.pose import Point, Pose, turn_between

_ROBOT, _WALL, _BLOCK = 1, 2, 3
_NOT_ROBOT = pymunk.ShapeFilter(group=_ROBOT)
_BUMPER_TRAVEL_CM = 0.3
_HAIR_CM = 0.02
"""With less room than this, it is left to pymunk to say whether two things touch."""
_SAME_COLLISION_SECONDS = 0.3
_LEAST_PUSH_SECONDS = 0.02
"""In less time than this, the tyres could not start the robot and stop it again."""
_MOST_SCRAPE_CM = 3.0
"""Tyres grip: a robot that something keeps pushing off its course stalls after this far."""


class _Box(NamedTuple):
    """A part of the robot, before its corners are rounded by growing it."""

    half_width: float
    back: float
    front: float
    corner: float = 0

    @property
    def reach_cm(self) -> float:
        return math.hypot(self.half_width, self.front) + self.corner

    def on(
        self, body: pymunk.Body, back: float = 0, front: float = 0, all_round: float = 0
    ) -> pymunk.Shape:
        """As a shape, made larger by these amounts."""
        box = pymunk.BB(-self.half_width, self.back - back, self.half_width, self.front + front)
        shape = pymunk.Poly.create_box_bb(body, box, self.corner + all_round)
        shape.collision_type, shape.friction, shape.filter = _ROBOT, 0.8, _NOT_ROBOT
        return shape


_CHASSIS = _Box(
    chassis.WIDTH / 2 - chassis.CORNER,
    chassis.CORNER - chassis.BACK,
    chassis.FRONT - chassis.CORNER,
    chassis.CORNER,
)


def _carried_box(size_cm: float) -> _Box:
    return _Box(size_cm / 2, chassis.FRONT, chassis.FRONT + size_cm)


class Physics:
    """Not safe to share between threads."""

    def __init__(self, arena: Arena) -> None:
        self._arena = arena
        self.pose = arena.start
        self.blocks = [Pose(block.x_cm, block.y_cm) for block in arena.blocks]
        self.collisions = 0
        self._seconds = 0.0
        self._last_collision = -math.inf
        self._clear_cm = 0.0
        """How far it is known to be able to go in any direction."""
        self._scraped_cm = 0.0
        self._jammed: Point | None = None
        """The wheels' shares of a move that it has stalled on."""
        self._held: int | None = None
        self._touched: list[pymunk.Shape] = []
        self._loose: dict[int, pymunk.Body] = {}
        """The blocks that have ever been touched. The others need no friction, and lie still."""

        self._space = space = pymunk.Space()
        space.iterations = 20
        space.collision_bias = 1e-20
        for wall in arena.walls:
            for start, end in pairwise(wall.points):
                shape = pymunk.Segment(space.static_body, start, end, wall.width_cm / 2)
                shape.collision_type, shape.friction = _WALL, 1.0
                space.add(shape)
        self._block_shapes = [self._add_block(block) for block in arena.blocks]
        self._motors = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
        self._body = pymunk.Body(1, 45)
        space.add(self._motors, self._body)
        self._grip_floor(self._motors, self._body, force=4_000, torque=60_000)
        self._parts = [self._add_robot_part(_CHASSIS)]
        space.on_collision(_ROBOT, _WALL, pre_solve=self._note_collision)
        space.on_collision(_BLOCK, begin=self._note_touch)

    def _grip_floor(
        self, floor: pymunk.Body, body: pymunk.Body, force: float, torque: float
    ) -> None:
        """Friction seen from above: the body moves with `floor` until it is pushed hard enough."""
        slide = pymunk.PivotJoint(floor, body, (0, 0), (0, 0))
        twist = pymunk.GearJoint(floor, body, 0, 1)
        slide.max_bias = twist.max_bias = 0
        slide.max_force, twist.max_force = force, torque
        self._space.add(slide, twist)

    def _add_block(self, block: Block) -> pymunk.Shape:
        sides = block.size_cm, block.size_cm
        body = pymunk.Body(0.1, pymunk.moment_for_box(0.1, sides))
        body.position = block.x_cm, block.y_cm
        shape = pymunk.Poly.create_box(body, sides)
        shape.collision_type, shape.friction = _BLOCK, 0.8
        self._space.add(body, shape)
        return shape

    def _add_robot_part(self, box: _Box) -> pymunk.Shape:
        shape = box.on(self._body)
        self._space.add(shape)
        return shape

    def _note_touch(self, arbiter: pymunk.Arbiter, *_: object) -> None:
        self._touched += [shape for shape in arbiter.shapes if shape.collision_type == _BLOCK]

    def _step(self, seconds: float) -> None:
        self._space.step(seconds)
        while self._touched:
            index = self._block_shapes.index(shape := self._touched.pop())
            if index not in self._loose:
                self._loose[index], size = _body_of(shape), self._arena.blocks[index].size_cm
                self._grip_floor(self._space.static_body, self._loose[index], 300, 120 * size)

    def _note_collision(self, *_: object) -> None:
        if self._seconds - self._last_collision > _SAME_COLLISION_SECONDS:
            self.collisions += 1
        self._last_collision = self._seconds

    @property
    def _load_cm(self) -> float:
        return 0 if self._held is None else self._arena.blocks[self._held].size_cm

    def can_spin(self) -> bool:
        return self._is_clear(0)

    def clear_cm(self, cm: float, seen_ahead_cm: float) -> float:
        """How much of a straight drive is sure to touch nothing, and to see nothing that near."""
        if seen_ahead_cm:
            seen_ahead_cm += self._load_cm
        if self._is_clear(abs(cm) + seen_ahead_cm):
            return abs(cm)
        ghost = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
        _put(ghost, self.pose)
        boxes = [_CHASSIS, _carried_box(self._load_cm)] if self._load_cm else [_CHASSIS]

        def is_blocked(length: float) -> bool:
            back, front = length * (cm < 0), length * (cm > 0) + seen_ahead_cm
            swept = (box.on(ghost, back, front, _HAIR_CM) for box in boxes)
            return any(map(self._space.shape_query, swept))

        if not is_blocked(abs(cm)):
            return abs(cm)
        return max(0, bisect_left(range(math.ceil(abs(cm))), True, key=is_blocked) - 1)

    def place(self, pose: Pose) -> None:
        """Put the robot at the end of a move that is known to be clear."""
        self.pose, self._jammed, self._scraped_cm = pose, None, 0.0
        self._last_collision = -math.inf
        self._carry()

    def roll(self, left_cm: float, right_cm: float, seconds: float) -> tuple[float, float]:
        """Try to roll the wheels this far. Gives how far they did roll."""
        self._seconds += seconds
        before, aim = self.pose, self.pose.rolled(left_cm, right_cm, chassis.TRACK)
        ahead, swing = (left_cm + right_cm) / 2, (left_cm - right_cm) / 2
        both = abs(left_cm) + abs(right_cm) or 1
        shares = left_cm / both, right_cm / both
        if self._jammed and math.dist(shares, self._jammed) < 0.05:
            return 0.0, 0.0
        self._jammed = None
        if self._is_clear(abs(ahead)):
            # With nothing to touch, the arc is the answer, and one process can carry a whole class.
            self.pose, self._scraped_cm = aim, 0.0
        else:
            self._push_towards(aim, max(seconds, _LEAST_PUSH_SECONDS))
            if self._has_scraped_too_far(aim, ahead if abs(ahead) > abs(swing) / 4 else 0):
                self._jammed = shares
            ahead *= _share_moved(before, aim, self.pose)
            swing *= _share_turned(before, aim, self.pose)
        self._carry()
        return ahead + swing, ahead - swing

    def _has_scraped_too_far(self, aim: Pose, ahead: float) -> bool:
        turn = math.radians(turn_between(aim.heading_degrees, self.pose.heading_degrees))
        off_course = math.dist(aim.point, self.pose.point) + abs(turn) * chassis.FRONT
        # Pushing a loose block also makes it wander a little.
        allowed = 0.002 if self._last_collision == self._seconds else 0.25
        if off_course <= abs(ahead) * allowed or self._scraped_cm * ahead < 0 or not ahead:
            self._scraped_cm = 0.0
        else:
            self._scraped_cm += ahead
        return abs(self._scraped_cm) > _MOST_SCRAPE_CM

    def _is_clear(self, cm: float) -> bool:
        """Whether the robot can go this far in any direction without touching anything."""
        if self._clear_cm <= cm:
            nearest = self._space.point_query_nearest(self.pose.point, 50, _NOT_ROBOT)
            reach = max(_CHASSIS.reach_cm, _carried_box(self._load_cm).reach_cm)
            self._clear_cm = (nearest.distance if nearest else 50) - reach - _HAIR_CM
        self._clear_cm -= cm
        return self._clear_cm > 0

    def _push_towards(self, aim: Pose, seconds: float) -> None:
        pose, body, motors = self.pose, self._body, self._motors
        _put(body, pose)
        motors.velocity = (aim.x_cm - pose.x_cm) / seconds, (aim.y_cm - pose.y_cm) / seconds
        turn = turn_between(pose.heading_degrees, aim.heading_degrees)
        motors.angular_velocity = -math.radians(turn) / seconds
        # A pymunk step moves bodies first and solves their speeds after. So one step finds the
        # speeds, and a second moves the bodies and brings them to rest again.
        self._step(seconds)
        motors.velocity, motors.angular_velocity = (0, 0), 0
        self._step(seconds)
        self.pose = _pose_of(body)
        if self._loose:
            self.blocks = list(self.blocks)
            for index, block in self._loose.items():
                self.blocks[index] = _pose_of(block)

    def _nearest_on(self, start: Point, end: Point) -> float | None:
        """How far along the stretch, as a share of it, the first thing is."""
        hit = self._space.segment_query_first(start, end, 0, _NOT_ROBOT)
        return hit.alpha if hit else None

    def distance(self) -> float:
        """From the bumper to the first wall or loose block straight ahead."""
        length = chassis.FRONT + chassis.FARTHEST_ECHO
        share = self._nearest_on(self.pose.point, self.pose.offset(length))
        return max(0.0, (1 if share is None else share) * length - chassis.FRONT)

    def touching(self) -> bool:
        if self._clear_cm > chassis.WIDTH / 2:
            return False
        ahead = chassis.FRONT + self._load_cm + _BUMPER_TRAVEL_CM
        half = chassis.WIDTH / 2 - chassis.CORNER
        left, right = self.pose.offset(ahead, -half), self.pose.offset(ahead, half)
        inside = self._space.point_query_nearest(left, 0, _NOT_ROBOT)
        return inside is not None or self._nearest_on(left, right) is not None

    def grab(self) -> None:
        """Take the nearest block in reach, if there is one."""
        if self._held is None:
            self._held = gripper.within_reach(self.pose, self._arena, self.blocks)
            if self._held is not None:
                self._space.remove(self._block_shapes[self._held])
                self._parts.append(self._add_robot_part(_carried_box(self._load_cm)))
                self._clear_cm, self._jammed = 0.0, None
                self._carry()

    def _carry(self) -> None:
        if self._held is not None:
            self.blocks = list(self.blocks)
            self.blocks[self._held] = gripper.carried(self.pose, self._load_cm)

    def release(self) -> None:
        if self._held is not None:
            shape = self._block_shapes[self._held]
            _put(_body_of(shape), self.blocks[self._held])
            self._space.remove(self._parts.pop())
            self._space.add(shape)
            self._held, self._clear_cm, self._jammed = None, 0.0, None


def _put(body: pymunk.Body, pose: Pose) -> None:
    body.position, body.angle = pose.point, -math.radians(pose.heading_degrees)


def _body_of(shape: pymunk.Shape) -> pymunk.Body:
    assert shape.body is not None
    return shape.body


def _pose_of(body: pymunk.Body) -> Pose:
    x, y = body.position
    return Pose(x, y, -math.degrees(body.angle) % 360)


# A robot that is shoved slides on its tyres, so only the movement that was asked for counts.
def _share_moved(before: Pose, aim: Pose, after: Pose) -> float:
    dx, dy = aim.x_cm - before.x_cm, aim.y_cm - before.y_cm
    return _share((after.x_cm - before.x_cm) * dx + (after.y_cm - before.y_cm) * dy, dx**2 + dy**2)


def _share_turned(before: Pose, aim: Pose, after: Pose) -> float:
    heading = before.heading_degrees
    return _share(
        turn_between(heading, after.heading_degrees), turn_between(heading, aim.heading_degrees)
    )


def _share(done: float, asked: float) -> float:
    return max(0.0, min(1.0, done / asked)) if asked else 1.0
