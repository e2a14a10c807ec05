"""Crowd and swap rounds, and telling a group why its robot stopped."""

import pytest

from tests.web.serving import Browser, eventually, serve_class


def ended(group, post):
    return eventually(lambda: (now := group.posted(post["id"]))["outcome"] == "stopped" and now)


@pytest.mark.parametrize(
    ("path", "body", "why"),
    [
        ("/api/desk/stop", {}, "Your teacher stopped every robot."),
        ("/api/stop?group=1", {}, "Your teacher stopped the robot."),
        ("/api/reset?group=1", {}, "Your teacher reset the robot."),
        ("/api/desk/room", {"mode": "crowd"}, "changed which robot"),
        ("/api/desk/room", {"paused": True}, "to pause the room"),
    ],
)
def test_a_stopped_post_says_why(lesson, path, body, why):
    posts = [lesson.otters.say("wait 30"), lesson.otters.say("left")]
    lesson.teacher.do(path, **body)
    assert all(why in ended(lesson.otters, post)["message"] for post in posts)


def test_in_a_crowd_a_stop_ends_anothers_move_names_its_team_and_leaves_their_queue(lesson):
    lesson.teacher.do("/api/desk/room", mode="crowd")
    running, waiting = lesson.otters.say("wait 30"), lesson.otters.say("left 5")
    assert lesson.foxes.say("stop")["outcome"] == "done"
    assert ended(lesson.otters, running)["message"] == "The Foxes stopped the robot."
    eventually(lambda: lesson.otters.posted(waiting["id"])["outcome"] == "done")


def test_the_projector_names_who_is_next_in_the_order_in_which_they_are_served(lesson):
    lesson.teacher.do("/api/desk/room", mode="crowd")
    for group in (lesson.otters, lesson.otters, lesson.foxes):
        group.say("wait 30")
    screen = lesson.projector.listen("/ws/projector")
    assert screen.until("projector")["next"] == ["Foxes", "Otters"]
    lesson.teacher.do("/api/stop?group=2")
    lesson.foxes.say("wait 30")
    assert screen.until("projector", lambda m: m["next"] == ["Foxes"])["turn"] == "Otters"


def test_a_swap_pairs_only_teams_that_have_joined_and_takes_in_late_ones(tmp_path):
    with serve_class(tmp_path, 4) as served, Browser(served.url, link=served.desk_url) as desk:

        def hosts():
            return [group["steers"] for group in desk.see("/api/desk")["groups"]]

        Browser(served.url, code=served.codes[0]).close()
        desk.do("/api/desk/room", mode="swap")
        assert hosts() == ["", "", "", ""]
        Browser(served.url, code=served.codes[2]).close()
        assert hosts() == ["Pandas", "", "Otters", ""]
    with serve_class(tmp_path) as served, Browser(served.url, link=served.desk_url) as desk:
        assert hosts() == ["Pandas", "", "Otters", ""]


@pytest.mark.parametrize("mode", ["crowd", "swap"])
def test_nobody_changes_an_arena_under_another_teams_move(lesson, mode):
    lesson.teacher.do("/api/desk/room", mode=mode)
    post = lesson.otters.say("wait 30")
    assert lesson.foxes.post("/api/arena", json={"name": "maze"}).status_code == 403
    room = lesson.room
    maze = room.group(2).arena_named("maze")
    lesson.call(lambda: room.put_in_arena(room.group(2), maze))  # As opening a lesson does.
    assert lesson.otters.see("/api/robot")["busy"]
    assert lesson.otters.posted(post["id"])["outcome"] != "stopped"
    lesson.teacher.do("/api/desk/room", mode="own")
    assert lesson.foxes.listen().until("arena")["arena"]["title"] == maze.title


def test_a_muted_team_stops_no_other_in_a_crowd_but_the_teacher_at_its_page_does(lesson):
    lesson.teacher.do("/api/desk/room", mode="crowd")
    lesson.otters.say("wait 30")
    lesson.teacher.do("/api/desk/groups/2", muted=True)
    lesson.foxes.do("/api/stop")
    assert lesson.otters.see("/api/robot")["busy"]
    lesson.teacher.do("/api/stop?group=2")
    assert not lesson.otters.see("/api/robot")["busy"]


def test_a_wrong_mode_is_answered_with_the_right_ones(lesson):
    refusal = lesson.teacher.post("/api/desk/room", json={"mode": "relay"})
    assert refusal.status_code == 400
    assert "mode (crowd or own or swap)" in refusal.json()["error"]
