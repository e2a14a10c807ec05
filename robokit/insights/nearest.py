"""What lies near a post or a word: a kit's examples, and other words."""

import heapq
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from robokit.insights.cases import examples_of, wording
from robokit.kits.kit import Kit
from robokit.language.models.features import letter_features
from robokit.language.models.vectors import Array, Vectors
from robokit.language.tokens import tokenise

_MOST_WORDS = 1_000
_NEIGHBOURS = 10
_STEM = 4
_TEXTS_REMEMBERED = 2_000


@dataclass(frozen=True)
class Neighbour:
    text: str
    alike: float
    """1 for the same meaning, and about 0 for no connection."""


def _cosine(one: str, other: str, vectors: Vectors | None) -> float:
    """By meaning if there are vectors, and otherwise by spelling."""
    if vectors:
        return float(vectors.of(one) @ vectors.of(other))
    ours, theirs = _letters(one), _letters(other)
    return sum(size * theirs.get(run, 0) for run, size in ours.items())


def nearest(
    text: str, others: Iterable[str], vectors: Vectors | None, most: int
) -> list[Neighbour]:
    neighbours = (Neighbour(other, round(_cosine(text, other, vectors), 2)) for other in others)
    return heapq.nlargest(most, neighbours, key=lambda neighbour: neighbour.alike)


def neighbours_of(
    text: str, kits: Sequence[Kit], posts: Iterable[str], vectors: Vectors
) -> list[Neighbour]:
    """For a word, the nearest words of the kits and posts. For a phrase, the nearest phrases."""
    text = wording(text)
    phrases = [*posts, *(case.text for kit in kits for case in examples_of(kit))]
    if " " in text:
        others = [one for one in dict.fromkeys(map(wording, phrases)) if one != text]
        return nearest(text, others[-_MOST_WORDS:], vectors, _NEIGHBOURS)
    entries = [
        entry.text for kit in kits for one in kit.grammar.word_lists for entry in one.entries
    ]
    tokens = (token for phrase in (*phrases, *entries) for token in tokenise(phrase))
    uses = Counter(token.form for token in tokens if token.kind == "word")
    # "lefts" and "lefty" would crowd out the neighbours that teach something.
    words = [word for word, _ in uses.most_common(_MOST_WORDS) if word[:_STEM] != text[:_STEM]]
    ours = word_vector(text, vectors)
    near = (Neighbour(word, round(float(ours @ word_vector(word, vectors)), 2)) for word in words)
    return heapq.nlargest(_NEIGHBOURS, near, key=lambda neighbour: neighbour.alike)


def word_vector(word: str, vectors: Vectors) -> Array:
    """As a robot would hear it. By itself, "left" is a departure and "right" is agreement."""
    return vectors.of(f"go {word}")


@lru_cache(maxsize=_TEXTS_REMEMBERED)
def _letters(text: str) -> dict[str, float]:
    counts = Counter(letter_features(text))
    length = math.hypot(*counts.values())
    return {run: count / length for run, count in counts.items()}
