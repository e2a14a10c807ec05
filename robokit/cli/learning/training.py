"""Train a classifier on a spreadsheet, or a tagger on a .conll file."""

from pathlib import Path

import typer

from robokit import load_kit
from robokit.cli.learning.saving import check_place, save_model
from robokit.cli.learning.showing import classifier_lines, show_result, tagger_lines
from robokit.cli.output import tell
from robokit.cli.posts import skipping
from robokit.insights.examples import likely_slips, read_examples, require_extra
from robokit.insights.taggers.conll import read_conll
from robokit.language.models.classifier import Classifier
from robokit.language.models.tagger import Tagger
from robokit.language.models.vectors import Vectors

_TAGGED_ENDINGS = (".conll", ".conll.gz", ".conll.txt")


def train(
    file: str,
    test: str | None,
    vectors: Vectors | None,
    *,
    kit: str | None,
    curve: bool,
    column: int | None,
    save: Path | None,
    as_json: bool,
) -> None:
    require_extra()
    if save:
        check_place(save)
    model: Classifier | Tagger
    with skipping() as skip:
        if column or file.lower().endswith(_TAGGED_ENDINGS):
            if kit or curve:
                raise typer.BadParameter("--kit and --curve are for classifiers, not for taggers.")
            from robokit.insights.taggers.tagging import learn_tagger

            shown, unseen = (read_conll(one, skip, column) if one else [] for one in (file, test))
            model, marks = learn_tagger(shown, unseen, vectors)
            show_result(marks, tagger_lines(marks), as_json)
        else:
            from robokit.insights.classifiers.learning import learn

            rival = load_kit(kit) if kit else None
            examples, others = (read_examples(one, skip) if one else [] for one in (file, test))
            model, summary = learn(examples, others, vectors, rival=rival, with_curve=curve)
            show_result(summary, classifier_lines(summary), as_json)
            for slip in likely_slips(examples, others):
                tell(slip)
            if save and summary.context:
                tell("A kit reads one post at a time, so there it goes without its neighbours.")
        if save:
            save_model(save, model)
