"""How far one rule reaches from a place where its pattern starts."""

from robokit.language.document import Document
from robokit.language.matching.board import Board, between
from robokit.language.matching.patterns import FORWARD, GAP, Trail
from robokit.language.rule import Match, Rule
from robokit.problem import RobokitError


def longest_match(
    document: Document, board: Board, rule: Rule, start: int, must_pass: int
) -> Match | None:
    """Its longest match whose `if` holds, if that ends after `must_pass`. Raises Refusal."""
    try:
        ends = rule.pattern.move(board, 1 << start, FORWARD) & board.may_end
        if rule.has_gap and ends.bit_count() > 1:
            end = _end_by_short_gaps(document, board, rule, start)
            return Match(rule, board, start, end) if end > must_pass else None
        while (end := ends.bit_length() - 1) > must_pass:
            if rule.holds(document, match := Match(rule, board, start, end)):
                return match
            ends ^= 1 << end
    except RobokitError as fault:
        raise rule.refusal(fault) from fault
    return None


def _end_by_short_gaps(document: Document, board: Board, rule: Rule, start: int) -> int:
    """The end of its match, or 0. No `...` stretches past a place where the rule went on."""
    as_it_was = board.skippable, board.memo
    best, tried = 0, start
    ends = rule.pattern.move(board, 1 << start, FORWARD)
    # If it can match with no tokens at all, skipping some is not as few as will do.
    may_be_empty = ends >> start & 1
    while ends := ends & board.may_end & ~between(0, tried + 1):
        tried = (ends & -ends).bit_length() - 1
        rule.pattern.walk(board, start, 1 << tried, gaps := Trail(frozenset({GAP})))
        board.budget.spend(5 + len(gaps.steps))
        ends_in_a_gap = any(first < last == tried for _, first, last in gaps.steps)
        if ends_in_a_gap and (best or may_be_empty):
            continue
        if rule.holds(document, Match(rule, board, start, tried)):
            best = tried
            board.skippable &= ~sum({1 << last for _, _, last in gaps.steps if last < tried})
            board.memo = {}
            ends = rule.pattern.move(board, 1 << start, FORWARD)
    board.skippable, board.memo = as_it_was
    return best
