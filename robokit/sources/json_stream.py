"""Read the JSON objects of a file one by one: in lines, in arrays or pretty-printed.

Streaming parsers stop at the first fault and give no line. This one names the line and goes on.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

from robokit.sources.text_stream import PIECE_CHARACTERS, RECORD_CHARACTERS, TextStream

# What an account archive, or a copy from a web page, puts round the JSON.
_WRAPPING = r"(?:window\.YTD\.[\w.]+|Grailbird\.data\.\w+) *=|```\w*"
_OBJECT_START = r'\{\s*"[^"\n]*"\s*:'
_BETWEEN_OBJECTS = re.compile(rf"(?:[\s,;\[\]\ufeff]+|{_WRAPPING})*")
_OPENING = re.compile(rf"\s*(?:(?:{_WRAPPING})\s*)?(?:\[\s*)?(?:{_OBJECT_START}|\]\s*$)")
_POST_KEY = re.compile(r'"(?:text|full_text|data|id|id_str|created_at)"\s*:|^window\.YTD', re.I)
_OBJECT_LINE = re.compile(rf"\s*{_OBJECT_START}.*\}}\s*")
_LONE_BRACE = re.compile(r"\{[ \t]*\n")
_LINE_END = re.compile(r"\n")
_LONGEST_WORD = 12
"""A fault this near the end of the text so far may be only a `false` or an escape cut in two."""

# What people type by hand that JSON forbids, by the character at which the decoder gives up.
_SLIPS = {
    "/#": "JSON allows no comments.",
    "}]": "Is there a comma before a closing bracket?",
    "'‘’“”": 'JSON needs straight double quotes: ".',
}

_decode = json.JSONDecoder().raw_decode


def looks_like_json(head: str) -> bool:
    """Whether a file that starts so holds JSON, rather than posts that start with a brace."""
    if _OPENING.match(head) and _POST_KEY.search(head):
        return True
    lines = [line for line in head.split("\n") if line.strip()]
    return 2 * sum(bool(_OBJECT_LINE.fullmatch(line)) for line in lines) >= max(len(lines), 1)


class JsonObjects:
    """Iterates (line, object), holding only a small window of the file."""

    def __init__(self, stream: TextStream) -> None:
        self._stream = stream
        self._pieces = stream.pieces()
        self._window = ""
        self._at = 0
        self._line = 1
        self._indent = 0
        self._open_arrays = 0
        self._is_garbled = False

    def __iter__(self) -> Iterator[tuple[int, dict[str, Any]]]:
        while self._skip_to_object():
            line = self._line
            try:
                value = self._read_object()
            except (ValueError, RecursionError) as error:
                self._skip_garbled(error)
            else:
                yield line, value
        if self._open_arrays > 0 and not self._is_garbled:
            self._stream.report(self._line, 'the file ends before its "]", so it may be cut off.')

    def _advance(self, to: int) -> None:
        self._line += self._window.count("\n", self._at, to)
        self._at = to

    def _read_more(self, characters: int = 1) -> bool:
        """Drop what has been used and add at least that much. False at the end of the file."""
        added = []
        for piece in self._pieces:
            added.append(piece)
            characters -= len(piece)
            if characters <= 0:
                break
        self._window = self._window[self._at :] + "".join(added)
        self._at = 0
        return bool(added)

    def _skip_to_object(self) -> bool:
        while self._at < len(self._window) or self._read_more():
            between = _BETWEEN_OBJECTS.match(self._window, self._at)
            if between and (gap := between[0]):
                self._open_arrays += gap.count("[") - gap.count("]")
                if "\n" in gap or self._at == 0:
                    self._indent = len(gap.rpartition("\n")[2])
                self._advance(between.end())
            if self._at < len(self._window):
                return True
        return False

    def _read_object(self) -> Any:
        if self._window[self._at] != "{":
            raise ValueError("not an object")
        while True:
            try:
                value, end = _decode(self._window, self._at)
            except json.JSONDecodeError as error:
                held = self._held()
                if held > RECORD_CHARACTERS:
                    raise self._stream.too_long(self._line) from error
                wanted = min(max(held, PIECE_CHARACTERS), RECORD_CHARACTERS + 1 - held)
                if not (_may_be_unfinished(error) and self._read_more(wanted)):
                    raise
            else:
                self._advance(end)
                return value

    def _skip_garbled(self, error: Exception) -> None:
        self._is_garbled = True
        is_pretty = _LONE_BRACE.match(self._window, self._at)
        hint = _likely_slip(error, self._window[self._at])
        if is_pretty and isinstance(error, json.JSONDecodeError):
            # The window may have moved since the error, but it ends where the error's text does.
            lines_in = error.doc.count("\n", len(error.doc) - self._held(), error.pos)
            message = f"the JSON is garbled, so the post from line {self._line} was skipped."
            self._stream.report(self._line + lines_in, message, hint)
        else:
            message = "this is not a whole JSON object, so the rest of the line was skipped."
            self._stream.report(self._line, message, hint)
        next_object = rf"(?m)^[ \t]{{0,{self._indent}}}(?:\}}, *)?(?=\{{)"
        resume = re.compile(next_object) if is_pretty else _LINE_END
        self._advance(self._at + bool(is_pretty))
        while not (found := resume.search(self._window, self._at)):
            self._advance(len(self._window))
            if not self._read_more():
                return
        self._advance(found.end())

    def _held(self) -> int:
        return len(self._window) - self._at


def _likely_slip(error: Exception, first: str) -> str:
    """`first` is the character with which the garbled part starts."""
    found = first
    if isinstance(error, json.JSONDecodeError):
        found = error.doc[error.pos : error.pos + 1]
    return next((hint for marks, hint in _SLIPS.items() if found and found in marks), "")


def _may_be_unfinished(error: json.JSONDecodeError) -> bool:
    if error.doc.endswith("\n"):
        return error.pos == len(error.doc)
    return error.msg.startswith("Unterminated") or error.pos > len(error.doc) - _LONGEST_WORD
