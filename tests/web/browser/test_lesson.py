"""A teacher, two groups and the projector."""

import re
import zipfile

from playwright.sync_api import expect

from tests.web.browser.driving import (
    expect_saved,
    join,
    newest_post,
    open_file,
    post,
    press,
    show_tab,
    type_at_end,
)
from tests.web.serving import serve_class


def card(desk, team):
    return desk.locator(".group", has_text=team)


def test_a_whole_lesson(visit, tmp_path):
    with serve_class(tmp_path, groups=2, kit="starter") as served:
        desk, projector = visit(served.desk_url), visit(served.projector_url, "projector")
        expect(projector.locator(".tile h2")).to_have_text(["Otters", "Foxes"])

        # One group mistypes its code and tries again. The other scans its card.
        otters = visit(served.url)
        otters.get_by_role("textbox").fill("WRONG2")
        press(otters, "Join")
        expect(otters.get_by_role("alert")).to_contain_text("code")
        otters.get_by_role("textbox").fill(served.codes[0].lower())
        press(otters, "Join")
        foxes = join(visit, served, 2, "phone")
        expect(desk.get_by_text("2 of 2 teams have joined")).to_be_visible()

        # A post moves only its own group's robot, and reaches the projector only once approved.
        post(otters, "take a gooseberry left")
        expect(otters.locator("#doing")).to_have_text("At the start, facing left")
        expect(card(desk, "Otters")).to_contain_text("facing left")
        expect(foxes.locator("#doing")).to_have_text("At the start, facing up")
        assert not re.search("|".join(["gooseberry", *served.codes]), projector.content())
        desk.get_by_label("The projector shows").select_option(label="Otters")
        expect(projector.locator(".tile h2")).to_have_text(["Otters"])
        show_tab(desk, "Posts")
        press(desk, "Show…")
        expect(desk.get_by_role("dialog")).to_contain_text("<turn>")
        press(desk, "Show it")
        expect(projector.locator("#shown .stage.rule mark")).to_have_text("take a gooseberry left")
        projector.keyboard.press("b")
        expect(projector.locator(".tile")).to_be_hidden()
        projector.keyboard.press("b")
        expect(projector.locator("#shown")).to_be_visible()
        press(desk, "Hide")
        expect(projector.locator("#shown")).to_be_hidden()

        # A stuck group asks for help, and the teacher looks in and sends everybody a list.
        type_at_end(open_file(foxes, "gazetteers/left.txt"), "larboard")
        expect_saved(foxes)
        press(foxes, "Ask for help")
        show_tab(desk, "Room")
        with desk.context.expect_page() as opened:
            card(desk, "Foxes").get_by_role("link", name="Look in").click()
        expect(open_file(opened.value, "gazetteers/left.txt")).to_have_value(re.compile("larboard"))
        opened.value.close()  # Behind it, the desk would draw only once a second.
        card(desk, "Foxes").get_by_role("button", name="Help!").click()
        expect(foxes.get_by_role("button", name="Ask for help")).to_be_visible()
        show_tab(desk, "Send a file")
        desk.get_by_label("Name").fill("left")
        desk.get_by_label("Text", exact=True).fill("gauche")
        press(desk, "Send to every team")
        press(desk, "Send it")
        expect(foxes.locator(".code textarea")).to_have_value(re.compile(r"larboard\s+gauche"))

        # A pause holds everybody still. Then the room steers one robot.
        press(desk, "Pause")
        expect(projector.get_by_text("Paused")).to_be_visible()
        expect(desk.get_by_text("until Pause is pressed again")).to_be_visible()
        post(otters, "turn gauche")
        expect(newest_post(otters)).to_contain_text("Paused")
        press(desk, "Pause")
        show_tab(desk, "Room")
        desk.get_by_label("Each team steers").select_option("crowd")
        expect(projector.locator(".tile h2")).to_have_text(["The whole room"])
        post(otters, "turn gauche")
        post(foxes, "turn larboard")
        for page in otters, foxes:
            expect(page.locator("#doing")).to_have_text("At the start, facing down")

        # Packing away.
        with foxes.expect_download() as download:
            foxes.get_by_role("link", name="Take it home").click()
        with zipfile.ZipFile(download.value.path()) as kit:
            assert any(b"larboard" in kit.read(name) for name in kit.namelist())
        show_tab(desk, "Set-up")
        press(desk, "Delete the class…")
        desk.get_by_label("to confirm").fill("delete")
        press(desk, "Delete everything")
        for page in desk, otters, projector:
            expect(page.get_by_text("This class has been deleted.")).to_be_visible()


