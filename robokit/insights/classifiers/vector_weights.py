"""Learn which directions among sentence vectors point to each label."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import ridge_regression

from robokit.insights.examples import Rows
from robokit.language.models.vectors import SIZE, Array, Vectors

_STIFFNESS = 3
_TRUST_IN_NAMES = 1.5
_WORTH_THREADS = 500


def vectors_of(vectors: Vectors, texts: Sequence[str]) -> Array:
    """A row for each text. The network lets go of the interpreter, so threads use every core."""
    if len(texts) < _WORTH_THREADS:
        return np.array([vectors.of(text) for text in texts]).reshape(-1, SIZE)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return np.array(list(pool.map(vectors.of, texts)))


@dataclass(frozen=True, slots=True)
class VectorWeights:
    of_posts: Array
    weights: Array
    """A row for each label."""
    bias: Array

    def scores(self, rows: Rows) -> Array:
        return self.of_posts[rows] @ self.weights.T + self.bias


class Meanings:
    """Posts with their vectors made once, so that many classifiers can be fitted quickly."""

    def __init__(self, vectors: Vectors, texts: Sequence[str], labels: Sequence[str]) -> None:
        self._of_posts = vectors_of(vectors, texts)
        names = vectors_of(vectors, [label.replace("_", " ") for label in labels])
        self._first_guess = _TRUST_IN_NAMES * (names - names.mean(axis=0)).T

    def fit(self, rows: Rows, truths: Array) -> VectorWeights:
        """Ridge regression, in which every label counts alike however rare it is.

        The weights are pulled towards the vectors of the labels' own names rather than towards
        zero. So "grumpy" means something before the first example, and examples soon outweigh it.
        """
        say = truths @ (1 / np.maximum(truths.sum(axis=0), 1))
        say *= len(rows) / say.sum()
        centre = say @ self._of_posts[rows] / len(rows)
        posts = self._of_posts[rows] - centre
        unexplained = truths - 1 / truths.shape[1] - posts @ self._first_guess
        change = ridge_regression(posts, unexplained, _STIFFNESS, sample_weight=say)
        weights = self._first_guess + change.T
        return VectorWeights(self._of_posts, weights.T, -centre @ weights)
