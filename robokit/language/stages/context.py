"""The stage that finds the entries of the context's lists, such as the arena's places."""

from collections.abc import Collection

from robokit.language.context import CONTEXT_LISTS, Context
from robokit.language.document import Document, Source
from robokit.language.languages import Language
from robokit.language.lexicon import Entry, Lexicon, Node, runs_from
from robokit.language.names import UNKNOWN
from robokit.language.stages.spelling import Speller

CONTEXTS_REMEMBERED = 32
_CONTEXT = Source("the context")
_TAUGHT = "taught"

_Words = tuple[str, ...]
_Names = tuple[tuple[str, _Words], ...]
"""The arena's lists, each after its name."""


class ContextLists:
    """They have a lexicon of their own, since the kit's is shared by everyone who uses the kit.

    The value of each of its entries is that entry's key in the context's list.
    """

    def __init__(self, used: Collection[str], language: Language) -> None:
        """`used` are the built-in names that the kit's rules use. No other list affects it."""
        self.names = CONTEXT_LISTS.intersection(used)
        self._has_unknown = UNKNOWN in used
        self._language = language
        self._spellers: dict[tuple[_Names, _Words], Speller] = {}

    def speller(self, context: Context) -> Speller | None:
        """The same one for as long as the lists have the same words, whatever else changes."""
        lists = {name: (*one,) for name, one in context.lists.items() if one and name in self.names}
        taught, names = lists.pop(_TAUGHT, ()), tuple(lists.items())
        if not (taught or names):
            return None
        if (speller := self._spellers.get((names, taught))) is None:
            speller = self._with_one_more(names, taught) or self._from_scratch(names, taught)
            for oldest in list(self._spellers)[:-CONTEXTS_REMEMBERED]:
                self._spellers.pop(oldest, None)
            self._spellers[names, taught] = speller
        return speller

    def _with_one_more(self, names: _Names, taught: _Words) -> Speller | None:
        """Words are taught one by one, and none should cost more than the first."""
        earlier = self._spellers.pop((names, taught[:-1]), None) if taught[1:] else None
        if earlier is None:
            return None
        lexicon = earlier.lexicon.with_entry(_TAUGHT, Entry(taught[-1], taught[-1]))
        return Speller(lexicon, lexicon.roots, earlier)

    def _from_scratch(self, names: _Names, taught: _Words) -> Speller:
        lexicon = Lexicon(self._language)
        for name, entries in (*names, (_TAUGHT, taught)):
            for text in entries:
                lexicon.add(name, Entry(text, text))
            # "launchpad" for "launch pad". A taught phrase is made of other words, and stays apart.
            for text in entries if name != _TAUGHT else ():
                if (joined := text.replace(" ", "")).isalpha():
                    lexicon.add(name, Entry(joined, text))
        return Speller(lexicon, lexicon.roots)

    def annotate(self, document: Document) -> None:
        if not (speller := document.context.lists and self.speller(document.context)):
            return
        tokens, roots = document.tokens, speller.lexicon.roots
        for first, token in enumerate(tokens):
            for last, node in runs_from(roots.get(token.form), tokens, first):
                self._mark(document, node, first, last)
            # "green house" for "greenhouse".
            joined = roots.get(tokens[first - 1].form + token.form) if first else None
            if joined and joined.entries.keys() - {_TAUGHT} and token.kind == "word":
                self._mark(document, joined, first - 1, first + 1)

    def _mark(self, document: Document, node: Node, first: int, last: int) -> None:
        if self._has_unknown:
            document.board.hide(UNKNOWN, first, last)
        for name, entry in node.entries.items():
            if entry and not document.board.has(name, first, last):
                value = document.context.lists[name][str(entry.value)]
                document.mark(name, first, last, value, _CONTEXT)
