"""The teacher sends a file to every team, sees its effect first, corrects it and recalls it."""

import pytest

from tests.web.serving import Browser, serve_class

LEFT, RULES = "gazetteers/left.txt", "rules/20-more.yaml"
TOOT = "- when: toot\n  do: beep()\n"
OVERRIDE = "- when: to port\n  do: right()\n"


def send(lesson, path, text, query="", **more):
    return lesson.teacher.do(f"/api/desk/push{query}", path=path, text=text, **more)["results"]


def recall(teacher, name):
    return teacher.delete("/api/desk/push", params={"name": name}).json()["results"]


def files(group):
    paths = (file["path"] for file in group.see("/api/kit")["files"])
    return {path: group.see(f"/api/files/{path}")["text"] for path in paths}


def test_a_list_adds_to_each_groups_own_and_says_which_values_stand(lesson):
    lesson.otters.write(LEFT, "Left = 2\nours")
    otters, _ = send(lesson, LEFT, "left = 1\nwest\n")
    assert files(lesson.otters)[LEFT] == "Left = 2\nours\nwest\n"
    assert files(lesson.foxes)[LEFT] == "left\nport\nwest\n"
    assert otters["note"] == 'Adds 1 line. Keeps their value for "left".'


def test_the_same_list_sent_again_is_said_to_change_nothing(lesson):
    notes = [send(lesson, LEFT, "west\n")[0]["note"] for _ in range(2)]
    assert notes == ["Adds 1 line.", "Changes nothing."]


def test_a_list_joins_one_whose_name_differs_only_in_case(lesson):
    lesson.otters.write("gazetteers/Right.txt", "right\n")
    assert send(lesson, "gazetteers/right.txt", "starboard")[0]["path"] == "gazetteers/Right.txt"
    assert files(lesson.otters)["gazetteers/Right.txt"] == "right\nstarboard\n"


def test_a_preview_says_the_same_and_changes_nothing(lesson):
    before, preview = files(lesson.otters), send(lesson, RULES, TOOT, "?preview=1")
    assert (files(lesson.otters), lesson.teacher.see("/api/desk/push")["sent"]) == (before, [])
    assert send(lesson, RULES, TOOT) == preview


def test_a_corrected_value_replaces_the_one_sent_and_other_entries_stay_unless_it_is_sent_afresh(
    lesson,
):
    send(lesson, LEFT, "west = 1\nwrong\n")
    lesson.otters.write(LEFT, files(lesson.otters)[LEFT] + "ours\n")
    send(lesson, LEFT, "west = 2\n")
    assert files(lesson.otters)[LEFT] == "left\nport\nours\nwest = 2\nwrong\n"
    send(lesson, LEFT, "west = 2\n", afresh=True)
    assert files(lesson.otters)[LEFT] == "left\nport\nours\nwest = 2\n"
    assert not any(result["changes"] for result in send(lesson, LEFT, "west = 2\n"))


def test_rules_go_beside_a_teams_own_file_and_a_correction_goes_in_their_place(lesson):
    lesson.otters.write(RULES, TOOT)
    for cm in (1, 2, 2):
        results = send(lesson, RULES, f"- when: aft\n  do: backward(cm={cm})\n")
        assert [result["path"] for result in results] == ["rules/20-more-teacher-1.yaml", RULES]
    assert lesson.otters.say("toot aft")["steps"] == [{"do": "beep"}, {"do": "backward", "cm": 2}]


def test_a_sent_file_that_a_team_has_edited_stays_and_the_next_goes_beside_it(lesson):
    send(lesson, RULES, TOOT)
    lesson.otters.write(RULES, TOOT + "# ours\n")
    for word in ("honk", "hoot"):
        otters, foxes = send(lesson, RULES, TOOT.replace("toot", word))
        assert (otters["path"], foxes["path"]) == ("rules/20-more-teacher-1.yaml", RULES)
    assert files(lesson.otters)[RULES] == TOOT + "# ours\n"


def test_with_care_a_sent_file_that_a_team_has_edited_is_neither_replaced_nor_doubled(lesson):
    send(lesson, RULES, TOOT)
    lesson.otters.write(RULES, TOOT + "# ours\n")
    before = files(lesson.otters)
    assert "edited" in send(lesson, RULES, TOOT.replace("toot", "honk"), careful=True)[0]["note"]
    assert "edited" in recall(lesson.teacher, RULES)[0]["note"]
    assert files(lesson.otters) == before


def test_a_file_that_would_break_a_kit_is_not_sent_to_that_team(lesson):
    lesson.otters.write("gazetteers/aft.txt", "aft\n")
    results = send(lesson, RULES, "- when: <aft>\n  do: backward()\n")
    assert [result["path"] for result in results] == [RULES, ""]
    assert "aft" in results[1]["note"]
    assert lesson.foxes.see("/api/kit")["live"]


def test_a_rule_that_breaks_a_teams_example_is_skipped_if_sent_with_care(lesson):
    assert 'break their example "to port"' in send(lesson, RULES, OVERRIDE, careful=True)[0]["note"]
    assert RULES not in files(lesson.otters)
    assert "Breaks" in send(lesson, RULES, OVERRIDE)[0]["note"]
    assert lesson.otters.say("to port")["steps"] == [{"do": "right"}]


def test_a_rule_that_overrides_one_with_no_example_is_pointed_out(lesson):
    lesson.otters.finish("please beep")
    otters, foxes = send(lesson, RULES, "- when: please beep\n  do: spin()\n", "?preview=1")
    assert ('"please beep"' in otters["note"], "beep" in foxes["note"]) == (True, False)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (LEFT, "port = 3\nwest"),
        ("gazetteers/new.txt", "new"),
        (RULES, TOOT),
        ("rules/10-moves.yaml", TOOT),
    ],
)
def test_a_recall_puts_every_kit_back_even_after_a_restart(tmp_path, test_kit, path, text):
    with (
        serve_class(tmp_path, 1, test_kit) as served,
        Browser(served.url, link=served.desk_url) as desk,
    ):
        before = served.room.group(1).kit.folder.now.files
        assert desk.do("/api/desk/push", path=path, text=text, insist=True)["results"][0]["changes"]
    with serve_class(tmp_path, 1) as served, Browser(served.url, link=served.desk_url) as desk:
        recall(desk, path)
        assert served.room.group(1).kit.folder.now.files == before
        assert desk.see("/api/desk/push")["sent"] == []
