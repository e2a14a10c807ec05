"""Think again about each row of a thread, knowing its neighbours and its place among them."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
from scipy.special import softmax
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_predict

from robokit.insights.accuracy import mark
from robokit.insights.examples import Example, folds
from robokit.language.models.vectors import Array

_FADE = 0.5
_CLEAR_GAIN = 0.01
_FEWEST_ROWS = 50


def has_neighbours(examples: Sequence[Example]) -> bool:
    return any(len(rows) > 1 for rows in _threads(examples))


def with_context(scores: Array, examples: Sequence[Example]) -> Array:
    """For each row: its own scores, its place, and the chances of the rows on each side of it.

    Each side is a sum in which every step away halves a row's say: the fixed-size ordinally
    forgetting encoding (FOFE) of Zhang et al. (2015). No label is looked at.
    """
    chances = softmax(scores, axis=1)
    before, after = np.zeros_like(chances), np.zeros_like(chances)
    places: list[list[float]] = [[] for _ in examples]
    for rows in _threads(examples):
        for side, order in ((before, rows), (after, rows[::-1])):
            for last, row in pairwise(order):
                side[row] = chances[last] + _FADE * side[last]
        for at, row in enumerate(rows):
            to_go = len(rows) - 1 - at
            along = (at - to_go) / max(at + to_go, 1)
            places[row] = [at == 0, at == 1, to_go == 1, to_go == 0, along, along**2]
    return np.hstack([scores, np.array(places, dtype=float), before, after])


ThreadContext = Callable[[Array, Sequence[Example]], list[str]]
"""Guesses rows' labels, from the scores that each has alone."""


def learn_context(
    scores: Array, examples: Sequence[Example], guesses_alone: Sequence[str]
) -> ThreadContext | None:
    """None unless context clearly helps. `scores` come from classifiers that had not seen them."""
    if len(examples) < _FEWEST_ROWS or not has_neighbours(examples):
        return None
    labels, splits = np.array([one.label for one in examples]), folds(examples)
    if not splits or any(len(set(labels[shown])) < 2 for shown, _ in splits):
        return None
    features, regression = with_context(scores, examples), LogisticRegression(solver="newton-cg")
    guesses = cross_val_predict(regression, features, labels, cv=splits)
    alone, helped = mark(labels, guesses_alone), mark(labels, guesses)
    # More right answers are no gain if they come of giving up on the rare labels.
    if helped.accuracy < alone.accuracy + _CLEAR_GAIN or helped.macro_f1 < alone.macro_f1:
        return None
    regression.fit(features, labels)
    return lambda scores, rows: regression.predict(with_context(scores, rows)).tolist()


def _threads(examples: Sequence[Example]) -> list[list[int]]:
    """A row with no thread stands alone."""
    rows: defaultdict[str | int, list[int]] = defaultdict(list)
    for row, example in enumerate(examples):
        rows[example.thread or row].append(row)
    return list(rows.values())
