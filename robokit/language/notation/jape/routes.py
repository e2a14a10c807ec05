"""The ways through a pattern, for the control styles that one `walk` does not serve.

Moving backward says beforehand which steps can still end in a match, so no dead end is followed.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar, cast

from robokit.language.document import Document
from robokit.language.matching.board import Board
from robokit.language.matching.chart import Chart, Element
from robokit.language.matching.choice import longest
from robokit.language.matching.patterns import Pattern, Sequence
from robokit.language.matching.repeats import Repeat
from robokit.language.notation.jape.rule import Bindings, JapeRule, RouteMatch
from robokit.language.rule import Match, Rule

T = TypeVar("T")


def every_route(
    keeps_repeats: bool, document: Document, board: Board, rules: list[Rule], start: int
) -> list[Match]:
    """`brill` and `all`."""
    each = (_Routes(board, rule, keeps_repeats).through(start, board.everywhere) for rule in rules)
    return sorted((match for routes in each for _, match in routes), key=lambda match: match.end)


def all_longest(
    keeps_repeats: bool, document: Document, board: Board, rules: list[Rule], start: int
) -> list[Match]:
    """`appelt` with `matchGroup`: every route by which the winner reaches its end."""
    return [
        match
        for winner in longest(document, board, rules, start)
        for _, match in _Routes(board, winner.rule, keeps_repeats).through(start, 1 << winner.end)
    ]


def soonest(document: Document, board: Board, rules: list[Rule], start: int) -> list[Match]:
    """`first` and `once`: the match through the fewest elements, which is found first."""
    rules = [rule for rule in rules if longest(document, board, [rule], start)]
    most_steps = 1
    while rules:
        each = (
            _Routes(board, r, False, most_steps).through(start, board.everywhere) for r in rules
        )
        if found := [pair for routes in each for pair in routes]:
            return [min(found, key=lambda one: (one[0], -one[1].rule.priority, -one[1].end))[1]]
        most_steps *= 2
    return []


class _Route(NamedTuple):
    end: int
    bindings: Bindings
    steps: int = 0
    """The elements that it went through. Counted only when there is a limit on them."""
    identity: int = 0
    """Tells apart routes that bind the same. Without it, they are one, and so are few."""


class _Routes:
    def __init__(self, chart: Board, rule: Rule, keeps_repeats: bool, most_steps: int = 0) -> None:
        assert isinstance(chart, Chart) and isinstance(rule, JapeRule)
        self._chart, self._rule = chart, rule
        self._keeps_repeats, self._most_steps = keeps_repeats, most_steps
        self._identities: dict[tuple[int, Element, int], int] = {}

    def through(self, start: int, goals: int) -> Iterator[tuple[int, Match]]:
        """Each match from `start` to one of `goals` that is not empty, after its `steps`."""
        rule, chart = self._rule, self._chart
        for route in self._extend(rule.pattern, [_Route(start, rule.unbound)], goals):
            if route.end > start:
                yield route.steps, RouteMatch(rule, chart, start, route.end, None, route.bindings)

    def _extend(self, pattern: Pattern, routes: list[_Route], goals: int) -> list[_Route]:
        self._chart.budget.spend(1 + len(routes))
        if not routes:
            return routes
        if isinstance(pattern, Repeat):
            return self._repeat(pattern, routes, goals)
        if isinstance(pattern, Sequence):
            goals_ahead = self._once(pattern.goals_of_parts, goals)
            for part, onward in zip(pattern.children, reversed(goals_ahead), strict=True):
                routes = self._extend(part, routes, onward)
            return routes
        if isinstance(pattern, Element):
            longer = (new for old in routes for new in self._step(pattern, old, goals))
        else:
            longer = (new for one in pattern.children for new in self._extend(one, routes, goals))
        return list(dict.fromkeys(longer))

    def _once(self, work_out: Callable[[Board, int], T], goals: int) -> T:
        """The same goals come up at every start."""
        if (work_out, goals) not in self._chart.memo:
            self._chart.memo[work_out, goals] = work_out(self._chart, goals)
        return cast(T, self._chart.memo[work_out, goals])

    def _step(self, element: Element, route: _Route, goals: int) -> Iterator[_Route]:
        if self._most_steps and route.steps == self._most_steps:
            return
        edges = self._chart.edges(element, route.end)
        self._chart.budget.spend(len(edges) * (3 + len(route.bindings)))
        for at, (end, annotations) in enumerate(edges):
            if goals >> end & 1:
                identity = 0
                if self._keeps_repeats:
                    key = (route.identity, element, at)
                    identity = self._identities.setdefault(key, len(self._identities) + 1)
                bindings = self._rule.bind(route.bindings, element, annotations)
                yield _Route(end, bindings, route.steps + bool(self._most_steps), identity)

    def _repeat(self, repeat: Repeat, routes: list[_Route], goals: int) -> list[_Route]:
        onward = self._once(repeat.on_the_way_to, goals)
        for _ in range(repeat.least):
            routes = self._extend(repeat.body, routes, onward)
        reached = dict.fromkeys(routes)
        rounds = repeat.least
        while routes and rounds != repeat.most:
            routes = [r for r in self._extend(repeat.body, routes, onward) if r not in reached]
            reached.update(dict.fromkeys(routes))
            rounds += 1
        # Listed greediest first, as `walk` would choose.
        return [route for route in reversed(reached) if goals >> route.end & 1]
