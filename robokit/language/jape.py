"""Run a JAPE grammar by itself, over annotations from anywhere."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from msgspec.structs import replace

from robokit.language.document import Annotation, Document
from robokit.language.notation.jape.phase import Phase
from robokit.language.notation.jape.reader import Reader
from robokit.language.notation.jape.tokeniser import gate_tokens
from robokit.language.notation.reading import Reading
from robokit.language.values import Refusal
from robokit.problem import RobokitError, mistake
from robokit.textfile import read_text

__all__ = ["Annotation", "Transducer", "gate_tokens", "load_jape"]

_WORK_AN_ANNOTATION = 1_000
_REGEX_SECONDS_AN_ANNOTATION = 0.001


@dataclass(frozen=True, slots=True)
class Transducer:
    phases: Sequence[Phase]

    def annotate(
        self, text: str, annotations: Iterable[Annotation] | None = None
    ) -> list[Annotation]:
        """The annotations that the phases make, in order. With none given, the text is tokenised.

        Raises RobokitError if a rule fails on them, or if matching takes too much work.
        """
        document = Document(text)
        document.given = known = gate_tokens(text) if annotations is None else list(annotations)
        for annotation in known:
            if not 0 <= annotation.start <= annotation.end:
                raise RobokitError(f"{annotation} does not run forwards from 0 or later.")
        given = len(known)
        # A document may be far longer than a post, so its allowance grows with it.
        document.board.budget.work += _WORK_AN_ANNOTATION * given
        document.board.budget.regex_seconds += _REGEX_SECONDS_AN_ANNOTATION * given
        try:
            for phase in self.phases:
                for _, made in phase.fire(document, keeps_repeats=True):
                    known += (replace(one.annotation, origin=None) for one in made)
        except Refusal as refusal:
            raise RobokitError(str(refusal)) from None
        return known[given:]


def load_jape(file: str | PathLike[str]) -> Transducer:
    """Read a grammar, and the files that its `Phases:` lists. Raises RobokitError."""
    path, reading = Path(file), Reading()
    phases = Reader(_find_file, reading).read(path.as_posix(), read_text(path))
    if reading.problems:
        raise RobokitError(*reading.problems)
    return Transducer(phases)


def _find_file(path: str) -> tuple[str, str]:
    try:
        return path, read_text(Path(path))
    except RobokitError as error:
        raise mistake(f'"{path}" {error.problems[0].message}') from error