def test_stop_all_and_mute(visit, lesson):
    desk, otters = visit(lesson.desk_url), join(visit, lesson, 1)
    post(otters, "wait 50")
    expect(card(desk, "Otters")).to_contain_text("50 s…")
    press(desk, "Stop all")
    expect(newest_post(otters)).to_contain_text("Stopped")

    card(desk, "Otters").get_by_role("button", name="Mute").click()
    expect(otters.locator("#banners")).to_contain_text("muted")
    post(otters, "left")
    expect(otters.locator("#reply .bad")).to_be_visible()
    expect(otters.get_by_label("Your post")).to_have_value("left")


def test_a_double_click_is_one_press(visit, lesson):
    desk, otters = visit(lesson.desk_url), join(visit, lesson, 1)
    show_tab(otters, "Lesson")
    otters.get_by_role("button", name="move to port").dblclick(delay=300)
    otters.get_by_role("button", name="Ask for help").dblclick(delay=300)
    desk.get_by_role("button", name="Pause").dblclick(delay=300)
    post(otters, "last")
    expect(otters.locator(".post-text")).to_have_text(["move to port", "last"])
    state = lesson.teacher.see("/api/desk")
    assert state["paused"] and state["groups"][0]["help"]


def test_a_press_that_fails_says_why(visit, lesson):
    otters = join(visit, lesson, 1)
    otters.route("**/api/reset", lambda route: route.abort())
    press(otters, "Reset")
    expect(otters.locator(".toast")).to_contain_text("Can't reach robokit")


def test_the_teacher_edits_the_filter_and_decides_on_what_it_holds(visit, lesson):
    desk, otters = visit(lesson.desk_url), join(visit, lesson, 1)
    show_tab(desk, "Filter")
    desk.get_by_title("gazetteers/swear.txt").click()
    box = desk.get_by_label("Text of gazetteers/swear.txt")
    expect(box).to_be_editable()
    type_at_end(box, "\nfiddlesticks")
    expect_saved(desk)

    post(otters, "fiddlesticks left")
    expect(newest_post(otters)).to_contain_text("Held")
    assert "fiddlesticks" not in otters.content()
    show_tab(desk, "Posts")
    press(desk, "Let it run")
    expect(otters.locator("#doing")).to_have_text("At the start, facing left")


def test_speech_waits_for_the_teacher(visit, lesson):
    desk, otters = visit(lesson.desk_url), join(visit, lesson, 1)
    post(otters, "say rhubarb")
    expect(newest_post(otters)).to_contain_text("Done")
    expect(otters.locator(".bubble")).to_be_hidden()
    show_tab(desk, "Posts")
    press(desk, "Allow")
    expect(desk.get_by_role("button", name="Allow")).to_be_hidden()
    post(otters, "say rhubarb")
    expect(otters.locator(".bubble")).to_have_text("rhubarb")


def test_a_removed_device_is_asked_for_a_code_and_the_cards_show_the_new_one(visit, lesson):
    desk, otters = visit(lesson.desk_url), join(visit, lesson, 1)
    card(desk, "Otters").get_by_role("button", name="More…").click()
    dialog = desk.get_by_role("dialog")
    dialog.get_by_role("listitem").filter(has_text="online").get_by_role("button").click()
    expect(otters.get_by_role("button", name="Join")).to_be_visible()
    press(desk, "New code")
    expect(dialog.locator("code")).not_to_have_text(lesson.codes[0])
    codes = [dialog.locator("code").inner_text(), lesson.codes[1]]
    expect(visit(f"{lesson.url}/cards", beside=desk).locator(".join-code")).to_have_text(codes)


def test_a_helper_sees_the_room_without_the_teachers_controls(visit, lesson):
    desk = visit(lesson.helper_url)
    expect(card(desk, "Otters")).to_be_visible()
    expect(desk.get_by_role("button", name="Stop all")).to_be_visible()
    expect(desk.get_by_role("button", name=re.compile("Mute|Pause|Lock"))).to_have_count(0)
    expect(desk.get_by_role("tab", name="Filter")).to_have_count(0)
