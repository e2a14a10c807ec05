"""One reading of a kit: the mistakes found so far, and how far its short forms have grown."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from enum import Enum
from typing import TypeVar, cast

import regex

from robokit.problem import Problem, RobokitError, mistake

T = TypeVar("T")

_MOST_REMEMBERED = 600
_LONGEST_REMEMBERED = 20_000
_LONGEST_REGEX = 5_000
_LONGEST_REGEX_WRITTEN_OUT = 50_000
_REGEX_COUNT = r"([\w.\]])?\{\s*(\d+)"


class Growth(Enum):
    """Each way in which a few bytes can stand for many, with its limit for a whole kit."""

    CHOICES = 2_000_000, "the choices in this kit's lists come to over {:,} characters."
    PATTERNS = 200_000, "with named patterns written out, this kit's rules have over {:,} parts."
    RULES = 5_000, "a kit may have at most {:,} rules."
    REGEXES = 100_000, "with their counts written out, this kit's regexes have over {:,} parts."


_remembered: dict[Hashable, tuple[object, Counter[Growth]]] = {}


class Reading:
    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.is_used_up = False
        """Once a limit is passed the kit has its problem, and reading on would only cost time."""
        self._spent: Counter[Growth] = Counter()

    def note(self, file: str, line: int, message: str, hint: str = "") -> None:
        self.problems.append(Problem(message, file, line, hint))

    @contextmanager
    def noting(self, file: str = "", line: int = 0) -> Iterator[None]:
        """Note a mistake that is raised, and go on.

        An error with no problems is for what fails only through a mistake that is already noted.
        """
        try:
            yield
        except RobokitError as error:
            self.problems += error.at(file, line).problems

    def spend(self, growth: Growth, amount: int) -> None:
        """Raises RobokitError, with no place, past the limit."""
        self._spent[growth] += amount
        limit, message = growth.value
        if self._spent[growth] > limit:
            self.is_used_up = True
            raise mistake(message.format(limit), "Make them fewer or smaller.")

    def regex(self, source: str, flags: int) -> regex.Pattern[str]:
        """Compile a user's regular expression. Raises ValueError with the reason."""
        if len(source) > _LONGEST_REGEX:
            raise ValueError(f"it has over {_LONGEST_REGEX:,} characters")
        # The regex package writes out each counted repeat, so nested counts would fill the memory.
        size, copies = len(source), 1
        for repeated, count in regex.findall(_REGEX_COUNT, source) if "{" in source else ():
            times = int(count.lstrip("0")[:9] or 1)
            # A count after a letter or a set repeats only that. Any other may hold further counts.
            size, copies = (size + times, copies) if repeated else (size, copies * times)
        if size * copies > _LONGEST_REGEX_WRITTEN_OUT:
            raise ValueError("its counts are too big")
        self.spend(Growth.REGEXES, size * copies)
        try:
            return regex.compile(source, flags, cache_pattern=False)
        except Exception as error:  # Some faulty patterns raise KeyError and the like.
            raise ValueError(getattr(error, "msg", "it is not well formed")) from error

    def once(self, text: str, key: Hashable, read: Callable[[], T]) -> T:
        """Read a file, or recall it: a kit is built again at each pause in the typing of one file.

        `key` holds all else that the result depends on. Only small, sound files are remembered.
        """
        if known := _remembered.get((text, key)):
            spent = self._spent + known[1]
            if all(spent[growth] <= growth.value[0] for growth in spent):
                self._spent = spent
                return cast(T, known[0])
        spent, problems = self._spent.copy(), len(self.problems)
        result = read()
        cost = self._spent - spent
        is_sound = len(self.problems) == problems and not self.is_used_up
        is_cheap = all(cost[growth] <= growth.value[0] // 20 for growth in cost)
        if is_sound and is_cheap and len(text) <= _LONGEST_REMEMBERED:
            if len(_remembered) >= _MOST_REMEMBERED:
                _remembered.clear()
            _remembered[text, key] = result, cost
        return result
