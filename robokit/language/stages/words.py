"""The first stage: cut a post into tokens, and find every list entry and numeral among them."""

from functools import lru_cache, partial

from robokit.language.document import Document
from robokit.language.stages.chunks import ChunkReader
from robokit.language.stages.context import CONTEXTS_REMEMBERED, ContextLists
from robokit.language.stages.spelling import Speller
from robokit.language.tokens import Token, chunker


class Words:
    def __init__(self, speller: Speller, repairs_typos: bool, context: ContextLists) -> None:
        self._chunks = chunker(speller.lexicon.language)
        self._context = context
        self._reader = ChunkReader(speller, repairs_typos)
        # Typos are repaired towards the arena's names too, so each arena has its own reader.
        self._reader_with = lru_cache(CONTEXTS_REMEMBERED)(
            partial(ChunkReader, speller, repairs_typos)
        )

    def annotate(self, document: Document) -> None:
        speller = document.context.lists and self._context.speller(document.context)
        reader = self._reader_with(speller) if speller else self._reader
        tokens: list[Token] = []
        for chunk in self._chunks(document.text):  # The text between two spaces.
            # A chunk that is new to the reader is read, and any typo repaired, by `__missing__`.
            tokens += reader[chunk]
        document.board.lay_out(document.text, tokens)
        document.board.add_entries()  # A numeral counts as an entry of <number>.
