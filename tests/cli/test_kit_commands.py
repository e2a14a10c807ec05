import json

import pytest


def test_new_makes_a_kit_that_checks_clean_and_never_overwrites(cli, tmp_path):
    kit = tmp_path / "my kit"
    assert cli("new", kit).status == 0
    assert cli("check", kit).out == "No problems. 4 of 4 examples pass.\n"
    (kit / "gazetteers/left.txt").write_text("left")
    again = cli("new", kit, "--from", "scan")
    assert (again.status, (kit / "gazetteers/left.txt").read_text()) == (1, "left")
    checked = cli("check", kit)
    assert checked.status == 1
    assert 'line 11: "turn to port" should give left(), but gives nothing.' in checked.out


def test_a_broken_kit_gives_its_problems_and_status_1(cli, write_files):
    kit = write_files({"rules/a.yaml": "- when: <lfet>\n  do: left()", "gazetteers/left.txt": "x"})
    told = 'rules/a.yaml, line 1: there is no list called "lfet". Did you mean "left"?\n'
    assert cli("check", kit).out == told + "1 problem.\n"
    explained = cli("explain", "x", "--kit", kit)
    assert (explained.status, explained.out, explained.err) == (1, "", told)


def test_explain_shows_each_stage_or_why_not(cli):
    out = cli("explain", "trun left", "--kit", "starter").out
    assert [line.split()[0] for line in out.splitlines() if line[0] != " "] == [
        *("Words", "Repairs", "Lists", "Rules", "Steps")
    ]
    assert "read trun as turn" in out
    assert "missing <turn>" in cli("explain", "swerve", "left", "--kit", "starter").out
    as_json = cli("explain", "take a left", "--kit", "starter", "--json").out
    assert json.loads(as_json)["steps"] == [{"do": "left"}]


def test_explain_follows_a_conversation_in_an_arena(cli, write_files):
    rules = "- {when: again, do: last}\n- {when: <patch_name>, if: not last, do: beep()}"
    kit = write_files({"rules/a.yaml": rules})
    out = cli("explain", "again", "--after", "garage", "--kit", kit).out
    assert "where last is beep()" in out
    assert "Failed" in cli("explain", "garage", "--after", "garage", "--kit", kit).out
    assert "beep" not in cli("explain", "garage", "--arena", "maze", "--kit", kit).out


def test_new_can_extend_a_shipped_kit(cli, tmp_path):
    assert cli("new", tmp_path / "mine", "--extends", "starter").status == 0
    assert len([path for path in (tmp_path / "mine").rglob("*") if path.is_file()]) == 4
    assert "left()" in cli("explain", "take a left", "--kit", tmp_path / "mine").out
    assert 'Did you mean "english"?' in cli("new", tmp_path / "b", "--extends", "englsh").err


def test_a_post_cannot_repaint_the_terminal(cli):
    assert "\x1b" not in cli("explain", "turn \x1b[2J left", "--kit", "starter").out


def test_a_wrong_call_has_status_2(cli):
    assert (cli("explain").status, cli("fly").status) == (2, 2)


CASES = [
    ("turn left", "left()"),
    ("turn left a lot", "left(degrees=170)"),
    ("turn right", "right()"),
    ("make what's left", "nothing"),
    ("hello", "nothing"),
]
AS_JSON = [[{"do": "left"}], [{"do": "left", "degrees": 170}], [{"do": "right"}], [], []]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "Our cases\n\nSteps;TEXT\n" + "".join(f"{s};{t}\n" for t, s in CASES)),
        ("a.csv", "".join(f"{text},{steps}\n" for text, steps in CASES)),
        (
            "a.jsonl",
            "\n".join(
                json.dumps({"text": text, "steps": steps})
                for (text, _), steps in zip(CASES, AS_JSON, strict=True)
            ),
        ),
    ],
)
def test_score_keeps_misreadings_and_false_moves_apart(cli, write_files, name, content):
    result = cli("score", write_files({name: content}) / name, "--kit", "starter", "--json")
    *misses, total = map(json.loads, result.out.splitlines())
    assert [miss["miss"] for miss in misses] == ["misread", "ignored", "false move"]
    counts = {"posts": 5, "exact": 1, "misread": 1, "ignored": 1, "false_move": 1, "still": 1}
    assert total == counts | {"precision": 1 / 3, "recall": 1 / 3}


def test_score_names_a_bad_label_and_keeps_the_rest(cli, write_files):
    cases = write_files({"a.csv": "text,steps\nturn left,lfet()\ntake a left,left()\n"}) / "a.csv"
    result = cli("score", cases, "--kit", "starter")
    assert result.status == 1
    assert "line 2" in result.err and 'Did you mean "left"?' in result.err
    assert "Recall      100.0%  1 of 1" in result.out


def test_score_takes_defaults_into_account_and_refuses_a_blank_label(cli, write_files):
    sheet = "text,steps\nturn left,left(degrees=90)\ntake a left,\n"
    result = cli("score", write_files({"a.csv": sheet}) / "a.csv", "--kit", "starter")
    assert "Recall      100.0%  1 of 1" in result.out
    assert result.status == 1 and "line 3" in result.err


def test_score_judges_conversations_in_the_arenas_beside_them(cli, write_files):
    cases = [
        {"posts": ["forward 10", "again"], "expect": {"pose": [0, 20, 0]}},
        {"arena": "yard", "posts": ["go to the shed"], "expect": {"robot_in": "shed"}},
        {"posts": ["turn left"], "expect": {"still": True}},
        {"posts": ["blorp"], "expect": {"robot_in": "pond"}},
        {"posts": ["beep"], "expect": {"robot_in": "pnod"}},
        {"posts": ["beep"], "expect": {"stil": True}},
    ]
    yard = "patches: [{name: shed, colour: red, at: [50, 50], size: 40}]"
    folder = write_files({"a.jsonl": "\n".join(map(json.dumps, cases)), "yard.yaml": yard})
    result = cli("score", folder / "a.jsonl", "--json")
    *misses, total = map(json.loads, result.out.splitlines())
    assert [miss["miss"] for miss in misses] == ["wrong", "missed"]
    assert total == {"conversations": 4, "right": 2, "wrong": 1, "missed": 1}
    assert 'line 5: its arena has no patch "pnod". Did you mean "pond"?' in result.err
    assert "line 6" in result.err and "stil" in result.err


def test_check_does_not_say_no_problems_beside_a_failing_example(cli, write_files):
    kit = write_files({"rules/a.yaml": "- when: a\n  do: left()\n  examples:\n    b: left()"})
    assert cli("check", kit).out.endswith("1 problem. 0 of 1 examples pass.\n")


def test_check_takes_its_kit_either_way_and_says_if_it_was_given_none(cli, write_files):
    kit = write_files({"rules/1.yaml": "- when: ("})
    assert cli("check", "--kit", kit) == cli("check", kit)
    assert (cli("check", kit).status, cli("check", kit).err) == (1, "")
    assert "shipped kit english" in cli("check").err
