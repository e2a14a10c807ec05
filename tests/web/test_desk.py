"""The teacher runs the room."""

import time

import pytest

from robokit.course.progress import Progress
from robokit.problem import RobokitError
from robokit.robots.arena_file import load_arena
from robokit.robots.frame import LinkStatus
from robokit.robots.simulator import Simulator
from tests.robots.standin.brick import make_brick
from tests.web.serving import Browser, eventually, serve_class, serve_solo

__all__ = ["make_brick"]


class StandInBrick(Simulator):
    def __init__(self):
        super().__init__(load_arena("empty"), real_time=True)
        self.state = "connected"
        self.announced = []

    is_real = True
    state = property(fset=lambda self, state: self.scene.note_link(LinkStatus("", state, "", 7.9)))

    def announce(self, text=None):
        self.announced.append(text)


@pytest.fixture
def brick(lesson):
    driver = StandInBrick()
    lesson.room.lending.connect = lambda address: driver
    lesson.teacher.do("/api/desk/bricks", address="127.0.0.1")
    return driver


def skip_ahead(lesson, seconds):
    lesson.room.lending.clock = lambda: time.time() + seconds
    lesson.call(lesson.room.lending.advance)


def test_the_grid_shows_each_groups_robot_error_help_and_progress(lesson):
    desk = lesson.teacher.listen("/ws/desk")
    lesson.otters.finish("left 10 gooseberry")
    lesson.foxes.write("rules/10-moves.yaml", "- when: <lfet>\n  do: left()\n")
    lesson.call(lambda: lesson.room.group(2).keep_progress(Progress(label="Lesson 3")))
    lesson.foxes.do("/api/help", wanted=True)
    otters, foxes = desk.until("desk", lambda message: message["groups"][1]["help"])["groups"]
    assert (otters["robot"]["heading_degrees"], otters["posts"]) == (350, 1)
    assert "gooseberry error" in otters["last_error"]
    assert otters["last_active"] == pytest.approx(time.time(), abs=30)
    assert (foxes["kit_live"], foxes["progress"]["label"]) == (False, "Lesson 3")
    assert "lfet" in foxes["last_error"]


def test_stop_all_stops_every_robot_and_empties_every_queue(lesson):
    for group in (lesson.otters, lesson.foxes):
        group.say("wait 30")
        group.say("left")
    lesson.teacher.do("/api/desk/stop")
    robots = [group["robot"] for group in lesson.teacher.see("/api/desk")["groups"]]
    assert [(robot["busy"], robot["heading_degrees"]) for robot in robots] == [(False, 0)] * 2


def test_while_paused_posts_are_read_but_never_run_even_afterwards(lesson):
    lesson.otters.say("wait 30")
    lesson.teacher.do("/api/desk/room", paused=True)
    post = lesson.otters.say("left")
    assert (post["steps"], post["outcome"]) == ([{"do": "left"}], "paused")
    lesson.teacher.do("/api/desk/room", paused=False)
    assert not lesson.otters.see("/api/robot")["busy"]


def test_a_muted_group_cannot_post(lesson):
    lesson.otters.say("wait 30")
    lesson.teacher.do("/api/desk/groups/1", muted=True)
    assert not lesson.otters.see("/api/robot")["busy"]
    assert lesson.otters.post("/api/posts", json={"text": "left"}).status_code == 403
    assert lesson.foxes.say("left 1")["steps"]


def test_the_teacher_looks_into_a_group_and_helps(lesson):
    lesson.teacher.write("gazetteers/left.txt", "west\n", "?group=2")
    assert lesson.foxes.say("west 1")["steps"]
    assert lesson.teacher.listen("/ws?group=2").until("post")["post"]["text"] == "west 1"
    assert lesson.foxes.see("/api/history")["history"][0]["by"] == "teacher"


def test_the_crowd_steers_one_robot_in_fair_turns(lesson):
    lesson.teacher.do("/api/desk/room", mode="crowd")
    screen = lesson.projector.listen("/ws/projector")
    for group, text in [
        (lesson.otters, "wait 1"),
        (lesson.otters, "wait 30"),
        (lesson.foxes, "left 10"),
    ]:
        group.say(text)
    assert screen.until("projector", lambda message: len(message["next"]) == 2)["turn"] == "Otters"
    eventually(lambda: lesson.otters.see("/api/robot")["heading_degrees"] == 350)
    assert lesson.otters.post("/api/reset").status_code == 403


