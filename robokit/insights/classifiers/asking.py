"""Which post is worth labelling next, and what choosing them so has gained."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain

from robokit.insights.accuracy import mark
from robokit.insights.classifiers.learner import Learner
from robokit.insights.classifiers.mixing import Mix
from robokit.insights.classifiers.trial import hold_back
from robokit.insights.examples import Example, Rows, Split, folds
from robokit.language.models.vectors import Vectors

_CURVE_POINTS = 6
_CURVE_POSTS = 500


def least_certain(
    examples: Sequence[Example], texts: Sequence[str], vectors: Vectors | None = None
) -> tuple[int, dict[str, float]]:
    """The place in `texts` of the one that is hardest to label, and each label's chance."""
    learner = Learner([*examples, *(Example(text, "") for text in texts)], vectors)
    mix, fit = hold_back(learner, examples).mixes()[0], learner.fit(range(len(examples)))
    hardest = fit.least_certain_first(mix, range(len(examples), len(learner.truths)))[0]
    chances = fit.chances(mix, [hardest])[0].tolist()
    return hardest - len(examples), dict(zip(learner.labels, chances, strict=True))


@dataclass(frozen=True, slots=True)
class Curve:
    """Macro-F1 on held-back posts, after labelling so many posts in each of two orders."""

    posts: list[int]
    least_certain: list[float]
    random: list[float]


def learning_curve(examples: Sequence[Example], mix: Mix, vectors: Vectors | None = None) -> Curve:
    """Replay the labelling both ways, from the same start, with a fifth held back in turn."""
    sample = random.Random(0).sample(examples, len(examples))
    examples = [sample[at] for at in _one_of_each_first(sample, range(len(sample)))[:_CURVE_POSTS]]
    learner, splits = Learner(examples, vectors if mix.vectors else None), folds(examples)
    most = min((len(shown) for shown, _ in splits), default=0)
    first = min(most, len(learner.labels))
    steps = range(_CURVE_POINTS)
    sizes = sorted({first + (most - first) * step // steps[-1] for step in steps} - {0})

    fit_to = cache(lambda rows: learner.fit(list(rows)))  # Both orders start and end alike.

    def replay(split: Split, chooses: bool) -> list[list[str]]:
        """The guesses for the held-back posts, at each size."""
        order, guesses = _one_of_each_first(examples, split.shown), []
        for size in sizes:
            fit = fit_to(tuple(sorted(order[:size])))
            guesses.append(learner.guesses(fit.chances(mix, split.held_back)))
            if chooses and order[size:]:
                order = order[:size] + fit.least_certain_first(mix, order[size:])
        return guesses

    def scores(chooses: bool) -> list[float]:
        runs = [replay(split, chooses) for split in splits]
        truths = [examples[at].label for split in splits for at in split.held_back]
        return [mark(truths, chain(*guesses)).macro_f1 for guesses in zip(*runs, strict=True)]

    return Curve(sizes, scores(chooses=True), scores(chooses=False))


def _one_of_each_first(examples: Sequence[Example], rows: Rows) -> list[int]:
    firsts = set({examples[at].label: at for at in rows}.values())
    return sorted(rows, key=lambda at: at not in firsts)
