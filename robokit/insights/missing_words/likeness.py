"""Guess which list a word belongs in, by the company it keeps and the entries it is like."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice

from robokit.insights.nearest import word_vector
from robokit.language.document import Document
from robokit.language.lexicon import WordList
from robokit.language.models.vectors import Vectors
from robokit.language.names import NUMBER
from robokit.language.tokens import fold

Place = tuple[Document, int, int]
"""A post, and the start and end of some of its tokens."""
Clue = tuple[str, str]
"""A kind of clue, and what was seen: ("before", "turn"), or ("end", "ards")."""

_STEM = 4
_SMOOTHING = 5
_COMPANY_WEIGHT = 0.5
_LOOKS_WEIGHT = 3.5
_MEANING_WEIGHT = 10
_ENTRIES_COMPARED = 12
_MOST_STUDIED = 2_000


class Likeness:
    """Naive Bayes over the lists, taught by their entries and by posts that the kit understood."""

    def __init__(
        self, word_lists: Sequence[WordList], orders: Iterable[Document], vectors: Vectors | None
    ) -> None:
        """`orders` are such posts, before any rule has run on them."""
        self._vectors = vectors
        self._entries: defaultdict[str, list[str]] = defaultdict(list)
        self._lists_with: defaultdict[Clue, Counter[str]] = defaultdict(Counter)
        for word_list in word_lists:
            texts = (entry.text for entry in word_list.entries)
            self._entries[word_list.name] += sorted(texts, key=lambda text: text.count(" "))
            for entry in word_list.entries:
                for clue in _looks(fold(entry.text)):
                    self._lists_with[clue][word_list.name] += 1
        self._sizes = _shares({name: 1 + len(some) for name, some in self._entries.items()})
        self._uses = _shares(self._study(islice(orders, _MOST_STUDIED)))

    def _study(self, orders: Iterable[Document]) -> Counter[str]:
        """Note the company that each list keeps, and count its uses."""
        uses, seen = Counter(self._entries.keys()), set()
        for order in orders:
            found = [
                (n, *span) for n in self._entries if n in order.board for span in order.spans(n)
            ]
            for name, start, end in found:
                is_inside = any(
                    s <= start and end <= e and e - s > end - start for _, s, e in found
                )
                around = order.tokens[max(start - 1, 0) : end + 1]
                wording = (name, *(token.form for token in around))
                # A wording counts once however often it is posted: only new ones are asked about.
                if not is_inside and wording not in seen:
                    seen.add(wording)
                    uses[name] += 1
                    for clue, _ in self._company((order, start, end)):
                        self._lists_with[clue][name] += 1
        return uses

    def chances(self, entry: str, places: Sequence[Place]) -> dict[str, float]:
        """For each list, the chance that this entry, seen in these places, belongs in it."""
        scores = {
            name: math.log(self._uses[name] * self._sizes[name]) / 2
            + _MEANING_WEIGHT * self.by_meaning(entry, name)
            for name in self._entries
        }

        def weigh(clue: Clue, usual: Mapping[str, float], weight: float) -> None:
            """Raise each list that has had this clue, the more so if its usual share is small."""
            for name, count in self._lists_with[clue].items():
                scores[name] += weight * math.log(1 + count / (_SMOOTHING * usual[name]))

        for place in places:
            for clue, share in self._company(place):
                weigh(clue, self._uses, share * _COMPANY_WEIGHT / math.sqrt(len(places)))
        for clue in (looks := _looks(entry)):
            weigh(clue, self._sizes, _LOOKS_WEIGHT / len(looks))
        return _shares({name: math.exp(score) for name, score in scores.items()})

    def by_meaning(self, entry: str, name: str) -> float:
        """How alike it is to the nearest of a list's shortest entries; 0 without vectors."""
        if not (vectors := self._vectors):
            return 0
        ours, others = word_vector(entry, vectors), self._entries[name][:_ENTRIES_COMPARED]
        return max((float(ours @ word_vector(other, vectors)) for other in others), default=0)

    def _company(self, place: Place) -> Iterator[tuple[Clue, float]]:
        """The word and the lists on each side, each with its share of that side's say."""
        document, start, end = place
        for side, at in (("before", start - 1), ("after", end)):
            token = document.tokens[at] if 0 <= at < len(document.tokens) else None
            yield (side, token.form if token else ""), 1
            listed = token.listed.entries if token and token.listed else ()
            names = [name for name in listed if name in self._entries or name == NUMBER]
            for name in names:
                yield (f"list {side}", name), 1 / len(names)


def _looks(entry: str) -> list[Clue]:
    stems = [("stem", word[:_STEM]) for word in entry.split()]
    return [*stems, ("end", entry[-2:]), ("end", entry[-4:]), ("words", str(len(stems)))]


def _shares(amounts: Mapping[str, float]) -> dict[str, float]:
    total = sum(amounts.values())
    return {name: amount / total for name, amount in amounts.items()}
