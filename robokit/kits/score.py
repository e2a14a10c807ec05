"""Score a kit on posts that are labelled with the steps they ask for."""

import json
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from robokit.kits.kit import Kit
from robokit.language.notation.yaml.rule_files import parse_steps
from robokit.problem import RobokitError, mistake
from robokit.robots.catalogue import with_defaults
from robokit.step import Argument, Step, every_step

# Labels round their amounts: a third of a metre may be written as 33.33.
_CLOSE_ENOUGH = 0.011
_DEFAULTS: Mapping[str, Mapping[str, Argument]] = {
    **{name: {"seconds": 1} for name in ("wait", "wheels")},
    **{name: {"speed": "normal"} for name in ("forward", "backward")},
}
_AMOUNTS = frozenset({"cm", "degrees", "seconds"})
_ANSWERS = ("reply", "ask")


class Verdict(StrEnum):
    EXACT = "exact"
    MISREAD = "misread"
    """A command for which the robot did something else."""
    IGNORED = "ignored"
    """A command for which the robot stayed still."""
    FALSE_MOVE = "false move"
    STILL = "still"
    """Not a command, and the robot stayed still."""

    @property
    def is_right(self) -> bool:
        return self in (Verdict.EXACT, Verdict.STILL)


def verdict_of(expected: Sequence[Step], got: Sequence[Step]) -> Verdict:
    # An answer is no move, so it counts only where the label asks for one.
    if not any(step.name in _ANSWERS for step in expected):
        got = [step for step in got if step.name not in _ANSWERS]
    if not expected:
        return Verdict.FALSE_MOVE if got else Verdict.STILL
    if not got:
        return Verdict.IGNORED
    is_same = len(expected) == len(got) and all(map(_is_same_step, expected, got))
    return Verdict.EXACT if is_same else Verdict.MISREAD


def _is_same_step(expected: Step, got: Step) -> bool:
    wanted, given = _in_full(expected), _in_full(got)
    return (expected.name, wanted.keys()) == (got.name, given.keys()) and all(
        _is_same_value(value, given[name]) for name, value in wanted.items()
    )


def _in_full(step: Step) -> Mapping[str, Argument]:
    """`left()` and `left(degrees=90)` are the same move."""
    return {**_DEFAULTS.get(step.name, {}), **with_defaults(step)}


def _is_same_value(expected: Argument, got: Argument) -> bool:
    if isinstance(expected, tuple) and isinstance(got, tuple):
        return len(expected) == len(got) and all(map(_is_same_step, expected, got))
    if isinstance(expected, str | tuple) or isinstance(got, str | tuple):
        return expected == got
    return abs(expected) < 1e15 and math.isclose(expected, got, abs_tol=_CLOSE_ENOUGH)


@dataclass(slots=True)
class Score:
    counts: Counter[Verdict] = field(default_factory=Counter)

    def add(self, expected: Sequence[Step], got: Sequence[Step]) -> Verdict:
        verdict = verdict_of(expected, got)
        self.counts[verdict] += 1
        return verdict

    def count(self, *verdicts: Verdict) -> int:
        return sum(self.counts[verdict] for verdict in verdicts)

    @property
    def commands(self) -> int:
        return self.count(Verdict.EXACT, Verdict.MISREAD, Verdict.IGNORED)

    @property
    def moves(self) -> int:
        return self.count(Verdict.EXACT, Verdict.MISREAD, Verdict.FALSE_MOVE)

    @property
    def precision(self) -> float:
        """Of the posts that moved the robot, the share that moved it rightly; 0 if none did."""
        return self.counts[Verdict.EXACT] / (self.moves or 1)

    @property
    def recall(self) -> float:
        """Of the commands, the share that were obeyed exactly; 0 if there are none."""
        return self.counts[Verdict.EXACT] / (self.commands or 1)


def read_label(label: object, kit: Kit) -> list[Step]:
    """The steps in a label: a JSON list of steps, or text such as `left() + forward(cm=30)`."""
    if isinstance(label, str) and label.lstrip().startswith(("[", "{")):
        try:
            label = json.loads(label)
        except (ValueError, RecursionError) as error:
            raise _bad_label() from error
    if isinstance(label, str) and label.strip():
        return list(parse_steps(label, kit.calls))
    steps = [label] if isinstance(label, dict) else label
    if not isinstance(steps, list) or not all(map(_is_step, steps)):
        raise _bad_label()
    read = list(map(Step.from_json, steps))
    for step in (step for step in every_step(read) if step.name not in kit.procedure_names):
        for name in _AMOUNTS & step.arguments.keys():
            if isinstance(value := step.arguments[name], str | bool) or _is_nan(value):
                hint = f'Write it with no quotes, as in {{"do": "{step.name[:40]}", "{name}": 30}}.'
                raise mistake(f'the "{name}" in this post\'s "steps" is not a number.', hint)
    return read


def _is_nan(value: Argument) -> bool:
    return isinstance(value, float) and math.isnan(value)


def _is_step(step: object) -> bool:
    return (
        isinstance(step, dict)
        and isinstance(step.get("do"), str)
        and all(
            all(map(_is_step, value))
            if isinstance(value, list)
            else isinstance(value, int | float | str)
            for value in step.values()
        )
    )


def _bad_label() -> RobokitError:
    hint = 'Write them as left() + beep(), as nothing, or in JSON as [{"do": "left"}].'
    return mistake('this post has no "steps" that I can read.', hint)
