"""Choose which matches fire, when the rules of one pass compete for the same words."""

from collections.abc import Callable, Iterator, Sequence

from robokit.language.document import Document
from robokit.language.matching.board import Board, includes, positions
from robokit.language.matching.reach import longest_match
from robokit.language.rule import Match, Rule

Pick = Callable[[Document, Board, list[Rule], int], list[Match]]
"""Gives the matches that fire at one start, the longest last."""


def longest(document: Document, board: Board, rules: list[Rule], start: int) -> list[Match]:
    """The one longest match from a start. Of equals, that of the first rule."""
    winner, reached = None, start
    for rule in rules:
        # Only a match that goes further than the winner so far is given back.
        if match := longest_match(document, board, rule, start, must_pass=reached):
            winner, reached = match, match.end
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
    all_starts = 0  # The empty set of positions.
    for rule in rules:
        if starts := rule.starts(board):
            contenders.append((rule, starts))
            all_starts |= starts
    free_from = 0
    for start in positions(all_starts):
        if start < free_from:
            continue  # An earlier match has taken this word.
        board.budget.spend(len(contenders))
        starting_here = [rule for rule, starts in contenders if includes(starts, start)]
        for match in pick(document, board, starting_here, start):
            yield match
            if not overlaps:
                free_from = match.end
