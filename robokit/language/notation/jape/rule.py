"""A JAPE rule: what its actions need to know of a match, and the annotations that they make."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from robokit.language.document import Annotation, Document
from robokit.language.matching.board import Board
from robokit.language.matching.chart import Chart, Element
from robokit.language.matching.constraints import META_PROPERTIES
from robokit.language.matching.patterns import FORWARD, Pattern
from robokit.language.rule import Match, Rule
from robokit.language.values import Value
from robokit.problem import RobokitError

Bindings = tuple[Annotation | None, ...]
"""What a match has bound so far: one place for each `Binding` of its rule."""


class Extent(Struct, frozen=True):
    """All the text under a label."""

    label: str

    def update(self, held: Annotation | None, matched: Annotation) -> Annotation | None:
        return Annotation("", (held or matched).start, max((held or matched).end, matched.end))


class First(Struct, frozen=True):
    """The first annotation under a label that has what is to be copied."""

    label: str
    type: str | None
    feature: str | None = None
    needs_features: bool = False

    def update(self, held: Annotation | None, matched: Annotation) -> Annotation | None:
        if held or self.type not in (None, matched.type):
            return held
        if self.feature is not None:
            return None if matched.features.get(self.feature) is None else matched
        return matched if matched.features or not self.needs_features else None


Binding = Extent | First


class Feature(Struct, frozen=True):
    """`name = literal`, or a copy from a source: of one value, or with no name of all of them."""

    name: str | None
    literal: Value = None
    source: Binding | None = None
    meta: str = ""

    def values(self, bound: Mapping[Binding, Annotation | None], text: str) -> Mapping[str, Value]:
        if self.source is None:
            return {self.name or "": self.literal}
        if (held := bound[self.source]) is None:
            return {}
        if self.name is None:
            return held.features
        if self.meta:
            return {self.name: META_PROPERTIES[self.meta](text[held.start : held.end])}
        assert isinstance(self.source, First) and self.source.feature is not None
        return {self.name: held.features[self.source.feature]}


class Action(Struct, frozen=True, eq=False):
    """`:label.Type = {...}`."""

    file: str
    line: int
    extent: Extent
    type: str
    features: list[Feature]

    def sources(self) -> list[Binding]:
        return [self.extent, *(feature.source for feature in self.features if feature.source)]


class RouteMatch(Match):
    """One of several ways to match the same words, told from the others by what it binds."""

    bindings: Bindings = ()


class Made(NamedTuple):
    match: Match
    action: Action
    annotation: Annotation


class JapeRule(Rule):
    is_jape = True

    def __init__(
        self,
        file: str,
        line: int,
        name: str,
        pattern: Pattern,
        actions: Sequence[Action],
        rank: int,
    ) -> None:
        super().__init__(file, line, name, pattern, [action.type for action in actions], rank)
        self.actions = actions
        self.elements = [part for part in self.parts if isinstance(part, Element)]
        self.constraints = [one for e in self.elements for one in (*e.wanted, *e.forbidden)]
        self.comparisons = [test for one in self.constraints for test in one.comparisons()]
        self._orders_numbers = any(test.needs_a_number for test in self.comparisons)
        self._sources = list({source: None for action in actions for source in action.sources()})
        self.labels = frozenset(source.label for source in self._sources)
        self.unbound: Bindings = (None,) * len(self._sources)
        dos = [one for action in actions for one in action.features if one.name in ("do", None)]
        self.may_stop = any(one.source or str(one.literal).lower() == "stop" for one in dos)

    def starts(self, board: Board) -> int:
        if self._orders_numbers:
            # Going forward finds out a comparison with a word, even where no match comes of it.
            try:
                self.pattern.move(board, board.may_start, FORWARD)
            except RobokitError as fault:
                raise self.refusal(fault) from fault
        return super().starts(board)

    def bind(self, bindings: Bindings, element: Element, matched: Iterable[Annotation]) -> Bindings:
        """The bindings once a match has gone on through one more element."""
        for annotation in matched if element.labels else ():
            bindings = tuple(
                source.update(held, annotation) if source.label in element.labels else held
                for source, held in zip(self._sources, bindings, strict=True)
            )
        return bindings

    def made(self, document: Document, match: Match) -> Iterator[Made]:
        bindings = match.bindings if isinstance(match, RouteMatch) else self._preferred(match)
        bound = dict(zip(self._sources, bindings, strict=True))
        match.board.budget.spend(2)
        for action in self.actions:
            if extent := bound[action.extent]:
                match.board.budget.spend(3 + len(action.features))
                features: dict[str, Value] = {}
                for feature in action.features:
                    features.update(feature.values(bound, document.text))
                made = Annotation(action.type, extent.start, extent.end, features, origin=self)
                yield Made(match, action, made)

    def _preferred(self, match: Match) -> Bindings:
        """The bindings of the one way through that a YAML rule would take too."""
        bindings, chart = self.unbound, match.board
        for element, first, last in match.trail().steps:
            assert isinstance(element, Element) and isinstance(chart, Chart)
            chart.budget.spend(len(bindings))
            matched = next(some for end, some in chart.edges(element, first) if end == last)
            bindings = self.bind(bindings, element, matched)
        return bindings
