"""However one group fills its posts, what the room holds and sends for it is bounded in bytes."""

import asyncio
from contextlib import suppress

import requests

from robokit.web.channels import MOST_UNSENT_BYTES, TOO_SLOW, Page
from robokit.workshop.group import FEED_BYTES
from tests.workshop.test_worker import run_apart

SHOUT = "- when: <any as word> x <number>\n  do: say(text=word) * number\n"


def shout(group, times):
    return group.post("/api/posts", json={"text": f"{'éx' * 145} x {times}"})


def test_a_huge_plan_is_refused_in_a_small_answer(lesson):
    lesson.otters.write("rules/20-shout.yaml", SHOUT)
    answer = shout(lesson.otters, 200)
    assert (answer.json()["outcome"], "bytes" in answer.json()["message"]) == ("refused", True)
    assert len(answer.content) < 2_000


def test_many_big_plans_swell_neither_the_feed_nor_the_desk(lesson):
    lesson.otters.write("rules/20-shout.yaml", SHOUT)
    lesson.teacher.do("/api/desk/room", paused=True)
    posts = [shout(lesson.otters, 25).json() for _ in range(30)]
    assert {len(post["steps"]) for post in posts} == {25}
    feed = lesson.otters.get("/api/posts")
    assert feed.json()["posts"][-1] == posts[-1]
    assert len(feed.content) < 2 * FEED_BYTES
    assert len(lesson.teacher.get("/api/desk").content) < 60_000
    assert lesson.teacher.see(f"/api/desk/posts/{posts[0]['id']}")["steps"] == posts[0]["steps"]


def test_a_queue_keeps_only_so_many_versions_of_a_kit(lesson, monkeypatch):
    monkeypatch.setattr("robokit.workshop.station.QUEUED_KIT_BYTES", 1_000)
    answers = []
    for version in range(5):
        lesson.otters.write("gazetteers/new.txt", f"word{version}\n")
        answers.append(lesson.otters.post("/api/posts", json={"text": "wait 30"}).status_code)
    assert (answers[:3], answers[-1]) == ([200] * 3, 429)


def test_a_page_that_stops_reading_is_let_go_with_all_that_waited_for_it():
    async def stall():
        page, held = Page(), []
        for _ in range(50):
            page.send([b"x" * 100_000])
            held.append(page.unsent_bytes)
        assert (max(held), held[-1]) == (MOST_UNSENT_BYTES + 100_000, 0)
        assert (await asyncio.wait_for(page.next_message(), 10), page.close_code) == ("", TOO_SLOW)

    run_apart(stall())


def test_a_header_without_end_is_not_collected(solo):
    with suppress(requests.ConnectionError):  # The refusal may cut the sending short.
        assert solo.get("/api/robot", headers={"X": "a" * 5_000_000}).status_code == 400
    assert not solo.see("/api/robot")["busy"]
