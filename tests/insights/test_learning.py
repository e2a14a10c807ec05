"""Training, marking and choosing what to label."""

import random
import statistics

import pytest
from sklearn.metrics import f1_score

from robokit.insights.accuracy import label_by_rules, mark
from robokit.insights.classifiers.asking import learning_curve, least_certain
from robokit.insights.classifiers.learner import Learner
from robokit.insights.classifiers.learning import learn
from robokit.insights.classifiers.mixing import Mix
from robokit.insights.examples import Example, folds, tidy_label
from robokit.kits.kit import build_kit
from robokit.language.models.model_file import model_text, parse_model
from tests.insights.moods import MOODS

WITH_ORDERS = [*MOODS, *(Example(f"go forward {n} cm", "order") for n in range(6))]


def noise(count, labels):
    chance = random.Random(1)
    words = ["".join(chance.choices("abcdefgé😀", k=5)) for _ in range(300)]
    return [
        Example(" ".join(chance.choices(words, k=6)), chance.choice(labels)) for _ in range(count)
    ]


def test_style_is_learnt_from_many_posts_but_is_never_taken_for_a_word():
    posts = noise(700, ["calm", "loud"])
    posts = [Example(text.upper() if label == "loud" else text, label) for text, label, _ in posts]
    classifier, summary = learn(posts)
    assert summary.macro_f1 > 0.9
    assert "<style>" not in str(summary.words)
    assert not classifier.has_grounds("UNHEARD OF")
    assert "<style>" not in model_text(learn(posts[:50])[0])


@pytest.mark.parametrize("examples", [MOODS, WITH_ORDERS])
def test_the_saved_model_gives_the_chances_that_training_did(examples):
    unseen = ["SO  grrreat!!", "boring boring\nboring 😴", "go backward", "zzz", "#lovely"]
    learner = Learner([*examples, *(Example(text, "") for text in unseen)])
    fit, mix = learner.fit(range(len(examples))), Mix(words=3)
    saved = parse_model("m.json", model_text(fit.classifier(mix)))
    for row, text in enumerate(unseen, len(examples)):
        assert saved.chances(text) == pytest.approx(list(fit.chances(mix, [row])[0]), abs=0.002)


def test_it_learns_the_words_that_matter():
    summary = learn(WITH_ORDERS)[1]
    assert summary.macro_f1 > 0.9
    assert {word for word, _ in summary.words["happy"][:3]} == {"great", "lovely", "clever"}
    assert summary.baseline.accuracy == pytest.approx(18 / 42, abs=1e-3)


def test_copies_of_a_post_do_not_flatter_the_score():
    assert learn(noise(100, "ab") * 4)[1].macro_f1 < 0.65


def test_every_post_is_held_back_once_and_each_fold_has_every_label():
    splits = folds(WITH_ORDERS)
    assert sorted(at for _, held_back in splits for at in held_back) == list(range(42))
    assert all(len({WITH_ORDERS[at].label for at in held_back}) == 3 for _, held_back in splits)


def test_a_model_is_kept_small_enough_for_its_kit():
    text = model_text(learn(noise(200, "abcd"), most_bytes=30_000)[0])
    assert 10_000 < len(text.encode()) <= 30_000


def test_macro_f1_agrees_with_scikit_learn():
    chance = random.Random(0)
    truths, guesses = chance.choices("abc", k=50), chance.choices("abd", k=50)
    expected = f1_score(truths, guesses, average="macro")
    assert mark(truths, guesses).macro_f1 == pytest.approx(expected, abs=1e-4)


def test_the_post_with_mixed_signs_is_asked_about_first():
    at, chances = least_certain(MOODS, ["great great", "lovely but awful", "useless and boring"])
    assert at == 1
    assert chances["happy"] == pytest.approx(0.5, abs=0.1)


def test_both_learning_curves_start_and_end_together():
    curve = learning_curve(MOODS, Mix(words=1))
    assert (curve.posts[0], curve.posts[-1]) == (2, 28)
    assert curve.least_certain[0] == curve.random[0] < curve.random[-1]
    assert curve.least_certain[-1] == pytest.approx(curve.random[-1], abs=0.05)
    assert curve.least_certain != curve.random


@pytest.mark.parametrize(
    ("text", "labels", "label"),
    [
        ("go left", ["left", "right", "nothing"], "left"),
        ("not left", ["left", "right", "nothing"], "nothing"),
        ("hello", ["left", "chatter"], "chatter"),
        ("good good bad", ["happy", "grumpy"], "happy"),
        ("not good", ["happy", "grumpy"], "grumpy"),
        ("hello", ["happy", "grumpy"], "nothing"),
        ("hello", ["happy", "plain"], "plain"),
    ],
)
def test_rules_give_labels_by_their_steps_lists_and_annotations(text, labels, label):
    files = {
        "gazetteers/left.txt": "left",
        "gazetteers/happy.txt": "good",
        "gazetteers/grumpy.txt": "bad",
        "rules/1.yaml": "- when: go <left>\n  do: left()\n- when: not <happy>\n  make: Grumpy",
    }
    assert label_by_rules(build_kit(files), text, labels) == label


@pytest.mark.parametrize(
    "spellings",
    [
        ["gai é", " GAI  É", "gai e\u0301.", "ｇａｉ é"],
        ["1", 1, 1.0, "1.0"],
        ["", None, [], float("nan"), "NaN", "#N/A", "#DIV/0!"],
    ],
)
def test_spellings_of_a_label_are_one_label(spellings):
    assert {tidy_label(spelling) for spelling in spellings} == {spellings[0]}


def test_how_sure_it_is_follows_how_well_it_did_on_held_back_posts():
    posts = noise(220, "ab")
    guessing = learn(posts[:200])[0]
    assert statistics.median(guessing.verdict(post.text)[1] for post in posts[200:]) < 0.6
    assert learn(MOODS[::2])[0].chances("a clever machine")[1] > 0.75


def test_a_label_with_one_post_does_no_harm():
    assert learn([*MOODS, Example("go left", "order")], with_curve=True)[1].accuracy > 0.9
