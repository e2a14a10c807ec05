"""Fit classifiers to any part of a set of labelled posts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from robokit import limits
from robokit.insights.classifiers.mixing import Mix
from robokit.insights.classifiers.vector_weights import Meanings, VectorWeights
from robokit.insights.classifiers.word_weights import Corpus, WordWeights
from robokit.insights.examples import Example, Rows
from robokit.language.models.classifier import Classifier
from robokit.language.models.model_file import BYTES_A_NUMBER, DECIMALS
from robokit.language.models.vectors import SIZE, Array, Vectors

_BYTES_A_VECTOR = SIZE * BYTES_A_NUMBER + 200


class Learner:
    def __init__(
        self,
        examples: Sequence[Example],
        vectors: Vectors | None = None,
        most_bytes: int = limits.KIT_FILE_BYTES,
    ) -> None:
        """Examples with no label can be guessed, but not learnt from."""
        texts = [example.text for example in examples]
        self.labels = sorted({example.label for example in examples} - {""})
        self.truths = np.array([[one.label == label for label in self.labels] for one in examples])
        """For each post and label, whether it has that label."""
        self._meanings = vectors and Meanings(vectors, texts, self.labels)
        self._corpus = Corpus(
            texts, most_bytes - bool(vectors) * len(self.labels) * _BYTES_A_VECTOR
        )

    def fit(self, rows: Rows) -> "Fit":
        by_vectors = self._meanings.fit(rows, self.truths[rows]) if self._meanings else None
        return Fit(self.labels, self._corpus.fit(rows, self.truths[rows]), by_vectors)

    def guesses(self, scores: Array) -> list[str]:
        return [self.labels[at] for at in scores.argmax(axis=1)]


@dataclass(frozen=True, slots=True)
class Fit:
    labels: list[str]
    words: WordWeights
    vectors: VectorWeights | None

    def scores_by_kind(self, rows: Rows) -> Array:
        """What a Mix mixes."""
        return np.dstack([kind.scores(rows) for kind in (self.words, self.vectors) if kind])

    def chances(self, mix: Mix, rows: Rows) -> Array:
        return softmax(mix.scores(self.scores_by_kind(rows)), axis=1)

    def least_certain_first(self, mix: Mix, rows: Rows) -> list[int]:
        """The rows, starting with those whose two likeliest labels are closest."""
        best_two = np.sort(self.chances(mix, rows), axis=1)[:, -2:]
        return [rows[at] for at in np.argsort(np.ptp(best_two, axis=1), kind="stable")]

    def classifier(self, mix: Mix) -> Classifier:
        bias, by_label = mix.words * self.words.bias, {}
        if self.vectors and mix.vectors:
            bias = bias + mix.vectors * self.vectors.bias
            weights = (mix.vectors * self.vectors.weights).round(DECIMALS).tolist()
            by_label = dict(zip(self.labels, weights, strict=True))
        tables = self.words.tables(mix.words)
        return Classifier(self.labels, bias.round(DECIMALS).tolist(), tables, by_label)
