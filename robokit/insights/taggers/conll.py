"""Read tagged sentences from a .conll file: a word and its tags on each line."""

import re
from collections.abc import Iterator
from itertools import groupby, islice
from statistics import mode
from typing import NamedTuple

from robokit import limits
from robokit.insights.examples import MOST_EXAMPLES
from robokit.language.models.tagger import Span, spans_of
from robokit.problem import Problem, RobokitError
from robokit.sources.text_stream import OnProblem, TextStream, open_plainly, open_stream

_MOST_WORDS = 1_000_000
_HEADING_LINES = 8
_WORD_HEADINGS = ("word", "words", "token", "tokens")
_TAG_HEADINGS = ("tag", "tags", "label", "labels")
# "#" is also a word, but then a tag follows it.
_NOTE = re.compile(r"-DOCSTART-|```|# [A-Za-z][a-z][^\t]*\t*$")
# A spreadsheet puts quotes round some cells, and doubles those inside.
_QUOTED = re.compile(r'"((?:[^"]|"")+)"')
_SMALL_PREFIX = re.compile(r"^(o$|[bi]-)")
_PARTED_WORD = re.compile(r"\d+[-.]\d+")


class _Line(NamedTuple):
    number: int
    cells: list[str]


class Sentence(NamedTuple):
    words: tuple[str, ...]
    spans: tuple[Span, ...]


def read_conll(file: str, on_problem: OnProblem, column: int | None = None) -> list[Sentence]:
    """`column` holds the tags, counted from 1; by default the one headed "tag", or the last.

    A sentence with a faulty line goes to `on_problem`. Raises RobokitError if none is left.
    """
    sentences, words = [], 0
    with open_stream(file, on_problem, open_plainly) as stream:
        for is_gap, lines in groupby(_lines(stream, column), key=lambda line: not line.cells):
            if not is_gap and (sentence := _sentence(stream, lines, column)):
                sentences.append(sentence)
                words += len(sentence.words)
            if words > _MOST_WORDS or len(sentences) > MOST_EXAMPLES:
                limit = f"{MOST_EXAMPLES:,} sentences or {_MOST_WORDS:,} words"
                raise RobokitError(Problem(f"is over the limit of {limit}.", file))
    if not sentences:
        hint = "Each line needs a word, a tab and a tag, with an empty line after each sentence."
        raise RobokitError(Problem("has no tagged sentences.", file, hint=hint))
    return sentences


def _lines(stream: TextStream, column: int | None) -> Iterator[_Line]:
    """Without notes. Under a heading, only the columns that it names as the word and the tag."""
    headed = None
    for number, line in stream.lines():
        cells = list(map(_tidy, line.rstrip().split("\t" if "\t" in line else None)))
        if not any(cells):
            yield _Line(number, [])
        elif _NOTE.match(line.rstrip("\n")):
            continue
        elif number <= _HEADING_LINES and (named := _word_and_tag_columns(cells)):
            headed = named
        else:
            if headed and not column:
                cells = [cells[at] if at < len(cells) else "" for at in headed]
            if cells[0]:
                yield _Line(number, cells)


def _word_and_tag_columns(cells: list[str]) -> tuple[int, int] | None:
    """None unless this line is a heading."""
    words = [at for at, cell in enumerate(cells) if cell.lower() in _WORD_HEADINGS]
    tags = [at for at, cell in enumerate(cells) if cell.lower() in _TAG_HEADINGS]
    return (words[0], tags[-1]) if words and tags else None


def _tidy(cell: str) -> str:
    cell = " ".join(cell.split())
    return quoted[1].replace('""', '"') if (quoted := _QUOTED.fullmatch(cell)) else cell


def _sentence(stream: TextStream, every: Iterator[_Line], column: int | None) -> Sentence | None:
    lines = list(islice(every, limits.POST_CHARACTERS + 1))
    if len(lines) > limits.POST_CHARACTERS:
        message = f"a sentence may have {limits.POST_CHARACTERS:,} words, so this one was skipped."
        stream.report(lines[-1].number, message, "Leave an empty line after each sentence.")
        return None
    # CoNLL-X and CoNLL-U number the words, and give one such as "2-3" again in its parts.
    whole = [line for line in lines if not _PARTED_WORD.fullmatch(line.cells[0])]
    is_numbered = whole and all(
        cells[2:] and cells[0] == str(at) for at, (_, cells) in enumerate(whole, 1)
    )
    lines, word_at = (whole, 1) if is_numbered else (lines, 0)
    width = column or mode(len(cells) for _, cells in lines)
    for number, cells in lines:
        if len(cells) < max(width, 2) or not cells[width - 1]:
            stream.report(number, "this line has no tag, so its sentence was skipped.")
            return None
        if len(cells) > width and not column:
            message = "this line has more cells than the others, so its sentence was skipped."
            stream.report(number, message, "Name the tags' column with --column.")
            return None
    tags = (_SMALL_PREFIX.sub(lambda part: part[0].upper(), cells[width - 1]) for _, cells in lines)
    return Sentence(tuple(cells[word_at] for _, cells in lines), tuple(spans_of(tags)))
