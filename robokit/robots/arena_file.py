"""Read an arena from the YAML that a teacher wrote."""

import math
import re
from collections.abc import Collection
from functools import lru_cache
from itertools import combinations, pairwise
from pathlib import Path

from robokit.problem import did_you_mean, mistake
from robokit.robots import chassis
from robokit.robots.arena import Arena, Block, Line, Patch, Wall
from robokit.robots.motion import FLOOR_COLOURS
from robokit.robots.pose import COMPASS, Point, Pose, compass_degrees
from robokit.shipped import shipped_folder
from robokit.textfile import read_text
from robokit.yamlfile import Node, parse_yaml

DEFAULT_ARENA = "playground"
_FORMAT = 1
_MOST_BYTES = 100_000
_MOST_ENTRIES = 200
_MOST_POINTS = 2_000
_FARTHEST_CM = 10_000
_KEYS = (
    "format",
    "title",
    "start",
    "floor",
    "walls",
    "patches",
    "lines",
    "blocks",
    "noise",
    "seed",
)
_OTHER_KEYS = {"color": "colour", "facing": "heading"}
_NUMBER = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+)) *(?:cm|%|°|degrees)?", re.ASCII | re.IGNORECASE)
_MINUS_SIGNS = str.maketrans("−–", "--")
# A bare comma is left out, since "2,5" may be one number.
_BETWEEN_NUMBERS = re.compile(r", +| *[x×] *")


def arena_names() -> list[str]:
    return sorted(path.stem for path in _shipped_arenas().glob("*.yaml"))


def _shipped_arenas() -> Path:
    return shipped_folder("simulator") / "arenas"


def load_arena(arena: str | Path = DEFAULT_ARENA) -> Arena:
    """A shipped arena by name, or a file. Raises RobokitError."""
    names, path = arena_names(), Path(arena)
    if not path.is_file():
        if str(arena).lower() not in names:
            hint = did_you_mean(str(arena), names) or f"Give a file, or one of: {', '.join(names)}."
            raise mistake(f'There is no arena called "{arena}".', hint)
        path = _shipped_arenas() / f"{str(arena).lower()}.yaml"
    return parse_arena(read_text(path, _MOST_BYTES), str(path))


# Every group of a class is sent the same text.
@lru_cache(maxsize=8)
def parse_arena(text: str, file: str) -> Arena:
    """Raises RobokitError, with the line of the first mistake."""
    if len(text.encode(errors="replace")) > _MOST_BYTES:
        raise mistake(f"An arena may have at most {_MOST_BYTES:,} bytes.", "Put less in it.")
    node = parse_yaml(text, file)
    if node.value == "":
        raise node.error("this arena file is empty.", 'For a bare floor, use the arena "empty".')
    node.expect_format("this arena", _FORMAT)
    top = _Entry(node, "an arena", _KEYS)
    start = _start(top.node("start")) if "start" in top else Pose()
    arena = Arena(
        title=top.text("title", Path(file).stem),
        floor=top.colour("floor", "white"),
        walls=tuple(_wall(each, start) for each in top.entries("walls")),
        patches=tuple(map(_patch, top.entries("patches"))),
        lines=tuple(map(_line, top.entries("lines"))),
        blocks=tuple(_block(each, start) for each in top.entries("blocks")),
        noise=top.number("noise", 0, 0, 20),
        seed=int(top.number("seed", 1, 0, 10**9)),
        start=start,
    )
    if len(arena.outline()) > _MOST_POINTS:
        message = f"this arena is over the limit of {_MOST_POINTS:,} points."
        raise node.error(message, "Use fewer. A point on a smooth line counts as eight.")
    placed = zip(arena.blocks, top.entries("blocks"), strict=True)
    for (earlier, _), (block, entry) in combinations(placed, 2):
        apart = max(abs(block.x_cm - earlier.x_cm), abs(block.y_cm - earlier.y_cm))
        if apart < (block.size_cm + earlier.size_cm) / 2 - 1e-6:
            raise entry.error("this block stands on an earlier one.", "Move one of them.")
    return arena


class _Entry:
    """One mapping in the file, whose values are checked as they are asked for."""

    def __init__(self, node: Node, what: str, keys: Collection[str]) -> None:
        self._node, self._what = node, what
        for key, _ in node.pairs:
            key.value = _OTHER_KEYS.get(key.text("a key").lower(), key.value)
        self._fields = node.fields(what, keys)

    def __contains__(self, key: str) -> bool:
        return key in self._fields

    def node(self, key: str) -> Node:
        if key not in self._fields:
            raise self._node.error(f'{self._what} needs "{key}".', "Add it.")
        return self._fields[key]

    def text(self, key: str, default: str = "") -> str:
        return self._fields[key].text(f'"{key}"').strip() if key in self._fields else default

    def number(self, key: str, default: float, least: float, most: float) -> float:
        return _number(self._fields[key], least, most) if key in self._fields else default

    def choice(self, key: str, default: str, choices: Collection[str]) -> str:
        value = self.text(key, default).lower()
        if value not in choices:
            hint = did_you_mean(value, choices) or f"Choose from: {', '.join(choices)}."
            raise self.node(key).error(f'"{key}" cannot be "{value[:40]}".', hint)
        return value

    def colour(self, key: str, default: str = "") -> str:
        return self.choice(key, default, FLOOR_COLOURS)

    def flag(self, key: str) -> bool:
        return self.choice(key, "no", ("yes", "no", "true", "false")) in ("yes", "true")

    def entries(self, key: str) -> list[Node]:
        found = self._fields[key].items(f'"{key}"') if key in self._fields else []
        if len(found) > _MOST_ENTRIES:
            raise self.node(key).error(f'"{key}" is over the limit of {_MOST_ENTRIES} entries.')
        return found

    def names(self, key: str) -> tuple[str, ...]:
        """A list of names, or text with commas between them."""
        if key in self and isinstance(self.node(key).value, str):
            names = self.text(key).split(",")
        else:
            names = [each.text("a name") for each in self.entries(key)]
        return tuple(filter(None, map(str.strip, names)))

    def points(self) -> tuple[Point, ...]:
        node = self.node("points")
        points = tuple(map(_pair, self.entries("points")))
        if len(set(points)) < 2:
            message = f"{self._what} needs at least two different points."
            raise node.error(message, "Write them as [[0, 30], [50, 30]].")
        return points


