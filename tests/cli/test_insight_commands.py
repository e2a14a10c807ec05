"""`learn`, `search` and `suggest`."""

import json
import sys
from pathlib import Path

import pytest

from robokit.extras import install_advice
from tests.insights.moods import MOODS, sheet

POSTS = "please take a left now\nswerve left\nswerve left\ngo forward two metres\nturn right\n"


@pytest.fixture
def folder(write_files, monkeypatch):
    folder = write_files({"moods.csv": sheet(MOODS), "posts.txt": POSTS}, "work")
    monkeypatch.chdir(folder)
    return folder


def lines(result):
    return [json.loads(line) for line in result.out.splitlines()]


def test_learn_prints_one_line_of_json_scored_on_the_test_file(cli, folder):
    test = "Label;Text\nHAPPY;so great\ngrumpy;so awful\ngrumpy;lovely\n"
    (folder / "test.csv").write_text(test, "utf-16")
    [summary] = lines(cli("learn", "moods.csv", "--test", "test.csv", "--json"))
    assert summary["macro_f1"] == 0.6667
    assert summary["confusion"]["grumpy"] == {"grumpy": 1, "happy": 1}


def test_learn_shows_the_table_the_baseline_the_rules_and_the_words(cli, folder):
    result = cli("learn", "moods.csv", "--curve", "--kit", "starter")
    assert result.status == 0
    for words in ("Really \\ guessed", "Always guessing", "kit's rules", "random order", "lovely"):
        assert words in result.out


def test_a_saved_model_drives_a_rule(cli, folder):
    cli("new", "kit")
    saved = cli("learn", "moods.csv", "--save", "kit/models/mood.json")
    assert (saved.status, saved.err) == (0, f"Saved as {Path('kit/models/mood.json')}.\n")
    (folder / "kit/rules/20-mood.yaml").write_text("- when: <mood_happy>\n  do: spin()\n")
    (folder / "two.txt").write_text("what a clever machine\nwhat a boring machine\n")
    read = lines(cli("read", "two.txt", "--kit", "kit", "--json"))
    assert [post["steps"] for post in read] == [[{"do": "spin"}], []]


def test_saving_does_not_replace_a_file_that_is_no_model(cli, folder):
    (folder / "posts.json").write_text("[]")
    assert cli("learn", "moods.csv", "--save", "posts.json").status == 1
    assert cli("learn", "moods.csv", "--save", "moods.csv").status == 2
    assert (folder / "posts.json").read_text() == "[]"


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (sheet(MOODS[:2] + MOODS[-2:]), "too few posts"),
        (sheet((MOODS[:1] + MOODS[-1:]) * 9), "too few posts"),
        (sheet(MOODS[:9]), "only one label"),
        (sheet((label, text) for text, label, _ in MOODS), "36 labels"),
        ("text,mood,time\nhello,happy,9\n", '"label"'),
        ("text,label\n", "no posts"),
    ],
)
def test_posts_that_cannot_teach_get_a_plain_message(cli, folder, content, words):
    (folder / "bad.csv").write_text(content)
    result = cli("learn", "bad.csv", "--json")
    assert (result.status, result.out) == (1, "")
    assert words in result.err


def test_unlabelled_rows_are_reported_and_the_rest_are_learnt(cli, folder):
    (folder / "some.csv").write_text(sheet([*MOODS, ("hello", ""), ("there", "")]))
    result = cli("learn", "some.csv", "--json")
    assert (result.status, lines(result)[0]["trained_on"]) == (1, 36)
    assert "line 38: left out this post and 1 more" in result.err


