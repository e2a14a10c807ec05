"""The desk tells the truth, and a hurried click does only what it was meant to."""

import time

import pytest
from playwright.sync_api import expect

from robokit.workshop.roster import CODE_DAYS
from tests.web.browser.driving import join, newest_post, post, press, show_tab
from tests.web.serving import Browser, eventually, serve_class


@pytest.fixture
def desk(visit, lesson):
    page = visit(lesson.desk_url)
    show_tab(page, "Posts")
    return page


def part(desk, title):
    return desk.locator("section", has=desk.get_by_role("heading", name=title, exact=True))


def row(within, text):
    return within.get_by_role("listitem").filter(has_text=text)


def point_at(page, button):
    expect(button).to_be_enabled()
    button.hover()
    box = button.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_double_click_allows_one_phrase_which_can_be_withdrawn(desk, lesson):
    lesson.otters.finish("say hello say rhubarb")
    phrases = part(desk, "Waiting to be spoken")
    expect(row(phrases, "rhubarb")).to_be_visible()
    spot = point_at(desk, row(phrases, "hello").get_by_role("button", name="Allow"))
    desk.mouse.click(*spot)
    expect(phrases.get_by_role("button", name="Withdraw")).to_be_visible()
    desk.mouse.click(*spot)
    press(desk, "Withdraw")
    expect(phrases.get_by_role("button", name="Withdraw")).to_have_count(0)
    state = lesson.teacher.see("/api/desk")
    assert ([phrase["text"] for phrase in state["speech"]], state["allowed"]) == (["rhubarb"], [])


def test_a_newly_held_post_does_not_slide_under_let_it_run(desk, lesson):
    lesson.otters.say("left 20 you idiot")
    spot = point_at(desk, desk.get_by_role("button", name="Let it run"))
    lesson.foxes.say("i will stab sam")
    expect(row(desk, "stab")).to_contain_text("Device 2")
    desk.mouse.click(*spot)
    expect(row(part(desk, "Held posts"), "idiot")).to_have_count(0)
    assert [one["text"] for one in lesson.teacher.see("/api/desk")["held"]] == ["i will stab sam"]


def test_a_row_that_has_just_moved_takes_no_tap(visit, lesson):
    lesson.otters.say("left 20 you idiot")
    desk = visit(lesson.desk_url, "phone", prepare=lambda page: page.clock.install())
    show_tab(desk, "Posts")
    button = desk.get_by_role("button", name="Let it run").first
    expect(button).to_be_enabled()
    desk.clock.pause_at(time.time() + 5)
    lesson.foxes.say("i will stab sam")
    expect(row(desk, "stab")).to_be_visible()
    expect(button).to_be_disabled()
    button.tap(force=True)
    desk.clock.resume()
    expect(button).to_be_enabled()
    assert lesson.teacher.see("/api/desk")["held_total"] == 2


def test_all_held_posts_can_be_listed_and_read_whole(desk, lesson):
    lesson.foxes.say("la " * 1_000 + "i will stab sam")
    for _ in range(35):
        lesson.otters.say("shit")
    held = part(desk, "Held posts")
    expect(held).to_contain_text("36 waiting")
    press(desk, "List them all")
    expect(held.get_by_role("listitem")).to_have_count(36)
    press(desk, "Read all")
    expect(desk.get_by_role("dialog")).to_contain_text("stab sam")


def test_a_double_click_on_join_adds_one_device_which_can_leave(visit, lesson):
    page, joins = visit(lesson.url), []
    page.on("request", lambda request: request.method == "POST" and joins.append(request.url))
    page.get_by_role("textbox").fill(lesson.codes[0])
    # Both clicks come before any answer, as they do over a slow network.
    page.get_by_role("button", name="Join").evaluate("join => (join.click(), join.click())")
    page.get_by_role("button", name="Leave team").click()
    assert joins.count(f"{lesson.url}/api/join") == 1
    page.get_by_role("dialog").get_by_role("button", name="Leave").click()
    expect(page.get_by_role("button", name="Join")).to_be_visible()
    expect(page.get_by_role("alert")).to_be_hidden()
    assert len(lesson.teacher.see("/api/desk")["groups"][0]["devices"]) == 1


