"""Whether the robot, with what it carries, can stand, turn or drive without touching anything."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate, compress, pairwise
from typing import cast

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray
from shapely import affinity

from robokit.robots import chassis, gripper
from robokit.robots.arena import Arena, Wall
from robokit.robots.pose import Point, Pose, turn_between
from robokit.robots.refusal import Tangled
from robokit.robots.things import Thing, things_in

Points = NDArray[np.float64]
Places = NDArray[np.complex128]
"""Each point as one number, which is easy to turn, measure and sort."""
Shapes = NDArray[np.object_]
Flags = NDArray[np.bool_]

_WEDGE_DEGREES = 6
_WEDGES = 360 // _WEDGE_DEGREES
_SQUARE = np.array([-1 - 1j, -1 + 1j, 1 + 1j, 1 - 1j]) / 2
_HAIR_CM = 0.15
"""The least slack that is sure to touch nothing, since curves are drawn as straight pieces."""
_MOST_MEETINGS = 20_000
_GIVE_CM = 0.3
"""A robot that has run into something overlaps it a little."""


@dataclass(frozen=True)
class Layout:
    """Where everything is, or will be once some errand is done."""

    arena: Arena
    pose: Pose
    blocks: Sequence[Pose]
    held: int | None = None
    way_here: Sequence[Point] = ()
    """The last corners of its path. From a tight spot, that may be the only way out."""

    @property
    def load_cm(self) -> float:
        return 0 if self.held is None else self.arena.blocks[self.held].size_cm

    @cached_property
    def things(self) -> list[Thing]:
        return things_in(self.arena, self.blocks, self.held)

    @cached_property
    def loose_blocks(self) -> Shapes:
        cubes = zip(self.arena.blocks, self.blocks, strict=True)
        rows = [(at.x_cm, at.y_cm, at.heading_degrees, block.size_cm) for block, at in cubes]
        if self.held is not None:
            del rows[self.held]
        x, y, headings, sizes = np.reshape(rows, (-1, 4)).T
        return _placed(_SQUARE * sizes[:, None], (x + 1j * y)[:, None], headings)

    @cached_property
    def obstacles(self) -> Shapes:
        """The walls, then the loose blocks. Raises Tangled."""
        if _are_tangled(self.arena.walls):
            raise Tangled
        return np.append(grown_walls(self.arena.walls, 0), self.loose_blocks)

    @cached_property
    def solid(self) -> shapely.Geometry:
        return _prepared(self.obstacles)

    @cached_property
    def _walls(self) -> shapely.Geometry:
        return _prepared(grown_walls(self.arena.walls, 0))

    def cleared_outside(self, area: shapely.Geometry) -> "Layout":
        """Without the walls and loose blocks that lie wholly outside the area."""
        is_in = shapely.intersects(area, self.obstacles).tolist()
        walls = tuple(compress(self.arena.walls, is_in))
        loose = [index for index in range(len(self.blocks)) if index != self.held]
        held = [] if self.held is None else [self.held]
        kept = [*held, *compress(loose, is_in[len(self.arena.walls) :])]
        arena = Arena(walls=walls, blocks=tuple(self.arena.blocks[index] for index in kept))
        blocks = [self.blocks[index] for index in kept]
        return Layout(arena, self.pose, blocks, 0 if held else None, self.way_here)

    def are_clear(self, points: ArrayLike, cm: float) -> Flags:
        """Which of these points have nothing within `cm`."""
        spots = np.asarray(shapely.points(np.reshape(points, (-1, 2))))
        return ~shapely.dwithin(self.solid, spots, cm)

    def room_at(self, point: Point) -> float:
        """In cm, to the nearest wall or loose block."""
        return float(shapely.distance(self.solid, shapely.Point(point)))

    def has_room_to_hold(self, block: int, robot: Pose) -> bool:
        """The gripper pulls a block square to the bumper, where something else may be."""
        size = self.arena.blocks[block].size_cm
        at = complex(*gripper.carried(robot, size).point)
        held = _placed(_SQUARE * (size + 2 * _HAIR_CM), at, [robot.heading_degrees])
        others = np.delete(self.obstacles, len(self.arena.walls) + block)
        return not shapely.intersects(others, held).any()

    def are_walled_off(self, ones: Places, others: Places) -> Flags:
        return shapely.intersects(self._walls, _lines(ones, others))

    def has_wall_between(self, one: Point, other: Point) -> bool:
        return bool(self.are_walled_off(as_places(one), as_places(other))[0])


@lru_cache(maxsize=64)
def grown_walls(walls: tuple[Wall, ...], cm: float, is_rough: bool = False) -> Shapes:
    """For each wall, the floor within `cm` of it."""
    lines = np.array([shapely.linestrings(wall.points) for wall in walls], object)
    reaches = [wall.width_cm / 2 + cm for wall in walls]
    # Unless it is rough, no round corner is cut by more than a millimetre or so.
    smoothness = 2 if is_rough else math.ceil(1 + 2 * math.sqrt(max(reaches, default=1)))
    return shapely.buffer(lines, reaches, quad_segs=smoothness)


@lru_cache(maxsize=64)
def _are_tangled(walls: tuple[Wall, ...]) -> bool:
    """A scribble may cross itself a million times, and the work of planning grows with that."""
    lines = [shapely.LineString(ends) for wall in walls for ends in pairwise(wall.points)]
    tree = shapely.STRtree(lines)
    meetings = accumulate(len(tree.query(line, "dwithin", 1)) for line in lines)
    return any(count > _MOST_MEETINGS for count in meetings)


def _prepared(shapes: Shapes) -> shapely.Geometry:
    """A copy, since threads cannot share a shape that is prepared for quick tests."""
    parts = shapely.get_parts(shapes)
    whole = cast(shapely.Geometry | None, shapely.multipolygons(parts)) or shapely.Polygon()
    shapely.prepare(whole)
    return whole


def _placed(outlines: Places, at: Places | complex, headings: ArrayLike) -> Shapes:
    """An outline about the origin, or one for each heading, turned to each heading and moved."""
    corners = np.exp(-1j * np.radians(headings))[:, None] * outlines + at
    return np.asarray(shapely.polygons(as_points(corners).reshape(*corners.shape, 2)))


def _lines(starts: Places, ends: Places) -> Shapes:
    points = np.empty((len(ends), 2), complex)
    points[:, 0], points[:, 1] = starts, ends
    return np.asarray(shapely.linestrings(as_points(points).reshape(-1, 2, 2)))


@dataclass(frozen=True, slots=True)
class Footprint:
    """The robot's shape about its axle, facing north."""

    outline: Places
    wedge: Places
    """What it sweeps in a small turn clockwise."""
    radius_cm: float
    half_width_cm: float


