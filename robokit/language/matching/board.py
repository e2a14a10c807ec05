"""Where each name stands in one post, as sets of positions that patterns can shift in one go.

Position i is the gap before token i. A set of positions is an int with those bits set.
"""

import time
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from msgspec import Struct, field

from robokit.language.lexicon import runs_from
from robokit.language.names import ANY
from robokit.language.tokens import Token, locate
from robokit.language.values import Refusal

# Other threads' work must not count against a post, where the platform can tell them apart.
_clock = getattr(time, "thread_time", time.process_time)


def positions(bits: int) -> Iterator[int]:
    """The members of a set of positions, in order."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def includes(bits: int, position: int) -> int:
    """1 if a set of positions has this one, and otherwise 0."""
    return bits >> position & 1


def between(start: int, end: int) -> int:
    """The positions from `start` up to, and without, `end`."""
    return (1 << end) - (1 << start)


class Budget(Struct, gc=False):
    """What matching may still spend on one post."""

    work: int = 300_000
    regex_seconds: float = 0.2

    def spend(self, work: int) -> None:
        """Count work done. Counting, unlike a clock, refuses the same posts on every machine."""
        self.work -= work
        if self.work < 0:
            raise Refusal("This post takes too much work to match. Try a shorter one.")

    def run_regex(self, find: Callable[..., object], texts: Iterable[str]) -> list[bool]:
        """Whether a user's regex is found in each text. Raises TimeoutError."""
        deadline = _clock() + self.regex_seconds
        try:
            return [
                bool(find(text, timeout=max(deadline - _clock(), 0), concurrent=True))
                for text in texts
            ]
        finally:
            self.regex_seconds = deadline - _clock()


