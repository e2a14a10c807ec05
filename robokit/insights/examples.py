"""Labelled posts: what a classifier can learn from, and how to hold some back fairly."""

import random
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from robokit import extras
from robokit.insights.cases import wording
from robokit.language.models.classifier import MOST_LABELS
from robokit.language.models.tagger import OUTSIDE
from robokit.language.tokens import fold
from robokit.problem import Problem, RobokitError, mistake
from robokit.sources.saved import read_records
from robokit.sources.text_stream import OnProblem

MOST_EXAMPLES = 100_000
MOST_CHARACTERS = 200_000
"""In one example, which may be a whole article."""
FEWEST_OF_A_LABEL = 3

_FOLDS = 5
_LONGEST_LABEL = 40
# What pandas writes for an empty cell, and a spreadsheet for a formula that failed.
_NO_VALUE = re.compile(r"nan|#n/a|#(div/0|name|null|num|ref|value)[!?]")


class Example(NamedTuple):
    text: str
    label: str
    thread: str = ""
    """Examples that share a thread are neighbours, in the order in which they are given."""


Rows = Sequence[int]
"""Places in a list of examples."""


class Split(NamedTuple):
    shown: list[int]
    held_back: list[int]


def read_examples(file: str, on_problem: OnProblem) -> list[Example]:
    """From a spreadsheet or JSON Lines. Raises RobokitError if there are none, or too many."""
    examples, incomplete = [], []
    for record in read_records(file, on_problem, ("text", "label")):
        text, label = record.post.text.strip(), tidy_label(record.fields.get("label"))
        if len(text) > MOST_CHARACTERS:
            message = f"left out this text, for having over {MOST_CHARACTERS:,} characters."
            on_problem(Problem(message, file, record.line))
        elif text and label:
            examples.append(Example(text, label, _tidy_cell(record.fields.get("thread"))))
        else:
            incomplete.append(record.line)
        if len(examples) > MOST_EXAMPLES:
            raise RobokitError(Problem(f"has more than {MOST_EXAMPLES:,} posts, the limit.", file))
    if not examples:
        raise RobokitError(Problem('has no posts with both a "text" and a "label".', file))
    if incomplete:
        more = f" and {len(incomplete) - 1:,} more" if incomplete[1:] else ""
        message = f"left out this post{more}, for having no text or no label."
        on_problem(Problem(message, file, incomplete[0]))
    return examples


def tidy_label(label: object) -> str:
    """One spelling for "Happy" and "happy.", or for 1 and 1.0; and "" for no label."""
    return _tidy_cell(label)[:_LONGEST_LABEL].strip()


def _tidy_cell(cell: object) -> str:
    text = " ".join(fold(str(cell)).split()) if isinstance(cell, str | int | float) else ""
    return "" if _NO_VALUE.fullmatch(text) else re.sub(r"(?<=\w)\.0*$", "", text)


def require_extra() -> None:
    extras.require_extra("learn", "Training", "sklearn", "pycrfsuite")


def check_teachable(examples: Sequence[Example], test: Sequence[Example]) -> None:
    """Raises RobokitError unless a classifier can be trained on these, and scored."""
    counts = Counter(label for _, label in {(wording(one.text), one.label) for one in examples})
    if not counts:
        raise mistake("There are no labelled posts to learn from.")
    if len(counts) == 1:
        hint = "A classifier needs at least two labels to tell apart."
        raise mistake(f'There is only one label: every post is "{examples[0].label}".', hint)
    if len(counts) > MOST_LABELS:
        hint = "Does the label column hold the labels, and the text column the posts?"
        raise mistake(f"There are {len(counts):,} labels, and the limit is {MOST_LABELS}.", hint)
    commonest = counts.most_common(2)
    if commonest[1][1] < FEWEST_OF_A_LABEL:
        have = " and ".join(f'{count} of "{label}"' for label, count in commonest)
        hint = f"Give at least {FEWEST_OF_A_LABEL} different posts for each of two labels."
        raise mistake(f"There are too few posts to learn from: {have}.", hint)
    check_shared_labels(counts.keys(), {example.label for example in test})


def likely_slips(examples: Sequence[Example], test: Sequence[Example]) -> Iterator[str]:
    """What does not stop the training, but would make its score mislead."""
    counts = Counter(example.label for example in examples)
    if lone := [f'"{label}"' for label, count in counts.items() if count == 1]:
        yield f"Only one post has the label {' or '.join(lone)}. Is it misspelt, or a heading?"
    if counts[OUTSIDE.lower()] and any(label.startswith("b-") for label in counts):
        yield "These labels look like tags of words. For a tagger, end the file's name in .conll."
    shown = {wording(example.text) for example in examples}
    if seen := sum(wording(example.text) in shown for example in test):
        yield f"It had learnt from {seen:,} of the test's {len(test):,} posts, which flatters it."


def check_shared_labels(learnt: Collection[str], tested: Collection[str]) -> None:
    if tested and not any(label in learnt for label in tested):
        theirs, ours = (", ".join(sorted(side)[:5]) for side in (tested, learnt))
        raise mistake(f"The test's labels ({theirs}) are not those that were learnt ({ours}).")


def folds(examples: Sequence[Example]) -> list[Split]:
    """Ways to split the examples into those to learn from and those to be tested on.

    Each holds back its share of every label. A thread stays together, and so do copies of a post,
    or the classifier would be tested on what it had been shown.
    """
    by_thread = len({example.thread for example in examples} - {""}) >= _FOLDS
    groups = [(by_thread and one.thread) or wording(one.text) for one in examples]
    label_of = {group: one.label for group, one in zip(groups, examples, strict=True)}
    order = sorted(label_of)
    random.Random(0).shuffle(order)
    fold_of = {
        group: at % _FOLDS for at, group in enumerate(sorted(order, key=label_of.__getitem__))
    }
    splits = [
        Split(
            [at for at, group in enumerate(groups) if fold_of[group] != held],
            [at for at, group in enumerate(groups) if fold_of[group] == held],
        )
        for held in range(_FOLDS)
    ]
    return [split for split in splits if all(split)]
