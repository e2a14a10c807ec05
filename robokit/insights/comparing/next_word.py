"""A toy language model: it counts which word followed which, and gives odds on the next."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from robokit.insights.cases import wording
from robokit.language.tokens import tokenise

END = ""
"""Stands for the end of the post, and before its first word."""

_MEMORY = 2
_SHOWN = 8
# Names and addresses are people's own, so the model never offers them.
_KINDS = ("word", "number", "mark", "hashtag")


@dataclass(frozen=True)
class Odds:
    word: str
    count: int
    chance: float


@dataclass(frozen=True)
class Forecast:
    posts: int
    """How many different posts it learnt from."""
    looked_at: list[str]
    """The last words, as far back as it has seen them together. It forgets all the rest."""
    seen: int
    odds: list[Odds]


def forecast(posts: Iterable[str], opening: str) -> Forecast:
    """The odds are plain counts, so that a pupil can check them by hand."""
    following: defaultdict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    different = dict.fromkeys(map(wording, posts))
    for post in different:
        words = [*_words(post), END]
        for at in range(1, len(words)):
            for start in range(max(0, at - _MEMORY), at + 1):
                following[tuple(words[start:at])][words[at]] += 1
    last = tuple(_words(opening)[-_MEMORY:])
    while last and last not in following:
        last = last[1:]
    counts, seen = following[last], following[last].total()
    odds = [Odds(word, count, round(count / seen, 3)) for word, count in counts.most_common(_SHOWN)]
    return Forecast(len(different), list(last), seen, odds)


def _words(text: str) -> list[str]:
    return [END, *(token.form for token in tokenise(text) if token.kind in _KINDS)]
