"""Every page works by keyboard alone, on a phone and at 200% zoom."""

import pytest
from playwright.sync_api import expect

from tests.web.browser.driving import (
    SIZES,
    expect_saved,
    join,
    newest_post,
    open_file,
    post,
    show_tab,
    tab_to,
    type_at_end,
)
from tests.web.serving import Browser, serve_solo

UNNAMED_CONTROLS = """() => [...document.querySelectorAll("button, a, input, select, textarea")]
    .filter((one) => one.checkVisibility())
    .filter((one) => !(one.ariaLabel || one.labels?.length || one.textContent.trim()))
    .map((one) => one.outerHTML)"""


def test_a_student_joins_edits_and_posts_by_keyboard_alone(visit, lesson):
    page = visit(lesson.url)
    expect(page.get_by_role("textbox")).to_be_focused()
    page.keyboard.type(f"{lesson.codes[0]}\n")
    tab_to(page, page.get_by_role("tab", name="Posts"))
    page.keyboard.press("ArrowRight")
    tab_to(page, page.get_by_title("rules/10-moves.yaml"), most=2)
    page.keyboard.press("l")
    page.keyboard.press("Enter")
    box = page.get_by_label("Text of gazetteers/left.txt")
    expect(box).to_be_editable()
    tab_to(page, box)
    page.keyboard.type("larboard\n")
    expect_saved(page)
    tab_to(page, page.get_by_label("Your post"))
    page.keyboard.type("larboard\n")
    expect(page.get_by_role("status").filter(has_text="facing left")).to_be_visible()


def test_a_teacher_runs_the_desk_and_projector_by_keyboard_alone(visit, lesson):
    def use(page, name):
        tab_to(page, page.get_by_role("button", name=name).first)
        page.keyboard.press("Enter")

    lesson.otters.say("port")
    desk, projector = visit(lesson.desk_url), visit(lesson.projector_url)
    use(desk, "Pause")
    expect(projector.get_by_text("Paused")).to_be_visible()
    expect(desk.get_by_role("button", name="Pause", pressed=True)).to_be_visible()
    desk.keyboard.press("Enter")  # The button has been redrawn, and must have kept the focus.
    expect(projector.get_by_text("Paused")).to_be_hidden()

    use(desk, "More…")
    expect(desk.get_by_role("dialog")).to_be_visible()
    desk.keyboard.press("Escape")
    expect(desk.get_by_role("button", name="More…").first).to_be_focused()

    tab_to(desk, desk.get_by_role("tab", name="Room"))
    for name in "Course", "Posts":
        desk.keyboard.press("ArrowRight")
        expect(desk.get_by_role("tab", name=name)).to_be_focused()
    use(desk, "Show…")
    use(desk, "Show it")
    expect(projector.locator("#shown")).to_contain_text("port")

    use(projector, "Blank")
    expect(projector.locator("#shown")).to_be_hidden()
    expect(projector.locator("#unblank")).to_be_focused()
    projector.keyboard.press("Enter")
    expect(projector.locator("#shown")).to_be_visible()


@pytest.mark.parametrize("size", ["phone", "zoomed"])
def test_no_page_scrolls_sideways_or_has_an_unnamed_control(visit, lesson, size):
    def check(page):
        width = page.evaluate("document.documentElement.scrollWidth")
        assert width <= SIZES[size]["viewport"]["width"], page.url
        assert page.evaluate(UNNAMED_CONTROLS) == []

    def check_every_tab(page, stop):
        for tab in page.get_by_role("tab").all():
            tab.click()
            check(page)
            expect(page.get_by_role("button", name=stop, exact=True)).to_be_in_viewport()

    check(visit(lesson.url, size))
    student = join(visit, lesson, 1, size)
    post(student, f"left {'w' * 300}")
    expect(newest_post(student).locator(".explanation")).to_be_visible()
    lesson.otters.do("/api/course/fetch/open")  # Its sheet has the widest tables.
    show_tab(student, "Lesson")
    expect(student.get_by_role("columnheader", name="inside")).to_be_visible()
    check_every_tab(student, "Stop")

    desk = visit(lesson.desk_url, size)
    expect(desk.locator(".group")).to_have_count(2)
    check_every_tab(desk, "Stop all")
    for path, part in ("/projector", ".tile"), ("/cards", ".join-card"):
        page = visit(lesson.url + path, beside=desk)
        expect(page.locator(part)).to_have_count(2)
        check(page)


def test_tab_indents_python_and_leaves_after_escape(visit, solo):
    page = visit(solo.url)
    box = open_file(page, "procedures.py")
    type_at_end(box, "def wiggle(robot):\n")
    page.keyboard.press("Tab")
    assert box.input_value().endswith("def wiggle(robot):\n        ")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(box).not_to_be_focused()


def test_stop_and_the_editor_are_a_few_keys_away_however_long_the_feed(visit, tmp_path):
    with serve_solo(tmp_path, "english") as served, Browser(served.url) as pupil:
        for number in range(20):
            pupil.say(f"this is post {number}")
        page = visit(served.url)
        box, text = page.get_by_label("Your post"), page.locator(".code textarea")
        expect(newest_post(page).locator(".explanation")).to_be_visible()
        tab_to(page, page.locator("#stop"), most=1, key="Shift+Tab")
        tab_to(page, page.get_by_role("tab", name="Posts"), most=4)
        tab_to(page, page.get_by_title("Change the arena"), most=3)
        page.keyboard.press("ControlOrMeta+e")
        expect(text).to_be_focused()
        tab_to(page, page.get_by_role("tab", name="Lists & rules"), most=6, key="Shift+Tab")
        tab_to(page, text, most=6)
        page.keyboard.press("ControlOrMeta+e")
        expect(box).to_be_focused()
        expect(newest_post(page)).to_be_in_viewport()


def test_arrowing_through_the_arena_menu_resets_nothing_until_one_is_chosen(visit, solo):
    page = visit(solo.url)
    post(page, "left")
    doing, chooser = page.locator("#doing"), page.get_by_title("Change the arena")
    expect(doing).to_have_text("At the start, facing left")
    chooser.press("ArrowDown")
    expect(page.get_by_role("menuitem").first).to_be_focused()
    for key in "ArrowDown", "ArrowDown", "ArrowUp", "Escape":
        page.keyboard.press(key)
    expect(chooser).to_be_focused()
    assert solo.see("/api/robot")["heading_degrees"] == pytest.approx(270)
    page.keyboard.press("Enter")
    expect(page.get_by_role("menuitem").first).to_be_focused()
    page.keyboard.press("m")
    page.keyboard.press("Enter")
    expect(chooser).to_have_text("Maze")
    expect(doing).to_have_text("At the start, facing up")
