"""The tests that JAPE puts to annotations, and the annotations that one phase can put them to."""

import math
import operator
import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate, compress
from typing import Any

import regex

from robokit.language.document import Annotation
from robokit.language.matching.board import Budget
from robokit.language.tokens import numeral_value, tokenise
from robokit.language.values import Value, as_text, describe_kind
from robokit.problem import mistake

ORDERINGS: dict[str, Callable[[Any, Any], bool]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
META_PROPERTIES: dict[str, Callable[[str], Value]] = {
    "string": str,
    "cleanString": lambda words: " ".join(words.split()),
    "length": len,
}
"""What may follow an `@`, each worked out from the words that an annotation covers."""

_WHOLE = re.compile(r"[-+]?\d{1,18}")
_DECIMAL = re.compile(r"[-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d++)?")

Faults = dict[int, str]
"""By its start, why an annotation could not be tested."""


class Scene:
    """A text and all the annotations on it."""

    def __init__(self, text: str, annotations: Iterable[Annotation], budget: Budget) -> None:
        self.text, self.budget = text, budget
        self.by_type: dict[str, list[Annotation]] = {}
        for annotation in annotations:
            self.by_type.setdefault(annotation.type, []).append(annotation)
        self._by_feature: dict[tuple[str, str], dict[str, list[Annotation]]] = {}
        self.surroundings: dict[int, Callable[[Annotation], bool]] = {}
        """By the id of a `Surrounding`, its test."""

    def by_feature(self, type_: str, feature: str) -> dict[str, list[Annotation]]:
        """A type's annotations by the text of a feature, so that most rules cost no search."""
        if (type_, feature) not in self._by_feature:
            index = self._by_feature[type_, feature] = {}
            self.budget.spend(len(self.by_type.get(type_, ())) // 4)
            for annotation in self.by_type.get(type_, ()):
                if isinstance(value := annotation.features.get(feature), str):
                    index.setdefault(value, []).append(annotation)
        return self._by_feature[type_, feature]


@dataclass(frozen=True)
class Comparison:
    feature: str
    is_meta: bool
    """True for `@string`, and false for `.string`."""
    operator: str
    literal: float | str | bool
    expression: regex.Pattern[str] | None = field(default=None, repr=False)

    @property
    def needs_a_number(self) -> bool:
        return self.operator in ORDERINGS and not isinstance(self.literal, str)

    def passing(self, scene: Scene, some: list[Annotation], faults: Faults) -> list[Annotation]:
        if self.is_meta:
            scene.budget.spend(sum((one.end - one.start) // 50 for one in some))
            values = [META_PROPERTIES[self.feature](scene.text[a.start : a.end]) for a in some]
        else:
            values = [one.features.get(self.feature) for one in some]
        if self.expression is None:
            return [a for a, v in zip(some, values, strict=True) if self._holds(v, a.start, faults)]
        find = self.expression.fullmatch if len(self.operator) == 3 else self.expression.search
        try:
            found = scene.budget.run_regex(find, map(as_text, values))
        except TimeoutError:
            message = f'the regex "{self.literal}" takes too long on this text.'
            raise mistake(message, "Simplify it.") from None
        return list(compress(some, [one != self.operator.startswith("!") for one in found]))

    def _holds(self, value: Value, start: int, faults: Faults) -> bool:
        """`value` is None for a missing feature."""
        if self.operator not in ORDERINGS:
            return self._equals(value) == (self.operator == "==")
        if value is None:
            return False
        comparable = as_number(value) if self.needs_a_number else as_text(value)
        if comparable is None:
            faults[start] = (
                f'"{self.operator} {self.literal}" needs a number, but "{self.feature}" is '
                f"{describe_kind(value)}. Test its kind first, as in "
                "{Token.kind == number, Token.string > 10}."
            )
        return comparable is not None and ORDERINGS[self.operator](comparable, self.literal)

    def _equals(self, value: Value) -> bool:
        if isinstance(self.literal, str):
            return value == self.literal
        if isinstance(self.literal, bool):
            return (value.lower() == "true" if isinstance(value, str) else value) is self.literal
        return as_number(value) == self.literal


@dataclass(frozen=True)
class Surrounding:
    """`contains`, `within`, or the opposite of one."""

    operator: str
    other: "Constraint"

    def passing(self, scene: Scene, some: list[Annotation], faults: Faults) -> list[Annotation]:
        if id(self) not in scene.surroundings:
            spans = sorted((other.start, other.end) for other in self.other.met_by(scene, {}))
            scene.budget.spend(len(spans))
            test = _contains if self.operator.endswith("ontains") else _within
            scene.surroundings[id(self)] = test([s for s, _ in spans], [e for _, e in spans])
        is_so, is_negated = scene.surroundings[id(self)], self.operator.startswith("not")
        return [one for one in some if is_so(one) != is_negated]


def _contains(starts: list[int], ends: list[int]) -> Callable[[Annotation], bool]:
    soonest_end = list(accumulate(reversed(ends), min, initial=math.inf))[::-1]
    return lambda outer: soonest_end[bisect_left(starts, outer.start)] <= outer.end


def _within(starts: list[int], ends: list[int]) -> Callable[[Annotation], bool]:
    latest_end = list(accumulate(ends, max, initial=-1))
    return lambda inner: latest_end[bisect_right(starts, inner.start)] >= inner.end


@dataclass(frozen=True)
class Constraint:
    """Tests that one annotation of a type must pass together."""

    type: str
    tests: tuple[Comparison | Surrounding, ...]
    file: str = field(repr=False)
    line: int = field(repr=False)

    def met_by(self, scene: Scene, faults: Faults) -> list[Annotation]:
        found, tests = scene.by_type.get(self.type, []), self.tests
        if key := self.key():
            found, tests = scene.by_feature(self.type, key[0]).get(key[1], []), tests[1:]
        for test in tests if found else ():
            scene.budget.spend(len(found))
            found = test.passing(scene, found, faults)
        return found

    def key(self) -> tuple[str, str] | None:
        """A feature and a text, if its first test asks for just that, which an index can find."""
        match self.tests:
            case Comparison(feature, False, "==", str(text)), *_:
                return feature, text
        return None

    def comparisons(self) -> list[Comparison]:
        return [test for test in self.tests if isinstance(test, Comparison)]

    def with_inner(self) -> Iterator["Constraint"]:
        """Itself, and each one that its `contains` and `within` tests name."""
        yield self
        for test in self.tests:
            if isinstance(test, Surrounding):
                yield from test.other.with_inner()


def as_number(value: Value) -> float | None:
    """A number, or the value of text that is one numeral. None for anything else."""
    if not isinstance(value, str):
        return value if isinstance(value, int | float) and not isinstance(value, bool) else None
    value = value.strip()
    if _DECIMAL.fullmatch(value):
        return int(value) if _WHOLE.fullmatch(value) else float(value)
    tokens = [] if value[:1].isalpha() else tokenise(value)
    return numeral_value(tokens[0].form) if [t.kind for t in tokens] == ["number"] else None


def with_numeral_read(value: Value) -> Value:
    """The value itself, unless it is the text of a numeral."""
    return value if (number := as_number(value)) is None else number
