"""Parse the text of a JAPE file into a tree, and say plainly what is wrong if it has none."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, Protocol

from lark import Lark, Token, UnexpectedInput
from lark.tree import Meta

from robokit.problem import Problem, RobokitError, did_you_mean, mistake

_MOST_CHARACTERS = 200_000
_JAVA_HINT = (
    'Make a step with --> :cmd.Command = {do = "left", degrees = :n.Token.string}, and put '
    'arithmetic and conditions in a function of procedures.py, which "do" can name.'
)
_JAVA_HEADING = re.compile(r"(imports|controller(?:started|finished|aborted))\s*:", re.IGNORECASE)
_JAVA_MACRO = re.compile(r'\{(?:"(?:[^"\\\n]|\\.)*+"|//.*+|;;.*+|[^";}])*+[;(]')
_HEADING = re.compile(r"(\w+)[ \t]*:")
_HEADINGS = ("multiphase", "phases", "phase", "input", "options", "rule", "priority", "macro")
_WORD = re.compile(r'"[^"\n]*"|-->|[=!<>~]+|[\w-]+:?|\S')
_EXPECTED = {
    "_PHASE": '"Phase:"',
    "_RULE": '"Rule:"',
    "_ARROW": '"-->"',
    "OPERATOR": 'a comparison such as "=="',
    "_ASSIGN": '"="',
    "_CLOSE": '")"',
    "_CLOSE_BRACE": '"}"',
    "_CLOSE_SQUARE": '"]"',
    "_OPEN": '"("',
    "_OPEN_BRACE": '"{"',
    "_COLON": '":"',
    "DOT": '"."',
    "NAME": "a name",
    "NUMBER": "a number",
    "STRING": "text in quotes",
    "PATH": "a file's name",
}


class Node(Protocol):
    """A rule of `jape.lark`, which says what its children are."""

    data: str
    children: list[Any]

    @property
    def meta(self) -> Meta: ...


@cache
def _parser() -> Lark:
    grammar = files(__package__).joinpath("jape.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", propagate_positions=True)


def fault_at(place: Node | Token, message: str, hint: str = "") -> RobokitError:
    """An error with the line of a piece of the tree. The caller adds the file."""
    return mistake(message, hint).at("", _line_of(place))


@contextmanager
def located(place: Node | Token) -> Iterator[None]:
    """Give a mistake that is raised the line of a piece of the tree."""
    try:
        yield
    except RobokitError as error:
        raise error.at("", _line_of(place)) from error


def _line_of(place: Node | Token) -> int:
    return (place.line if isinstance(place, Token) else place.meta.line) or 1


# An editor checks a kit at each keystroke, and all of its files but one are unchanged.
@lru_cache(maxsize=64)
def parse(text: str) -> Node:
    """Raises RobokitError, with a line but no file, at the first mistake."""
    if len(text) > _MOST_CHARACTERS:
        message = f"a JAPE file may have at most {_MOST_CHARACTERS:,} characters."
        raise RobokitError(Problem(message, line=1, hint="Move its words to a list."))
    parser: Any = _parser().parse_interactive(text)
    taken: list[Token] = []
    try:
        # Each token is handed over before it is parsed, so the last one may be the faulty one.
        for token in parser.iter_parse():
            taken.append(token)
        tree: Node = parser.feed_eof(taken[-1] if taken else None)
    except UnexpectedInput as error:
        is_at_end = getattr(getattr(error, "token", None), "type", "") == "$END"
        at = len(text) if is_at_end else error.pos_in_stream or 0
        taken = [token for token in taken if (token.start_pos or 0) < at]
        raise RobokitError(_diagnose(text, at, taken, parser.accepts())) from None
    return tree


def _diagnose(text: str, at: int, taken: list[Token], expected: Collection[str]) -> Problem:
    if java := _find_java(text, at, taken, expected):
        return java
    line = text.count("\n", 0, min(at, len(text.rstrip()))) + 1
    if known := _known_mistake(text, at, taken, expected):
        return Problem(known[0], line=line, hint=known[1])
    word = _WORD.match(text, at)
    found = '"' + word[0].strip('"')[:40] + '"' if word else "the end of the file"
    wanted = [said for name, said in _EXPECTED.items() if name in expected][:3]
    hint = f"I expected {' or '.join(wanted)}." if wanted else ""
    return Problem(f"I did not expect {found} here.", line=line, hint=hint)


def _heading_near(text: str, at: int, taken: list[Token]) -> re.Match[str] | None:
    """The `Word:` at the mistake. Its word may already have been taken for a name."""
    is_after_word = taken and taken[-1].type == "NAME" and text.startswith(":", at)
    return _HEADING.match(text, (taken[-1].start_pos or 0) if is_after_word else at)


def _find_java(text: str, at: int, taken: list[Token], expected: Collection[str]) -> Problem | None:
    heading = _heading_near(text, at, taken)
    if heading and _JAVA_HEADING.match(heading[0]):
        message = f'"{heading[1]}:" holds Java, which robokit does not run.'
        return Problem(message, line=text.count("\n", 0, at) + 1, hint=f"Remove it. {_JAVA_HINT}")
    block = taken[-1] if taken and taken[-1] == "{" and "_CLOSE_BRACE" in expected else None
    if block and taken[-2] == "=":
        block = None
    # A macro's "{" may open a pattern too, so its Java is not found out at the first word.
    last = max((n for n, token in enumerate(taken) if token.type == "_MACRO"), default=len(taken))
    for first in taken[last + 2 : last + 3]:
        if first == "{" and "}" not in taken[last:]:
            block = first if _JAVA_MACRO.match(text, first.start_pos or 0) else None
    if block is None or at == len(text):
        return None
    message = "this right-hand side is Java, which robokit does not run."
    return Problem(message, line=block.line or 1, hint=_JAVA_HINT)


def _known_mistake(
    text: str, at: int, taken: list[Token], expected: Collection[str]
) -> tuple[str, str] | None:
    rest, last = text[at : at + 2], taken[-1] if taken else ""
    heading = _heading_near(text, at, taken)
    if rest in ("/*", "#|"):
        return "this comment never ends.", f'Close it with "{rest[::-1]}".'
    if rest[:1] == "#":
        return 'a comment does not start with "#" in JAPE.', 'Write "//".'
    if rest[:1] == "'":
        return "text goes in double quotes.", 'Write "left".'
    if rest[:1] == '"' and "STRING" in expected:
        return "a closing quote is missing on this line.", ""
    if rest[:1] == '"' and "_OPEN" in expected:
        return "bare text is not a pattern.", 'Write {Token.string == "left"}.'
    is_in_braces = sum((token == "{") - (token == "}") for token in taken) > 0
    if heading and not is_in_braces and heading[1].lower() not in (*_HEADINGS, "template"):
        hint = did_you_mean(heading[1], _HEADINGS) or "A label follows round brackets: (...):name"
        return f'"{heading[1][:40]}:" is not a heading of JAPE.', hint
    if rest and "_PHASE" in expected and "_RULE" not in expected:
        return 'a grammar starts with "Phase:" and a name.', 'Put "Phase: Moves" above this line.'
    if heading and heading[1].lower() in ("input", "options") and "_RULE" in expected:
        return f'"{heading[1]}:" comes too late.', 'Move it up, to just under "Phase:".'
    if rest[:1] == "=" and "OPERATOR" in expected:
        return 'a pattern compares with "==", not "=".', ""
    if rest[:1] in (*"?*+[:",) and "_OPEN" in expected and last == "}":
        return f'"{rest[0]}" can only follow round brackets.', "Write ({Token})? or ({Token}):name."
    if rest[:1] in (*"?*+[",) and "_OPEN" in expected:
        return f'"{rest[0]}" must come straight after a ")".', "Write ({Token})+:name, with one."
    if rest[:1] == "!" and "_OPEN" in expected:
        return 'a "!" goes inside the braces.', "Write {Token, !Lookup}."
    if rest[:1] == "+" and last == ":":
        return '":+" is not supported, in GATE either.', 'Write ":".'
    return None
