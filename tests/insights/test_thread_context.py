"""A row's neighbours, and whole articles."""

import json
import random
from math import nan

import numpy as np
import pytest

from robokit.insights.classifiers.learning import learn
from robokit.insights.classifiers.thread_context import with_context
from robokit.insights.examples import Example, folds, read_examples
from tests.insights.moods import MOODS


def chats(count, seed=0):
    """A reply that says nothing has the mood of the post before it."""
    chance = random.Random(seed)
    return [
        row._replace(thread=f"{seed}-{number}")
        for number, first in enumerate(chance.choices(MOODS, k=count))
        for row in (first, Example("same here", first.label))
    ]


def test_neighbours_fade_by_half_at_each_step_and_stay_in_their_thread():
    rows = [Example("", "", thread) for thread in ("a", "b", "a", "a", "")]
    sure = np.array([[50, 0], [50, 0], [0, 50], [0, 50], [50, 0]])
    sides = with_context(sure, rows)[:, -4:]
    expected = [[0, 0, 0, 1.5], [0, 0, 0, 0], [1, 0, 0, 1], [0.5, 1, 0, 0], [0, 0, 0, 0]]
    assert sides == pytest.approx(np.array(expected))


def test_context_is_used_where_it_helps():
    for test in ((), chats(20, seed=1)):
        summary = learn(chats(60), test)[1]
        assert summary.context and summary.accuracy > 0.95


def test_context_is_not_used_where_it_does_not():
    shuffled = random.Random(0).sample(MOODS * 3, 108)
    rows = [row._replace(thread=str(at // 4)) for at, row in enumerate(shuffled)]
    assert not learn(rows)[1].context


def test_a_test_with_no_threads_is_guessed_row_by_row():
    summary = learn(chats(60), MOODS)[1]
    assert not summary.context and summary.accuracy == 1


def test_a_thread_is_held_back_whole():
    rows = chats(30)
    for shown, held_back in folds(rows):
        assert not {rows[at].thread for at in shown} & {rows[at].thread for at in held_back}


def test_the_command_reads_a_thread_column(cli, tmp_path):
    lines = "".join(f"{thread},{text},{label}\n" for text, label, thread in chats(60))
    (tmp_path / "chats.csv").write_text(f"Thread,text,label\n{lines}")
    assert json.loads(cli("learn", tmp_path / "chats.csv", "--json").out)["context"] is True


def test_a_thread_is_one_however_it_is_written_and_an_empty_cell_is_none(tmp_path):
    rows = (json.dumps({"text": "a", "label": "b", "thread": one}) for one in (1, 1.0, "1 ", nan))
    (tmp_path / "a.jsonl").write_text("\n".join(rows))
    examples = read_examples(str(tmp_path / "a.jsonl"), pytest.fail)
    assert [example.thread for example in examples] == ["1", "1", "1", ""]


def test_the_end_of_a_whole_article_counts(cli, tmp_path):
    lines = "".join(f"{'the news of the day ' * 300}{text},{label}\n" for text, label, _ in MOODS)
    (tmp_path / "news.csv").write_text(f"text,label\n{lines}")
    assert json.loads(cli("learn", tmp_path / "news.csv", "--json").out)["accuracy"] > 0.9
