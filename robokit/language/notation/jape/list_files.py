"""Read GATE's gazetteer: `lists.def` and the `.lst` files that it names."""

import re
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath
from typing import NamedTuple

from robokit.language.lexicon import Entry, WordList
from robokit.language.matching.constraints import with_numeral_read
from robokit.language.names import KEYWORDS, LOOKUP, normal_name
from robokit.language.notation.reading import Reading
from robokit.language.notation.word_lists import list_lines
from robokit.problem import did_you_mean, mistake

LIST_FEATURES = ("majorType", "minorType", "language")
_FIRST_FEATURE = re.compile(r"(?<=.)([:&;|]) *+[^\W\d][\w.-]*+ *+=")
_STRAY_VALUE = re.compile(r"(.*[^\W\d]) *+(?::(?=\w)|[=:] *+(?=-?[\d.]++$))(.+)")


_Featured = tuple[Entry, Mapping[str, str]]


class GateList(NamedTuple):
    """One line of `lists.def`."""

    file: str
    type: str
    features: Mapping[str, str]
    entries: list[_Featured]
    """Each with its own features."""

    def as_word_lists(self) -> list[WordList]:
        """The list as YAML rules see it: under its file's name, and under its major type."""
        entries = [entry for entry, _ in self.entries]
        written = (PurePosixPath(self.file).stem, self.features["majorType"])
        names = dict.fromkeys(map(normal_name, written))
        return [WordList(n + "_words" * (n in KEYWORDS), self.file, entries) for n in names]


def read_gate_lists(files: Mapping[str, str], reading: Reading) -> list[GateList]:
    """The lists that the `.def` files among `files` name."""
    lst_files = {_file_name(path): path for path in files if path.lower().endswith(".lst")}
    entries: dict[str, list[_Featured]] = {}
    lists = []
    for index in (path for path in files if path.lower().endswith(".def")):
        for number, line in list_lines(index, files[index], reading):
            name, *fields = (field.strip() for field in line.split(":"))
            with reading.noting(index, number):
                if (file := _file_of(name, fields, lst_files)) not in entries:
                    entries[file] = list(_entries(file, files[file], reading))
                features = {k: v for k, v in zip(LIST_FEATURES, fields, strict=False) if v}
                lists.append(GateList(file, "".join(fields[3:]) or LOOKUP, features, entries[file]))
    return lists


def _file_name(path: str) -> str:
    return path.replace("\\", "/").removeprefix("./").casefold().removeprefix("gazetteers/")


def _file_of(name: str, fields: list[str], lst_files: Mapping[str, str]) -> str:
    if not (fields and fields[0]):
        hint = 'Write "left.lst:direction" or "left.lst:direction:left".'
        raise mistake("a line here needs a list's file, a colon and a major type.", hint)
    if len(fields) > 4:
        hint = "It is file:majorType:minorType:language:type."
        raise mistake("this line has too many colons.", hint)
    if file := lst_files.get(_file_name(name)):
        return file
    if name.lower().endswith(".txt"):
        hint = "Its major type is its name. Remove the line."
        raise mistake("a .txt list needs no line here.", hint)
    hint = did_you_mean(name, lst_files) or "Add it to gazetteers/, or remove this line."
    raise mistake(f'there is no list called "{name[:80]}".', hint)


def _entries(file: str, text: str, reading: Reading) -> Iterator[_Featured]:
    for number, line in list_lines(file, text, reading):
        entry, pieces = _split(line)
        pairs = [piece.partition("=") for piece in pieces if piece.strip()]
        stray = _STRAY_VALUE.fullmatch(entry[:200]) if not entry.isalpha() else None
        loose = next((name for name, equals, _ in pairs if not (name and equals)), None)
        if stray or loose is not None:
            entry, value = (stray[1], stray[2]) if stray else (entry, loose or "")
            hint = f'Write "{entry[:80]}:value={value.strip()[:80]}".'
            reading.note(file, number, 'a feature needs a name and an "=".', hint)
        else:
            features = {name.strip(): value.strip() for name, _, value in pairs}
            entry = " ".join(entry.split())
            meaning = with_numeral_read(features.get("value") or entry.lower())
            yield Entry(entry, meaning, file, number), features


def _split(line: str) -> tuple[str, list[str]]:
    """GATE is told its separator. Here it is a tab, or what stands before the first `name=`."""
    if "\t" in line:
        entry, *pieces = line.split("\t")
        return entry, pieces
    if "=" in line and (first := _FIRST_FEATURE.search(line)):
        return line[: first.start()], line[first.start() + 1 :].split(first[1])
    return line, []