@pytest.mark.parametrize(
    ("more", "options", "words"),
    [
        ("so nice,hapy\n", [], 'Only one post has the label "hapy".'),
        ("to,O\nat,O\nOslo,B-place\nRome,B-place\n", [], "look like tags of words"),
        ("", ["--test", "moods.csv"], f"learnt from {len(MOODS)} of the test's {len(MOODS)}"),
        ("", ["--save", "nowhere/models/mood.json"], "only from inside a kit"),
    ],
)
def test_a_likely_slip_is_pointed_out_and_stops_nothing(cli, folder, more, options, words):
    (folder / "mine.csv").write_text(sheet(MOODS) + more)
    result = cli("learn", "mine.csv", *options)
    assert result.status == 0
    assert words in result.err


def test_a_test_file_with_other_labels_is_refused(cli, folder):
    (folder / "test.csv").write_text("text,label\ngreat,1\nawful,0\n")
    assert "(0, 1) are not those" in cli("learn", "moods.csv", "--test", "test.csv").err


def test_without_the_extra_learn_says_how_to_install_it(cli, folder, monkeypatch):
    monkeypatch.setitem(sys.modules, "sklearn", None)
    result = cli("learn", "moods.csv")
    assert result.status == 1
    assert install_advice("learn") in result.err


def test_search_lines_matches_up_in_their_context(cli, folder):
    result = cli("search", "<left>", "posts.txt", "--kit", "starter")
    shown = result.out.splitlines()
    assert shown[0].strip() == "please take a [left] now"
    assert {line.index("[") for line in shown} == {40}
    assert "3 of 5 posts" in result.err


@pytest.mark.parametrize(
    ("pattern", "kit", "matches"),
    [
        ("<turn> ... <left>", "starter", ["take a left"]),
        ("take ... <left>", "english", ["take a left"]),
        ("<Distance>", "english", ["two metres"]),
        ("<Command> now", "starter", ["take a left now"]),
        ("/s.*/ | RIGHT", "starter", ["swerve", "swerve", "right"]),
        ("#nothing: 😀", "starter", []),
    ],
)
def test_search_takes_any_pattern(cli, folder, pattern, kit, matches):
    result = cli("search", pattern, "posts.txt", "--kit", kit, "--json")
    assert result.status == 0
    assert [hit["match"] for post in lines(result) for hit in post["matches"]] == matches


@pytest.mark.parametrize(("pattern", "words"), [("<lefts>", '"left"?'), ("(go", "missing")])
def test_a_faulty_pattern_is_a_wrong_call(cli, folder, pattern, words):
    result = cli("search", pattern, "posts.txt", "--kit", "starter")
    assert result.status == 2
    assert words in result.err
    assert "yaml" not in result.err


def test_suggest_names_the_word_its_list_and_what_it_mends(cli, folder):
    first = lines(cli("suggest", "posts.txt", "--kit", "starter", "--json"))[0]
    assert (first["entry"], first["list"], first["fixes"]) == ("swerve", "turn", 2)
    result = cli("suggest", "posts.txt", "--kit", "starter", "--top", 1)
    assert " ".join(result.out.split()) == 'swerve add to <turn>? Mends 2: "swerve left" -> left()'


def test_search_and_suggest_read_a_kit_in_gates_notation(cli, folder, write_files):
    rule = 'Rule: Left ({Lookup.majorType == left}):cmd --> :cmd.Command = {do = "left"}'
    files = {
        "gazetteers/lists.def": "left.lst:left\n",
        "gazetteers/left.lst": "left\n",
        "rules/moves.jape": f"Phase: Moves\nInput: Lookup\n{rule}\n",
    }
    kit = write_files(files)
    for pattern in ("swerve <Command>", "swerve <left>"):
        assert len(lines(cli("search", pattern, "posts.txt", "--kit", kit, "--json"))) == 2
    assert "right" in cli("suggest", "posts.txt", "--kit", kit).out


def test_a_model_is_not_saved_under_the_name_of_a_list(cli, folder):
    cli("new", "kit")
    result = cli("learn", "moods.csv", "--save", "kit/models/left.json")
    assert result.status == 1 and "<left> already means" in result.err
    assert not (folder / "kit/models/left.json").exists()
