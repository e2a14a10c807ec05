"""Read and write text files, however their editor saved them."""

import codecs
import os
import re
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from robokit import limits
from robokit.backoff import Backoff
from robokit.problem import Problem, RobokitError

T = TypeVar("T")

STRAIGHT_QUOTES = str.maketrans("‘’‚‛ʼ“”„‟\u00a0", "'''''\"\"\"\" ")
"""For `str.translate`: undoes the curly quotes and hard spaces that tablets type."""
_CURLY_INSIDE_STRAIGHT = re.compile("\"[^\"“”]*[“”][^\"]*\"|'[^'‘’]*[‘’][^']*'")
_LINE_BREAK = re.compile("\r\n?|[\v\f\x85\u2028\u2029]")
# What comes along, unseen, with text from a web page, a word processor or two joined files.
_UNSEEN = str.maketrans("\u00a0\u2002\u2003\u2009\u202f\u3000", " " * 6, "\u200b\u2060\ufeff")

CODE_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)
"""Text pasted from a web page or a chat often brings these lines along."""

OR_WINDOWS_1252 = "robokit-cp1252"
"""For `errors=` in decoding: bytes that are not Unicode are read as older Windows programs mean."""

_MARKS = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
    "utf-8-sig": (codecs.BOM_UTF8,),
}
_USUAL_BYTES = 65_536
_WHILE_HELD = Backoff(0.01, 0.25)
_TRIES_WHILE_HELD = 8


def _as_windows_1252(error: Any) -> tuple[str, int]:
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(OR_WINDOWS_1252, _as_windows_1252)


def encoding_of(start: bytes, unmarked: str = "utf-8") -> str:
    """The codec that a file's byte-order mark names, and that drops the mark."""
    return next((name for name, marks in _MARKS.items() if start.startswith(marks)), unmarked)


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252, with plain newlines."""
    try:
        text = data.decode(encoding_of(data))
    except UnicodeDecodeError:
        # All of it, unless a mark says otherwise: alone, the last two bytes of „Gruß“ are UTF-8.
        text = data.decode(encoding_of(data, unmarked="cp1252"), OR_WINDOWS_1252)
    return _LINE_BREAK.sub("\n", text)


def once_free(change: Callable[[], T]) -> T:
    """Replace, rename or delete a file, waiting up to a second if another program holds it.

    Windows refuses while a virus scanner, an indexer or OneDrive is looking at the file.
    """
    for failures in range(_TRIES_WHILE_HELD):
        try:
            return change()
        except PermissionError:
            time.sleep(_WHILE_HELD.wait(failures))
    return change()


def straighten_quotes(text: str) -> str:
    """Undo odd spaces and curly quotes, but not on a line with curly ones inside straight ones."""
    if text.isascii():
        return text
    return "\n".join(
        line if _CURLY_INSIDE_STRAIGHT.search(line) else line.translate(STRAIGHT_QUOTES)
        for line in text.translate(_UNSEEN).split("\n")
    )


def read_text(path: Path, most_bytes: int = limits.KIT_FILE_BYTES) -> str:
    """Read a whole text file. Raises RobokitError if it is unreadable or too big."""
    try:
        with path.open("rb") as file:
            # `read` allocates all that it is asked for, and most files are far below the limit.
            data = file.read(min(_USUAL_BYTES, most_bytes))
            if file.peek(1):
                data += file.read(most_bytes + 1 - len(data))
    except OSError as error:
        raise RobokitError(Problem(f"cannot be read: {error.strerror}.", str(path))) from error
    if len(data) > most_bytes:
        raise RobokitError(Problem(f"is over the limit of {most_bytes:,} bytes.", str(path)))
    return decode(data)


def write_text(path: Path, text: str, *, private: bool = False) -> None:
    """Replace a file in one step, so that a crash or a full disk leaves the old one whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.urandom(8).hex()}.tmp")
    draft.touch(0o600 if private else 0o666, exist_ok=False)
    try:
        with draft.open("wb") as file:
            file.write(text.encode("utf-8", errors="replace"))
            file.flush()
            os.fsync(file.fileno())
        once_free(lambda: draft.replace(path))
    finally:
        once_free(lambda: draft.unlink(missing_ok=True))
