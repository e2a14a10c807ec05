"""Repair typos, stretched words and run-together words, towards the words that a kit knows."""

import re
from collections.abc import Callable, Collection, Mapping
from functools import cached_property
from typing import Self

from robokit.language.languages import without_accents
from robokit.language.lexicon import Lexicon
from robokit.language.values import Value

_SHORTEST_TYPO = 4
_LONGEST_REPAIR = 40
_MOST_JOINED_WORDS = 6
_HAS_DOUBLED_LETTER = re.compile(r"(.)\1").search
_REPEATED_LETTER = re.compile(r"(.)(?=\1)")


def _without_one_letter(word: str) -> list[str]:
    return [word[:at] + word[at + 1 :] for at in range(len(word))]


def _squeeze(word: str) -> str:
    return _REPEATED_LETTER.sub("", word)


def _slip_rank(typed: str, meant: str) -> int | None:
    """How likely the slip is, from 0 (likeliest), for two words that are alike but for a letter."""
    if len(typed) != len(meant):
        return 1 if len(typed) < len(meant) else 2
    wrong = [at for at in range(len(typed)) if typed[at] != meant[at]]
    if len(wrong) == 1:
        return 3
    swapped = len(wrong) == 2 and wrong[1] == wrong[0] + 1 and sorted(typed) == sorted(meant)
    return 0 if swapped else None


def likelier_repair(first: "Speller", second: "Speller", typed: str) -> list[str] | None:
    """The likelier of two spellers' repairs, or None if they tie."""
    one, other = first.repair(typed), second.repair(typed)
    if not (one and other) or one == other:
        return one or other
    ranks = [(len(words), _slip_rank(typed, words[0]) or 0) for words in (one, other)]
    return None if ranks[0] == ranks[1] else one if ranks[0] < ranks[1] else other


