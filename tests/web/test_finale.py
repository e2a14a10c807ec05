"""The finale over HTTP: who scores, who is told what, and what is kept."""

import csv
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from robokit.course.lessons import OWN_FOLDER_VARIABLE
from tests.web.serving import Browser, serve_class

FINALE = "/api/desk/finale"
MISSION = "title: Ours\nposts:\n  - port 30: left(degrees=30)\n  - hop: beep()\n  - hop: beep()\n"


@pytest.fixture(autouse=True)
def own_mission(own_settings, write_files, monkeypatch):
    folder = write_files({"missions/ours.yaml": MISSION, "missions/bad.yaml": "posts: ["}, "ours")
    monkeypatch.setenv(OWN_FOLDER_VARIABLE, str(folder))


def play(teacher, number, **body):
    board = teacher.do(f"{FINALE}/play", number=number, **body)["board"]
    return [team["right"] for team in board["teams"]]


def test_a_team_that_mends_its_kit_scores_and_only_it_is_told_why_it_missed(lesson, cli):
    screen = lesson.projector.listen("/ws/projector")
    lesson.otters.write(
        "rules/20-own.yaml", '- name: rudename\n  when: hop\n  do: say("rudeword")\n'
    )
    assert lesson.teacher.do(f"{FINALE}/start", mission="ours")["board"]["to_go"] == 3
    assert "hop" not in json.dumps(screen.until("finale", lambda told: told["board"]))
    assert play(lesson.teacher, 1) == [[True], [True]]
    assert play(lesson.teacher, 2) == [[True, False], [True, False]]
    told = lesson.otters.listen().until("status")["progress"]["finale"]
    assert (told["points"], told["miss"]["wanted"]) == (1, "beep")
    assert "rudename" in told["miss"]["why"]
    lesson.foxes.write("rules/20-own.yaml", "- when: hop\n  do: beep()\n")
    assert play(lesson.teacher, 3) == [[True, False, False], [True, False, True]]
    assert "last post" in lesson.teacher.post(f"{FINALE}/play", json={"number": 4}).text

    lesson.teacher.do(f"{FINALE}/finish")
    screen.until("finale", lambda told: told["board"]["is_over"])
    assert "rude" not in json.dumps(screen.heard)
    lesson.teacher.do(f"{FINALE}/put-away")
    screen.until("finale", lambda told: told["board"] is None)
    marks = csv.DictReader(cli("class", "marks", lesson.folder).out.splitlines())
    assert [row["finale"] for row in marks] == ["1 of 3", "2 of 3"]


def test_a_double_click_plays_one_post(lesson):
    lesson.teacher.do(f"{FINALE}/start", mission="ours")
    with ThreadPoolExecutor() as pool:
        assert list(pool.map(play, [lesson.teacher] * 2, [1, 1])) == [[[True], [True]]] * 2


def test_the_rooms_posts_can_be_played_but_never_a_held_one(lesson):
    held = lesson.foxes.say("turn left you idiot")
    wanted = lesson.otters.say("turn left")
    lesson.teacher.do(f"{FINALE}/start", mission="ours")
    offers = lesson.teacher.see(f"{FINALE}/offers")["offers"]
    assert offers == [{"id": wanted["id"], "post": "turn left", "wanted": "turn left 90°"}]
    refusal = lesson.teacher.post(f"{FINALE}/play", json={"number": 1, "post": held["id"]})
    assert refusal.status_code == 404
    assert play(lesson.teacher, 1, post=wanted["id"]) == [[True], [True]]
    assert lesson.teacher.see(FINALE)["board"]["to_go"] == 3
    assert lesson.teacher.see(f"{FINALE}/offers")["offers"] == []


@pytest.mark.parametrize("mission", ["1-market-day", "3-grand-tour"])
def test_no_post_is_offered_that_would_mark_the_sheets_own_answer_wrong(lesson, mission):
    for text in ("fetch the ball", "go to the pond", "turn left twice"):
        lesson.otters.say(text)
    lesson.teacher.do(f"{FINALE}/start", mission=mission)
    offers = lesson.teacher.see(f"{FINALE}/offers")["offers"]
    assert [offer["post"] for offer in offers] == ["turn left twice", "go to the pond"]


def test_a_kit_that_hangs_loses_its_point_and_holds_up_no_other(lesson):
    lesson.otters.write("rules/20-own.yaml", "- when: port 30\n  do: forever()\n")
    lesson.teacher.do(f"{FINALE}/start", mission="ours")
    assert play(lesson.teacher, 1) == [[False], [True]]


def test_it_is_the_teachers_and_a_broken_mission_hides_no_other(lesson):
    for browser in (lesson.otters, lesson.helper):
        assert browser.post(f"{FINALE}/start", json={"mission": "ours"}).status_code == 403
        assert browser.get(FINALE).status_code == 403
    listed = lesson.teacher.see("/api/desk/missions")
    assert "Market day" in [mission["title"] for mission in listed["missions"]]
    assert ["bad.yaml" in problem for problem in listed["problems"]] == [True]
    assert lesson.teacher.post(f"{FINALE}/start", json={"mission": "../words"}).status_code == 400


def test_it_goes_on_after_a_restart_without_teams_that_never_joined(tmp_path):
    with serve_class(tmp_path) as served, Browser(served.url, link=served.desk_url) as teacher:
        Browser(served.url, code=served.codes[1]).close()
        teacher.do(f"{FINALE}/start", mission="ours")
        play(teacher, 1)
    with serve_class(tmp_path) as served, Browser(served.url, link=served.desk_url) as teacher:
        assert play(teacher, 2) == [[False, False]]
