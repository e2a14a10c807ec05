"""Read a word list: one entry a line, each with an optional value."""

import re
from collections.abc import Iterable, Iterator
from itertools import repeat
from posixpath import basename, splitext

from robokit import limits
from robokit.language.lexicon import Entry, Lexicon, WordList
from robokit.language.names import KEYWORDS, normal_name
from robokit.language.notation.choices import expand_choices
from robokit.language.notation.reading import Growth, Reading
from robokit.language.tokens import fold
from robokit.language.values import equal, show
from robokit.problem import RobokitError, mistake
from robokit.textfile import straighten_quotes

_COMMENT = re.compile(r"(?:^|\s)#(?:\s|$).*")
_NUMBER = re.compile(r"[-+−–]?(?:\d++\.?\d*+|\.\d++)(?:/0*+[1-9]\d*+)?")
_QUOTED = re.compile(r"""(["'])(.+)\1""")
_OTHER_SEPARATOR = re.compile(r"([^\d=]*\w) *[\t:;,] *(-?[\d.]*\d)")
_PLAIN = re.compile(r"[^\W\d][\w ]*")


def parse_word_list(file: str, text: str, reading: Reading) -> WordList:
    # Where Windows hides endings, "left.txt" is saved as "left.txt.txt".
    name = normal_name(splitext(basename(file))[0]).removesuffix(".txt")
    if name in KEYWORDS:
        message = f'a list cannot be called "{name}", which has its own meaning in rules.'
        reading.note(file, 1, message, f'Rename it, say to "{name}_words.txt".')
    entries: list[Entry] = []
    for number, line in list_lines(file, text, reading):
        if _PLAIN.fullmatch(line):
            # Most lines are like this, and need none of the slower reading below.
            entries.append(Entry(line, " ".join(line.lower().split()), file, number))
        elif (
            line := _COMMENT.sub("", line).strip() if "#" in line else line
        ) and not reading.is_used_up:
            try:
                _check(line)
                entries += [
                    Entry(one, value, file, number) for one, value in _entries_of(line, reading)
                ]
            except RobokitError as error:
                reading.problems += error.at(file, number).problems
    return WordList(name, file, entries)


def list_lines(file: str, text: str, reading: Reading) -> Iterator[tuple[int, str]]:
    """Each line that is not blank or overlong, trimmed and with its number."""
    for number, line in enumerate(straighten_quotes(text).split("\n"), 1):
        if len(line := line.strip()) > limits.POST_CHARACTERS:
            message = f"a line of a list may have at most {limits.POST_CHARACTERS:,} characters."
            reading.note(file, number, message, "Put each entry on a line of its own.")
        elif line:
            yield number, line


def add_word_list(lexicon: Lexicon, word_list: WordList, reading: Reading) -> None:
    """Notes any entry that stands twice with different values."""
    for entry in word_list.entries:
        kept = lexicon.add(word_list.name, entry)
        if kept is entry or equal(kept.value, entry.value):
            continue
        # They may be just two spellings of the entry, such as 👍 and 👍🏽.
        if {fold(show(one.value)) for one in (kept, entry)} != {fold(entry.text)}:
            message = f'"{entry.text}" is already in this list, with the value {show(kept.value)}.'
            reading.note(entry.file, entry.line, message, "Remove one of the two.")


def _check(line: str) -> None:
    entry, equals, value = map(str.strip, line.partition("="))
    if equals and not value and entry[-1:].isalnum():
        raise mistake(f'"{entry}" has an "=" but no value.', 'Add the value, or remove the "=".')
    if equals and not entry and value[:1].isalnum():
        raise mistake('there is no word before the "=".', 'Write it as "metre = 100".')
    if entry and "," in value and re.fullmatch(r"-?\d+,\d+", value):
        hint = "Write numbers with a point and no commas: 0.8 or 1000."
        raise mistake(f'"{value}" has a comma.', hint)
    if line[-1].isdigit() and (other := _OTHER_SEPARATOR.fullmatch(line)):
        raise mistake('a value goes after an "=".', f'Write "{other[1]} = {other[2]}".')


def _entries_of(line: str, reading: Reading) -> Iterable[tuple[str, float | str]]:
    entry, _, value = map(str.strip, line.partition(" = " if " = " in line else "="))
    if not (entry and value):
        entry, value = line, ""
    if "|" not in entry or _QUOTED.fullmatch(entry):
        return [(_unquote(entry), _read_value(value or " ".join(entry.lower().split())))]
    texts = expand_choices(entry)
    reading.spend(Growth.CHOICES, sum(map(len, texts)))
    if value:
        return zip(texts, repeat(_read_value(value)))
    return [(t, t.lower() if t[0].isalpha() else _read_value(t.lower())) for t in texts]


def _read_value(value: str) -> float | str:
    if _NUMBER.fullmatch(value):
        top, _, bottom = re.sub("[−–]", "-", value).partition("/")
        return float(top) / float(bottom or 1)
    return _unquote(value)


def _unquote(text: str) -> str:
    quoted = _QUOTED.fullmatch(text)
    return quoted[2] if quoted else text
