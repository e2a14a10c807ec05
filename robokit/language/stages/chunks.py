"""Read the text between two spaces into tokens, with their typos repaired."""

import re
from functools import partial

from robokit.language.dictionary import Dictionary, find_dictionary
from robokit.language.languages import ENGLISH
from robokit.language.stages.spelling import Speller, likelier_repair
from robokit.language.tokens import (
    CLOSING_MARKS,
    Token,
    hashtag_parts,
    prepare_to_tokenise,
    tokenise,
    typed_tokens,
)

_MOST_REMEMBERED = 100_000
_MOST_REMEMBERED_A_CONTEXT = 10_000
_LONGEST_REMEMBERED = 40
_SIMPLE = re.compile(
    r"(?P<word>[A-Za-z]+'[A-Za-z]+)|(?P<number>[0-9]+)|(?P<hashtag>#[A-Za-z]+)|(?P<mention>@\w+)"
    r"|(?P<link>https?://[!-_a-~]*[\w/])",
    re.ASCII,
).fullmatch


class ChunkReader(dict[str, tuple[Token, ...]]):
    """Maps a chunk, the text between two spaces, to its tokens. Recent chunks are remembered."""

    __slots__ = (
        *("_context_words", "_is_english", "_is_real", "_kinds", "_language", "_most"),
        *("_repair", "_repairs_typos", "_roots", "_spellers"),
    )

    def __init__(self, speller: Speller, repairs_typos: bool, context: Speller | None = None):
        self._spellers = [speller, context] if context else [speller]
        self._repair = partial(likelier_repair, speller, context) if context else speller.repair
        self._most = _MOST_REMEMBERED_A_CONTEXT if context else _MOST_REMEMBERED
        kit = speller.lexicon
        self._roots, self._kinds, self._language = kit.roots, kit.kinds, kit.language
        self._context_words = context.lexicon.roots if context else {}
        prepare_to_tokenise(kit.language)
        self._is_english = kit.language.code == ENGLISH.code
        needs_dictionary = repairs_typos or not self._is_english
        dictionary = find_dictionary(kit.language.code) if needs_dictionary else None
        self._repairs_typos = repairs_typos and dictionary is not None
        self._is_real = (dictionary or Dictionary([])).has

    def __missing__(self, chunk: str) -> tuple[Token, ...]:
        # Most chunks are one plain word, or are made of pieces that have been seen before.
        tokens: tuple[Token, ...]
        if chunk.isalpha() and chunk.isascii() and self._is_english:
            node = self._roots.get(form := chunk.lower())
            if node or self._is_real(form) or form in self._context_words:
                tokens = (Token(form, "word", chunk, node),)
            elif self._repairs_typos and (words := self._repair(form)):
                tokens = self._repaired(words, chunk)
            else:
                tokens = (Token(form, "word", chunk),)
        elif chunk[-1] in CLOSING_MARKS and (core := chunk.rstrip(CLOSING_MARKS)):
            tokens = self[core] + self[chunk[len(core) :]]
        elif self._is_english and (simple := _SIMPLE(chunk)):
            tokens = self._read(chunk.lower(), simple.lastgroup or "", chunk)
        elif (pieces := typed_tokens(chunk, self._language)) != [chunk]:
            tokens = ()
            for piece in pieces:
                tokens += self[piece]
        elif found := tokenise(chunk, self._language):
            tokens = self._read(found[0].form, found[0].kind, chunk)
        else:
            tokens = ()
        if len(chunk) <= _LONGEST_REMEMBERED:
            if len(self) >= self._most:
                self.clear()
            self[chunk] = tokens
        return tokens

    def _read(self, form: str, kind: str, typed: str) -> tuple[Token, ...]:
        if node := self._roots.get(form):
            return (Token(form, kind, typed, node),)
        if form not in self._context_words:
            if kind == "word" and (words := self._meant(form)):
                return self._repaired(words, typed)
            if kind == "hashtag":
                return self._read_hashtag(typed)
        return (Token(form, kind, typed, self._kinds.get(kind)),)

    def _meant(self, form: str) -> list[str] | None:
        """The known words that an unknown one stands for, if that is clear."""
        for speller in () if self._is_english else self._spellers:
            if word := speller.with_its_accents(form, self._is_real):
                return [word]
        if not self._repairs_typos or not form.isalpha() or self._is_real(form):
            return None
        return self._repair(form)

    def _read_hashtag(self, hashtag: str) -> tuple[Token, ...]:
        tokens: tuple[Token, ...] = ()
        for form, kind, typed in hashtag_parts(hashtag, self._language):
            # Hashtags are run together on purpose, so they are split even with typos off.
            if not self._repairs_typos and (words := self._spellers[0].split(form)):
                tokens += self._repaired(words, typed)
            else:
                tokens += self._read(form, kind, typed)
        if len(tokens) == 1:
            return tokens
        return tuple([Token(t.form, t.kind, t.typed, t.listed, True) for t in tokens])

    def _repaired(self, words: list[str], typed: str) -> tuple[Token, ...]:
        """Tokens for words that were typed as one. The first keeps any # in front."""
        tokens = []
        for word in words[:0:-1]:
            tokens.append(Token(word, "word", typed[-len(word) :], self._roots.get(word), True))
            typed = typed[: -len(word)]
        return (Token(words[0], "word", typed, self._roots.get(words[0]), True), *tokens[::-1])
