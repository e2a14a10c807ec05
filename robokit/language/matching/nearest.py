"""Find where a rule would have matched, had one of its parts not been missing."""

from collections.abc import Iterator

from msgspec import Struct

from robokit.language.matching.board import Board, positions
from robokit.language.matching.patterns import (
    BACKWARD,
    FORWARD,
    Check,
    Choice,
    Lookup,
    Pattern,
    Sequence,
)
from robokit.language.matching.repeats import repeat
from robokit.language.names import ANY

MOST_IN_A_HOLE = 3
_IN_ITS_PLACE = repeat(Lookup(ANY), 0, MOST_IN_A_HOLE)


class Hole(Struct, frozen=True):
    """The parts before and after a missing one match the characters from `start` to `end`."""

    before: tuple[Pattern, ...]
    missing: Pattern
    after: tuple[Pattern, ...]
    start: int
    end: int


def holes(board: Board, pattern: Pattern) -> Iterator[Hole]:
    """Each part that is the only one to stop the pattern from matching."""
    if pattern.move(board, board.may_end, BACKWARD) & board.may_start:
        return
    for option in pattern.children if isinstance(pattern, Choice) else (pattern,):
        parts = option.children if isinstance(option, Sequence) else ()
        needed = [at for at, part in enumerate(parts) if part.needs and not isinstance(part, Check)]
        for at in needed if len(needed) > 1 else ():
            if any(isinstance(inner, Sequence) for inner in (parts[at], *parts[at].inside)):
                continue  # So much is missing that the rule is not near.
            # Before the first part that takes words, and after the last, nothing need match.
            before = parts[:at] if at != needed[0] else ()
            after = parts[at + 1 :] if at != needed[-1] else ()
            first, last = _stretch(board, Sequence(*before), Sequence(*after))
            if first < last:
                yield Hole(before, parts[at], after, *board.characters(first, last))


def _stretch(board: Board, before: Sequence, after: Sequence) -> tuple[int, int]:
    """Each side is fitted tightly, so that words which a gap could skip count as in the hole."""
    resumes = after.move(board, board.everywhere, BACKWARD)
    openings = _IN_ITS_PLACE.move(board, resumes, BACKWARD)
    if not (starts := before.move(board, openings, BACKWARD)):
        return 0, 0
    if before.children:
        opens = next(positions(before.move(board, starts & -starts, FORWARD) & openings))
        first = before.move(board, 1 << opens, BACKWARD).bit_length() - 1
        if not after.children:
            return first, opens
        resumes &= _IN_ITS_PLACE.move(board, 1 << opens, FORWARD)
    last = next(positions(after.move(board, resumes, FORWARD)))
    closes = (after.move(board, 1 << last, BACKWARD) & resumes).bit_length() - 1
    return first if before.children else closes, last
