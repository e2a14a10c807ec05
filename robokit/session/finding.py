"""Find the things that a description fits."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from robokit.problem import did_you_mean, mistake
from robokit.robots.pose import Point
from robokit.robots.things import Thing

_BESIDE_CM = 30
_NO_DIFFERENCE_CM = 0.5
_ORDINALS = ("first", "second", "third")


@dataclass(frozen=True, slots=True)
class Description:
    """What `thing(...)` and `things(...)` are given. Parts that are left out fit anything."""

    name: str = ""
    kind: str = ""
    colour: str = ""
    size: str = ""
    shape: str = ""
    which: str = ""
    inside: Thing | None = None
    beside: Thing | None = None

    def words(self) -> dict[str, str]:
        said = ("size", "shape", "colour", "name", "kind")
        return {part: getattr(self, part) for part in said if getattr(self, part)}


@dataclass(frozen=True, slots=True)
class View:
    """The things, as seen from where the robot and the conversation now stand."""

    things: Sequence[Thing]
    robot: Point
    mentions: Sequence[Sequence[Thing]] = ()
    """What has been spoken of, the latest first."""


def identity(thing: Thing) -> tuple[str, int]:
    """What stays the same about a thing, wherever it has moved to."""
    return thing.kind, thing.index


def among(things: Sequence[Thing], others: Sequence[Thing]) -> list[Thing]:
    wanted = set(map(identity, others))
    return [thing for thing in things if identity(thing) in wanted]


def apart_from(things: Sequence[Thing], others: Sequence[Thing]) -> list[Thing]:
    unwanted = set(map(identity, others))
    return [thing for thing in things if identity(thing) not in unwanted]


def fitting(wanted: Description, view: View, *, single: bool = False) -> list[Thing]:
    """Every thing that fits. For a `single` one, "beside" may mean only "the nearest to"."""
    found = [thing for thing in _named(wanted.name, view.things) if _looks_like(wanted, thing)]
    if (inside := wanted.inside) and inside.kind == "patch":
        found = [thing for thing in apart_from(found, [inside]) if inside.contains(thing.point)]
    if beside := wanted.beside or (inside if inside and inside.kind != "patch" else None):
        found = apart_from(found, [beside])
        least = min((beside.gap_to(thing.point) for thing in found), default=0)
        reach = max(_BESIDE_CM, least * 1.25 * single)
        found = [thing for thing in found if beside.gap_to(thing.point) <= reach]
    for part, word, choices in (("size", wanted.size, _SIZES), ("which", wanted.which, _WHICH)):
        if word and word not in choices:
            hint = did_you_mean(word, choices) or f"Choose from: {', '.join(choices)}."
            raise mistake(f'A thing\'s "{part}" cannot be "{word[:40]}".', hint)
        if word and found:
            found = choices[word](found, view)
    return found


def _named(name: str, things: Sequence[Thing]) -> Sequence[Thing]:
    """A name's last word will do if nothing has just that name: "market" for "fish market"."""
    if not name:
        return things
    whole = [thing for thing in things if name in names_of(thing)]
    return whole or [thing for thing in things if name in map(last_word, names_of(thing))]


def names_of(thing: Thing) -> list[str]:
    return [" ".join(name.casefold().split()) for name in (thing.name, *thing.also) if name]


def last_word(name: str) -> str:
    return name.rpartition(" ")[2]


def _looks_like(wanted: Description, thing: Thing) -> bool:
    # People who call the red room "the pink room" also call it "the pink one".
    colours = [thing.colour, *(word for name in names_of(thing) for word in name.split())]
    return (
        wanted.kind in ("", thing.kind)
        and wanted.colour in ("", *colours)
        # Nobody measures a rectangle before calling it a square.
        and (not wanted.shape or (wanted.shape == "round") == (thing.shape == "round"))
    )


_Picker = Callable[[list[Thing], View], list[Thing]]


def _least(measure: Callable[[Thing, View], float]) -> _Picker:
    def pick(things: list[Thing], view: View) -> list[Thing]:
        least = min(measure(thing, view) for thing in things)
        return [thing for thing in things if measure(thing, view) <= least + _NO_DIFFERENCE_CM]

    return pick


def _spoken_of(things: list[Thing], view: View) -> list[Thing]:
    return next(filter(None, (among(things, mention) for mention in view.mentions)), [])


def _place_spoken_of(things: list[Thing], view: View) -> list[Thing]:
    """After "put the crate on the pier", it is the pier. After "where is the crate?", the crate."""
    patches = [thing for thing in things if thing.kind == "patch"]
    lately = replace(view, mentions=list(view.mentions)[:2])
    return _spoken_of(patches, lately) or _spoken_of(things, view) or patches


def _spoken_of_together(things: list[Thing], view: View) -> list[Thing]:
    """The latest things to be spoken of, going back until there are several."""
    together: list[Thing] = []
    for mention in view.mentions:
        together = among(things, [*together, *mention])
        if len(together) > 1:
            break
    return together


def _others(things: list[Thing], view: View) -> list[Thing]:
    taken = _spoken_of(things, view) or [thing for thing in things if thing.contains(view.robot)]
    rest = apart_from(things, taken)
    # After "the small blue block", "the other one" is the other blue block.
    looks = {(thing.kind, thing.colour) for thing in taken}
    return [thing for thing in rest if (thing.kind, thing.colour) in looks] or rest


def _ordinal(place: int) -> _Picker:
    return lambda things, _: things[place : place + 1]


_SIZES: Mapping[str, _Picker] = {
    "big": _least(lambda thing, _: -thing.size_cm),
    "small": _least(lambda thing, _: thing.size_cm),
}
_WHICH: Mapping[str, _Picker] = {
    "it": lambda things, view: _spoken_of(things, view) or things,
    "there": _place_spoken_of,
    "them": _spoken_of_together,
    "other": _others,
    "nearest": _least(lambda thing, view: thing.gap_to(view.robot)),
    "furthest": _least(lambda thing, view: -thing.gap_to(view.robot)),
    "left": _least(lambda thing, _: thing.x_cm),
    "right": _least(lambda thing, _: -thing.x_cm),
    "top": _least(lambda thing, _: -thing.y_cm),
    "bottom": _least(lambda thing, _: thing.y_cm),
    **{word: _ordinal(place) for place, word in enumerate(_ORDINALS)},
}
