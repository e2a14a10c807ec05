"""Lesson 9 works for nine classes in ten, on the twenty posts that its sheet asks for."""

import re
from random import Random

import pytest

from robokit.insights.classifiers.learning import learn
from robokit.insights.examples import Example
from robokit.kits.kit import build_kit
from robokit.language.models.model_file import model_text
from robokit.workshop.moderation import shipped_filter, why_held
from tests.course.shipped import COURSE, mark, model

CLASSES = 10
LESSON = COURSE.lesson("learning")
# None is a wording of the challenge's or the sheet's. Some lean to one mood, as people's do.
EITHER = [
    *("you are {}", "you are so {}", "{} robot", "what a {} move", "your driving is {}", "{}!!"),
    *("that turn was really {}", "u r {} today", "this is {}", "{} job", "such a {} little bot"),
    *("honestly that was {} lol", "you have been {} all lesson", "i think you are {}"),
]
LEANING = {
    "happy": ["wow {}", "{} well done", "i love you, you are {}", "yay {} stuff", "thanks, {} one"],
    "grumpy": ["ugh {}", "why are you so {}", "i hate this, it is {}", "too {}", "{} again, sigh"],
}


def drawn_posts(seed):
    """A team that follows the sheet, but forgets one post in ten and writes something else."""
    random, row = Random(seed), re.search(r"^\| (good .*) \| (.*) \|$", LESSON.sheet, re.MULTILINE)
    for label, words in zip(LEANING, row.groups(), strict=True):
        others = {
            "happy": ["nice", "cool", "amazing"],
            "grumpy": ["rubbish", "horrid", "annoying"],
        }
        for word in words.split(" · "):
            for frame in random.sample(EITHER + LEANING[label], 2):
                said = word if random.random() < 0.9 else random.choice(others[label])
                yield Example(f"dear robot, {frame.format(said)}", label)


def passes(seed, vectors):
    trained = model_text(learn(list(drawn_posts(seed)), vectors=vectors)[0])
    files = model("learning") | {"models/mood.json": trained}
    understand = build_kit(files).understand
    goals = {"clever and lovely": "spin", "slow and awful": "turn_around"}
    meets = all(understand(f"dear robot, that was {g}").steps[0].name == goals[g] for g in goals)
    return meets and mark("learning", files).passed


@pytest.mark.parametrize("with_vectors", [False, True])
def test_nine_classes_in_ten_pass_at_their_first_try(request, with_vectors):
    vectors = request.getfixturevalue("vectors") if with_vectors else None
    assert sum(passes(seed, vectors) for seed in range(CLASSES)) >= 0.9 * CLASSES


def test_the_filter_holds_none_of_those_posts():
    abuse_filter = build_kit(shipped_filter())
    posts = {post.text for seed in range(CLASSES) for post in drawn_posts(seed)}
    assert [post for post in posts | {"you are useless"} if why_held(abuse_filter, post)] == []


if __name__ == "__main__":
    from robokit.language.models.vectors import vectors_if_any

    for vectors in (None, vectors_if_any()):
        passed = sum(passes(seed, vectors) for seed in range(100))
        print(f"{'With' if vectors else 'Without'} vectors: {passed} of 100 classes pass at once")
