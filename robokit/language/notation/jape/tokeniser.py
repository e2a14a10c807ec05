"""Cut text into GATE's Tokens and SpaceTokens."""

import unicodedata
from functools import lru_cache

import regex
from msgspec.structs import replace

from robokit.language.document import Annotation, Document
from robokit.language.names import SPACE_TOKEN, TOKEN
from robokit.textfile import STRAIGHT_QUOTES

TOKEN_FEATURES = ("string", "kind", "orth", "length", "position", "subkind", "symbolkind")
TOKEN_KINDS = ("word", "number", "symbol", "punctuation")
ORTHS = ("lowercase", "upperInitial", "allCaps", "mixedCaps")

_BY_CATEGORY = {
    "Pd": {"subkind": "dashpunct"},
    "Sc": {"symbolkind": "currency"},
    "Ps": {"position": "startpunct"},
    "Pi": {"position": "startpunct"},
    "Pe": {"position": "endpunct"},
    "Pf": {"position": "endpunct"},
}
_NOT = r"(?i:n't)(?!\p{L})"
_ORDINAL_ENDING = regex.compile(r"(?i:st|nd|rd|th)(?!\p{L})")
_PIECE = regex.compile(
    rf"""
      (?P<word>        \d++ {_ORDINAL_ENDING.pattern}
                     | {_NOT} | (?<=\p{{L}}) '(?i:[smd]|ll|re|ve) (?!\p{{L}})
                     | \p{{L}} (?: (?!{_NOT}) [\p{{L}}\p{{M}}\p{{Cf}}] | -(?=\p{{L}}) )*+ )
    | (?P<number>      \d+ | \p{{No}}+ )
    | (?P<space>       \p{{Zs}} )
    | (?P<control>     \r\n | [\p{{Cc}}\p{{Zl}}\p{{Zp}}] )
    | (?P<punctuation> \p{{P}} )
    | (?P<symbol>      \X )
    """,
    regex.VERBOSE,
)


def gate_tokens(text: str) -> list[Annotation]:
    """The text's Tokens and SpaceTokens, each with `string`, `kind`, `length` and maybe more."""
    tokens = _cut(text, text.translate(STRAIGHT_QUOTES), 0, len(text))
    return [replace(one, features=dict(one.features)) for one in tokens]


def tokens_with_whole_numerals(document: Document) -> list[Annotation]:
    """Unlike GATE's: "2.5" must not drive 2, nor "-20" go ahead."""
    text, tokens, done = document.text, list[Annotation](), 0
    straight = text.translate(STRAIGHT_QUOTES)
    for at, token in enumerate(document.tokens):
        is_numeral = not token.form[0].isalpha() and token.kind in ("number", "word")
        if is_numeral and token.typed[0] not in "#_":
            (start, end), string, kind = (
                document.board.characters(at, at + 1),
                token.form,
                token.kind,
            )
            if ending := _ORDINAL_ENDING.match(text, end):
                end, string, kind = ending.end(), text[start : ending.end()], "word"
            tokens += _cut(text, straight, done, start)
            tokens.append(
                Annotation(TOKEN, start, done := end, _features(string, kind, text[start]))
            )
    return tokens + _cut(text, straight, done, len(text))


def _cut(text: str, straight: str, start: int, end: int) -> list[Annotation]:
    """A stretch of the text. Curly quotes are read `straight`, but keep their features."""
    tokens = []
    for found in _PIECE.finditer(straight, start, end):
        (first, last), kind = found.span(), found.lastgroup
        type_ = SPACE_TOKEN if kind in ("space", "control") else TOKEN
        tokens.append(Annotation(type_, first, last, _features(found[0], kind, text[first])))
    return tokens


@lru_cache(maxsize=4_096)
def _features(string: str, kind: str, first_typed: str) -> dict[str, str]:
    features = {"string": string, "kind": kind, "length": str(len(string))}
    if kind == "word":
        return features | {"orth": _orth(string)}
    return features | _BY_CATEGORY.get(unicodedata.category(first_typed), {})


def _orth(word: str) -> str:
    if word == word.lower():
        return "lowercase"
    if word[1:] == word[1:].lower():
        return "upperInitial"
    return "allCaps" if word.isupper() else "mixedCaps"
