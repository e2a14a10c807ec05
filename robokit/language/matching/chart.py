"""A phase's visible annotations as a board, and JAPE's `{...}` as a pattern that moves on it.

The positions are the distinct offsets at which a visible annotation starts or ends. Each `{...}` is
a name on the board, whose spans are the annotations that satisfy it.
"""

import math
from collections.abc import Collection, Iterable
from itertools import chain, product
from typing import Self

from robokit.language.document import Annotation
from robokit.language.matching.board import Board, between, positions
from robokit.language.matching.constraints import Constraint, Faults, Scene
from robokit.language.matching.patterns import BACKWARD, FORWARD, Gap, Lookup, Pattern, Trail
from robokit.problem import mistake

Edge = tuple[int, tuple[Annotation, ...]]
"""The position that a `{...}` leads to, with one annotation for each type that it asks for."""

# Only positions where nothing starts are skippable, so this gap leads to JAPE's "next" annotation.
_TO_NEXT = Gap()


def fact(type_: str, key: tuple[str, str] | None = None) -> str:
    """How a phase's index knows that there is such a type, or one with this feature and text."""
    return f"{type_}.{key[0]}={key[1]}" if key else type_


class Element(Pattern):
    """One `{...}`. Those with the same constraints share a name, and are worked out once."""

    def __init__(self, wanted: list[Constraint], forbidden: list[Constraint]) -> None:
        self.wanted, self.forbidden = wanted, forbidden
        self.name = repr((wanted, forbidden))
        self.needs = [frozenset({fact(one.type, one.key())}) for one in wanted]
        self._spans = Lookup(self.name)

    def move(self, board: Board, here: int, way: bool) -> int:
        assert isinstance(board, Chart)
        board.place(self)
        if way is BACKWARD:
            here = self._spans.move(board, here, BACKWARD)
            return here and _TO_NEXT.move(board, here, BACKWARD)
        here = _TO_NEXT.move(board, here, FORWARD)
        for position, fault in board.faults[self.name]:
            if here >> position & 1:
                raise mistake(fault)
        return self._spans.move(board, here, FORWARD)

    def walk(self, board: Board, start: int, goals: int, trail: Trail) -> int:
        end = super().walk(board, start, goals, trail)
        if not trail.wanted.isdisjoint(self.labels):
            trail.steps.append((self, start, end))
        return end


class Chart(Board, dict=True, eq=False):
    def show(self, scene: Scene, input_types: Collection[str]) -> Self:
        """Lay annotations out. With no `input_types`, every type is visible."""
        self._scene = scene
        self._types = [type_ for type_ in scene.by_type if not input_types or type_ in input_types]
        self._visible = [a for t in self._types for a in scene.by_type[t] if a.start < a.end]
        starts = {one.start for one in self._visible}
        self._places = sorted(starts.union([one.end for one in self._visible]))
        self._positions = {offset: at for at, offset in enumerate(self._places)}
        self.size = max(len(self._places) - 1, 0)
        self.everywhere = self.may_end = between(0, self.size + 1)
        bits = ["01"[offset in starts] for offset in reversed(self._places)]
        self.may_start = int("".join(bits) or "0", 2)
        self.skippable = self.everywhere >> 1 & ~self.may_start
        self._edges: dict[str, dict[int, list[Edge]]] = {}
        self.faults: dict[str, list[tuple[int, str]]] = {}
        """By element, where it cannot be tested and why. It matters only if a rule gets there."""
        self.budget.spend(len(self._visible) // 2)
        return self

    def characters(self, first: int, last: int) -> tuple[int, int]:
        return self._places[self._next_start(first)], self._places[last]

    def edges(self, element: Element, position: int) -> list[Edge]:
        """The ways on through an element, from the next place where an annotation starts."""
        self.place(element)
        return self._edges[element.name].get(self._next_start(position), [])

    def _next_start(self, position: int) -> int:
        return next(positions(self.may_start >> position), self.size - position) + position

    def place(self, element: Element) -> None:
        """Put an element's spans on the board, if they are not there yet."""
        if (name := element.name) not in self._edges:
            self._find_edges(element)
        self.budget.spend(1 + len(self.longer.get(name, ())) // 4 + len(self.faults[name]) // 8)

    def _find_edges(self, element: Element) -> None:
        faults: Faults = {}
        # Negations alone still consume an annotation, of any visible type.
        each = [self._meeting(one, faults) for one in element.wanted] or [self._visible]
        wanted = list(map(_by_start, each))
        blocked = _by_start(chain(*(self._meeting(one, faults) for one in element.forbidden)))
        edges: dict[int, list[Edge]] = {}
        at = self._positions
        for offset in wanted[0].keys() - blocked:
            candidates = [by_start.get(offset, ()) for by_start in wanted]
            self.budget.spend(math.prod(map(len, candidates)) * len(candidates))
            for annotations in product(*candidates):
                end = at[max([annotation.end for annotation in annotations])]
                edges.setdefault(at[offset], []).append((end, annotations))
                self.add(element.name, at[offset], end)
        self._edges[element.name] = edges
        self.faults[element.name] = [
            (at[start], why) for start, why in faults.items() if start in at
        ]

    def _meeting(self, constraint: Constraint, faults: Faults) -> list[Annotation]:
        found = constraint.met_by(self._scene, faults) if constraint.type in self._types else []
        self.budget.spend(len(found) // 4)
        return [annotation for annotation in found if annotation.start < annotation.end]


def _by_start(annotations: Iterable[Annotation]) -> dict[int, list[Annotation]]:
    by_start: dict[int, list[Annotation]] = {}
    for annotation in annotations:
        by_start.setdefault(annotation.start, []).append(annotation)
    return by_start
