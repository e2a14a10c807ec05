"""Cut text into tokens: words, numerals, @names, #tags, addresses and marks."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable
from functools import cache
from typing import TYPE_CHECKING

import regex
from msgspec import Struct

from robokit.language.languages import ENGLISH, Language
from robokit.textfile import STRAIGHT_QUOTES

if TYPE_CHECKING:
    from robokit.language.lexicon import Node

# These scripts put no spaces between words, so a list entry is a run of one-character tokens.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}ー]"
_LETTER = rf"[\p{{L}}--{_UNSPACED}--[ºʼ]]"
_LETTERS = rf"{_LETTER}[{_LETTER}\p{{M}}\u00ad\u200c\u200d]*"
_UNICODE_CLASSES = (r"\p{L}", _LETTERS, rf"{_UNSPACED}\p{{M}}*", r"\X")
_ASCII_CLASSES = ("[A-Za-z]", "[A-Za-z]+", "(?!)", ".")
_DASHES = "-−‐‑‒–—﹣－"
_POINTS = ".·⋅∙٫．"
_PLAIN_NUMERAL = str.maketrans(_DASHES + _POINTS, "-" * len(_DASHES) + "." * len(_POINTS))
_HASHTAG_PARTS = regex.compile(
    r"([#_]*)(\d+|\p{Lu}+(?!\p{Ll})\p{M}*|\p{Lu}?[^\W\d_\p{Lu}]+)"
).findall
_ASCII_PARTS = re.compile(r"([#_]*)(\d+|[A-Z]+(?![a-z])|[A-Z]?[a-z]+)").findall
# Skin tones, emoji selectors, keycaps and invisible formatting do not change what a token says.
_DECORATION = regex.compile(r"[\p{Cf}\p{Emoji_Modifier}\ufe0e\ufe0f\u20e3]")
_LOOK_ALIKES = STRAIGHT_QUOTES | str.maketrans("´º˚", "'°°")

CLOSING_MARKS = '.,!?:;")'
"""At the end of a chunk of text, these are never part of the token before them."""


class Token(Struct, frozen=True, gc=False):
    """A word, numeral or mark. It does not know its place, so posts can share it."""

    form: str
    """What lists and rules see: in lower case, and with any typo repaired."""
    kind: str
    """word, number, mention, hashtag, link or mark."""
    typed: str
    listed: Node | None = None
    """What the kit's lists know of it. None for a word that is in no entry."""
    is_repaired: bool = False


def tokenise(text: str, language: Language = ENGLISH) -> list[Token]:
    """The tokens of a post, a list entry or a word in a pattern.

    >>> [token.form for token in tokenise("Don’t go –2·5cm!")]
    ["don't", 'go', '-2.5', 'cm', '!']
    """
    tokens = []
    for link, word, number, mention, hashtag, mark in _token_finder(language, text.isascii())(text):
        if word:
            tokens.append(Token(fold(language.lower_i(word)), "word", word))
        elif number:
            tokens.append(Token(_numeral_form(number, language), "number", number))
        elif form := fold(typed := mark or hashtag or mention or link):
            kind = "mark" if mark else "hashtag" if hashtag else "mention" if mention else "link"
            tokens.append(Token(form, kind, typed))
    return tokens


def typed_tokens(text: str, language: Language) -> list[str]:
    """Only where `tokenise` would cut the text, which is quicker."""
    return [*map("".join, _token_finder(language, text.isascii())(text))]


def prepare_to_tokenise(language: Language) -> None:
    """So that no post has to wait while a regex is compiled."""
    for for_ascii in (True, False):
        _token_finder(language, for_ascii)


