"""The built-in steps: their parameters, the values they accept, and how to say them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Literal

from robokit import limits
from robokit.problem import RobokitError
from robokit.robots import chassis, checks
from robokit.robots.motion import FLOOR_COLOURS
from robokit.robots.trail import INKS
from robokit.step import Argument, Signature, Step

SPEEDS = {"slow": 10.0, "normal": 20.0, "fast": 30.0}
"""In cm a second."""
TURN_DEGREES_A_SECOND = 120.0
DEFAULT_CM = 20
DEFAULT_DEGREES = 90

LIGHT_COLOURS = (
    *("off", "red", "green", "amber", "orange", "yellow"),
    *("blue", "white", "purple", "pink"),
)

_MOST_DEGREES = TURN_DEGREES_A_SECOND * limits.STEP_SECONDS
_CM = checks.number(-limits.STEP_CM, limits.STEP_CM, " cm a step")
_SECONDS = checks.number(0, limits.STEP_SECONDS, " seconds a step")
_TURN = checks.number(
    -_MOST_DEGREES, _MOST_DEGREES, f" degrees, which takes {limits.STEP_SECONDS} seconds"
)
_POWER = checks.number(-100, 100, " percent")
_PLACE = checks.number(-100_000, 100_000, " cm")
_DRIVE = {
    "cm": _CM,
    "seconds": _SECONDS,
    "until": checks.one_of("wall", "bump", *FLOOR_COLOURS),
    "speed": checks.one_of(*SPEEDS),
}


@dataclass(frozen=True, slots=True)
class Verb:
    """What may be said to the `Robot` method of the same name."""

    parameters: Mapping[str, checks.Check] = field(default_factory=dict)
    required: int = 0
    """How many of the first parameters must be given."""
    needs: str = ""
    """One of a driver's abilities."""
    kind: Literal["step", "reading", "for procedures"] = "step"
    is_reserved: bool = False
    """Whether no procedure may take its name. Over any other step, a kit's own procedure wins."""

    @property
    def signature(self) -> Signature:
        return Signature(tuple(self.parameters), tuple(self.parameters)[: self.required])


_reserved = partial(Verb, is_reserved=True)
VERBS: Mapping[str, Verb] = {
    "forward": _reserved(_DRIVE),
    "backward": _reserved(_DRIVE),
    "left": _reserved({"degrees": _TURN}),
    "right": _reserved({"degrees": _TURN}),
    "turn_around": _reserved(),
    "spin": _reserved(),
    "wheels": _reserved({"left": _POWER, "right": _POWER, "seconds": _SECONDS}, required=2),
    "stop": _reserved(),
    "wait": _reserved({"seconds": _SECONDS}),
    "beep": _reserved(),
    "say": _reserved({"text": checks.speakable}, required=1),
    "lights": _reserved({"colour": checks.one_of(*LIGHT_COLOURS)}, required=1, needs="lights"),
    "grab": _reserved(needs="gripper"),
    "release": _reserved(needs="gripper"),
    "pen_down": _reserved(needs="pen"),
    "pen_up": _reserved(needs="pen"),
    "go_to": Verb({"place": checks.thing}, required=1),
    "go_to_pose": Verb({"x_cm": _PLACE, "y_cm": _PLACE, "heading": checks.heading}, required=2),
    "go_home": Verb(),
    "face": Verb({"towards": checks.thing_or_heading}, required=1),
    "pick_up": Verb({"what": checks.thing}, required=1, needs="gripper"),
    "put": Verb(
        {"what": checks.thing, "inside": checks.thing, "beside": checks.thing}, needs="gripper"
    ),
    "pen_colour": Verb({"colour": checks.one_of(*INKS)}, required=1),
    "clear_drawing": Verb(),
    "note": Verb({"pitch": checks.pitch, "seconds": _SECONDS}, required=1),
    "steer_along_line": Verb(
        {"seconds": _SECONDS, "edge": checks.number(0, 100, " percent")},
        needs="reflection",
        kind="for procedures",
    ),
    "distance": Verb(kind="reading", needs="distance"),
    "colour": Verb(kind="reading", needs="colour"),
    "reflection": Verb(kind="reading", needs="reflection"),
    "touching": Verb(kind="reading", needs="touching"),
    "heading": Verb(kind="reading"),
    "pen": Verb(kind="reading"),
    "position": Verb(kind="reading"),
    "patch": Verb(kind="reading"),
    "holding": Verb(kind="reading"),
    "things": Verb(kind="reading"),
}
METHODS = {name: verb.signature for name, verb in VERBS.items()}
"""Everything that a procedure may ask of `robot`."""
BUILT_IN_STEPS = {name: METHODS[name] for name, verb in VERBS.items() if verb.kind == "step"}
READINGS = tuple(name for name, verb in VERBS.items() if verb.kind == "reading")
RESERVED_STEPS = frozenset(name for name in BUILT_IN_STEPS if VERBS[name].is_reserved)


def ability_for(name: str, arguments: Mapping[str, object]) -> str:
    """What a robot must have to take this step, or "" if wheels will do."""
    if name in ("forward", "backward") and (until := str(arguments.get("until", "")).lower()):
        feelers = {"wall": "distance", "bump": "touching"}
        return "colour" if until not in feelers else feelers[until] if name == "forward" else ""
    return VERBS[name].needs


