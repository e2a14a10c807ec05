"""An arena as the page's editor holds it, in the shape of its file; and that file's YAML."""

import math
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import msgspec
import yaml
from msgspec import Meta, Struct

from robokit.problem import RobokitError
from robokit.robots.arena import Arena
from robokit.robots.arena_file import parse_arena
from robokit.robots.pose import Point
from robokit.textfile import STRAIGHT_QUOTES

Name = Annotated[str, Meta(max_length=200)]
# More than a file may have, so that a pupil who adds one too many hears the file's own limit.
_FEW = Meta(max_length=300)
Kind = Literal["walls", "patches", "lines", "blocks"]
_KINDS: tuple[Kind, ...] = ("walls", "patches", "lines", "blocks")
# What a file means by leaving a key out, where that is the same for every kind of entry.
_UNSAID = {
    "name": "",
    "also": [],
    "round": False,
    "smooth": False,
    "width": 2,
    "noise": 0,
    "seed": 1,
}


class WallPlan(Struct):
    points: list[Point]
    width: float


class LinePlan(Struct):
    colour: Name
    points: list[Point]
    width: float
    smooth: bool


class PatchPlan(Struct):
    name: Name
    also: list[Name]
    colour: Name
    at: Point
    size: Point
    round: bool


class BlockPlan(Struct):
    name: Name
    also: list[Name]
    colour: Name
    at: Point
    size: float


class StartPlan(Struct):
    at: Point
    heading: float


class Plan(Struct):
    title: Name
    floor: Name
    start: StartPlan
    noise: float
    seed: int
    walls: Annotated[list[WallPlan], _FEW]
    patches: Annotated[list[PatchPlan], _FEW]
    lines: Annotated[list[LinePlan], _FEW]
    blocks: Annotated[list[BlockPlan], _FEW]


@dataclass(frozen=True, slots=True)
class Fault:
    message: str
    kind: Kind | None = None
    """With `index`, the entry at fault."""
    index: int = 0


@dataclass(frozen=True, slots=True)
class ArenaFile:
    yaml: str
    fault: Fault | None


def plan_of(arena: Arena) -> Plan:
    start = StartPlan(arena.start.point, arena.start.heading_degrees)
    walls = [WallPlan([*wall.points], wall.width_cm) for wall in arena.walls]
    patches = [
        PatchPlan(p.name, [*p.also], p.colour, (p.x_cm, p.y_cm), (p.width_cm, p.height_cm), p.round)
        for p in arena.patches
    ]
    lines = [
        LinePlan(line.colour, [*(line.corners or line.points)], line.width_cm, bool(line.corners))
        for line in arena.lines
    ]
    blocks = [
        BlockPlan(b.name, [*b.also], b.colour, (b.x_cm, b.y_cm), b.size_cm) for b in arena.blocks
    ]
    return Plan(
        arena.title, arena.floor, start, arena.noise, arena.seed, walls, patches, lines, blocks
    )


def file_of(plan: Plan) -> ArenaFile:
    """With an entry to a line, so that the line of a mistake says which entry has it."""
    settings = _tidy(msgspec.to_builtins(plan))
    entries = {kind: settings.pop(kind) for kind in _KINDS}
    lines = ["format: 1", *(_on_one_line({key: value})[1:-1] for key, value in settings.items())]
    places: dict[int, tuple[Kind, int]] = {}
    for kind in filter(entries.get, _KINDS):
        lines += ["", f"{kind}:"]
        for index, entry in enumerate(entries[kind]):
            lines.append(f"  - {_on_one_line(entry)}")
            places[len(lines)] = kind, index
    text = "\n".join([*lines, ""])
    try:
        parse_arena(text, "arena.yaml")
    except RobokitError as error:
        problem = error.problems[0]
        sentence = f"{problem.message[:1].upper()}{problem.message[1:]} {problem.hint}".strip()
        return ArenaFile(text, Fault(sentence, *places.get(problem.line, (None, 0))))
    return ArenaFile(text, None)


def _tidy(value: Any) -> Any:
    """As a person would write it: 30 for 30.0, and nothing that goes without saying."""
    if isinstance(value, dict):
        tidied = {key: _tidy(each) for key, each in value.items()}
        return {key: each for key, each in tidied.items() if each != _UNSAID.get(key)}
    if isinstance(value, list | tuple):
        return [_tidy(each) for each in value]
    if isinstance(value, str):
        return " ".join(value.translate(STRAIGHT_QUOTES).split())
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _on_one_line(value: object) -> str:
    text = yaml.safe_dump(
        value, default_flow_style=True, allow_unicode=True, sort_keys=False, width=math.inf
    )
    return text.strip()
