"""Two tabs, two pupils or an outside editor on one file: nobody's typing is lost or misplaced."""

import pytest
from playwright.sync_api import expect

from tests.web.browser.driving import Line, expect_saved, open_file, press, show_tab, type_at_end
from tests.web.serving import eventually

LEFT = "gazetteers/left.txt"


def words(served, path=LEFT):
    return (served.folder / path).read_text(encoding="utf-8").split()


def save_outside(served, text):
    """In one step, as editors do, so that the file is never seen empty."""
    (served.folder / "draft").write_text(text)
    (served.folder / "draft").replace(served.folder / LEFT)


def offline_tab(visit, served, typed):
    line = Line()
    page = visit(served.url, prepare=line.attach)
    box = open_file(page, LEFT)
    line.cut()
    type_at_end(box, typed)
    return page, line


def bring_back(page, holding):
    expect(page.get_by_label("That version")).to_contain_text(holding)
    press(page, "Bring back this version")
    expect(page.get_by_role("dialog")).to_have_count(0)


@pytest.mark.parametrize(
    ("choice", "added", "in_history"),
    [
        ("Keep both", ["theirs", "mine"], None),
        ("Keep mine", ["mine"], "theirs"),
        ("Use theirs", ["theirs"], "mine"),
    ],
)
def test_whichever_version_gives_way_is_in_history(visit, starter, choice, added, in_history):
    page, line = offline_tab(visit, starter, "mine")
    save_outside(starter, "left\nport\ntheirs\n")
    line.mend()
    expect(page.get_by_label("Their version").locator("mark")).to_have_text("theirs")
    assert words(starter) == ["left", "port", "theirs"]
    press(page, choice)
    expect_saved(page)
    assert words(starter) == ["left", "port", *added]
    assert page.get_by_label(f"Text of {LEFT}").input_value().split() == words(starter)
    if in_history:
        expect(page.locator(".toast")).to_contain_text("is in History")
        press(page, "History")
        bring_back(page, in_history)
        assert words(starter) == ["left", "port", in_history]


def test_typing_in_a_file_that_someone_deleted_can_be_kept(visit, starter):
    page, line = offline_tab(visit, starter, "mine")
    (starter.folder / LEFT).unlink()
    line.mend()
    press(page, "Keep mine")
    eventually((starter.folder / LEFT).exists)
    assert words(starter) == ["left", "port", "mine"]


def test_two_closed_tabs_each_leave_their_typing(visit, starter):
    line = Line()
    first = visit(starter.url, prepare=line.attach)
    second = visit(starter.url, prepare=line.attach, beside=first)
    boxes = [open_file(page, LEFT) for page in (first, second)]
    line.cut()
    for box, word in zip(boxes, ["larboard", "west"], strict=True):
        type_at_end(box, word)
    for page in first, second:
        page.evaluate("delete window.fetch")  # Nor can a last save slip out while it closes.
        page.close()
    again = visit(starter.url, beside=first)
    show_tab(again, "Lists & rules")
    press(again, "Keep both")
    expect_saved(again)
    assert sorted(words(starter)) == ["larboard", "left", "port", "west"]


def test_an_outside_save_that_takes_out_a_line_is_announced_and_can_be_undone(visit, starter):
    page = visit(starter.url)
    type_at_end(open_file(page, LEFT), "larboard")
    expect_saved(page)
    show_tab(page, "Posts")
    save_outside(starter, "left\nport\nwest\n")
    expect(page.locator(".toast")).to_contain_text(f"Another editor saved over {LEFT}")
    page.reload()
    show_tab(page, "Lists & rules")
    press(page, "Show it")
    bring_back(page, "larboard")
    assert words(starter) == ["left", "port", "larboard"]
    expect(page.get_by_role("button", name="Show it")).to_have_count(0)


def test_the_caret_stays_with_its_word_through_a_change_from_elsewhere(visit, starter):
    page = visit(starter.url)
    box = open_file(page, LEFT)
    box.press("ControlOrMeta+Home")
    box.press("End")
    save_outside(starter, "lefty\nleft\nport\nwest\n")
    expect(box).to_have_value("lefty\nleft\nport\nwest\n")
    page.keyboard.type("wards")
    expect(box).to_have_value("lefty\nleftwards\nport\nwest\n")


def test_the_caret_is_followed_through_each_kind_of_change(scripts):
    changes = [
        ("a/b|/c", "x/a/b|/c/y"),
        ("a/b/c|", "b/c|"),
        ("a/do: x|/b/do: x/c", "n/do: x/a/do: x|/b/do: x/c"),
        ("a/turn le|ft/c", "x/a/please turn le|ft/c"),
        ("a/turn| left/c", "a/turn| right/c"),
        ("a/b/|", "a/b/c/|"),
        ("a|", "|"),
    ]
    script = """async changes => {
        const { follow } = await import("/static/editor/caret.js");
        const bare = (text) => text.replace("|", "").replaceAll("/", "\\n");
        return changes.map(([a, b]) => follow(bare(a), bare(b), a.indexOf("|")));
    }"""
    offsets = scripts.evaluate(script, changes)
    assert offsets == [after.index("|") for _, after in changes]


@pytest.mark.parametrize("typing", ["saved", "unsaved"])
def test_a_rename_in_another_tab_takes_the_caret_along(visit, starter, typing):
    line = Line()
    page = visit(starter.url, prepare=line.attach)
    other = visit(starter.url, beside=page)
    open_file(other, LEFT)
    box = open_file(page, LEFT)
    if typing == "unsaved":
        line.cut()
    type_at_end(box, "lar")
    if typing == "saved":
        expect(other.get_by_label(f"Text of {LEFT}")).to_have_value("left\nport\nlar")
    press(other, "Rename")
    other.get_by_label("New name").fill("west")
    other.keyboard.press("Enter")
    expect(other.get_by_label("Text of gazetteers/west.txt")).to_be_editable()
    line.mend()
    expect(page.get_by_label("Text of gazetteers/west.txt")).to_be_focused()
    page.keyboard.type("board")
    expect_saved(page)
    assert words(starter, "gazetteers/west.txt") == ["left", "port", "larboard"]
    assert not (starter.folder / LEFT).exists()


def test_keys_never_land_in_another_file_when_this_one_is_deleted(visit, starter):
    page = visit(starter.url)
    box = open_file(page, LEFT)
    box.focus()
    (starter.folder / LEFT).unlink()
    expect(page.get_by_text("This file has been deleted")).to_be_visible()
    expect(box).not_to_be_editable()
    press(page, "Show it")
    bring_back(page, "port")
    assert words(starter) == ["left", "port"]
