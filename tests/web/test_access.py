"""Who can reach what."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from starlette.routing import Route
from websockets.exceptions import ConnectionClosed, InvalidStatus

from robokit.kits.kit import Kit
from robokit.language.context import EMPTY
from robokit.web.routes import ROUTES
from robokit.workshop.roster import CODE_DAYS
from tests.web.serving import eventually

API = [
    (method, re.sub(r"\{.*?\}", "1", route.path))
    for route in ROUTES
    if isinstance(route, Route) and route.path.startswith("/api/") and route.path != "/api/join"
    for method in route.methods - {"HEAD"}
]
DESK_API = [(method, path) for method, path in API if path.startswith("/api/desk")]
GROUP_API = [route for route in API if route not in DESK_API and route[1] != "/api/projector"]


def statuses(browser, routes, query=""):
    return {route: browser.request(route[0], route[1] + query).status_code for route in routes}


def close_code(listener):
    with pytest.raises(ConnectionClosed) as closed:
        listener.until("never")
    return closed.value.rcvd.code


def test_without_a_code_nothing_can_be_read_or_moved(lesson):
    for query in ("", "?group=1", "?group=filter"):
        assert statuses(lesson.stranger, API, query) == dict.fromkeys(API, 401)
    for page in ("/desk", "/cards", "/projector", "/desk/wrong", "/projector/wrong"):
        assert lesson.stranger.get(page).status_code == 403
    for path in ("/ws", "/ws?group=1", "/ws/desk", "/ws/projector"):
        listener = lesson.stranger.listen(path)
        assert (close_code(listener), listener.heard) == (4401, [])


def test_a_group_never_reaches_the_desk_or_the_filter(lesson):
    assert statuses(lesson.otters, DESK_API) == dict.fromkeys(DESK_API, 403)
    assert lesson.otters.get("/api/kit?group=filter").status_code == 403
    for path in ("/ws/desk", "/ws/projector", "/ws?group=2"):
        assert close_code(lesson.otters.listen(path)) == 4401


def test_a_group_reaches_only_its_own_files_posts_and_robot(lesson):
    assert statuses(lesson.otters, GROUP_API, "?group=2") == dict.fromkeys(GROUP_API, 403)
    lesson.foxes.write("gazetteers/left.txt", "left\nwest\n")
    post = lesson.foxes.finish("west 10")
    version = lesson.foxes.see("/api/history")["history"][0]["id"]
    assert lesson.otters.get(f"/api/posts/{post['id']}/explanation").status_code == 404
    assert lesson.otters.get(f"/api/history/{version}").status_code == 404
    assert lesson.otters.post(f"/api/history/{version}/restore").status_code == 404
    assert lesson.otters.say("west 10")["steps"] == []
    assert lesson.otters.at_rest()["heading_degrees"] == 0
    lesson.foxes.say("wait 30")
    lesson.otters.say("stop")
    assert lesson.foxes.see("/api/robot")["busy"]


def test_the_projectors_link_opens_nothing_else(lesson):
    routes = DESK_API + GROUP_API
    assert statuses(lesson.projector, routes, "?group=1") == dict.fromkeys(routes, 401)
    key = lesson.projector_url.rpartition("/")[2]
    assert lesson.projector.get(f"/desk/{key}").status_code == 403


def test_a_helper_looks_stops_and_answers_calls_for_help_but_changes_nothing_else(lesson):
    lesson.otters.do("/api/help", wanted=True)
    desk = lesson.helper.see("/api/desk")
    assert (desk["groups"][0]["help"], desk["groups"][0]["code"], desk["links"]) == (True, "", {})
    assert lesson.helper.see("/api/files/gazetteers/left.txt?group=1")["text"]
    lesson.helper.do("/api/desk/groups/1", help=False)
    assert lesson.helper.post("/api/desk/groups/1", json={"muted": True}).status_code == 403
    writes = [route for route in GROUP_API if route[0] != "GET"]
    assert statuses(lesson.helper, writes, "?group=1") == dict.fromkeys(writes, 403)
    allowed = {path for (_, path), code in statuses(lesson.helper, DESK_API).items() if code != 403}
    assert allowed == {"/api/desk", "/api/desk/stop", "/api/desk/groups/1"}


def test_a_code_works_in_any_case_on_several_devices(lesson):
    code = lesson.codes[0]
    assert not set(code) & set("0O1IL")
    phone = lesson.browser(code=f" {code[:3].lower()}-{code[3:].lower()} ")
    lesson.otters.say("hello")
    assert [post["text"] for post in phone.see("/api/posts")["posts"]] == ["hello"]
    assert len(lesson.teacher.see("/api/desk")["groups"][0]["devices"]) == 2


def test_guessing_is_slowed_without_locking_the_room_out(lesson):
    def guess(number):
        return lesson.browser().post("/api/join", json={"code": f"WRONG{number}"}).status_code

    started = time.monotonic()
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(guess, range(18))) == {403}
    assert time.monotonic() - started > 1.5
    assert lesson.browser(code=lesson.codes[0]).say("beep")["steps"]
    assert lesson.foxes.say("beep")["steps"]


def test_codes_expire(lesson):
    lesson.room.roster.clock = lambda: time.time() + CODE_DAYS * 24 * 3600 + 1
    late = lesson.stranger.post("/api/join", json={"code": lesson.codes[0]})
    assert (late.status_code, "expired" in late.json()["error"]) == (403, True)
    assert lesson.browser(code=lesson.teacher.see("/api/desk/cards")["cards"][0]["code"])


def test_a_locked_room_lets_nobody_new_in(lesson):
    lesson.teacher.do("/api/desk/room", locked=True)
    assert lesson.stranger.post("/api/join", json={"code": lesson.codes[0]}).status_code == 403
    assert lesson.otters.post("/api/join", json={"code": lesson.codes[1]}).status_code == 403
    assert lesson.otters.do("/api/join", code=lesson.codes[0])["team"] == "Otters"


def test_a_reissued_code_replaces_the_old_one(lesson):
    code = lesson.teacher.do("/api/desk/groups/1/code")["code"]
    assert lesson.stranger.post("/api/join", json={"code": lesson.codes[0]}).status_code == 403
    assert lesson.stranger.do("/api/join", code=code)["group"] == 1


def test_a_removed_device_loses_its_page_at_once(lesson):
    page = lesson.otters.listen()
    page.until("status")
    (device,) = lesson.teacher.see("/api/desk")["groups"][0]["devices"]
    assert device["online"]
    lesson.teacher.delete(f"/api/desk/devices/{device['id']}")
    assert close_code(page) == 4401
    assert lesson.otters.get("/api/robot").status_code == 401


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://evil.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Host": "evil.example"},
        {"Host": "evil.example", "Origin": "http://evil.example"},
        {"Host": "localhost.evil.example"},
    ],
)
def test_foreign_origins_and_hosts_are_refused(solo, headers):
    assert solo.post("/api/posts", json={"text": "left"}, headers=headers).status_code == 403
    assert solo.get("/api/robot", headers=headers).status_code == 403
    assert solo.see("/api/posts") == {"posts": []}


def test_a_socket_opens_only_for_our_own_page(solo):
    with pytest.raises(InvalidStatus):
        solo.listen(origin="http://evil.example")
    assert solo.listen(origin=solo.url).until("status")


def test_pages_may_run_only_our_own_scripts_and_only_static_files_are_served(solo):
    assert "default-src 'self'" in solo.get("/api/robot").headers["content-security-policy"]
    for path in ("/static/..%2Fserver.py", "/simulator/__init__.py", "/simulator/..%2FREADME.md"):
        assert solo.get(path).status_code == 404


def test_an_oversized_request_is_refused_and_the_next_post_runs(lesson):
    huge = {"text": "left " * 400_000}
    assert lesson.otters.post("/api/posts", json=huge).status_code == 413
    assert lesson.otters.post("/api/posts", data=iter([b" " * 70_000])).status_code == 413
    assert lesson.otters.put("/api/files/gazetteers/big.txt", json=huge).status_code == 413
    assert lesson.otters.finish("left 1")["outcome"] == "done"


def test_a_flood_is_refused_but_not_its_groups_stop_nor_another_groups_post(lesson):
    lesson.otters.say("wait 30")
    flood = (lesson.otters.post("/api/posts", json={"text": "hi"}) for _ in range(2_000))
    assert any(answer.status_code == 429 for answer in flood)
    lesson.otters.do("/api/stop")
    assert not lesson.otters.see("/api/robot")["busy"]
    assert lesson.foxes.finish("left 1")["outcome"] == "done"


def test_a_feed_of_long_plans_cannot_be_fetched_over_and_over(lesson):
    lesson.teacher.do("/api/desk/room", paused=True)
    for _ in range(30):
        lesson.otters.say("beep " * 200)
    answers = [lesson.otters.get("/api/posts").status_code for _ in range(20)]
    assert (answers[0], 429 in answers) == (200, True)


def test_one_groups_endless_loop_holds_up_no_other(lesson):
    endless = lesson.otters.say("forever")
    eventually(lambda: lesson.otters.posted(endless["id"])["outcome"] == "running")
    assert lesson.foxes.finish("left 1")["outcome"] == "done"
    assert lesson.otters.posted(endless["id"])["outcome"] == "running"
    lesson.otters.at_rest()
    assert lesson.otters.posted(endless["id"])["outcome"] == "failed"


def test_one_groups_slow_rule_holds_up_no_other(lesson, monkeypatch):
    begun, others_served = Event(), Event()
    read = Kit.read

    def read_slowly(kit, text, context=EMPTY, only_steps=False):
        deadline = time.monotonic() + 10
        is_groups_own = text == "slow" and context is not EMPTY  # The filter reads it too.
        while is_groups_own and not others_served.is_set() and time.monotonic() < deadline:
            begun.set()
        return read(kit, text, context, only_steps)

    monkeypatch.setattr(Kit, "read", read_slowly)
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(lesson.otters.say, "slow")
        assert begun.wait(10)
        lesson.foxes.write("gazetteers/left.txt", "west\n")
        assert lesson.foxes.finish("west 1")["outcome"] == "done"
        assert not slow.done()
        others_served.set()