@lru_cache(maxsize=256)
def footprint(load_cm: float, slack_cm: float) -> Footprint:
    """With a block of that size in its gripper, and grown all round by the slack."""
    corner, side = chassis.CORNER, chassis.WIDTH / 2
    core = shapely.box(corner - side, corner - chassis.BACK, side - corner, chassis.FRONT - corner)
    parts = [core.buffer(corner + slack_cm, quad_segs=6)]
    if load_cm:
        half = max(0.1, load_cm / 2 + slack_cm)
        parts.append(shapely.box(-half, -0.1, half, chassis.FRONT + load_cm + slack_cm))
    turned = [affinity.rotate(part, -_WEDGE_DEGREES, (0, 0)) for part in parts]
    wedge = shapely.union_all(shapely.convex_hull(shapely.union(parts, turned))).simplify(0.03)
    outline = as_places(shapely.get_coordinates(shapely.union_all(parts)))
    radius, half_width = float(np.abs(outline).max()), float(outline.real.max())
    return Footprint(outline, as_places(shapely.get_coordinates(wedge)), radius, half_width)


class Clearance:
    """Tests moves in a layout, keeping `slack_cm` from everything. Below 0, they may press on."""

    def __init__(self, layout: Layout, slack_cm: float) -> None:
        self.layout, self._solid = layout, layout.solid
        self.footprint = footprint(layout.load_cm, slack_cm)
        self._free_wedges: dict[Point, list[bool]] = {}

    @classmethod
    def tightest(cls, layout: Layout) -> "Clearance":
        """It keeps a hair from everything, or as far as it is now from what is nearer."""
        room, pose, shapes = cls(layout, _HAIR_CM), layout.pose, layout.obstacles.copy()
        outline = footprint(layout.load_cm, 0).outline
        gaps = shapely.distance(
            shapes, _placed(outline, complex(*pose.point), [pose.heading_degrees])
        )
        if (near := gaps < 2 * _HAIR_CM).any():
            gives = np.where(gaps > 0, 1.5 * _HAIR_CM - gaps, _GIVE_CM).clip(0)
            shapes[near] = shapely.buffer(shapes[near], -gives[near])
            room._solid = _prepared(shapes)
        return room

    def are_roomy(self, points: ArrayLike) -> Flags:
        """At which of these points the robot can turn right round."""
        return self.layout.are_clear(points, self.footprint.radius_cm)

    def have_lanes(self, starts: Places, ends: Places) -> Flags:
        """Which straight ways are wide enough. Between roomy points, that is all that is needed."""
        return ~shapely.intersects(self._too_narrow, _lines(starts, ends))

    @cached_property
    def _too_narrow(self) -> shapely.Geometry:
        cm, layout = self.footprint.half_width_cm, self.layout
        blocks = shapely.buffer(layout.loose_blocks, cm, quad_segs=5)
        return _prepared(np.append(grown_walls(layout.arena.walls, cm), blocks))

    def can_drive(self, pose: Pose, cm: float) -> bool:
        outline = self.footprint.outline
        swept = outline + 1j * cm * (outline.imag * cm > 0)
        return bool(self._are_free(swept, pose.point, [pose.heading_degrees])[0])

    def turn_to(self, pose: Pose, heading: float) -> float | None:
        """The clockwise turn to a heading, the long way round if need be. None if neither fits."""
        short = turn_between(pose.heading_degrees, heading)
        ways = short, short - math.copysign(360, short)
        return next((turn for turn in ways if self.can_turn(pose, turn)), None)

    def can_turn(self, pose: Pose, degrees: float) -> bool:
        first, last = sorted((pose.heading_degrees, pose.heading_degrees + degrees))
        start, end = math.floor(first / _WEDGE_DEGREES), math.floor(last / _WEDGE_DEGREES)
        free = self._wedges_at(pose.point)
        if not all(free[wedge % _WEDGES] for wedge in range(start + 1, end)):
            return False
        # The turn covers only some of its first and last wedges, and that may be the free part.
        for wedge in {start, end}:
            if not free[wedge % _WEDGES]:
                headings = np.arange(_WEDGE_DEGREES + 1) + wedge * _WEDGE_DEGREES
                headings = np.unique(headings.clip(first, last))
                if not self._are_free(self.footprint.outline, pose.point, headings).all():
                    return False
        return True

    def _wedges_at(self, point: Point) -> list[bool]:
        """Which wedges of a whole turn are free, from north. A search asks of each place often."""
        key = round(point[0], 4), round(point[1], 4)
        if key not in self._free_wedges:
            headings = np.arange(0, 360, _WEDGE_DEGREES)
            self._free_wedges[key] = self._are_free(self.footprint.wedge, point, headings).tolist()
        return self._free_wedges[key]

    def _are_free(self, outline: Places, at: Point, headings: ArrayLike) -> Flags:
        return ~shapely.intersects(self._solid, _placed(outline, complex(*at), headings))


def as_places(points: ArrayLike) -> Places:
    return np.ascontiguousarray(points, float).reshape(-1).view(complex)


def as_points(places: Places) -> Points:
    return np.ascontiguousarray(places).view(float).reshape(-1, 2)