@cache
def _token_finder(language: Language, for_ascii: bool) -> Callable[[str], list[tuple[str, ...]]]:
    """Python's own `re` lacks Unicode's classes, but is much quicker where they are not needed."""
    point = f"[{_POINTS}{language.decimal}]"
    # What could be a fraction, a thousand or two numbers is no numeral at all: in English, "1,5".
    unclear = r"\d++,\d\d?+(?!\d)"
    if language.decimal == ",":
        unclear = "(?!)" if language.group == "." else r"[1-9]\d{0,2}\.\d{3}(?!\d)"
    letter, letters, unspaced, character = _ASCII_CLASSES if for_ascii else _UNICODE_CLASSES
    source = rf"""
          (?P<link>    (?i:https?://|www\.) \S*[\w/]
                     | (?<![\w.+-]) [\w.+-]{{1,64}}+ @ \w[\w-]*+ (?:\.\w[\w-]*+)+ )
        | (?P<word>    {letters} (?:['’‘ʼ´`]{letters})* | {unspaced} | {unclear} )
        | (?P<number>  (?:(?<![^\s(,=])[{_DASHES}])?
                       (?: \d{{0,9}}[¼-¾⅐-⅞] | {_thousands(language)}(?:{point}\d+)?
                         | \d+(?:{point}\d+)? | (?<![\w.])[{_POINTS}]\d+ ) )
        | (?P<mention> @\w+ (?:[.@-]\w+)* )
        | (?P<hashtag> \#[\d_]*{letter}\w* )
        | (?P<mark>    (?!\s){character} )
        """
    if for_ascii:
        return re.compile(source, re.VERBOSE).findall
    return regex.compile(source, regex.VERBOSE | regex.VERSION1).findall


def _numeral_form(typed: str, language: Language) -> str:
    """The numeral as English writes it, so that a form has one value in every language."""
    if typed.isdecimal():
        return typed
    if language.group != "," and _thousands_regex(language).match(typed):
        typed = "".join(typed.replace(language.group, "").split())
    return typed.replace(language.decimal, ".").translate(_PLAIN_NUMERAL)


@cache
def _thousands_regex(language: Language) -> regex.Pattern[str]:
    return regex.compile(rf"[{_DASHES}]?{_thousands(language)}")


def _thousands(language: Language) -> str:
    group = r"[\x20\u00a0\u202f]" if language.group.isspace() else regex.escape(language.group)
    return rf"[1-9]\d{{0,2}}(?:{group}\d{{3}})+(?!\d)"


def chunker(language: Language) -> Callable[[str], list[str]]:
    """What cuts text at the spaces between tokens. In French, that of "1 000" is not one."""
    if not language.group.isspace():
        return str.split
    return regex.compile(rf"(?:(?<![\d.,]){_thousands(language)}|\S)+").findall


def fold(text: str) -> str:
    """The same string for every way to type the same word or emoji."""
    if text.isascii():
        return text.lower().replace("`", "'")
    plain = _DECORATION.sub("", text).translate(_LOOK_ALIKES)
    return unicodedata.normalize("NFKC", plain).casefold()


def hashtag_parts(hashtag: str, language: Language) -> list[tuple[str, str, str]]:
    """The form, kind and typed text of each part: #TurnLeft90 has three, as has #turn_left_90."""
    return [
        (fold(language.lower_i(part)), "number" if part.isdecimal() else "word", marks + part)
        for marks, part in (_ASCII_PARTS if hashtag.isascii() else _HASHTAG_PARTS)(hashtag)
    ]


def locate(text: str, tokens: Iterable[Token], end: int = 0) -> tuple[list[int], list[int]]:
    """Where each of a text's tokens starts, and where each ends. `end` is that of any before."""
    starts, ends = [], []
    for token in tokens:
        starts.append(start := text.find(token.typed, end))
        ends.append(end := start + len(token.typed))
    return starts, ends


def numeral_value(form: str) -> float:
    """The value of a token of the kind "number"."""
    digits = form.lstrip("-").replace(",", "")
    if digits[-1].isdecimal():
        size = float(digits)
    else:
        size = float(digits[:-1] or 0) + unicodedata.numeric(digits[-1])
    return -size if form[0] == "-" else size