def test_a_shown_post_can_be_hidden_however_old_and_is_marked_only_while_shown(visit, desk, lesson):
    projector = visit(lesson.projector_url, "projector")
    desk.bring_to_front()
    for text in ("first rhubarb", "second rhubarb"):
        lesson.otters.say(text)
        row(part(desk, "Latest posts"), text).get_by_role("button").click()
        press(desk, "Show it")
        expect(projector.locator("#shown")).to_contain_text(text)
    expect(row(part(desk, "Latest posts"), "On the projector")).to_contain_text(["second"])
    for _ in range(31):
        lesson.foxes.say("hello")
    expect(part(desk, "Latest posts")).not_to_contain_text("rhubarb")
    press(desk, "Hide")
    expect(projector.locator("#shown")).to_be_hidden()


def test_after_a_restart_no_post_is_said_to_be_on_the_projector(visit, tmp_path):
    with serve_class(tmp_path) as served, Browser(served.url, link=served.desk_url) as teacher:
        number = teacher.do("/api/posts?group=1", text="rhubarb")["id"]
        desk = visit(served.desk_url)
        show_tab(desk, "Posts")
        teacher.do(f"/api/desk/posts/{number}", action="approve")
        expect(row(part(desk, "Latest posts"), "rhubarb")).to_contain_text("On the projector")
    with serve_class(tmp_path) as served:
        projector, desk = visit(served.projector_url, "projector"), visit(served.desk_url)
        show_tab(desk, "Posts")
        listed = row(part(desk, "Latest posts"), "rhubarb")
        expect(listed).not_to_contain_text("On the projector")
        expect(desk.get_by_role("button", name="Hide")).to_have_count(0)
        expect(projector.get_by_text("Otters").first).to_be_visible()
        expect(projector.locator("#shown")).to_be_hidden()
        listed.get_by_role("button").click()
        press(desk, "Show it")
        expect(projector.locator("#shown")).to_contain_text("rhubarb")


def test_the_crowds_next_turns_are_in_order(visit, lesson):
    lesson.teacher.do("/api/desk/room", mode="crowd")
    for group in (lesson.otters, lesson.otters, lesson.foxes):
        group.say("wait 50")
    expect(
        visit(lesson.projector_url, "projector").get_by_text("Next: Foxes, Otters")
    ).to_be_visible()


def test_students_are_told_why(visit, lesson):
    otters = join(visit, lesson, 1)
    lesson.teacher.do("/api/desk/room", mode="crowd")
    for stopper, path, why in [
        (lesson.teacher, "/api/desk/stop", "Your teacher stopped every robot."),
        (lesson.foxes, "/api/stop", "The Foxes stopped the robot."),
    ]:
        post(otters, "wait 50")
        expect(otters.locator("#doing")).to_contain_text("50 s")
        stopper.do(path)
        expect(newest_post(otters)).to_contain_text(why)
        expect(otters.locator("#doing")).not_to_contain_text("50 s")
    device = lesson.teacher.see("/api/desk")["groups"][0]["devices"][-1]
    lesson.teacher.delete(f"/api/desk/devices/{device['id']}")
    expect(otters.get_by_role("alert")).to_contain_text("removed this device")


def test_notices_go_when_their_cause_does(visit, lesson):
    otters = join(visit, lesson, 1)
    for path, switch in [("room", "paused"), ("groups/1", "muted")]:
        lesson.teacher.do(f"/api/desk/{path}", **{switch: True})
        post(otters, "left")
        expect(otters.locator("#banners")).to_contain_text(switch, ignore_case=True)
        expect(otters.locator("main")).to_contain_text(switch)
        lesson.teacher.do(f"/api/desk/{path}", **{switch: False})
        expect(otters.locator("body")).not_to_contain_text(f"has {switch}")
        expect(otters.locator("#banners")).to_be_empty()
    post(otters, "say hi")
    expect(newest_post(otters)).to_contain_text("until your teacher allows")
    lesson.teacher.do("/api/desk/speech/1", allow=True)
    expect(otters.locator("body")).not_to_contain_text("until your teacher allows")


def test_a_swap_round_shows_no_error_and_no_arena_chooser(visit, lesson):
    otters = join(visit, lesson, 1)
    expect(otters.get_by_title("Change the arena")).to_be_visible()
    lesson.teacher.do("/api/desk/room", mode="swap")
    post(otters, "left 5")
    expect(newest_post(otters)).to_contain_text("Foxes")
    expect(otters.locator(".post .bad")).to_have_count(0)
    expect(otters.get_by_title("Change the arena")).to_be_hidden()


def test_a_crowd_round_has_no_arena_chooser(visit, lesson):
    chooser = join(visit, lesson, 1).get_by_title("Change the arena")
    expect(chooser).to_be_visible()
    lesson.teacher.do("/api/desk/room", mode="crowd")
    expect(chooser).to_be_hidden()


