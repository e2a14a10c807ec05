"""Learn how much each word, and each run of letters, says for each label."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from sklearn import config_context
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from robokit import limits
from robokit.insights.examples import Rows
from robokit.language.models.classifier import Table
from robokit.language.models.features import FEATURES, STYLE
from robokit.language.models.model_file import BYTES_A_NUMBER, DECIMALS
from robokit.language.models.vectors import Array
from robokit.problem import mistake

_FREEDOM = 1
_SMOOTHING = 4
_LEAST_EMPHASIS = 0.5
_RARE_FEATURES_COUNT_BELOW = 500
_STYLE_COUNTS_FROM = 500
_HEADING_BYTES = 6_000


class Corpus:
    """Posts with their features counted once, so that many classifiers can be fitted quickly."""

    def __init__(self, texts: Sequence[str], most_bytes: int = limits.KIT_FILE_BYTES) -> None:
        """A classifier keeps only as many features as fit in a file of `most_bytes`."""
        self._most_bytes = most_bytes
        try:
            blocks, names = zip(*(_count(texts, kind) for kind in FEATURES), strict=True)
        except ValueError as error:
            raise mistake("These posts have no words to learn from.") from error
        self._counts = sparse.hstack(blocks, format="csr")
        self._counts.data = 1 + np.log(self._counts.data)
        self.features = np.concatenate(names)
        self.kinds = np.repeat(range(len(blocks)), [block.shape[1] for block in blocks])
        self._is_style = np.array([feature.startswith(STYLE) for feature in self.features])
        self._name_bytes = np.array([len(ascii(feature)) + 6 for feature in self.features])

    def fit(self, rows: Rows, truths: Array) -> "WordWeights":
        """Learn from these posts and no others. `truths` has a column for each label."""
        posts_with = self._counts[rows].getnnz(axis=0)
        if len(rows) < _STYLE_COUNTS_FROM:
            # In a few posts, any difference of style between the labels is chance.
            posts_with[self._is_style] = 0
        columns = self._commonest(posts_with, len(rows), truths.shape[1])
        idf = (np.log((1 + len(rows)) / (1 + posts_with[columns])) + 1).round(DECIMALS)
        tf_idf = self.tf_idf(rows, columns, idf)
        if truths.shape[1] == 2:
            weights = np.outer([0.5, -0.5], _tell_apart(tf_idf, truths[:, 0]))
        else:
            weights = np.array([_tell_apart(tf_idf, is_in) for is_in in truths.T])
        return WordWeights(self, columns, idf, weights[:, :-1], weights[:, -1])

    def _commonest(self, posts_with: Array, posts: int, labels: int) -> Array:
        fewest = 1 if posts < _RARE_FEATURES_COUNT_BELOW else 2
        ranked = np.argsort(-posts_with, kind="stable")[: np.sum(posts_with >= fewest)]
        sizes = self._name_bytes[ranked] + BYTES_A_NUMBER * (labels + 1)
        return np.sort(ranked[np.cumsum(sizes) <= self._most_bytes - _HEADING_BYTES])

    def tf_idf(self, rows: Rows, columns: Array, idf: Array) -> Array:
        """TF-IDF, with each kind of feature scaled to length 1 as `Classifier.scores` does."""
        weighted = self._counts[rows][:, columns]
        weighted.data *= idf[weighted.indices]
        post_of = np.repeat(range(len(rows)), np.diff(weighted.indptr))
        part_of = post_of * len(FEATURES) + self.kinds[columns][weighted.indices]
        weighted.data /= np.sqrt(np.bincount(part_of, weighted.data**2))[part_of]
        return weighted


def _count(texts: Sequence[str], kind: str) -> tuple[Array, Array]:
    """How often each text has each feature of a kind, and those features."""
    counter = CountVectorizer(analyzer=FEATURES[kind], dtype=float)
    if kind != "letters":
        return counter.fit_transform(texts), counter.get_feature_names_out()
    # No run of letters crosses a space, so each different word need be cut up only once.
    splitter = CountVectorizer(analyzer=str.split)
    counts = splitter.fit_transform(texts) @ counter.fit_transform(splitter.get_feature_names_out())
    return counts, counter.get_feature_names_out()


def _tell_apart(tf_idf: Array, is_in: Array) -> Array:
    """The weights, and last the bias, that set some posts apart from the rest.

    Features that lean to one side are scaled up first, which spares them some of the pull towards
    zero: the naive Bayes trick of Wang and Manning (2012).
    """
    if not tf_idf.nnz or is_in.all() or not is_in.any():
        return np.append(np.zeros(tf_idf.shape[1]), 2 * is_in.mean() - 1)
    counts_inside = np.repeat(is_in, np.diff(tf_idf.indptr))
    inside, outside = (
        np.bincount(tf_idf.indices, side, tf_idf.shape[1])
        for side in (counts_inside, ~counts_inside)
    )
    share = (inside.sum() + 1) / (tf_idf.nnz + 2)
    lean = np.log((inside / share + _SMOOTHING) / (outside / (1 - share) + _SMOOTHING))
    emphasis = np.hypot(lean, _LEAST_EMPHASIS)
    model = LogisticRegression(
        C=_FREEDOM,
        class_weight="balanced",
        solver="liblinear",
        dual=True,
        max_iter=5_000,
        random_state=0,
    )
    emphasised = tf_idf.copy()
    emphasised.data *= emphasis[tf_idf.indices]
    # A learning curve is hundreds of tiny fits, in which the checks would take most of the time.
    with config_context(assume_finite=True, skip_parameter_validation=True):
        model.fit(emphasised, is_in)
    return np.append(model.coef_[0] * emphasis, model.intercept_)


@dataclass(frozen=True, slots=True)
class WordWeights:
    corpus: Corpus
    columns: Array
    idf: Array
    weights: Array
    """A row for each label."""
    bias: Array

    def scores(self, rows: Rows) -> Array:
        return self.corpus.tf_idf(rows, self.columns, self.idf) @ self.weights.T + self.bias

    def tables(self, scale: float) -> dict[str, Table]:
        """As a Classifier holds them."""
        if not scale:
            return {kind: {} for kind in FEATURES}
        rows = np.column_stack([self.idf, (scale * self.weights.T).round(DECIMALS)])
        features, kinds = self.corpus.features[self.columns], self.corpus.kinds[self.columns]
        return {
            kind: dict(zip(features[kinds == at], rows[kinds == at].tolist(), strict=True))
            for at, kind in enumerate(FEATURES)
        }
