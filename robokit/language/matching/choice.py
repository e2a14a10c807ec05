"""Choose which matches fire, when the rules of one pass compete for the same words."""

from collections.abc import Callable, Iterator, Sequence

from robokit.language.document import Document
from robokit.language.matching.board import Board
from robokit.language.matching.gaps import longest_by_short_gaps
from robokit.language.matching.patterns import FORWARD
from robokit.language.rule import Match, Rule
from robokit.problem import RobokitError

Pick = Callable[[Document, Board, list[Rule], int], list[Match]]
"""Gives the matches that fire at one start, the longest last."""


def longest(document: Document, board: Board, rules: list[Rule], start: int) -> list[Match]:
    """The one longest match from a start whose `if` holds. Of equals, that of the first rule."""
    winner, reached = None, start
    try:
        for rule in rules:
            ends = rule.pattern.move(board, 1 << start, FORWARD) & board.may_end
            if rule.has_gap and ends.bit_count() > 1:
                if (end := longest_by_short_gaps(document, board, rule, start)) > reached:
                    winner, reached = Match(rule, board, start, end), end
                continue
            while (end := ends.bit_length() - 1) > reached:
                if rule.holds(document, match := Match(rule, board, start, end)):
                    winner, reached = match, end
                ends ^= 1 << end
    except RobokitError as fault:
        raise rule.refusal(fault) from fault
    return [winner] if winner else []


def choose_matches(
    document: Document,
    board: Board,
    rules: Sequence[Rule],
    pick: Pick = longest,
    overlaps: bool = False,
) -> Iterator[Match]:
    """The matches that fire, from left to right. `rules` are in order of preference.

    Only JAPE has other ways to `pick`, or lets a match start inside the one before it.
    """
    contenders = []
    pending = 0
    try:
        for rule in rules:
            if starts := rule.starts(board):
                contenders.append((rule, starts))
                pending |= starts
    except RobokitError as fault:
        raise rule.refusal(fault) from fault
    while pending:
        here = pending & -pending
        start = here.bit_length() - 1
        board.budget.spend(len(contenders))
        matches = pick(document, board, [r for r, starts in contenders if starts & here], start)
        yield from matches
        resume = matches[-1].end if matches and not overlaps else start + 1
        pending = pending >> resume << resume