def _number(node: Node, least: float, most: float) -> float:
    text = node.text("a number").strip().translate(_MINUS_SIGNS)
    if not (found := _NUMBER.fullmatch(text)):
        raise node.error(f'"{text[:40]}" is not a number.', "Write it like 12 or 12.5, in cm.")
    if not least <= float(found[1]) <= most:
        raise node.error(f"{text[:40]} should be between {least:,} and {most:,}.")
    return float(found[1])


def _pair(node: Node, least: float = -_FARTHEST_CM) -> Point:
    if len(parts := _parts(node)) != 2:
        raise node.error("this should be two numbers.", "Write them as [30, 12.5].")
    return _number(parts[0], least, _FARTHEST_CM), _number(parts[1], least, _FARTHEST_CM)


def _parts(node: Node) -> list[Node]:
    """The entries of a list, or of text such as "(30, 20)" or "30 x 20"."""
    if isinstance(node.value, str):
        typed = _BETWEEN_NUMBERS.split(node.value.strip("()"))
        return [Node(node.file, node.line, part) for part in typed]
    return node.value or []


def _start(node: Node) -> Pose:
    """Written as [x, y], as [x, y, heading], or with the keys `at` and `heading`."""
    if node.pairs:
        entry = _Entry(node, "the start", ("at", "heading"))
        at = _pair(entry.node("at")) if "at" in entry else (0.0, 0.0)
        return Pose(*at, _heading(entry.node("heading")) if "heading" in entry else 0.0)
    if len(parts := _parts(node)) != 3:
        return Pose(*_pair(node))
    return Pose(*_pair(Node(node.file, node.line, parts[:2])), _heading(parts[2]))


def _heading(node: Node) -> float:
    text = node.text("a heading").strip()
    if (degrees := compass_degrees(text)) is not None:
        return float(degrees)
    if text[:1].isalpha():
        hint = did_you_mean(text, COMPASS) or 'Give degrees, or a name such as "east".'
        raise node.error(f'"{text[:40]}" is not a heading.', hint)
    return _number(node, -360, 360) % 360


def _wall(node: Node, start: Pose) -> Wall:
    entry = _Entry(node, "a wall", ("points", "width"))
    wall = Wall(entry.points(), entry.number("width", 2, 1, 100))
    _keep_off_robot(wall, start, node, "wall")
    return wall


def _keep_off_robot(wall: Wall, start: Pose, node: Node, what: str) -> None:
    if wall.crosses(start, chassis.WIDTH / 2, chassis.FRONT):
        hint = f"The robot starts at [{start.x_cm:g}, {start.y_cm:g}]: keep 10 cm clear round it."
        raise node.error(f"this {what} stands on the robot.", hint)


def _patch(node: Node) -> Patch:
    entry = _Entry(node, "a patch", ("name", "also", "colour", "at", "size", "round"))
    size, is_round = entry.node("size"), entry.flag("round")
    if len(sides := _parts(size)) == 1:
        width = height = _number(sides[0], 1, _FARTHEST_CM)
    else:
        width, height = _pair(size, least=1)
    if is_round and width != height:
        raise size.error("a round patch has one size.", "Give its diameter alone.")
    x, y = _pair(entry.node("at"))
    name, also = entry.text("name"), entry.names("also")
    return Patch(x, y, width, height, entry.colour("colour"), name, is_round, also)


def _line(node: Node) -> Line:
    entry = _Entry(node, "a line", ("colour", "width", "points", "smooth"))
    colour, width = entry.colour("colour", "black"), entry.number("width", 2, 0.5, 100)
    if entry.flag("smooth"):
        return Line(_smoothed(entry.points()), colour, width, corners=entry.points())
    return Line(entry.points(), colour, width)


def _smoothed(points: tuple[Point, ...]) -> tuple[Point, ...]:
    """Round the corners by cutting each off, three times over."""
    for _ in range(3):
        cuts = [
            (round(ax + (bx - ax) * share, 2), round(ay + (by - ay) * share, 2))
            for (ax, ay), (bx, by) in pairwise(points)
            for share in (0.25, 0.75)
        ]
        is_loop = math.dist(points[0], points[-1]) == 0
        points = (*cuts, cuts[0]) if is_loop else (points[0], *cuts[1:-1], points[-1])
    return points


def _block(node: Node, start: Pose) -> Block:
    entry = _Entry(node, "a block", ("name", "also", "colour", "at", "size"))
    at, size = _pair(entry.node("at")), entry.number("size", 5, 2, 30)
    _keep_off_robot(Wall((at, at), size), start, node, "block")
    return Block(*at, size, entry.colour("colour", "red"), entry.text("name"), entry.names("also"))