def test_a_swap_pairs_only_the_teams_that_have_joined(visit, tmp_path):
    with serve_class(tmp_path, 4) as served:
        otters, desk = join(visit, served, 1), visit(served.desk_url)
        Browser(served.url, code=served.codes[2]).close()
        desk.get_by_label("Each team steers").select_option("swap")
        pairs = desk.get_by_text("steers the")
        expect(pairs).to_have_text(["steers the Pandas’ robot", "steers the Otters’ robot"])
        post(otters, "take a left")
        expect(newest_post(otters)).to_contain_text("Pandas")


def test_a_file_is_previewed_sent_corrected_and_recalled(desk, lesson):
    def theirs():
        return lesson.otters.see("/api/files/gazetteers/Right.txt")["text"]

    lesson.otters.write("gazetteers/Right.txt", "right\n")
    show_tab(desk, "Send a file")
    desk.get_by_label("Name").fill("right")
    for value, before in [(1, "right\n"), (2, "right\neast = 1\n")]:
        desk.get_by_label("Text", exact=True).fill(f"east = {value}")
        press(desk, "Send to every team")
        expect(desk.get_by_role("dialog")).to_contain_text("Adds 1 line")
        assert theirs() == before
        press(desk, "Send it")
        expect(desk.get_by_role("dialog")).to_be_hidden()
    assert theirs() == "right\neast = 2\n"
    press(desk, "Recall")
    expect(part(desk, "What each team got")).to_contain_text("Takes it out")
    assert theirs() == "right\n"


def offer_rule(desk, text):
    show_tab(desk, "Send a file")
    desk.get_by_label("Kind").select_option(index=1)
    desk.get_by_label("Name").fill("20-more")
    desk.get_by_label("Text", exact=True).fill(text)
    press(desk, "Send to every team")


def test_a_corrected_rule_file_replaces_the_one_sent(desk, lesson):
    for step in ("left", "right"):
        offer_rule(desk, f"- when: toot\n  do: {step}()\n")
        press(desk, "Send it")
        expect(desk.get_by_role("dialog")).to_be_hidden()
    expect(part(desk, "What each team got")).to_contain_text("Replaces the last one sent")
    assert lesson.otters.say("toot")["steps"] == [{"do": "right"}]
    paths = [file["path"] for file in lesson.otters.see("/api/kit")["files"]]
    assert [path for path in paths if "20-more" in path] == ["rules/20-more.yaml"]


def test_a_rule_that_would_break_a_teams_examples_is_shown_up_first(desk):
    offer_rule(desk, "- when: to port\n  do: right()\n")
    expect(row(desk.get_by_role("dialog"), "Otters, Foxes")).to_contain_text("break their example")


def test_a_post_released_during_a_pause_runs_when_it_ends(desk, lesson):
    lesson.otters.say("left 20 you idiot")
    press(desk, "Pause")
    expect(desk.locator("#banners")).to_contain_text("Paused")
    press(desk, "Let it run")
    expect(row(part(desk, "Held posts"), "idiot")).to_contain_text("when the pause ends")
    assert lesson.otters.at_rest()["heading_degrees"] == 0
    press(desk, "Pause")
    eventually(lambda: lesson.otters.see("/api/robot")["heading_degrees"] == 340)


def test_the_helpers_link_leaves_the_teacher_the_teacher(visit, desk, lesson):
    expect(
        visit(lesson.helper_url, beside=desk).get_by_role("button", name="Pause")
    ).to_be_visible()


def test_a_helper_who_looks_in_has_no_control_that_would_refuse(visit, lesson):
    lesson.otters.say("wait 50")
    page = visit(f"{lesson.url}/?group=1", beside=visit(lesson.helper_url))
    expect(newest_post(page)).to_contain_text("Device 1")
    expect(page.locator("#post-text:enabled:visible")).to_have_count(0)
    expect(page.get_by_role("button", name="Reset", disabled=False)).to_have_count(0)
    press(page, "Stop all")
    expect(newest_post(page)).to_contain_text("Stopped")


def test_expired_codes_are_marked_and_a_missing_team_is_said_to_be(visit, desk, lesson):
    lesson.room.roster.clock = lambda: time.time() + (CODE_DAYS + 1) * 24 * 3600
    expect(desk.locator("#banners")).to_contain_text("codes have expired")
    show_tab(desk, "Room")
    desk.get_by_role("button", name="More…").first.click()
    expect(desk.get_by_role("dialog")).to_contain_text("expired")
    missing = visit(f"{lesson.url}/?group=99", beside=desk)
    expect(missing.locator("body")).to_contain_text("There is no such group.")
