"""A post that begins with a stop acts at once, whatever else its group is doing."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from robokit.kits.kit import Kit
from robokit.language.context import EMPTY
from tests.web.serving import eventually

STOP = [{"do": "stop"}]


@pytest.fixture
def moving(lesson):
    lesson.otters.say("wait 30")
    return lesson.room.groups[1]


def is_busy(lesson):
    return lesson.otters.see("/api/robot")["busy"]


def test_past_the_groups_limit_on_requests(lesson, moving):
    moving.requests.spend(1_000)
    assert lesson.otters.post("/api/posts", json={"text": "left"}).status_code == 429
    assert lesson.otters.say("@robot STOP!")["steps"] == STOP
    assert not is_busy(lesson)


def test_in_the_kits_own_words(lesson, moving):
    lesson.otters.write("gazetteers/halt.txt", "stop\nwhoa\n")
    lesson.otters.write("rules/10-moves.yaml", "- when: <halt>\n  do: stop()\n")
    moving.requests.spend(1_000)
    assert lesson.otters.say("whoa")["steps"] == STOP


def test_even_in_a_flood_of_stops(lesson, moving):
    moving.requests.spend(1_000)
    flood = (lesson.otters.post("/api/posts", json={"text": "stop"}) for _ in range(2_000))
    assert any(answer.status_code == 429 for answer in flood)
    moving.stop_reader.budget.spend(1_000)
    lesson.teacher.do("/api/posts?group=1", text="wait 30")
    assert lesson.otters.post("/api/posts", json={"text": "stop"}).status_code == 429
    assert not is_busy(lesson)


def test_ahead_of_a_slow_post_which_then_never_runs(lesson, moving, monkeypatch):
    read, reading, may_finish = Kit.read, threading.Event(), threading.Event()

    def slow_on_forward(kit, text, context=EMPTY, only_steps=False):
        if "forward" in text and context is not EMPTY:  # The filter reads it too.
            reading.set()
            may_finish.wait(10)
        return read(kit, text, context, only_steps)

    monkeypatch.setattr(Kit, "read", slow_on_forward)
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(lesson.browser(code=lesson.codes[0]).say, "forward 50")
        eventually(reading.is_set)
        assert lesson.otters.say("stop")["steps"] == STOP
        assert not is_busy(lesson)
        assert not slow.done()
        may_finish.set()
        assert slow.result()["outcome"] == "stopped"


def test_when_the_rest_of_it_is_held(lesson, moving):
    post = lesson.otters.say("stop you idiot and say hi")
    assert (post["steps"], post["outcome"], post["text"]) == (STOP, "held", "")
    assert not is_busy(lesson)


def test_a_post_that_only_mentions_stop_waits_its_turn(lesson, moving):
    assert lesson.otters.say("left 1 stop")["outcome"] == "queued"
    assert lesson.otters.see("/api/robot")["waiting"] == 1


def test_in_a_kit_that_has_no_word_stop(lesson, moving):
    lesson.otters.write("rules/10-moves.yaml", "- when: arrête\n  do: stop()\n")
    moving.requests.spend(1_000)
    assert lesson.otters.say("Arrête !")["steps"] == STOP
    assert not is_busy(lesson)


def test_in_a_swap_round_in_the_guests_own_words(lesson):
    lesson.otters.write("rules/20-french.yaml", "- when: arrête\n  do: stop()\n")
    lesson.teacher.do("/api/desk/room", mode="swap")
    lesson.otters.say("wait 30")
    lesson.otters.say("arrête")
    assert not is_busy(lesson)


@pytest.mark.parametrize(
    "rest", ["x" * 6_000, "🙂" * 100_000, "beep " * 300, "forward 99999"], ids=len
)
def test_whatever_limit_the_rest_of_it_is_over(lesson, moving, rest):
    lesson.otters.post("/api/posts", json={"text": f"stop! {rest}"})
    assert not is_busy(lesson)


def test_when_its_group_has_used_up_its_computing(lesson, moving):
    moving.reader.budget.spend(1_000)
    assert lesson.otters.post("/api/posts", json={"text": "left"}).status_code == 429
    assert lesson.otters.say("stop")["outcome"] == "done"
    assert not is_busy(lesson)


def test_a_flood_too_big_to_look_through_for_a_stop_stops_the_robot(lesson, moving):
    moving.requests.spend(1_000)
    moving.stop_reader.budget.spend(1_000)
    assert lesson.otters.post("/api/posts", json={"text": "whatever"}).status_code == 429
    assert not is_busy(lesson)


@pytest.mark.parametrize("text", ["stop! too far", "@robot: STOOOP", "no no, please stop"])
def test_before_the_kit_has_any_rule_for_the_word_on_the_button(lesson, moving, text):
    lesson.otters.write("rules/10-moves.yaml", "- when: left\n  do: left()\n")
    for remark in ("don't stop", "wait at the bus stop", "shop"):
        lesson.otters.say(remark)
    assert is_busy(lesson)
    assert lesson.otters.say(text)["steps"] == []
    assert not is_busy(lesson)
