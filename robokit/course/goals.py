"""What a route must achieve: patches to visit, avoid, finish on and deliver to."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from robokit.course.journey import Journey
from robokit.problem import did_you_mean
from robokit.robots import chassis
from robokit.robots.arena import Arena, Patch
from robokit.robots.pose import Point
from robokit.yamlfile import Node

GOAL_KEYS = ("visit", "finish", "deliver", "avoid")


@dataclass(frozen=True, slots=True)
class Goals:
    visit: list[Patch]
    """In this order."""
    finish: list[Patch]
    deliver: list[Patch]
    avoid: list[Patch]

    def __str__(self) -> str:
        aims = {"visit": self.visit, "reach": self.finish, "deliver to": self.deliver}
        told = [f"{verb} {_names(patches, 'then')}" for verb, patches in aims.items() if patches]
        told += [f"keep off {_names(self.avoid, 'and')}"] if self.avoid else []
        return f"{' and '.join(told)}, without a bump"

    def shortfall(self, journey: Journey) -> str | None:
        """None if every goal is met. Otherwise what went wrong, if its moves do not show that."""
        if journey.collisions:
            return "hit a wall"
        path = _every_cm(journey.scene.trail.path())
        if crossed := next((p for p in self.avoid if any(p.contains(*at) for at in path)), None):
            return f"drive over the {crossed.name}"
        ahead = iter(path)
        if missed := next(
            (p for p in self.visit if not any(p.contains(*at) for at in ahead)), None
        ):
            return f"miss the {missed.name}"
        return None if not journey.turn.fault and self._has_arrived(journey) else ""

    def _has_arrived(self, journey: Journey) -> bool:
        scene = journey.scene
        # The bumper counts, since a robot that stops on seeing a colour has only its nose over it.
        robot = [scene.pose.offset(ahead) for ahead in (0, chassis.FRONT)]
        blocks = [(block.x_cm, block.y_cm) for block in scene.blocks]
        return all(any(patch.contains(*at) for at in robot) for patch in self.finish) and all(
            scene.parts["gripper"] == "open" and all(patch.contains(*at) for at in blocks)
            for patch in self.deliver
        )


def find_goals(named: Mapping[str, Node], arena: Arena) -> Goals:
    """Raises RobokitError, with the challenge's line, if the arena lacks one of the patches."""

    def patches(key: str) -> list[Patch]:
        if key not in named:
            return []
        nodes = named[key].value
        return [
            _patch(arena, node) for node in (nodes if isinstance(nodes, list) else [named[key]])
        ]

    goals = Goals(*map(patches, GOAL_KEYS))
    # A lake of lava may be several patches of one name.
    names = {patch.name for patch in goals.avoid}
    goals.avoid[:] = [patch for patch in arena.patches if patch.name in names]
    return goals


def _patch(arena: Arena, node: Node) -> Patch:
    name, names = node.text("a patch's name"), [patch.name for patch in arena.patches]
    if name not in names:
        raise node.error(f'the arena has no patch called "{name}".', did_you_mean(name, names))
    return arena.patch(name)


def _names(patches: list[Patch], joint: str) -> str:
    return f" {joint} ".join(dict.fromkeys(f"the {patch.name}" for patch in patches))


def _every_cm(corners: list[Point]) -> list[Point]:
    """A trail keeps only its corners, and a straight may cross a patch between two of them."""
    points = corners[:1]
    for (x, y), (to_x, to_y) in pairwise(corners):
        count = int(abs(to_x - x) + abs(to_y - y)) + 1
        shares = (step / count for step in range(1, count + 1))
        points += [(x + (to_x - x) * share, y + (to_y - y) * share) for share in shares]
    return points
