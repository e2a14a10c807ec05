"""The labels that people give to posts in the page, and which post to ask them about next."""

import re
from collections.abc import Collection, Iterable, Mapping
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from robokit.insights.cases import wording
from robokit.insights.examples import Example, tidy_label
from robokit.insights.taggers.conll import Sentence
from robokit.language.models.kit_models import model_name, words_of
from robokit.language.models.tagger import Span
from robokit.language.names import normal_name
from robokit.problem import mistake

MOST_LABELS = 8
SKIPPED = ""
MARKED = "marked"
"""Stands for the label of a post whose words were marked for a tagger, even if none needed it."""

_NAME = re.compile(r"[^\W\d_]\w{0,29}")
_BATCH = 10

Posts = Mapping[int, str]
"""Each post's text by its id, oldest first."""


class Answer(NamedTuple):
    post: int
    label: str
    is_test: bool
    spans: tuple[Span, ...] = ()


class Labelling(Struct):
    """The work on one model. It holds posts' ids only, so their text stays in the log."""

    labels: list[str]
    answers: list[Answer] = []
    """In the order given."""
    is_tagger: bool = False
    is_testing: bool = False
    """Whether the next answers are kept for the test."""

    def add_labels(self, labels: str) -> None:
        """From labels with commas between them."""
        typed = filter(None, map(tidy_label, re.split("[,;]", labels)))
        self._set_labels(dict.fromkeys([*self.labels, *typed]))

    def remove_label(self, label: str) -> None:
        """Its posts wait for a label again, and words marked with it are unmarked."""
        self._set_labels(one for one in self.labels if one != label)
        self.answers = [
            answer._replace(spans=tuple(span for span in answer.spans if span.label != label))
            for answer in self.answers
            if self.is_tagger or answer.label in (*self.labels, SKIPPED)
        ]

    def _set_labels(self, labels: Iterable[str]) -> None:
        fewest, sample = (1, "place, food") if self.is_tagger else (2, "happy, grumpy")
        if not fewest <= len(labels := list(labels)) <= MOST_LABELS:
            hint = f"Put commas between them: {sample}."
            raise mistake(f"There must be {fewest} to {MOST_LABELS} labels.", hint)
        self.labels = labels

    def answer(self, answer: Answer, text: str) -> None:
        allowed = [MARKED] if self.is_tagger else self.labels
        labels = {span.label for span in answer.spans}
        if answer.label not in (*allowed, SKIPPED) or not labels <= set(self.labels):
            raise mistake(f"The label should be one of: {', '.join(self.labels)}.")
        edges = [0, *(edge for span in answer.spans for edge in span[:2]), len(words_of(text))]
        if any(a > b for a, b in pairwise(edges)) or any(a == b for a, b, _ in answer.spans):
            raise mistake("Marks should lie on the post's words, in order and without overlapping.")
        self.answers = [*(old for old in self.answers if old.post != answer.post), answer]

    def examples(self, posts: Posts, is_test: bool) -> list[Example]:
        return [Example(posts[one.post].strip(), one.label) for one in self._given(posts, is_test)]

    def sentences(self, posts: Posts, is_test: bool) -> list[Sentence]:
        given = self._given(posts, is_test)
        sentences = (Sentence(tuple(words_of(posts[one.post])), one.spans) for one in given)
        return [sentence for sentence in sentences if sentence.words]

    def _given(self, posts: Posts, is_test: bool) -> list[Answer]:
        answers = (one for one in self.answers if one.label != SKIPPED and one.post in posts)
        return [answer for answer in answers if answer.is_test == is_test]

    def waiting(self, posts: Posts, unlikely: Collection[int] = ()) -> list[list[int]]:
        """The posts still to label, one of each wording, in batches from the newest.

        A model is least sure of posts that have nothing to do with it, such as last week's orders.
        So it chooses only within a batch, and a batch's `unlikely` posts follow its others.
        """
        seen = {wording(posts[one.post]) for one in self.answers if one.post in posts}
        newest = {wording(text): post for post, text in posts.items() if words_of(text)}
        batches: dict[tuple[int, bool], list[int]] = {}
        for age, post in enumerate(sorted(newest.values(), reverse=True)):
            if wording(posts[post]) not in seen:
                batches.setdefault((age // _BATCH, post in unlikely), []).append(post)
        return [batches[key] for key in sorted(batches)]


def checked_name(name: str) -> str:
    """A name for a model, as rules will write it."""
    name = normal_name(name)
    if not _NAME.fullmatch(name):
        raise mistake("Name it with one short word, such as mood.")
    return model_name(model_path(name))


def model_path(name: str) -> str:
    return f"models/{name}.json"
