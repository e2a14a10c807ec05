"""Print a job's result, as lines or as JSON."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import msgspec

from robokit.cli.output import show, show_json
from robokit.insights.accuracy import Training

if TYPE_CHECKING:
    from robokit.insights.classifiers.learning import Summary
    from robokit.insights.taggers.tagging import TagSummary


def show_result(result: object, lines: Iterable[str], as_json: bool) -> None:
    if as_json:
        show_json(msgspec.to_builtins(result))
    else:
        for line in lines:
            show(line)


def classifier_lines(summary: "Summary") -> Iterator[str]:
    yield from _opening_lines(summary, "posts", "macro-F1")
    if summary.context:
        yield "Each row's neighbours and its place in its thread helped, so they count too."
    yield ""
    rivals = {
        "The classifier": summary,
        "The kit's rules": summary.rules,
        f'Always guessing "{summary.baseline.label}"': summary.baseline,
    }
    yield from table(
        ["", "macro-F1", "right"],
        [[who, f"{m.macro_f1:.3f}", f"{m.accuracy:.1%}"] for who, m in rivals.items() if m],
    )
    yield from table(
        ["Really \\ guessed", *summary.confusion],
        [[truth, *map(str, row.values())] for truth, row in summary.confusion.items()],
    )
    if curve := summary.curve:
        points = zip(curve.posts, curve.least_certain, curve.random, strict=True)
        yield from table(
            ["Posts labelled", "least certain first", "random order"],
            [[str(posts), f"{chosen:.3f}", f"{random:.3f}"] for posts, chosen, random in points],
        )
    if any(summary.words.values()):
        yield "The words that weigh most"
        for label, words in summary.words.items():
            yield f"  {label}: " + " | ".join(word for word, _ in words)


def tagger_lines(summary: "TagSummary") -> Iterator[str]:
    yield from _opening_lines(summary, "sentences", "F1")
    yield ""
    rows = [("The tagger", summary), ("A list of what it was shown", summary.baseline)]
    yield from table(
        ["", "F1", "precision", "recall", "spans"],
        [
            [who, f"{m.f1:.3f}", f"{m.precision:.1%}", f"{m.recall:.1%}", f"{m.spans:,}"]
            for who, m in (*rows, *summary.by_label.items())
        ],
    )


def _opening_lines(summary: Training, noun: str, measure: str) -> Iterator[str]:
    how = "of them, each held back in its turn" if summary.held_back else "others"
    yield f"Learnt from {summary.trained_on:,} {noun}. Tested on {summary.tested_on:,} {how}."
    if len(summary.choices) > 1:
        scores = ", ".join(f"{kind} {score:.3f}" for kind, score in summary.choices.items())
        yield f"Held-back {noun} chose {summary.uses} ({measure}: {scores})."


def table(heading: list[str], rows: list[list[str]]) -> Iterator[str]:
    first, *widths = (max(map(len, column)) for column in zip(heading, *rows, strict=True))
    for name, *cells in (heading, *rows):
        yield "  ".join([name.ljust(first), *map(str.rjust, cells, widths)])
    yield ""