class Speller:
    """Finds which of a kit's words were meant.

    `usual` are the words that the kit's examples show people using: in a big kit, a slip is
    often as near to some rare word as to the one meant.
    """

    def __init__(self, lexicon: Lexicon, usual: Collection[str], earlier: Self | None = None):
        """What an `earlier` speller knows of the lexicon's words is not worked out again."""
        self.lexicon = lexicon
        self._usual = usual
        self._words: set[str] = earlier._words.copy() if earlier else set()
        self._beginnings: set[str] = earlier._beginnings.copy() if earlier else set()
        self._endings: set[str] = earlier._endings.copy() if earlier else set()
        # Words that share a key are joined by spaces: a list for each key would treble the memory.
        self._by_squeezed: dict[str, str] = earlier._by_squeezed.copy() if earlier else {}
        self._by_shortened: dict[str, str] = earlier._by_shortened.copy() if earlier else {}
        for word in lexicon.roots.keys() - self._words:
            if word.isalpha() and len(word) <= _LONGEST_REPAIR:
                self._learn(word)

    def _learn(self, word: str) -> None:
        self._words.add(word)
        # The lengths that half of a mistyped word can have, and two letters for `split`.
        for cut in (2, len(word) // 2 - 1, len(word) // 2):
            self._beginnings.add(word[:cut])
            self._endings.add(word[-cut:])
        if _HAS_DOUBLED_LETTER(word):
            key = _squeeze(word)
            self._by_squeezed[key] = f"{self._by_squeezed.get(key, '')} {word}"
        # Two words are one slip apart only if they are equal, give or take a letter from each.
        index = self._by_shortened
        for key in {word, *_without_one_letter(word)} if len(word) >= _SHORTEST_TYPO else ():
            index[key] = f"{index[key]} {word}" if key in index else word

    @cached_property
    def _by_bare_form(self) -> dict[str, list[str]]:
        words: dict[str, list[str]] = {}
        for word in self.lexicon.roots:
            words.setdefault(without_accents(word), []).append(word)
        return words

    def with_its_accents(self, typed: str, is_real: Callable[[str], bool]) -> str | None:
        """The one known word that differs only in accents. Leaving them off is never a typo."""
        bare = without_accents(typed)
        words = self._by_bare_form.get(bare, ())
        # Someone who types the accent of "giró" does not mean "giro".
        is_another_word = typed != bare and is_real(typed) and bare.isascii()
        return words[0] if len(words) == 1 and not is_another_word else None

    def _meaning(self, word: str) -> Mapping[str, Value]:
        entries = self.lexicon.roots[word].entries
        return {name: entry.value for name, entry in entries.items() if entry}

    def repair(self, typed: str) -> list[str] | None:
        """The known words that were meant by an unknown one, or None if there is any doubt."""
        if _HAS_DOUBLED_LETTER(typed) and (word := self._unstretch(typed)):
            return [word]
        if len(typed) < _SHORTEST_TYPO:
            # Short abbreviations are near to too many words for any but the usual ones to count.
            near = [
                word for word in self._by_shortened.get(typed, "").split() if word in self._usual
            ]
            return near if len(near) == 1 else None
        if len(typed) > _LONGEST_REPAIR:
            return None
        # One slip cannot change both halves of a word, and this check rules most words out.
        half = (len(typed) - 1) // 2
        if typed[:half] in self._beginnings or typed[-half:] in self._endings:
            keys = self._by_shortened.keys() & [typed, *_without_one_letter(typed)]
            if keys and (slips := self._slips(typed, keys)):
                return self._choose(slips)
        return self.split(typed)

    def split(self, joined: str) -> list[str] | None:
        """The fewest known words that spell `joined`, or None."""
        has_known_ends = joined[:2] in self._beginnings and joined[-2:] in self._endings
        if len(joined) > _LONGEST_REPAIR or not has_known_ends:
            return None
        # Breadth first, so the first way to reach the end has the fewest words.
        ways: list[tuple[int, list[str]]] = [(0, [])]
        reached = set()
        for start, words in ways:
            # Lone letters would spell almost anything, so they may only stand between words.
            for end in range(start + 1 if start else 2, len(joined) + 1):
                if joined[start:end] in self._words and end not in reached:
                    if end == len(joined) > start + 1:
                        return self._unless_scraps([*words, joined[start:]])
                    if end < len(joined) and len(words) + 1 < _MOST_JOINED_WORDS:
                        reached.add(end)
                        ways.append((end, [*words, joined[start:end]]))
        return None

    def _unless_scraps(self, words: list[str]) -> list[str] | None:
        """A big kit has enough odd little words to spell many a name by chance."""
        scraps = [word for word in words if len(word) <= 2 and word not in self._usual]
        return None if len(words) > 2 and len(scraps) > 1 else words

    def _unstretch(self, typed: str) -> str | None:
        squeezed = _squeeze(typed)
        if squeezed not in self._words and squeezed not in self._by_squeezed:
            return None
        fits = [*sorted(self._by_squeezed.get(squeezed, "").split()), *self._words & {squeezed}]
        # The nearest fit keeps the most letters that were typed: "offff" is "off", not "of".
        return max((word for word in fits if _is_within(word, typed)), key=len, default=None)

    def _slips(self, typed: str, keys: Collection[str]) -> list[tuple[bool, int, str]]:
        """Each word one slip away, the likeliest first, after whether it is rare and its rank."""
        near = {word for key in keys for word in self._by_shortened[key].split()}
        return sorted(
            (word not in self._usual, rank, word)
            for word in near
            if (rank := _slip_rank(typed, word)) is not None
        )

    def _choose(self, slips: list[tuple[bool, int, str]]) -> list[str] | None:
        is_rare, rank, meant = slips[0]
        meaning = self._meaning(meant)
        for rival_is_rare, rival_rank, rival in slips[1:]:
            if _are_alike(meaning, self._meaning(rival)):
                continue
            is_as_usual = rival_is_rare == is_rare
            if is_as_usual and rival_rank == rank:
                return None
            # An amount is never a guess: "sixy" could be six or sixty.
            if _is_amount(meaning) and (is_as_usual or _is_amount(self._meaning(rival))):
                return None
        return [meant]


def _are_alike(one: Mapping[str, Value], other: Mapping[str, Value]) -> bool:
    """Whether two words are interchangeable, or at least the same amount of the same thing."""
    amounts = (name for name, value in one.items() if isinstance(value, float))
    return bool(one) and (one == other or any(one[name] == other.get(name) for name in amounts))


def _is_amount(meaning: Mapping[str, Value]) -> bool:
    return any(isinstance(value, float) for value in meaning.values())


def _is_within(word: str, stretched: str) -> bool:
    letters = iter(stretched)
    return all(letter in letters for letter in word)
