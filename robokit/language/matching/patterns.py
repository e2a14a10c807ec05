"""The matcher: patterns that move whole sets of positions over a board, and never backtrack.

Moving BACKWARD from everywhere gives the places where a pattern starts, moving FORWARD from one of
them gives its ends, and `walk` finds one way through to a chosen end. Each takes polynomial time.
"""

import collections.abc
from collections.abc import Callable, Mapping
from itertools import compress

import regex
from msgspec import Struct

from robokit.language.matching.board import Board, positions
from robokit.language.names import ANY
from robokit.problem import mistake

FORWARD, BACKWARD = True, False
GAP = "..."
"""The label of every gap."""

Needs = collections.abc.Sequence[frozenset[str]]
"""Sets of names; a post that lacks every name of one set cannot match."""


class Trail(Struct):
    """The parts that a match went through, each with its start and end."""

    wanted: frozenset[str]
    """Only the parts with these labels are noted."""
    steps: list[tuple["Pattern", int, int]] = []


class Pattern:
    source = ""
    """The pattern as it was written."""
    needs: Needs = ()
    labels: Mapping[str, str] = {}
    """What a match can capture: each label, with the name that it stands on."""
    children: tuple["Pattern", ...] = ()
    inside: tuple["Pattern", ...] = ()
    """Its children, theirs and so on, from left to right."""

    def __init__(self, *children: "Pattern") -> None:
        labels: dict[str, str] = {}
        inside: list[Pattern] = []
        for child in children:
            labels |= child.labels
            inside += (child, *child.inside)
        self.children, self.labels, self.inside = children, labels, tuple(inside)

    def move(self, board: Board, here: int, way: bool) -> int:
        """Where it leads from some positions: FORWARD from starts to ends, or BACKWARD."""
        raise NotImplementedError

    def walk(self, board: Board, start: int, goals: int, trail: Trail) -> int:
        """Take the preferred way from `start` to one of `goals`, which must be within reach."""
        return (self.move(board, 1 << start, FORWARD) & goals).bit_length() - 1


class Lookup(Pattern):
    """One annotation of any of some names: a list's entry, or what a rule made."""

    def __init__(self, *names: str, label: str = "") -> None:
        """`label` is the name of its value in the rule's expressions."""
        self.names, self.name, self.label = names, names[0], label
        self.needs = () if ANY in names else [frozenset(names)]
        self.labels = {label: self.name} if label else {}

    def move(self, board: Board, here: int, way: bool) -> int:
        singles, longer, reached = board.singles, board.longer, 0
        for name in self.names:
            if name in singles:
                reached |= (here & singles[name]) << 1 if way else here >> 1 & singles[name]
            if name in longer:
                for length, starts in longer[name].items():
                    reached |= (here & starts) << length if way else here >> length & starts
        return reached

    def walk(self, board: Board, start: int, goals: int, trail: Trail) -> int:
        end = (self.move(board, 1 << start, FORWARD) & goals).bit_length() - 1
        if self.label in trail.wanted:
            trail.steps.append((self, start, end))
        return end


class Literal(Lookup):
    """Words written in the pattern itself. They are looked up like a little list of their own."""

    def __init__(self, *entries: str) -> None:
        # No list's name holds a space, so this one cannot clash.
        super().__init__("words " + "|".join(entries))
        self.entries = entries


class TokenRegex(Pattern):
    """One token that a regular expression matches. Each is tested only if a rule gets that far."""

    def __init__(self, written: str, expression: regex.Pattern[str]) -> None:
        self._written, self._matches = written, expression.fullmatch

    def move(self, board: Board, here: int, way: bool) -> int:
        tokens = (here if way else here >> 1) & board.everywhere >> 1 & ~board.finished
        tested, matched = board.regex_tokens.get(self._written, (0, 0))
        if untested := list(positions(tokens & ~tested)):
            forms = (board.tokens[at].form for at in untested)
            try:
                found = board.budget.run_regex(self._matches, forms)
            except TimeoutError:
                message = f"{self._written} takes too long on this post."
                raise mistake(message, "Simplify it.") from None
            matched |= sum(1 << at for at in compress(untested, found))
            board.regex_tokens[self._written] = tested | tokens, matched
        return (tokens & matched) << 1 if way else tokens & matched


