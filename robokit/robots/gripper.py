"""Which block the gripper can take, and where it holds it."""

import math
from collections.abc import Sequence

from robokit.robots import chassis
from robokit.robots.arena import Arena
from robokit.robots.pose import Pose

_GIVE_CM = 0.3
"""A block that was pushed against a wall sinks a little way into it."""


def carried(robot: Pose, size_cm: float) -> Pose:
    """Where a held block is: square against the bumper."""
    return Pose(*robot.offset(chassis.FRONT + size_cm / 2), robot.heading_degrees)


def within_reach(robot: Pose, arena: Arena, blocks: Sequence[Pose]) -> int | None:
    """The index of the nearest block that is close ahead, with no wall in the way."""
    gaps = []
    for index, (block, lies) in enumerate(zip(arena.blocks, blocks, strict=True)):
        right, ahead = robot.sees(lies.point)
        gap = ahead - chassis.FRONT - block.size_cm / math.sqrt(2)
        is_ahead = ahead >= chassis.FRONT and abs(right) <= chassis.WIDTH / 2
        if is_ahead and gap <= chassis.REACH and not _is_walled(robot, arena, lies, block.size_cm):
            gaps.append((gap, index))
    return min(gaps)[1] if gaps else None


def _is_walled(robot: Pose, arena: Arena, block: Pose, size_cm: float) -> bool:
    """Whether a wall stands where the block would be held, or on its way there."""
    held = carried(robot, size_cm)
    pull = math.dist(held.point, block.point) / 2
    way = held.facing(block.point).ahead(pull)
    half = size_cm / 2 - _GIVE_CM
    return any(wall.crosses(held, half, half) or wall.crosses(way, 0, pull) for wall in arena.walls)
