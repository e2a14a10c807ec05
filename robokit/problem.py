"""A user's mistake, told in plain words with its place and the likely fix."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches


@dataclass(frozen=True, slots=True)
class Problem:
    message: str
    file: str = ""
    line: int = 0
    """Counted from 1; 0 when the problem has no one line."""
    hint: str = ""

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.file, f"line {self.line}" if self.line else ""]))
        return " ".join(filter(None, [f"{place}:" if place else "", self.message, self.hint]))


class RobokitError(Exception):
    """A job cannot go on. Its text is for the user, who never sees the traceback."""

    def __init__(self, *problems: Problem | str) -> None:
        self.problems = [Problem(p) if isinstance(p, str) else p for p in problems]
        super().__init__("\n".join(map(str, self.problems)))

    def at(self, file: str, line: int) -> "RobokitError":
        """The same error, with this file and line wherever it had none."""
        return RobokitError(
            *(Problem(p.message, p.file or file, p.line or line, p.hint) for p in self.problems)
        )


def mistake(message: str, hint: str = "") -> RobokitError:
    """An error for one problem whose file and line are known only to the caller."""
    return RobokitError(Problem(message, hint=hint))


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A hint that offers the nearest known name, or "" if none is near."""
    spellings = {one.lower(): one for one in known}
    nearest = get_close_matches(name[:100].lower(), spellings, n=1)
    return f'Did you mean "{spellings[nearest[0]]}"?' if nearest else ""
