"""Sort posts into those that a kit understands and those it misses, and rank the misses' terms."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import regex

from robokit.insights.rereading import Reading, reread, things_of
from robokit.kits.kit import Kit
from robokit.language.document import Document
from robokit.language.names import CAPITAL, UNKNOWN, UNSURE
from robokit.robots.arena import Arena
from robokit.session.check import with_shipped_things

Term = tuple[str, ...]
"""A word or phrase, as its tokens' forms."""

MOST_OTHER_UNKNOWNS = 3
"""A post with more unknown words than this, beside the one in question, is chatter."""

_LONGEST_PHRASE = 3
# Words and emoji: not numerals, names, addresses or punctuation.
_IS_WORD = regex.compile(r"(?!www\.)[\p{L}\p{So}][^@/]{0,39}").fullmatch


@dataclass(frozen=True, slots=True, eq=False)
class Miss:
    text: str
    copies: int
    forms: Term
    unknown: frozenset[int]
    """The places of the tokens that are in no list and no rule."""


class Use(NamedTuple):
    """Where a term stands in a missed post."""

    miss: Miss
    start: int
    end: int

    @property
    def is_unknown(self) -> bool:
        """If not, a rule was unsure of it."""
        return not self.miss.unknown.isdisjoint(range(self.start, self.end))

    @property
    def other_unknowns(self) -> int:
        return len(self.miss.unknown.difference(range(self.start, self.end)))

    @property
    def other_forms(self) -> Term:
        return self.miss.forms[: self.start] + self.miss.forms[self.end :]

    @property
    def blame(self) -> float:
        """A post's unknown words share the blame, so chatter counts for little."""
        share = (1 if self.is_unknown else 0.5) / (1 + self.other_unknowns)
        return share * math.sqrt(self.miss.copies)


class Misses:
    def __init__(self, kit: Kit, texts: Iterable[str], arena: Arena | None = None) -> None:
        self.kit = kit
        self.things = things_of(with_shipped_things(arena))
        self.readings = list(reread(kit, texts, arena))
        self.worked = [one.text for one in self.readings if one.understanding.steps]
        self.uses: defaultdict[Term, list[Use]] = defaultdict(list)
        """Where each term gave trouble, once for each post."""
        self._posts_with: Counter[Term] = Counter()
        for reading in self.readings:
            self._note_terms(reading)

    def look_up(self, text: str) -> Document:
        return self.kit.grammar.look_up(text, self.things)

    def clearest_uses(self, term: Term) -> list[Use]:
        return sorted(self.uses[term], key=lambda use: (len(use.miss.unknown), len(use.miss.forms)))

    def _note_terms(self, reading: Reading) -> None:
        document, understanding = self.look_up(reading.text), reading.understanding
        forms = tuple(token.form for token in document.tokens)
        miss = Miss(reading.text, reading.copies, forms, _unknown_tokens(document))
        # Chatter would cost most of the time, for phrases and doubts that would weigh very little.
        is_chatter = len(miss.unknown) > MOST_OTHER_UNKNOWNS + 1
        places = list(_phrases(forms, 1 if is_chatter else _LONGEST_PHRASE))
        self._posts_with.update({forms[start:end] for start, end in places})
        if understanding.steps or understanding.refusal:
            return
        troubled = miss.unknown
        if understanding.doubt and not is_chatter:
            troubled |= _covered(self.kit.grammar.apply_rules(document), [UNSURE])
        for start, end in places:
            if not troubled.isdisjoint(range(start, end)):
                uses = self.uses[forms[start:end]]
                if not uses or uses[-1].miss is not miss:
                    uses.append(Use(miss, start, end))

    def by_tf_idf(self, is_phrase: Callable[[str], bool] = lambda _: False) -> dict[Term, float]:
        """The terms, best first. `is_phrase` knows some phrases without counting."""
        scores = {
            term: sum(use.blame for use in uses)
            * math.log(1 + len(self.readings) / self._posts_with[term])
            * (1 if len(term) == 1 or is_phrase(" ".join(term)) else self._cohesion(term))
            for term, uses in self.uses.items()
        }
        ranked = sorted(scores, key=lambda term: (-scores[term], term))
        return {term: scores[term] for term in ranked if scores[term]}

    def _cohesion(self, phrase: Term) -> float:
        """Near 1 only if its words are often seen, and seldom apart."""
        commonest_word = max(self._posts_with[word,] for word in phrase)
        return ((self._posts_with[phrase] - 1) / commonest_word) ** 2


def _phrases(forms: Term, longest: int) -> Iterator[tuple[int, int]]:
    """The start and end of each run of words."""
    run = 0
    for end, form in enumerate(forms, 1):
        run = min(run + 1, longest) if _IS_WORD(form) else 0
        for start in range(end - run, end):
            yield start, end


def _unknown_tokens(document: Document) -> frozenset[int]:
    """Those that are in no whole entry, though they may be a part of a longer one."""
    board = document.board
    entries = {*board.singles, *board.longer} - {*board.lasting, UNKNOWN, CAPITAL}
    return frozenset(range(len(document.tokens))) - _covered(document, entries)


def _covered(document: Document, names: Iterable[str]) -> set[int]:
    return {at for name in names for span in document.spans(name) for at in range(*span)}
