"""Hold posts back from a classifier, so that they can make its choices."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from robokit.insights.accuracy import mark
from robokit.insights.classifiers.learner import Learner
from robokit.insights.classifiers.mixing import Mix, mixes
from robokit.insights.classifiers.thread_context import ThreadContext, has_neighbours, learn_context
from robokit.insights.examples import Example, Rows, folds
from robokit.language.models.vectors import Array
from robokit.problem import mistake

_ENOUGH_HELD_BACK = 2_000


@dataclass(frozen=True, slots=True)
class Trial:
    """Examples, each scored by a classifier that had not seen it. They make every choice."""

    learner: Learner
    examples: list[Example]
    truths: Array
    scores_by_kind: Array

    def mixes(self) -> list[Mix]:
        return mixes(self.scores_by_kind, self.truths)

    def context(self, mix: Mix) -> ThreadContext | None:
        return learn_context(mix.scores(self.scores_by_kind), self.examples, self.guesses(mix))

    def guesses(self, mix: Mix, context: ThreadContext | None = None) -> list[str]:
        scores = mix.scores(self.scores_by_kind)
        return context(scores, self.examples) if context else self.learner.guesses(scores)

    def macro_f1(self, mix: Mix) -> float:
        return mark([example.label for example in self.examples], self.guesses(mix)).macro_f1

    def fair_guesses(self) -> list[str]:
        """A post that helped to make a choice would flatter it, so the others choose for it."""
        guesses = np.array(self.guesses(self.mixes()[0]), dtype=object)
        for shown, held_back in folds(self.examples):
            choosers = self._part(shown)
            mix = choosers.mixes()[0]
            guesses[held_back] = self._part(held_back).guesses(mix, choosers.context(mix))
        return list(guesses)

    def _part(self, rows: Rows) -> "Trial":
        examples = [self.examples[at] for at in rows]
        return Trial(self.learner, examples, self.truths[rows], self.scores_by_kind[rows])


def hold_back(learner: Learner, examples: Sequence[Example]) -> Trial:
    """Fifths are held back in turn until there are enough. Context needs all that it can get."""
    enough = len(examples) if has_neighbours(examples) else _ENOUGH_HELD_BACK
    scores: dict[int, Array] = {}
    for shown, held_back in folds(examples):
        if len(scores) < enough:
            scores |= zip(held_back, learner.fit(shown).scores_by_kind(held_back), strict=True)
    if not scores:
        raise mistake("These posts all say the same, so there is nothing to learn.")
    rows = sorted(scores)
    by_kind = np.array([scores[at] for at in rows])
    return Trial(learner, [examples[at] for at in rows], learner.truths[rows], by_kind)
