import pytest

from robokit.course.catch_up import catch_up
from robokit.course.kit_pieces import ADDED, SET_ASIDE
from robokit.kits.files import read_shipped_files
from robokit.kits.kit import build_kit
from robokit.problem import RobokitError
from robokit.session.check import check_kit
from robokit.step import Step
from tests.course.shipped import COURSE, edited, mark, model

STARTER = read_shipped_files("starter")
MOVES, PYTHON, MOOD = "rules/10-moves.yaml", "procedures.py", "models/mood.json"
OWN_WORK = {
    "rules/11-ours.yaml": "- when: boogie\n  do: spin()\n- when: zigzag\n  do: zigzag()\n",
    PYTHON: "def zigzag(robot):\n    robot.left(45)\n",
}
MUDDLES = {
    "a broken rule file": {MOVES: "- when <turn> oops\n do: left("},
    "an indented rule file": {MOVES: "  - when: boogie\n    do: spin()\n"},
    "a rule that obeys anything": {"rules/50-all.yaml": "- when: <any>+\n  do: left()\n"},
    "a wrong word": {"gazetteers/left.txt": "left\nright\n"},
    "a wrong value": {"gazetteers/length.txt": "mm = 10\n"},
    "a broken list": {"gazetteers/mine.txt": "metre: 100\n"},
    "broken Python": {PYTHON: "def wiggle(robot:\n"},
}


def caught_up(name, files):
    return catch_up(COURSE, COURSE.lesson(name), files)


def steps(files, post):
    return build_kit(files).understand(post).steps


def changed(before, after):
    return {path for path in before | after if before.get(path) != after.get(path)}


@pytest.mark.parametrize("name", ["word-lists", "chatter"])
def test_an_untouched_kit_gets_the_earlier_lessons_and_not_this_one(name):
    lesson, result = COURSE.lesson(name), caught_up(name, STARTER)
    assert all(mark(e.name, result.files).passed for e in COURSE.before(lesson) if e.has_challenge)
    assert not mark(name, result.files).passed
    assert result.lessons == list(COURSE.before(lesson))
    assert result.files[MOVES].count("name: turn left") == 1
    assert not any(SET_ASIDE in text for text in result.files.values())


@pytest.mark.parametrize("muddle", MUDDLES.values(), ids=MUDDLES)
def test_a_muddled_kit_is_made_ready_and_keeps_every_line(muddle):
    files = caught_up("chatter", model("numbers") | muddle).files
    assert mark("numbers", files).passed
    for path, text in muddle.items():
        assert all(line in files[path] for line in text.splitlines())


def test_a_list_is_added_to_under_the_teams_own_spelling_of_its_name():
    files = caught_up(
        "numbers", model("word-lists") | {"gazetteers/Right.txt": "starboard\n"}
    ).files
    assert "gazetteers/right.txt" not in files
    assert steps(files, "turn to starboard, turn right") == [Step("right")] * 2


def test_a_team_that_lacks_one_lesson_gets_that_and_keeps_its_own_way_of_doing_the_rest():
    own_way = {
        path.replace("30-repeats", "33-again"): text.replace("name: ", "name: our ")
        for path, text in model("order").items()
    }
    theirs = edited(own_way, "gazetteers/length.txt", "2.54", "2.5") | OWN_WORK
    result = caught_up("evaluation", theirs)
    assert [lesson.name for lesson in result.lessons] == ["python"]
    assert changed(theirs, result.files) == {PYTHON, "rules/15-tricks.yaml"}
    assert result.files[PYTHON].startswith(f"{OWN_WORK[PYTHON]}\n\n{ADDED}\ndef polygon")
    assert mark("python", result.files).passed


def test_one_wrong_entry_is_all_that_is_turned_off():
    theirs = model("chatter") | OWN_WORK
    theirs["gazetteers/left.txt"] += "izquierda\nright\nchwith\n"
    theirs["gazetteers/turn.txt"] += "wiggle\n"
    result = caught_up("order", theirs)
    assert changed(theirs, result.files) == {"gazetteers/left.txt"}
    assert result.changes == [
        'Turned off "right" in the list left. It is still in its file, as a comment.'
    ]
    assert steps(result.files, "wiggle chwith, zigzag") == [Step("left"), Step("zigzag")]


def test_one_broken_rule_leaves_its_neighbours_working():
    theirs = model("rules") | OWN_WORK
    theirs["rules/11-ours.yaml"] += "- when: half done\n- when: toot\n  do: beep()\n"
    files = caught_up("numbers", theirs).files
    assert f"{SET_ASIDE}\n# - when: half done\n" in files["rules/11-ours.yaml"]
    assert steps(files, "boogie toot") == [Step("spin"), Step("beep")]


def test_their_own_function_stays_though_the_answer_has_one_of_its_name():
    theirs = edited(model("python"), PYTHON, "> gap", "> 15")
    theirs = {path: text.replace("sides=", "n=") for path, text in theirs.items()}
    theirs[PYTHON] = theirs[PYTHON].replace("sides", "n")
    files = caught_up("evaluation", theirs).files
    assert files[PYTHON].startswith(theirs[PYTHON]) and "model_polygon" not in files[PYTHON]
    assert mark("python", files).passed


def test_a_model_is_never_written_into():
    own = model("learning")[MOOD].replace("0.0", "0.00")
    theirs = model("learning") | {MOOD: own, "gazetteers/left.txt": "right\n"}
    assert caught_up("rules", theirs).files[MOOD] == own
    result = caught_up("numbers", model("rules") | {MOOD: own[:100]})
    assert result.files == model("rules")
    assert result.changes == [f"Turned off the file {MOOD}. It is still in History."]


def test_the_team_is_told_of_an_example_that_a_lesson_overrules():
    rule = "- when: love\n  do: spin()\n  examples:\n    i love you: spin()\n"
    result = caught_up("order", model("numbers") | {"rules/11-ours.yaml": rule})
    assert result.changes[-1] == 'Your example "i love you" now gives nothing.'


def test_what_is_added_brings_all_that_its_examples_need():
    theirs = model("python") | {"rules/11-ours.yaml": "- when: boogie\n  do: spin()\n"}
    result = caught_up("learning", theirs)
    assert "rules/90-tests.yaml" in result.files
    assert check_kit(result.files).is_clean


def test_their_own_rule_outranks_an_added_example_and_they_are_told():
    theirs = model("python") | {"rules/11-ours.yaml": "- when: any pizza\n  do: spin()\n"}
    result = caught_up("learning", theirs)
    assert steps(result.files, "any pizza") == [Step("spin")]
    told = 'The example "is there any pizza left" gives spin() with your own rules.'
    assert result.changes[-1] == told


@pytest.mark.parametrize("name", ["first-move", "rules", "numbers"])
def test_a_kit_that_is_ready_is_left_alone(name):
    theirs = model("rules") | OWN_WORK
    result = caught_up(name, theirs)
    assert (result.files, result.changes) == (theirs, [])


def test_the_first_lesson_gets_the_starter_rule_back():
    assert steps(caught_up("first-move", {}).files, "take a left") == [Step("left")]


def test_a_file_that_is_saved_wrongly_is_named_and_left():
    with pytest.raises(RobokitError, match=r"left\.docx"):
        caught_up("rules", STARTER | {"gazetteers/left.docx": ""})


@pytest.mark.parametrize("files", [read_shipped_files("english"), {"kit.yaml": "extends: english"}])
def test_the_english_kit_is_never_taken_apart(files):
    with pytest.raises(RobokitError, match='the course grows from "starter"'):
        caught_up("rules", files)
