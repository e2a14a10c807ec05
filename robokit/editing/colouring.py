"""Syntax colours for the editor."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import pygments.lexer
from pygments.lexer import RegexLexer
from pygments.lexers.python import PythonLexer
from pygments.lexers.special import TextLexer
from pygments.token import Comment, Keyword, Name, Number, Operator, String, Text

bygroups: Callable[..., Any] = pygments.lexer.bygroups

# Past this, colours cost more time than they are worth, and the text stays plain.
_MOST_CHARACTERS = 100_000
_RULE_KEYS = "name|when|if|do|make|priority|examples|define|as|finished"
_SETTINGS = "format|extends|language|typos|try"
_KINDS = (
    (Comment, "comment"),
    (Name.Tag, "key"),
    (Keyword, "keyword"),
    (Operator.Word, "keyword"),
    (String, "string"),
    (Number, "number"),
    (Name.Function, "name"),
    (Name.Builtin, "name"),
    (Operator, "operator"),
)


def _choices(_: RegexLexer, match: re.Match[str]) -> Iterator[tuple[int, object, str]]:
    for piece in re.finditer(r"([(|)])|[^(|)]+", match[0]):
        yield match.start() + piece.start(), Operator if piece[1] else Text, piece[0]


class _WordListLexer(RegexLexer):
    tokens = {  # noqa: RUF012
        "root": [
            (r"^[ \t]*#(?: .*)?$", Comment),
            (r"(=)(.*)", bygroups(Operator, Number)),
            (r"\([^()|=\n]*\|[^()=\n]*\)", _choices),
            (r"[^=(\n]+|[(\n]", Text),
        ]
    }


class _RuleLexer(RegexLexer):
    """Pygments' YAML lexer would colour a whole pattern as one string."""

    tokens = {  # noqa: RUF012
        "root": [
            (r"(?:^|(?<=\s))#(?:[ #].*)?$", Comment),
            (rf"^([ -]*)({_RULE_KEYS}|{_SETTINGS})(?=:)", bygroups(Text, Name.Tag)),
            (r"^( +)([^\s#:][^:\n]*)(?=:)", bygroups(Text, String)),
            (r"<[^<>\n]+>", Name.Function),
            (r"(?<!\w)'[^'\n]*'", String),
            (r'"[^"\n]*"', String),
            (r"\d+(?:\.\d+)?", Number),
            (r"(?:nothing|last|question)\b|\w+(?=\()", Keyword),
            (r"\.\.\.|[|?*+=]", Operator),
            (r"\w+|(?s:.)", Text),
        ]
    }


class _JapeLexer(RegexLexer):
    tokens = {  # noqa: RUF012
        "root": [
            (r"(?://|;;).*|/\*(?s:.*?)(?:\*/|\Z)", Comment),
            (r"(?i:multiphase|phases?|input|options|rule|priority|macro|template):", Name.Tag),
            (r'"[^"\n]*"', String),
            (r":\w+", Name.Function),
            (r"-->", Keyword),
            (r"\w+|(?s:.)", Text),
        ]
    }


_LEXERS: dict[str, Any] = {
    "txt": _WordListLexer,
    "yaml": _RuleLexer,
    "yml": _RuleLexer,
    "jape": _JapeLexer,
    "py": PythonLexer,
}


class Span(NamedTuple):
    start: int
    end: int
    kind: str


def colour_spans(path: str, text: str) -> Iterator[Span]:
    """Each piece of a kit's file that is not plain."""
    lexer = _LEXERS.get(path.lower().rpartition(".")[2], TextLexer)()
    for start, token, piece in lexer.get_tokens_unprocessed(text[:_MOST_CHARACTERS]):
        if token is not Text and (kind := next((k for t, k in _KINDS if token in t), "")):
            yield Span(start, start + len(piece), kind)
