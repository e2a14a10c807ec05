"""The editor marks mistakes, and loses nobody's typing."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.browser.driving import (
    Line,
    expect_saved,
    newest_post,
    open_file,
    post,
    press,
    show_tab,
    type_at_end,
)
from tests.web.serving import eventually

LEFT = "gazetteers/left.txt"
MOVES = "rules/10-moves.yaml"


def words(served, path=LEFT):
    return (served.folder / path).read_text(encoding="utf-8").split()


def test_examples_tick_and_a_broken_rule_is_marked_while_the_old_kit_runs(visit, starter):
    page = visit(starter.url)
    box = open_file(page, MOVES)
    expect(page.locator(".code-paint > .good", has_text="take a left")).to_be_visible()
    expect(page.locator(".code-name", has_text="<left>")).to_be_visible()

    type_at_end(box, "    turn right: right()\n")
    expect(page.locator(".code-paint > .warn")).to_contain_text("turn right")
    expect(page.locator(".findings")).to_contain_text("should give right(), but gives nothing")

    open_file(page, LEFT)
    page.get_by_role("button", name="Show the first miss").click()
    expect(box).to_be_focused()

    box.fill("- when: <turn> <lfet>\n  do: left()\n")
    expect(page.locator(".code-numbers .bad")).to_have_text("1")
    expect(page.locator(".findings")).to_contain_text('Did you mean "left"?')
    expect(page.locator(".editor-state")).to_contain_text("last working kit")
    post(page, "take a left")
    expect(page.locator("#doing")).to_have_text("At the start, facing left")


def test_a_file_is_renamed_deleted_and_brought_back(visit, starter):
    page = visit(starter.url)
    type_at_end(open_file(page, LEFT), "larboard")
    press(page, "Rename")
    page.get_by_label("New name").fill("turn")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog").get_by_role("alert")).not_to_be_empty()
    page.get_by_label("New name").fill("port side")
    page.keyboard.press("Enter")
    renamed = "gazetteers/port side.txt"
    expect(page.get_by_label(f"Text of {renamed}")).to_be_editable()
    assert "larboard" in words(starter, renamed)

    press(page, "Delete")
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(page.get_by_title(renamed)).to_have_count(0)
    assert not (starter.folder / renamed).exists()

    press(page, "History")
    page.get_by_role("dialog").get_by_role("combobox").select_option(renamed)
    expect(page.get_by_label("That version")).to_contain_text("larboard")
    press(page, "Bring back this version")
    expect(page.get_by_label(f"Text of {renamed}")).to_be_editable()
    assert "larboard" in words(starter, renamed)


def test_every_kind_of_file_is_listed_and_keeps_its_ending(visit, starter):
    (starter.folder / "models").mkdir()
    (starter.folder / "models/mood.json").write_text("{}")
    page = visit(starter.url)
    expect(open_file(page, "models/mood.json")).to_have_value("{}")
    press(page, "New rule file")
    page.get_by_label("Name", exact=True).fill("moves.jape")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Text of rules/moves.jape")).to_be_focused()


def test_a_save_in_another_editor_appears_by_itself(visit, starter):
    page = visit(starter.url)
    box = open_file(page, LEFT)
    (starter.folder / LEFT).write_bytes(b"left\r\nlarboard\r\n")
    expect(box).to_have_value("left\nlarboard\n")
    expect_saved(page)


def test_typing_survives_switching_files(visit, starter):
    page = visit(starter.url)
    type_at_end(open_file(page, LEFT), "larboard")
    open_file(page, MOVES)
    assert open_file(page, LEFT).input_value().endswith("larboard")
    expect_saved(page)
    assert "larboard" in words(starter)


def test_typing_survives_a_dropped_connection(visit, starter):
    line = Line()
    page = visit(starter.url, prepare=line.attach)
    box = open_file(page, LEFT)
    line.cut()
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    type_at_end(box, "larboard")
    expect(page.locator(".findings")).to_contain_text("your typing is kept")
    line.mend()
    expect(page.get_by_text("Reconnecting")).to_be_hidden()
    expect_saved(page)
    post(page, "turn larboard")
    expect(page.locator("#doing")).to_have_text("At the start, facing left")


def test_typing_survives_a_closed_tab(visit, starter):
    line = Line()
    page = visit(starter.url, prepare=line.attach)
    box = open_file(page, LEFT)
    line.cut()
    type_at_end(box, "larboard")
    page.evaluate("delete window.fetch")  # Nor can a last save slip out while it closes.
    page.close()
    assert "larboard" not in words(starter)
    again = visit(starter.url, beside=page)
    show_tab(again, "Lists & rules")
    expect_saved(again)
    assert "larboard" in words(starter)


def test_a_save_whose_answer_was_lost_is_no_conflict(visit, starter):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page = visit(starter.url)
    box = open_file(page, LEFT)
    page.route("**/api/files/**", lose_the_answer)
    type_at_end(box, "larboard")
    expect(page.locator(".findings")).to_contain_text("your typing is kept")
    type_at_end(box, "\nlefty")
    page.unroute_all(behavior="wait")
    expect_saved(page)
    assert words(starter) == ["left", "port", "larboard", "lefty"]


@pytest.mark.parametrize(
    ("mine", "theirs", "both"),
    [
        ("A b c", "a b C", "A b C"),
        ("b c", "a b c d", "b c d"),
        ("a x b c", "a B c", "a x B c"),
        ("a X c", "a Y c", None),
        ("a c", "a Y c", None),
    ],
)
def test_edits_merge_only_where_they_touch_different_lines(scripts, mine, theirs, both):
    texts = [text.replace(" ", "\n") for text in ("a b c", mine, theirs)]
    script = "async texts => (await import('/static/editor/conflict.js')).merge(...texts)"
    merged = scripts.evaluate(script, texts)
    assert (merged and " ".join(merged.split())) == both


@pytest.mark.parametrize("spaces", ["typed", "left to the editor"])
def test_rules_come_out_as_the_sheet_prints_them(visit, starter, spaces):
    rule = "- when: beep\n  do: beep()\n  examples:\n    beep: beep()\n"
    text = rule + rule.replace("beep", "spin").rstrip()
    page = visit(starter.url)
    box = open_file(page, MOVES)
    box.fill("")
    type_at_end(box, text if spaces == "typed" else re.sub(r"\n +", "\n", text))
    expect(box).to_have_value(text)


def test_python_can_be_typed_with_its_indents(visit, solo):
    text = "def jig(robot):\n    for n in range(2):\n        robot.beep()\n    robot.left()"
    box = open_file(visit(solo.url), "procedures.py")
    box.fill("")
    type_at_end(box, text)
    expect(box).to_have_value(text)


def test_a_missing_list_is_made_with_one_press(visit, starter):
    page = visit(starter.url)
    open_file(page, MOVES).fill("- when: <ahead>\n  do: forward()\n")
    press(page, "Make the list “ahead”")
    page.get_by_label("Text of gazetteers/ahead.txt").fill("onward")
    post(page, "onward")
    expect(page.locator("#reply")).to_contain_text("forward 20 cm")


@pytest.mark.parametrize("size", ["laptop", "phone"])
def test_long_lines_wrap_with_their_colours_and_numbers(visit, starter, size):
    lines = [f"# {'some-words, ' * n}{'w' * n}" for n in range(0, 90, 3)]
    (starter.folder / "rules/20-long.yaml").write_text("\n".join(lines))
    page = visit(starter.url, size)
    box = open_file(page, "rules/20-long.yaml")
    expect(page.locator(".code-paint > div")).to_have_count(len(lines))
    assert box.evaluate("box => box.scrollWidth <= box.clientWidth")
    padding = 16
    painted = page.locator(".code-paint").evaluate("paint => paint.offsetHeight")
    assert box.evaluate("box => box.scrollHeight") == pytest.approx(painted + padding, abs=2)
    # In one call, since a redraw replaces the rows.
    last_row, last_number = page.evaluate(
        """[".code-paint > div", ".code-numbers div div"]
        .map((which) => [...document.querySelectorAll(which)].at(-1).offsetTop)"""
    )
    assert last_number == pytest.approx(last_row, abs=2)


def test_only_the_lines_in_view_of_a_long_list_are_drawn(visit, starter):
    (starter.folder / LEFT).write_text("\n".join(f"word{n}" for n in range(2_000)))
    page = visit(starter.url)
    open_file(page, LEFT).press("ControlOrMeta+End")
    expect(page.locator(".code-paint > div").last).to_have_text("word1999")
    assert page.locator(".code-paint > div").count() < 50


def test_a_kits_own_files_come_first_and_an_inherited_one_is_copied_with_one_press(visit, starter):
    (starter.folder / MOVES).unlink()
    (starter.folder / "rules/20-mine.yaml").write_text("- when: toot\n  do: beep()\n")
    (starter.folder / "kit.yaml").write_text("extends: starter\n")
    page = visit(starter.url)
    expect(page.locator(".inherited")).to_be_attached()
    post(page, "take a left")
    newest_post(page).get_by_role("button", name="turn left", exact=True).click()
    theirs = page.get_by_label(f"Text of starter/{MOVES}")
    expect(theirs).to_have_value(re.compile("take a left"))
    expect(theirs).not_to_be_editable()
    expect(page.locator(".code-name", has_text="<left>")).to_be_visible()
    expect(page.locator("button.file:visible").last).to_have_attribute("title", f"starter/{MOVES}")

    page.get_by_role("button", name="Take a copy").dblclick()
    box = page.get_by_label(f"Text of {MOVES}", exact=True)
    expect(box).to_be_editable()
    box.fill(box.input_value().replace("do: left()", "do: right()"))
    post(page, "turn to port")
    expect(page.locator("#reply")).to_contain_text("turn right")


def test_a_slow_answer_to_a_save_does_not_undo_later_news_of_the_kit(visit, starter):
    held = []
    page = visit(starter.url)
    box = open_file(page, LEFT)
    page.route("**/api/files/**", lambda route: held.append((route, route.fetch())), times=1)
    box.fill("left\n")
    expect(page.get_by_role("button", name="Show the first miss")).to_be_visible()
    eventually(lambda: page.evaluate("true") and held)
    ((route, answer),) = held
    route.fulfill(response=answer)
    expect_saved(page)
    expect(page.get_by_role("button", name="Show the first miss")).to_be_visible()
