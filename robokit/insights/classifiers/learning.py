"""Train a classifier, and say fairly how it did."""

import heapq
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from robokit import limits
from robokit.insights.accuracy import MISTAKES_SHOWN, Marks, Training, label_by_rules, mark
from robokit.insights.classifiers.asking import Curve, learning_curve
from robokit.insights.classifiers.learner import Learner
from robokit.insights.classifiers.thread_context import has_neighbours
from robokit.insights.classifiers.trial import hold_back
from robokit.insights.examples import Example, check_teachable
from robokit.kits.kit import Kit
from robokit.language.models.classifier import Classifier
from robokit.language.models.features import STYLE
from robokit.language.models.vectors import Vectors

_HEAVIEST_WORDS = 10


@dataclass(frozen=True)
class Baseline(Marks):
    label: str
    """The commonest, guessed for every post."""


@dataclass(frozen=True)
class Mistake:
    text: str
    label: str
    guess: str


@dataclass(frozen=True)
class Summary(Training, Marks):
    context: bool
    """Whether rows' neighbours counted. In a kit, which reads one post at a time, none can."""
    baseline: Baseline
    rules: Marks | None
    words: dict[str, list[tuple[str, float]]]
    mistakes: list[Mistake]
    curve: Curve | None


def learn(
    examples: Sequence[Example],
    test: Sequence[Example] = (),
    vectors: Vectors | None = None,
    most_bytes: int = limits.KIT_FILE_BYTES,
    *,
    rival: Kit | None = None,
    with_curve: bool = False,
) -> tuple[Classifier, Summary]:
    """A `rival`'s rules sit the same test. Raises RobokitError if the examples teach nothing.

    classifier, summary = learn([Example("good robot", "happy"), Example("too slow", "sad"), ...])
    classifier.verdict("good job")  # ("happy", 0.83)
    """
    check_teachable(examples, test)
    learner = Learner(examples, vectors, most_bytes)
    trial = hold_back(learner, examples)
    mix, *_ = mixes = trial.mixes()
    context = trial.context(mix) if has_neighbours(test or examples) else None
    classifier = learner.fit(range(len(examples))).classifier(mix)
    if test:
        scores = np.array([classifier.scores(example.text) for example in test])
        guesses = context(scores, test) if context else learner.guesses(scores)
    else:
        guesses = trial.fair_guesses()
    texts, truths, _ = zip(*(test or trial.examples), strict=True)
    answers, labels = map(Mistake, texts, truths, guesses), sorted({*learner.labels, *truths})
    by_rules = [label_by_rules(rival, text, labels) for text in texts] if rival else []
    return classifier, Summary(
        **vars(mark(truths, guesses)),
        labels=classifier.labels,
        trained_on=len(examples),
        tested_on=len(truths),
        held_back=not test,
        uses=mix.name,
        choices={one.name: trial.macro_f1(one) for one in mixes},
        context=bool(context),
        baseline=_baseline(examples, truths),
        rules=mark(truths, by_rules) if by_rules else None,
        words=_heaviest_words(classifier),
        mistakes=[one for one in answers if one.label != one.guess][:MISTAKES_SHOWN],
        curve=learning_curve(examples, mix, vectors) if with_curve else None,
    )


def _baseline(examples: Sequence[Example], truths: Sequence[str]) -> Baseline:
    [(commonest, _)] = Counter(example.label for example in examples).most_common(1)
    return Baseline(**vars(mark(truths, [commonest] * len(truths))), label=commonest)


def _heaviest_words(classifier: Classifier) -> dict[str, list[tuple[str, float]]]:
    words = {word: row for word, row in classifier.tables["words"].items() if STYLE not in word}
    return {
        label: heapq.nlargest(
            _HEAVIEST_WORDS,
            [(word, row[at]) for word, row in words.items() if row[at] > 0],
            key=lambda pair: pair[1],
        )
        for at, label in enumerate(classifier.labels, 1)
    }
