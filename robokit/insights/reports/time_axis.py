"""A time axis in equal columns, which leaves out the long gaps between lessons."""

from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise

_MOST_COLUMNS = 48
_COLUMN_MINUTES = (1, 2, 5, 10, 15, 30, 60, 24 * 60)
_LONGEST_PAUSE_SECONDS = 30 * 60
_MOST_TICKS = 6


class TimeAxis:
    def __init__(self, times: Sequence[float]) -> None:
        """`times` are in seconds since 1970, and there is at least one."""
        for self.minutes in _COLUMN_MINUTES:
            self._slots = _slots(times, self.minutes * 60)
            if len(self._slots) <= _MOST_COLUMNS:
                break
        self._column_of = {slot: column for column, slot in enumerate(self._slots)}
        self.columns = len(self._slots)

    def column(self, time: float) -> int:
        return self._column_of[int(time // (self.minutes * 60))]

    def percent(self, time: float) -> float:
        """How far along the axis a time lies."""
        return 100 * (self.column(time) + time / (self.minutes * 60) % 1) / self.columns

    def name(self, column: int) -> str:
        """When a column starts, with the day if there is more than one."""
        first, this, last = (self._start(at) for at in (0, column, -1))
        return f"{this:%H:%M}" if first.date() == last.date() else f"{this.day} {this:%b %H:%M}"

    def ticks(self) -> list[tuple[float, str]]:
        columns = range(0, self.columns, -(-self.columns // _MOST_TICKS))
        return [(100 * column / self.columns, self.name(column)) for column in columns]

    def breaks(self) -> list[float]:
        """Where a gap was left out."""
        pairs = enumerate(pairwise(self._slots), 1)
        return [100 * at / self.columns for at, (one, next_one) in pairs if next_one > one + 1]

    def _start(self, column: int) -> datetime:
        return datetime.fromtimestamp(self._slots[column] * self.minutes * 60)


def _slots(times: Sequence[float], seconds: int) -> list[int]:
    """The stretches of this length that have a post, or lie in a short pause."""
    used = sorted({int(time // seconds) for time in times})
    slots = used[:1]
    for one, next_one in pairwise(used):
        is_pause = (next_one - one) * seconds <= _LONGEST_PAUSE_SECONDS
        slots += range(one + 1 if is_pause else next_one, next_one + 1)
    return slots
