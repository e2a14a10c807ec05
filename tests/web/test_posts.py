"""Posts and the robot, through `robokit run`'s HTTP interface."""

import pytest

from robokit import limits
from tests.web.serving import eventually


def test_a_post_answers_its_steps_and_moves_the_robot(solo):
    post = solo.say("left 30")
    assert post["steps"] == [{"do": "left", "degrees": 30}]
    assert post["words"] == ["turn left 30°"]
    assert solo.see("/api/robot")["busy"]
    robot = solo.at_rest()
    assert robot["heading_degrees"] == pytest.approx(330, abs=0.5)
    assert (robot["x_cm"], robot["y_cm"]) == pytest.approx((0, 0), abs=0.1)
    assert solo.posted(post["id"])["outcome"] == "done"


def test_a_post_that_asks_for_nothing_can_be_explained(solo):
    post = solo.say("forward a bit")
    assert (post["steps"], post["outcome"]) == ([], "nothing")
    assert not solo.see("/api/robot")["busy"]
    assert solo.see(f"/api/posts/{post['id']}/explanation")["nearest"]["missing"] == "<number>"


def test_an_explanation_is_by_the_kit_that_read_the_post(solo):
    post = solo.say("widdershins 1")
    solo.write("gazetteers/left.txt", "widdershins\n")
    assert solo.see(f"/api/posts/{post['id']}/explanation")["steps"] == []


def test_stop_ends_the_move_and_empties_the_queue_and_then_its_other_steps_run(solo):
    earlier = [solo.say("wait 30"), solo.say("forward 100")]
    assert solo.finish("stop left 10")["outcome"] == "done"
    assert [solo.posted(post["id"])["outcome"] for post in earlier] == ["stopped", "stopped"]
    robot = solo.at_rest()
    assert (robot["y_cm"], robot["heading_degrees"]) == pytest.approx((0, 350), abs=0.5)


def test_a_later_stop_leaves_the_queue_alone(solo):
    solo.say("left 10 stop")
    assert solo.finish("left 10")["outcome"] == "done"
    assert solo.at_rest()["heading_degrees"] == pytest.approx(340, abs=0.5)


def test_a_full_queue_refuses_moves_but_not_a_stop(solo):
    for _ in range(limits.QUEUE_POSTS + 1):
        solo.say("wait 30")
    refused = solo.post("/api/posts", json={"text": "left"})
    assert refused.status_code == 429
    assert "queue is full" in refused.json()["error"]
    solo.say("stop")
    assert not solo.see("/api/robot")["busy"]


def test_reset_stops_the_robot_and_puts_it_back(solo):
    solo.say("forward 100")
    eventually(lambda: solo.see("/api/robot")["y_cm"] > 1)
    solo.do("/api/reset")
    robot = solo.see("/api/robot")
    assert (robot["y_cm"], robot["busy"]) == (0, False)


@pytest.mark.parametrize(
    ("text", "reason"),
    [("forward 99999", "limit"), ("left " * 1001, "too long"), ("beep " * 201, "200")],
    ids=["far", "long", "many"],
)
def test_an_oversized_order_is_refused_whole_with_the_reason(solo, text, reason):
    post = solo.say(text)
    assert (post["steps"], post["outcome"]) == ([], "refused")
    assert reason in post["message"]


def test_a_failed_step_ends_its_post_with_the_students_line_and_the_next_post_runs(solo):
    failed = solo.say("gooseberry forward 50")
    assert solo.finish("left 5")["outcome"] == "done"
    failed = solo.posted(failed["id"])
    assert (failed["outcome"], failed["problem"]["line"]) == ("failed", 4)
    assert failed["printed"] == "gooseberry print\n"
    assert solo.at_rest()["y_cm"] == pytest.approx(0, abs=0.1)


@pytest.mark.parametrize(
    "body", [b"", b"left", b"[]", b'{"text": 5}', b'{"txt": "left"}', b"\xff\xfe{", b"[" * 50_000]
)
def test_a_garbled_request_gets_a_sentence(solo, body):
    answer = solo.post("/api/posts", data=body)
    assert answer.status_code == 400
    assert "text" in answer.json()["error"]


def test_half_an_emoji_does_no_harm(solo):
    assert solo.say("left 1 \ud83d")["steps"] == [{"do": "left", "degrees": 1}]


def test_the_page_is_told_everything_and_then_each_change(solo):
    solo.say("hello")
    page = solo.listen()
    assert page.until("status")["solo"]
    assert page.until("post")["post"]["text"] == "hello"
    solo.say("forward 3 say hi")
    page.until("post", lambda message: message["post"]["outcome"] == "done")
    frames = [message["robot"] for message in page.heard if message["type"] == "robot"]
    assert "forward 3 cm" in {frame["doing"] for frame in frames}
    assert frames[-1]["pose"]["y_cm"] == pytest.approx(3, abs=0.2)
    assert [sound["text"] for frame in frames for sound in frame["sounds"]] == ["hi"]


def test_the_log_keeps_each_posts_rules_and_path(solo):
    solo.finish("left 10 forward 2")
    log = solo.served.room.log
    entry = eventually(lambda: next((entry for entry in log.entries() if entry.rules), None))
    assert "turn left" in entry.rules
    assert entry.path[0][:2] == [0, 0]
    assert entry.path[-1][:2] == pytest.approx([-0.35, 1.97], abs=0.1)


def test_an_arena_is_chosen_by_name_and_never_by_path(solo, write_files):
    page = solo.listen()
    assert "playground" in solo.see("/api/arenas")["arenas"]
    solo.do("/api/arena", name="playground")
    page.until("arena", lambda message: message["arena"]["walls"])
    elsewhere = write_files({"a.yaml": "title: Mine\n"}, "arenas") / "a.yaml"
    assert solo.post("/api/arena", json={"name": str(elsewhere)}).status_code == 404


def test_a_client_that_offers_http_2_as_javas_does_can_post(solo):
    offer = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": ""}
    answer = solo.post("/api/posts", json={"text": "port"}, headers=offer)
    assert answer.json()["steps"] == [{"do": "left"}]
