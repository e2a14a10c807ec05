"""Let held-back posts choose between words, vectors and both, and say how far to trust each."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from robokit.language.models.vectors import Array

# Before any evidence, a typical post's scores stand about this far from their mean.
_USUAL_SPREAD = 0.8
_DOUBT_OF_THAT = 0.6
# With few posts the choice is mostly luck, and both together are nearly always best.
_HEAD_START_OF_BOTH = 3
# Vectors cost a download and some time for each post, so they must gain this much on each.
_PRICE_OF_VECTORS = 0.003


class Mix(NamedTuple):
    """What each kind of score is multiplied by. This also sets how sure the classifier is."""

    words: float
    vectors: float = 0

    @property
    def name(self) -> str:
        return "both" if self.words and self.vectors else "vectors" if self.vectors else "words"

    def scores(self, by_kind: Array) -> Array:
        """`by_kind` is indexed by post, label and kind: words, then vectors if there are any."""
        return by_kind @ self[: by_kind.shape[2]]


def mixes(by_kind: Array, truths: Array) -> list[Mix]:
    """The best mix of each sort, starting with the one to use."""
    if by_kind.shape[2] == 1:
        return [_fit(by_kind, truths, [0])[1]]
    costs = {}
    for kinds in ([0], [1], [0, 1]):
        surprise, mix = _fit(by_kind, truths, kinds)
        price = _PRICE_OF_VECTORS * len(truths) if mix.vectors else 0
        costs[mix] = surprise + price - (_HEAD_START_OF_BOTH if all(mix) else 0)
    return sorted(costs, key=costs.__getitem__)


def _fit(by_kind: Array, truths: Array, kinds: list[int]) -> tuple[float, Mix]:
    """The mix of these kinds that is least surprised by the truths, and its surprise in nats."""
    scores = by_kind[:, :, kinds] - by_kind[:, :, kinds].mean(axis=1, keepdims=True)
    spreads = np.maximum(scores.std(axis=(0, 1)), 0.01)
    usual = np.log(_USUAL_SPREAD / len(kinds) ** 0.5 / spreads)
    say = truths / np.maximum(truths.sum(axis=0), 1)
    say *= len(truths) / say.sum()

    def surprise(logs: Array) -> float:
        return float(-np.sum(say * log_softmax(scores @ np.exp(logs), axis=1)))

    def cost(logs: Array) -> float:
        return surprise(logs) + float(np.sum((logs - usual) ** 2)) / (2 * _DOUBT_OF_THAT**2)

    best = minimize(cost, usual, bounds=[(log - 5, log + 3) for log in usual]).x
    scales = np.zeros(len(Mix._fields))
    scales[kinds] = np.exp(best)
    return surprise(best), Mix(*scales.tolist())
