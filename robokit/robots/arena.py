"""An arena: what is on the floor round a robot, and where the robot starts."""

import math
from dataclasses import asdict, dataclass, field
from itertools import pairwise
from typing import Any

from robokit.robots import chassis
from robokit.robots.pose import Point, Pose
from robokit.robots.trail import INKS


@dataclass(frozen=True, slots=True)
class Wall:
    points: tuple[Point, ...]
    width_cm: float = 2.0

    def crosses(self, centre: Pose, across: float, along: float) -> bool:
        """Whether it enters the box that reaches so far to each side of a pose, and each end."""
        reach = across + self.width_cm / 2, along + self.width_cm / 2
        return any(_enters(a, b, reach) for a, b in pairwise(map(centre.sees, self.points)))


def _enters(start: Point, end: Point, reach: Point) -> bool:
    """Whether a straight stretch passes through a box round the origin."""
    enters, leaves = 0.0, 1.0
    for a, b, half in zip(start, end, reach, strict=True):
        if a != b:
            near, far = sorted(((-half - a) / (b - a), (half - a) / (b - a)))
            enters, leaves = max(enters, near), min(leaves, far)
        elif abs(a) >= half:
            return False
    return enters < leaves


@dataclass(frozen=True, slots=True)
class Line:
    """Tape on the floor."""

    points: tuple[Point, ...]
    colour: str = "black"
    width_cm: float = 2.0
    corners: tuple[Point, ...] = ()
    """For a smooth line, the points as they were written."""


@dataclass(frozen=True, slots=True)
class Patch:
    """A coloured rectangle or disc on the floor, placed by its centre."""

    x_cm: float
    y_cm: float
    width_cm: float
    height_cm: float
    colour: str
    name: str = ""
    round: bool = False
    also: tuple[str, ...] = ()
    """Its other names."""

    def contains(self, x_cm: float, y_cm: float) -> bool:
        return self.gap_to(x_cm, y_cm) == 0

    def gap_to(self, x_cm: float, y_cm: float) -> float:
        """In cm from its edge, or 0 from inside."""
        across, along = abs(x_cm - self.x_cm), abs(y_cm - self.y_cm)
        if self.round:
            return max(0.0, math.hypot(across, along) - self.width_cm / 2)
        return math.hypot(max(0, across - self.width_cm / 2), max(0, along - self.height_cm / 2))


@dataclass(frozen=True, slots=True)
class Block:
    """A cube to push or grab, placed by its centre."""

    x_cm: float
    y_cm: float
    size_cm: float = 5.0
    colour: str = "red"
    name: str = ""
    also: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Arena:
    title: str = ""
    floor: str = "white"
    walls: tuple[Wall, ...] = ()
    patches: tuple[Patch, ...] = ()
    lines: tuple[Line, ...] = ()
    blocks: tuple[Block, ...] = ()
    noise: float = 0.0
    """In percent: how much the wheels slip and the sensors waver."""
    seed: int = 1
    start: Pose = field(default_factory=Pose)

    def patch(self, name: str) -> Patch:
        return {patch.name: patch for patch in self.patches}[name]

    def outline(self) -> list[Point]:
        """Points that span everything in the arena."""
        points = [point for wall in self.walls for point in wall.points]
        points += [point for line in self.lines for point in line.points]
        boxes = [(p.x_cm, p.y_cm, p.width_cm, p.height_cm) for p in self.patches]
        boxes += [(b.x_cm, b.y_cm, b.size_cm, b.size_cm) for b in self.blocks]
        for x, y, width, height in boxes:
            points += [(x - width / 2, y - height / 2), (x + width / 2, y + height / 2)]
        return points

    def to_json(self) -> dict[str, Any]:
        outline, (x, y) = self.outline(), self.start.point
        return {
            **asdict(self),
            "bounds": bounds([*outline, (x - 10, y - 10), (x + 10, y + 10)]) if outline else None,
            "inks": list(INKS.values()),
            "robot": {
                "width_cm": chassis.WIDTH,
                "front_cm": chassis.FRONT,
                "back_cm": chassis.BACK,
                "track_cm": chassis.TRACK,
                "wheel_cm": chassis.WHEEL_DIAMETER,
                "colour_sensor_cm": chassis.COLOUR_SENSOR,
                "reach_cm": chassis.REACH,
            },
        }


def bounds(points: list[Point]) -> dict[str, float]:
    xs, ys = zip(*points, strict=True)
    return {"left": min(xs), "right": max(xs), "bottom": min(ys), "top": max(ys)}
