"""How steps and things look to a procedure: steps are a list of dicts, and a thing is a record."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from robokit.problem import RobokitError, mistake
from robokit.robots import things
from robokit.robots.pose import Pose
from robokit.step import Step

_MOST_PARTS = 5_000
_MOST_CHARACTERS = 1_000_000
_MOST_BITS = 10_000
"""Python refuses to write out a whole number that is much longer."""
_DEEPEST = 30


class Thing(NamedTuple):
    name: str
    kind: str
    colour: str
    shape: str
    x_cm: float
    y_cm: float
    size_cm: float
    held: bool
    number: int


class Position(NamedTuple):
    x_cm: float
    y_cm: float
    heading_degrees: float


def for_sandbox(value: object) -> object:
    match value:
        case Step():
            return {"do": value.name} | {k: for_sandbox(v) for k, v in value.arguments.items()}
        case Pose():
            return Position(*value.point, value.heading_degrees)
        case things.Thing():
            looks = value.name, value.kind, value.colour, value.shape
            measures = (round(cm, 1) for cm in (*value.point, value.size_cm))
            return Thing._make((*looks, *measures, value.held, value.index))
        case dict():
            return {for_sandbox(key): for_sandbox(item) for key, item in value.items()}
        case list() | (Step(), *_):
            return list(map(for_sandbox, value))
        case tuple() if not isinstance(value, Position):
            return tuple(map(for_sandbox, value))
    return value


def from_sandbox(value: Any, known: Callable[[], Sequence[things.Thing]]) -> Any:
    """`known` gives the things that a record may stand for. Raises RobokitError."""
    # Parts are counted, since a list that holds another twice, sixty deep, takes no memory.
    parts = characters = 0

    def convert(value: Any, depth: int) -> Any:
        nonlocal parts, characters
        parts += 1
        characters += len(value) if isinstance(value, str) else 0
        is_huge = isinstance(value, int) and value.bit_length() > _MOST_BITS
        if is_huge or parts > _MOST_PARTS or characters > _MOST_CHARACTERS or depth > _DEEPEST:
            raise RobokitError("That value is too big to give to the robot.")
        if value is None or isinstance(value, str | int | float):
            return value
        if getattr(value, "_fields", None) == Thing._fields:
            return _thing_for(value, known())
        if isinstance(value, dict):
            items = {convert(k, depth + 1): convert(v, depth + 1) for k, v in value.items()}
            name = items.pop("do") if isinstance(items.get("do"), str) else ""
            return (Step(name, {str(k): v for k, v in items.items()}),) if name else items
        if getattr(value, "_fields", None) == Position._fields:
            return Position._make(convert(item, depth + 1) for item in value)
        if isinstance(value, list | tuple | set):
            listed = [convert(item, depth + 1) for item in value]
            if listed and all(map(is_steps, listed)):
                return sum(listed, ())
            return tuple(listed) if isinstance(value, tuple) else listed
        raise RobokitError("The robot takes only numbers, text, lists, dicts, steps and things.")

    return convert(value, 0)


def _thing_for(record: Any, known: Sequence[things.Thing]) -> things.Thing:
    for thing in known:
        if (thing.kind, thing.index) == (record.kind, record.number):
            return thing
    raise mistake("That is not a patch or a block of this arena.", "Use robot.things().")


def is_steps(value: object) -> bool:
    return isinstance(value, tuple) and bool(value) and isinstance(value[0], Step)