class Board(Struct, eq=False):
    budget: Budget = field(default_factory=Budget)
    text: str = ""
    tokens: Sequence[Token] = ()
    size: int = 0
    everywhere: int = 1
    may_start: int = 1
    may_end: int = 1
    """Where a match may: anywhere but inside a finished annotation."""
    singles: dict[str, int] = {}
    """By name, where a one-token annotation starts."""
    longer: dict[str, dict[int, int]] = {}
    """By name and then by length, where a longer one starts."""
    finished: int = 0
    """The tokens of finished annotations."""
    lasting: frozenset[str] = frozenset({ANY})
    """The names that finishing leaves in place."""
    skippable: int = 0
    """The tokens that `...` may pass over."""
    newlines: int = 0
    memo: dict[object, Any] = {}
    """What has been worked out since the board last changed."""
    regex_tokens: dict[str, tuple[int, int]] = {}
    """By regex, the tokens that it has been tried on, and those that it matches."""
    _starts: list[int] = []
    _ends: list[int] = []
    """Of the tokens in the text, as far as they have been asked for."""

    def lay_out(self, text: str, tokens: Sequence[Token]) -> None:
        self.text, self.tokens, self.size = text, tokens, len(tokens)
        self.everywhere = self.may_start = self.may_end = (2 << self.size) - 1
        self.singles[ANY] = self.everywhere >> 1
        for at in range(1, self.size) if "\n" in text else ():
            self.newlines |= ("\n" in self.typed(at - 1, at + 1)) << at

    def characters(self, first: int, last: int) -> tuple[int, int]:
        """Where the stretch between two positions starts and ends in the text."""
        self._locate(last)
        return self._starts[first], self._ends[last - 1]

    def typed(self, first: int, last: int) -> str:
        """Some tokens, exactly as they were typed."""
        start, end = self.characters(first, last)
        return self.text[start:end]

    def touched(self, start: int, end: int) -> tuple[int, int]:
        """The tokens that some characters touch; for white space, the nearest token."""
        self._locate(self.size)
        first = min(bisect_right(self._ends, start), self.size - 1)
        return first, max(bisect_left(self._starts, end), first + 1)

    def _locate(self, count: int) -> None:
        if (done := len(self._ends)) < count:
            starts, ends = locate(self.text, self.tokens[done:count], done and self._ends[-1])
            self._starts += starts
            self._ends += ends

    def add_entries(self) -> None:
        """Add every list entry that the tokens spell."""
        singles, tokens, last = self.singles, self.tokens, self.size - 1
        for at, token in enumerate(tokens):
            if node := token.listed:
                here = 1 << at
                for name in node.entries:
                    singles[name] = singles[name] | here if name in singles else here
                if node.following and at < last and tokens[at + 1].form in node.following:
                    for end, phrase in runs_from(node, tokens, at)[1:]:
                        for name in phrase.entries:
                            self.add(name, at, end)

    def add_each(self, name: str, places: Iterable[int]) -> None:
        """Add a name to each of some tokens."""
        if tokens := sum([1 << at for at in places]):
            self.singles[name] = self.singles.get(name, 0) | tokens

    def add(self, name: str, start: int, end: int) -> None:
        self.memo.clear()
        if end == start + 1:
            self.singles[name] = self.singles.get(name, 0) | 1 << start
        else:
            by_length = self.longer.setdefault(name, {})
            by_length[end - start] = by_length.get(end - start, 0) | 1 << start

    def hide(self, name: str, start: int, end: int) -> None:
        """Remove every annotation of this name that overlaps the tokens from `start` to `end`."""
        self.memo.clear()
        if name in self.singles:
            self.singles[name] &= ~between(start, end)
            if not self.singles[name]:
                del self.singles[name]
        if by_length := self.longer.get(name):
            for length in by_length:
                by_length[length] &= ~between(max(start - length + 1, 0), end)
            if not any(by_length.values()):
                del self.longer[name]

    def finish(self, start: int, end: int) -> None:
        """Remove every annotation that overlaps these tokens, and close the gaps between them."""
        self.memo.clear()
        tokens = between(start, end)
        self.finished |= tokens
        self.may_start = self.may_end = self.may_end & ~between(start + 1, end)
        old, others = self.singles, ~tokens
        self.singles = {name: left for name, at in old.items() if (left := at & others)}
        for name in old.keys() & self.lasting:
            self.singles[name] = old[name]
        if end - start == self.size:
            self.longer = {name: self.longer[name] for name in self.longer.keys() & self.lasting}
        for name in self.longer.keys() - self.lasting:
            self.hide(name, start, end)

    def keep_gaps_out_of(self, names: Iterable[str]) -> None:
        """Let `...` skip all but these names, line breaks and what is finished."""
        self.memo.clear()
        blocked = self.newlines | self.newlines >> 1 | self.finished
        for name in names:
            blocked |= self.singles.get(name, 0)
            for length, starts in self.longer[name].items() if name in self.longer else ():
                for offset in range(length):
                    blocked |= starts << offset
        self.skippable = self.everywhere >> 1 & ~blocked

    def __contains__(self, name: str) -> bool:
        return name in self.singles or name in self.longer

    def has(self, name: str, start: int, end: int) -> bool:
        is_single = end == start + 1
        starts = self.singles.get(name) if is_single else self.longer.get(name, {}).get(end - start)
        return bool((starts or 0) >> start & 1)

    def has_any(self, names: frozenset[str]) -> bool:
        return not (names.isdisjoint(self.singles) and names.isdisjoint(self.longer))

    def finished_spans(self) -> Iterator[tuple[int, int]]:
        """The start and end of each finished annotation."""
        starts, ends = self.finished & self.may_start, self.finished << 1 & self.may_end
        return zip(positions(starts), positions(ends), strict=True)

    def spans(self, name: str) -> list[tuple[int, int]]:
        """The start and end of each annotation of this name, in order."""
        if name not in self.singles and name not in self.longer:
            return []
        by_length = (1, self.singles.get(name, 0)), *self.longer.get(name, {}).items()
        return sorted([(at, at + length) for length, some in by_length for at in positions(some)])
