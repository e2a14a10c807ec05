"""Nothing that a student wrote reaches the room until the teacher says so."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.web.serving import Browser, eventually, serve_class

RUDE = "left 20 you idiot"


def sounds(listener):
    frames = [message["robot"] for message in listener.heard if message["type"] == "robot"]
    return [sound["text"] for frame in frames for sound in frame["sounds"]]


@pytest.mark.parametrize("room", [{}, {"spotlight": 1}, {"mode": "crowd"}], ids=str)
def test_no_students_text_reaches_the_projector_or_another_group(lesson, room):
    lesson.teacher.do("/api/desk/room", **room)
    screens = [lesson.projector.listen("/ws/projector"), lesson.foxes.listen()]
    lesson.otters.say("say gooseberry")
    lesson.otters.say("gooseberry")
    eventually(lambda: "gooseberry" in lesson.otters.see("/api/robot")["doing"])
    assert "gooseberry" not in lesson.foxes.get("/api/robot").text
    lesson.otters.at_rest()
    projected, overheard = (screen.everything() for screen in screens)
    assert "a procedure" in projected
    assert "gooseberry" not in projected + overheard
    assert not any(secret in projected for secret in lesson.codes)
    assert not any(key in projected for key in lesson.room.roster.keys.values())


def test_a_swap_round_runs_the_next_groups_rules_and_shows_neither_the_others_words(lesson):
    lesson.foxes.write("gazetteers/left.txt", "west\n")
    lesson.teacher.do("/api/desk/room", mode="swap")
    theirs = lesson.foxes.listen()
    lesson.otters.finish("west 10 rhubarb")
    failed = lesson.otters.finish("gooseberry")
    assert lesson.teacher.see("/api/desk")["groups"][1]["robot"]["heading_degrees"] == 350
    assert "gooseberry" not in str(failed | {"text": ""})
    assert lesson.otters.get(f"/api/posts/{failed['id']}/explanation").status_code == 403
    assert "rhubarb" not in theirs.everything()
    lesson.otters.finish("forward 2 west 5 forward 2")
    lesson.teacher.do("/api/desk/room", mode="own")
    assert lesson.foxes.listen().until("robot")["robot"]["trail"]["points"] == [[0, 0, 0]]


def test_an_approved_post_is_projected_as_the_teacher_saw_it_until_withdrawn(lesson):
    screen = lesson.projector.listen("/ws/projector")
    post = lesson.otters.finish("port 5 please")
    lesson.otters.write("rules/10-moves.yaml", "- name: rhubarb\n  when: port\n  do: beep()\n")
    lesson.teacher.do(f"/api/desk/posts/{post['id']}", action="approve")
    shown = screen.until("projector", lambda message: message["shown"])["shown"]
    assert shown["post"]["text"] == "port 5 please"
    assert [match["rule"] for match in shown["explanation"]["matches"]] == ["turn left"]
    lesson.teacher.do(f"/api/desk/posts/{post['id']}", action="withdraw")
    screen.until("projector", lambda message: not message["shown"])


def test_one_key_blanks_the_projector(lesson):
    screen = lesson.projector.listen("/ws/projector")
    lesson.teacher.do(f"/api/desk/posts/{lesson.otters.say('hello')['id']}", action="approve")
    lesson.projector.do("/api/projector", blank=True)
    assert screen.until("projector", lambda message: message["blank"])["shown"] is None


def test_a_drawing_is_projected_only_when_the_teacher_allows_it(lesson):
    screen = lesson.projector.listen("/ws/projector")
    assert screen.until("robot")["robot"]["trail"] is None
    lesson.teacher.do("/api/desk/groups/2", show_drawing=True)
    assert screen.until("robot", lambda message: message["robot"]["trail"])["station"] == 2


def test_leave_to_show_a_groups_drawing_does_not_pass_to_its_guests_in_a_swap(lesson):
    lesson.teacher.do("/api/desk/groups/1", show_drawing=True)
    lesson.teacher.do("/api/desk/room", mode="swap")
    frame = lesson.projector.listen("/ws/projector").until("robot", lambda m: m["station"] == 1)
    assert frame["robot"]["trail"] is None


def test_a_robot_speaks_only_phrases_that_the_teacher_has_allowed(lesson):
    page = lesson.otters.listen()
    assert "teacher" in lesson.otters.finish("say hi")["message"]
    desk = lesson.teacher.see("/api/desk")
    assert "stayed quiet" in desk["recent"][0]["message"]
    assert "stayed quiet" in lesson.teacher.get("/api/desk/export.csv").text
    assert desk["groups"][0]["last_error"] == ""
    (phrase,) = desk["speech"]
    lesson.teacher.do(f"/api/desk/speech/{phrase['id']}", allow=True)
    lesson.otters.finish("say hi say ho")
    page.everything()
    assert sounds(page) == ["hi"]


def test_the_teacher_can_silence_the_room(lesson):
    page = lesson.otters.listen()
    lesson.teacher.do("/api/desk/room", sound=False)
    assert lesson.otters.finish("beep")["outcome"] == "done"
    page.everything()
    assert sounds(page) == []


def test_an_insult_is_held_and_logged_for_the_teacher_alone(lesson):
    others = [lesson.otters.listen(), lesson.helper.listen("/ws/desk")]
    post = lesson.otters.say(RUDE)
    assert (post["steps"], post["outcome"], post["text"]) == ([], "held", "")
    assert lesson.otters.at_rest()["heading_degrees"] == 0
    assert not any("idiot" in other.everything() for other in others)
    explanation = f"/api/posts/{post['id']}/explanation"
    assert lesson.otters.get(explanation).status_code == 403
    assert lesson.helper.get(f"{explanation}?group=1").status_code == 403
    assert [held["text"] for held in lesson.teacher.see("/api/desk")["held"]] == [RUDE]
    lesson.otters.say("hello")
    _, incident = lesson.teacher.get("/api/desk/export.csv?held=1").text.splitlines()
    assert f'"Otters","Device 1","page","{RUDE}"' in incident


def test_a_held_post_runs_once_if_released_and_never_if_dismissed(lesson):
    first, second = (f"/api/desk/posts/{lesson.otters.say(RUDE)['id']}" for _ in range(2))
    assert lesson.teacher.post(first, json={"action": "approve"}).status_code == 400
    lesson.teacher.do(first, action="release")
    lesson.teacher.do(second, action="dismiss")
    for decided in (first, second):
        assert lesson.teacher.post(decided, json={"action": "release"}).status_code == 400
    assert lesson.otters.at_rest()["heading_degrees"] == pytest.approx(340, abs=0.5)
    assert [post["text"] for post in lesson.otters.see("/api/posts")["posts"]] == [RUDE, ""]
    assert lesson.teacher.see("/api/desk")["held"] == []


def test_the_filter_never_delays_a_stop(lesson):
    lesson.otters.say("wait 30")
    assert lesson.otters.say(f"stop {RUDE}")["outcome"] == "held"
    robot = lesson.otters.see("/api/robot")
    assert (robot["busy"], robot["heading_degrees"]) == (False, 0)


def test_the_teacher_edits_the_filter_and_a_broken_edit_leaves_it_working(lesson):
    lesson.teacher.write("gazetteers/swear.txt", "rhubarb\n", "?group=filter")
    assert lesson.otters.say("rhubarb")["outcome"] == "held"
    lesson.teacher.write("rules/20-hold.yaml", "- when: (", "?group=filter")
    assert lesson.otters.say("rhubarb")["outcome"] == "held"


def test_no_name_or_email_address_is_stored(tmp_path):
    with serve_class(tmp_path) as served, Browser(served.url) as student:
        student.do("/api/join", code=served.codes[0], name="Zebedee")
        post = student.say("turn left, says zebedee@example.org")
        assert (post["text"], post["steps"]) == ("turn left, says [email]", [{"do": "left"}])
    stored = b"".join(path.read_bytes() for path in served.folder.rglob("*") if path.is_file())
    assert b"says [email]" in stored
    assert b"zebedee" not in stored.lower()
    assert b"127.0.0.1" not in stored


def test_one_action_deletes_a_class(tmp_path):
    with serve_class(tmp_path) as served, Browser(served.url, link=served.desk_url) as teacher:
        assert teacher.post("/api/desk/delete", json={}).status_code == 400
        teacher.do("/api/desk/delete", confirm="delete")
    assert not served.folder.exists()


def test_a_released_post_stays_on_record_as_held(lesson):
    lesson.teacher.do(f"/api/desk/posts/{lesson.otters.say(RUDE)['id']}", action="release")
    lesson.otters.at_rest()
    for query in ("", "?held=1"):
        _, row = lesson.teacher.get(f"/api/desk/export.csv{query}").text.splitlines()
        assert row.endswith('"The filter found an insult. The teacher released it.","filter"')


def test_a_muted_teams_post_stays_held(lesson):
    decide = f"/api/desk/posts/{lesson.otters.say(RUDE)['id']}"
    lesson.teacher.do("/api/desk/groups/1", muted=True)
    assert "stays held" in lesson.teacher.post(decide, json={"action": "release"}).json()["error"]
    lesson.teacher.do("/api/desk/groups/1", muted=False)
    lesson.teacher.do(decide, action="release")
    assert lesson.otters.at_rest()["heading_degrees"] == pytest.approx(340, abs=0.5)


@pytest.mark.parametrize(
    ("meanwhile", "fields", "outcome"),
    [
        ("/api/desk/posts/1", {"action": "release"}, "done"),
        ("/api/desk/room", {"sound": False}, "done"),
        ("/api/desk/posts/1", {"action": "dismiss"}, "dismissed"),
        ("/api/desk/stop", {}, "held"),
        ("/api/stop?group=1", {}, "held"),
        ("/api/desk/groups/1", {"muted": True}, "held"),
    ],
)
def test_a_post_released_during_a_pause_runs_once_at_its_end(lesson, meanwhile, fields, outcome):
    lesson.otters.say(RUDE)
    lesson.teacher.do("/api/desk/room", paused=True)
    lesson.teacher.do("/api/desk/posts/1", action="release")
    lesson.teacher.do(meanwhile, **fields)
    assert lesson.otters.at_rest()["heading_degrees"] == 0
    lesson.teacher.do("/api/desk/room", paused=False)
    heading = lesson.otters.at_rest()["heading_degrees"]
    assert heading == pytest.approx(340 if outcome == "done" else 0, abs=0.5)
    assert lesson.otters.posted(1)["outcome"] == outcome


def test_two_desks_release_a_post_once(lesson):
    decide = f"/api/desk/posts/{lesson.otters.say(RUDE)['id']}"
    desks = [lesson.browser(link=lesson.desk_url) for _ in range(4)]
    with ThreadPoolExecutor() as pool:
        answers = pool.map(lambda desk: desk.post(decide, json={"action": "release"}), desks)
        assert sorted(answer.status_code for answer in answers) == [200, 400, 400, 400]


def test_swearing_cannot_push_a_threat_out_of_sight(lesson):
    lesson.otters.say("i will stab sam")
    for _ in range(40):
        lesson.otters.say("shit")
    desk = lesson.teacher.see("/api/desk")
    assert desk["held_total"] == len(lesson.teacher.see("/api/desk/held")["held"]) == 41
    assert "i will stab sam" in [post["text"] for post in desk["held"][:2]]


def test_a_filter_that_has_lost_its_rules_is_stood_in_for_and_the_desk_is_told(lesson):
    rules = lesson.folder / "filter/rules/20-hold.yaml"
    rules.rename(rules.with_suffix(".bak"))
    assert "hold()" in eventually(lambda: lesson.teacher.see("/api/desk")["filter_warning"])
    assert lesson.otters.say(RUDE)["outcome"] == "held"
    rules.with_suffix(".bak").rename(rules)
    eventually(lambda: not lesson.teacher.see("/api/desk")["filter_warning"])