class Check(Pattern):
    """No tokens, at the positions that `where` picks."""

    def __init__(self, where: Callable[[Board], int]) -> None:
        self._where = where

    def move(self, board: Board, here: int, way: bool) -> int:
        allowed: int | None = board.memo.get(self._where)
        if allowed is None:
            allowed = board.memo[self._where] = self._where(board)
        return here & allowed


EDGES: dict[str, Callable[[Board], int]] = {
    "start": lambda board: 1,
    "end": lambda board: 1 << board.size,
    "newline": lambda board: board.newlines,
}


def look(target: Pattern, is_behind: bool = False, is_negated: bool = False) -> Check:
    """The positions where a pattern starts, or ends if it `is_behind`; or all the others."""

    def where(board: Board) -> int:
        found = target.move(board, board.everywhere, FORWARD if is_behind else BACKWARD)
        return ~found if is_negated else found

    check = Check(where)
    check.children, check.inside = (target,), (target, *target.inside)
    check.needs = () if is_negated else target.needs
    return check


class Gap(Pattern):
    """As few skippable tokens as will do."""

    def __init__(self) -> None:
        self.labels = {GAP: ""}

    def move(self, board: Board, here: int, way: bool) -> int:
        runs, length = board.skippable, 1
        if way is FORWARD:
            # Adding carries each start along its run of skippable tokens.
            return ((here & runs) + runs) ^ runs | here
        while runs:
            here |= here >> length & runs
            runs &= runs >> length
            length *= 2
        return here

    def walk(self, board: Board, start: int, goals: int, trail: Trail) -> int:
        end = next(positions(self.move(board, 1 << start, FORWARD) & goals))
        if GAP in trail.wanted:
            trail.steps.append((self, start, end))
        return end


class Sequence(Pattern):
    def __init__(self, *parts: Pattern) -> None:
        super().__init__(*parts)
        self.needs = [names for part in parts for names in part.needs]
        self._moves = [part.move for part in parts]
        self._last_first = self._moves[::-1]

    def move(self, board: Board, here: int, way: bool) -> int:
        for move in self._moves if way else self._last_first:
            if not (here := move(board, here, way)):
                break
        return here

    def goals_of_parts(self, board: Board, goals: int) -> list[int]:
        """Where each part may end if the whole is to reach one of `goals`, the last part first."""
        each = [goals]
        for move in self._last_first[:-1]:
            each.append(goals := move(board, goals, BACKWARD))
        return each

    def walk(self, board: Board, start: int, goals: int, trail: Trail) -> int:
        goals_ahead = self.goals_of_parts(board, goals)
        for part in self.children:
            ahead = goals_ahead.pop() >> start
            if ahead.bit_count() == 1 and trail.wanted.isdisjoint(part.labels):
                start += ahead.bit_length() - 1  # It has only one end, and nothing to note.
            else:
                start = part.walk(board, start, ahead << start, trail)
        return start


class Choice(Pattern):
    def __init__(self, *options: Pattern) -> None:
        super().__init__(*options)
        each = [option.needs for option in options]
        turns = range(max(map(len, each)) if all(each) else 0)
        self.needs = [frozenset().union(*[one[turn % len(one)] for one in each]) for turn in turns]
        # Plain names are quicker to look up together than one by one.
        ways = [w for one in options for w in (one._ways if isinstance(one, Choice) else [one])]
        names = [name for one in ways if isinstance(one, Lookup) for name in one.names]
        self._ways: list[Pattern] = [Lookup(*names)] if names else []
        self._ways += [one for one in ways if not isinstance(one, Lookup)]

    def move(self, board: Board, here: int, way: bool) -> int:
        reached = 0
        for option in self._ways:
            reached |= option.move(board, here, way)
        return reached

    def walk(self, board: Board, start: int, goals: int, trail: Trail) -> int:
        for option in self.children:
            if option is self.children[-1] or option.move(board, 1 << start, FORWARD) & goals:
                break
        return option.walk(board, start, goals, trail)


def words_taken(pattern: Pattern) -> frozenset[str] | None:
    """The names of all that a match can take up. None if it can take other tokens too."""
    if isinstance(pattern, Check):
        return frozenset()
    if not pattern.children:
        return next(iter(pattern.needs), None)
    each = [words_taken(child) for child in pattern.children]
    return None if None in each else frozenset().union(*filter(None, each))


def lookups_of(pattern: Pattern) -> list[Lookup]:
    """The `<name>` parts of a pattern, those in looks too."""
    return [part for part in (pattern, *pattern.inside) if isinstance(part, Lookup) and part.label]
