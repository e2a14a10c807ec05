"""A bigger kit, whose reading of words and posts no proposal may contradict.

Without one, a kit with only `<turn> ... <left>` would be told that "right" is a left, and that
"the" is a way to turn.
"""

from collections.abc import Iterator
from functools import cache

from robokit.insights.missing_words.misses import Use
from robokit.kits.kit import Kit
from robokit.language.context import Context
from robokit.language.lexicon import WordList
from robokit.language.tokens import fold

_ENTRIES_COMPARED = 100


class Referee:
    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        self._list_names = {word_list.name for word_list in kit.grammar.word_lists}
        self._entries = {fold(one.text) for some in kit.grammar.word_lists for one in some.entries}
        self.steps = cache(lambda text: kit.understand(text).steps)
        self._lists_with = cache(self._find_lists)

    def knows(self, words: str) -> bool:
        return bool(self._lists_with(words) or self.steps(words))

    def has_entry(self, words: str) -> bool:
        return words in self._entries

    def known_entries(self, word_list: WordList) -> Iterator[str]:
        """It has none of a list in another language or about other business, and cannot judge."""
        return filter(self.knows, (entry.text for entry in word_list.entries[:_ENTRIES_COMPARED]))

    def takes_alike(self, one: str, other: str) -> bool:
        """Whether they give the same steps by themselves, or give none but share a list."""
        if not (self._lists_with(one) & self._lists_with(other) or self.steps(one)):
            return False
        return self.steps(one) == self.steps(other)

    def passes_over(self, words: str) -> bool:
        """Whether they are only padding, such as "please"."""
        understood = self._kit.understand(words, Context())
        return not (understood.steps or understood.doubt)

    def has_longer_entry(self, use: Use) -> bool:
        """Whether here the term is only a part of what it knows: "counter clockwise"."""
        forms, start, end = use.miss.forms, use.start, use.end
        around = [(start - 1, end), (start, end + 1), (start - 1, end + 1)]
        inside = ((first, last) for first, last in around if first >= 0 and last <= len(forms))
        return any(self.has_entry(" ".join(forms[first:last])) for first, last in inside)

    def takes_for_a_slip(self, word: str) -> bool:
        tokens = self._kit.grammar.look_up(word).tokens
        return len(tokens) == 1 and tokens[0].form != word

    def _find_lists(self, words: str) -> set[str]:
        found = self._kit.grammar.look_up(words).list_entries()
        return {one.name for one in found if one.end - one.start == len(words)} & self._list_names