def refuse_call(name: str, arguments: Mapping[str, object], most_cm: float) -> str:
    """Why the robot cannot take these values, or "" if it can."""
    allowed = VERBS[name].parameters
    for parameter, value in arguments.items():
        if fault := allowed[parameter](value):
            return f'In {name}, "{parameter}" {fault}'
    return _refuse_journey(name, arguments, most_cm) if arguments else ""


def _refuse_journey(name: str, arguments: Mapping[str, object], most_cm: float) -> str:
    """Amounts that pass one at a time may still go too far, or take too long, together."""
    amounts = {key: value for key, value in arguments.items() if isinstance(value, int | float)}
    if {"inside", "beside"} <= arguments.keys():
        return f'{name} takes "inside" or "beside", but not both.'
    if name == "wheels":
        percent = abs(amounts["left"] + amounts["right"]) / 2
        cm = percent / 100 * chassis.TOP_SPEED * amounts.get("seconds", 1)
    elif name in ("forward", "backward"):
        speed = SPEEDS[str(arguments.get("speed", "normal")).lower()]
        cm = stated_cm(amounts.get("cm"), amounts.get("seconds"), speed) or 0
        if cm / speed > limits.STEP_SECONDS:
            limit = f"the limit is {limits.STEP_SECONDS} seconds a step"
            return f"{name} would take {cm / speed:.0f} seconds at that speed, and {limit}."
    else:
        return ""
    if cm > most_cm:
        return f"{name} would cover {cm:,.0f} cm, and the limit is {most_cm:,g} cm a step."
    return ""


def stated_cm(cm: float | None, seconds: float | None, speed: float) -> float | None:
    """How far a drive goes: to whichever of its length and its time comes first."""
    if seconds is None:
        return None if cm is None else abs(cm)
    return seconds * speed if cm is None else min(abs(cm), seconds * speed)


def refuse_plan(steps: Sequence[Step], most_cm: float = limits.STEP_CM) -> str:
    """Why a post's steps must not be started, or "" if they may be."""
    seconds = 0.0
    for step in steps:
        if step.name in BUILT_IN_STEPS and step.arguments:
            try:
                METHODS[step.name].bind(step.name, (), step.arguments)
            except RobokitError as error:
                return str(error)
            # Values that steps will give are checked when they have been worked out.
            if reason := "" if step.inner() else refuse_call(step.name, step.arguments, most_cm):
                return reason
            seconds += step.amount("seconds")
    if seconds > limits.POST_ROBOT_SECONDS:
        limit = f"the limit is {limits.POST_ROBOT_SECONDS} seconds a post"
        return f"These steps would take {seconds:,.0f} seconds, and {limit}."
    return ""


_DESCRIPTIONS = ("thing", "things")
_WORDS = {
    "cm": "{} cm",
    "degrees": "{}°",
    "seconds": "for {} s",
    "until": "until {}",
    "speed": "({})",
    "colour": "{}",
    "text": '"{}"',
    **dict.fromkeys(("place", "towards", "what", "pitch"), "{}"),
    "inside": "in {}",
    "beside": "beside {}",
}


def _in_words(value: Argument) -> str:
    if not isinstance(value, tuple):
        return value if isinstance(value, str) else checks.brief(value)
    listed = ", ".join(map(describe, value))
    return listed if all(step.name in _DESCRIPTIONS for step in value) else f"({listed})"


def with_defaults(step: Step) -> Mapping[str, Argument]:
    """Its arguments, and the amount that a turn or a drive takes if it is given none."""
    if step.name in ("left", "right"):
        return {"degrees": DEFAULT_DEGREES, **step.arguments}
    if step.name in ("forward", "backward") and step.arguments.keys() <= {"speed"}:
        return {"cm": DEFAULT_CM, **step.arguments}
    return step.arguments


def _describe_thing(step: Step) -> str:
    parts = {name: _in_words(value) for name, value in step.arguments.items()}
    if is_known := parts.get("which") in ("it", "them"):
        del parts["which"]
    words = ["every" if step.name == "things" else "that" if is_known else "the"]
    words += [parts[name] for name in ("which", "size", "shape", "colour") if name in parts]
    words += [parts.get("name") or parts.get("kind") or "thing"]
    words += [_WORDS[name].format(parts[name]) for name in ("inside", "beside") if name in parts]
    return " ".join(words)


def describe(step: Step) -> str:
    """The step in plain words: "forward 30 cm", "turn left 90°", "go to the red block"."""
    if step.name in _DESCRIPTIONS:
        return _describe_thing(step)
    arguments = with_defaults(step)
    words = f"turn {step.name}" if step.name in ("left", "right") else step.name.replace("_", " ")
    details = []
    for name, value in arguments.items():
        shown = _in_words(value)
        details.append(_WORDS[name].format(shown) if name in _WORDS else f"{name} {shown}")
    # The built-in arguments read as one phrase; any others would run together.
    separator = " " if arguments.keys() <= _WORDS.keys() else ", "
    return f"{words} {separator.join(details)}".strip()