def test_cards_have_each_teams_code_and_a_link_that_holds_it(lesson):
    cards = lesson.teacher.see("/api/desk/cards")["cards"]
    assert [card["link"] for card in cards] == [f"{lesson.url}/join#{c}" for c in lesson.codes]
    assert cards[0]["qr"].startswith("data:image/svg+xml")


def test_a_brick_goes_down_the_line_in_timed_turns_with_its_queue_cleared(lesson, brick):
    lesson.teacher.do("/api/desk/line", groups=[1, 2])
    assert lesson.foxes.listen().until("status")["place_in_line"] == 1
    lesson.otters.finish("left 10")
    assert brick.scene.pose.heading_degrees == pytest.approx(350, abs=0.5)
    posts = [lesson.otters.say("wait 30"), lesson.otters.say("forward 50")]
    skip_ahead(lesson, 7 * 60 + 1)
    assert [g.see("/api/robot")["kind"] for g in (lesson.otters, lesson.foxes)] == ["sim", "ev3"]
    eventually(lambda: all(lesson.otters.posted(p["id"])["outcome"] == "stopped" for p in posts))
    assert brick.announced == [None, "Otters", None, "Foxes"]


def test_stop_all_reaches_a_lent_brick(lesson, brick):
    lesson.teacher.do("/api/desk/bricks/1/lend", group=2)
    lesson.foxes.say("wait 30")
    lesson.helper.do("/api/desk/stop")
    robot = lesson.foxes.see("/api/robot")
    assert (robot["name"], robot["busy"]) == ("Brick 1", False)


def test_a_group_whose_brick_dies_is_told_and_goes_first_in_line(lesson, brick):
    lesson.teacher.do("/api/desk/line", groups=[1, 2])
    brick.state = "reconnecting"
    skip_ahead(lesson, 60)
    status = lesson.otters.listen().until("status")
    assert "lost its link" in status["notice"]
    assert (status["turn"], status["place_in_line"]) == (None, 1)


def test_the_real_agent_drives_for_run_and_for_a_class_that_finds_it_again_after_a_restart(
    tmp_path, test_kit, make_brick
):
    ev3 = make_brick()
    with serve_solo(tmp_path, test_kit, robot=ev3.address) as served, Browser(served.url) as page:
        assert page.finish("forward 10")["outcome"] == "done"
        assert page.see("/api/robot")["link"]["state"] == "connected"
    with (
        serve_class(tmp_path, 1, test_kit) as served,
        Browser(served.url, link=served.desk_url) as desk,
    ):
        desk.do("/api/desk/bricks", address=ev3.address)
    with serve_class(tmp_path, 1) as served, Browser(served.url, link=served.desk_url) as desk:
        eventually(lambda: desk.see("/api/desk")["bricks"][0]["connected"], 30)
        desk.do("/api/desk/bricks/1/lend", group=1)
        with Browser(served.url, code=served.codes[0]) as student:
            assert student.finish("forward 10")["outcome"] == "done"
    assert ev3.pose.y_cm == pytest.approx(20, abs=2)


def test_an_unreachable_brick_is_an_error(lesson):
    def unreachable(address):
        raise RobokitError("No brick answers there.")

    lesson.room.lending.connect = unreachable
    answer = lesson.teacher.post("/api/desk/bricks", json={"address": "ev3:127.0.0.1"})
    assert answer.json() == {"error": "No brick answers there."}
    assert lesson.teacher.see("/api/desk")["bricks"] == []


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("room", {"mode": "party"}),
        ("room", {"paused": "yes"}),
        ("room", {"spotlight": 9}),
        ("room", {"turn_minutes": 0}),
        ("line", {"groups": [[1]]}),
        ("push", {"path": "procedures.py", "text": ""}),
        ("posts/99999999999999999999999", {"action": "approve"}),
        ("sources", {"follow": "myspace:tom", "group": 1}),
    ],
)
def test_a_senseless_order_gets_a_sentence_and_changes_nothing(lesson, path, body):
    before = lesson.teacher.see("/api/desk")
    assert lesson.teacher.post(f"/api/desk/{path}", json=body).status_code in (400, 404)
    assert lesson.teacher.see("/api/desk") == before
