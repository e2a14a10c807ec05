"""Lessons 1 to 4 as a new student would do them, the desk's view of it, and the printed sheets."""

import re

import pytest
from playwright.sync_api import expect

from robokit.kits.files import create_kit
from tests.course.shipped import COURSE
from tests.course.test_moods import drawn_posts
from tests.web.browser.driving import newest_post, open_file, post, press, show_tab, teach_moods
from tests.web.serving import Browser, serve_class, serve_solo

MOVES = "rules/10-moves.yaml"


def add_to(page, path, text):
    box = open_file(page, path)
    box.fill(box.input_value() + text)


def change_in(page, path, *pairs):
    box = open_file(page, path)
    text = box.input_value()
    for old, new in pairs:
        text = text.replace(old, new)
    box.fill(text)


def make(page, kind, name, text):
    show_tab(page, "Lists & rules")
    press(page, f"New {kind}")
    page.get_by_label("Name", exact=True).fill(name)
    press(page, "Create")
    page.get_by_label(re.compile(f"Text of .*/{name}\\.")).fill(text)


def printed(page, caption):
    """The code that the sheet shows under a caption."""
    show_tab(page, "Lesson")
    return (
        page.locator(".sheet .listing", has_text=caption).first.locator("pre").inner_text() + "\n"
    )


def make_as_printed(page, caption, path):
    text = printed(page, caption)
    page.locator(".sheet .listing", has_text=caption).first.get_by_text("Open editor").click()
    box = page.get_by_label(f"Text of {path}")
    expect(box).to_be_editable()
    box.fill(text)


def fill_in_form(page, example):
    """Choose what the sheet's table says, and find that the form writes what the sheet shows."""
    written = printed(page, f"name: {example}")
    show_tab(page, "Lists & rules")
    press(page, "Make a rule")
    form = page.get_by_role("dialog")
    table = form.locator("table", has_text="Example post").filter(has_text=example)
    expect(table).to_be_in_viewport(ratio=1)
    headings, cells = (table.locator(cell).all_inner_texts() for cell in ("th", "td"))
    form.get_by_label("Example post").fill(example)
    for heading, choice in zip(headings[1:], cells[1:], strict=True):
        labels = {"a new list": f"a new list <{heading}>", "skip it": "skip it (...)"}
        name = f"“{heading}” stands for" if heading in example.split() else heading
        form.get_by_role("combobox", name=name).select_option(label=labels.get(choice, choice))
    expect(page.get_by_label("The YAML that it writes")).to_have_text(written)
    press(page, "Add the rule")
    expect(page.get_by_role("dialog")).to_have_count(0)


def check(page, verdict):
    show_tab(page, "Lesson")
    press(page, "Check our kit")
    expect(page.locator(".lesson-result")).to_contain_text(verdict)


def pass_and_go_on(page, title):
    check(page, "Challenge passed!")
    press(page, f"Next: {title}")
    expect(page.locator(".lesson-result")).to_be_hidden()


def test_a_student_works_through_four_lessons_from_the_sheets(visit, tmp_path):
    with serve_class(tmp_path) as served:
        page = visit(f"{served.url}/join#{served.codes[0]}")
        post(page, "take a left")
        check(page, "stay still")
        add_to(page, "gazetteers/turn.txt", "go\nhang\n")
        pass_and_go_on(page, "Fetch!")
        make(page, "rule file", "12-fetch", "")
        fill_in_form(page, "visit the pond")
        fill_in_form(page, "fetch the ball")
        check(page, "Not yet")
        add_to(page, "gazetteers/visit.txt", "go\ndrive\nhead\n")
        add_to(page, "gazetteers/fetch.txt", "get\nbring\ncollect\n")
        pass_and_go_on(page, "Word lists")

        add_to(page, "gazetteers/turn.txt", "veer\nswing\nsteer\nrotate\npivot\nbear\n")
        add_to(page, "gazetteers/left.txt", "anticlockwise\nleftwards\ncounter clockwise\n")
        pass_and_go_on(page, "Rules")

        expect(page.get_by_title("Change the arena")).to_have_text("Garage")
        fill_in_form(page, "take a right")
        add_to(page, "gazetteers/right.txt", "clockwise\n")
        add_to(page, MOVES, printed(page, "name: turn around"))
        check(page, "Not yet")
        make(page, "word list", "forward", "forward\nahead")
        patterns = {"<forward>": "forward", "(back | backwards | reverse)": "backward"}
        for when, do in (patterns | {"stop | halt": "stop", "beep": "beep"}).items():
            add_to(page, MOVES, f"- name: {do}\n  when: {when}\n  do: {do}()\n")
        pass_and_go_on(page, "Numbers and units")

        units = printed(page, "New word list length") + "m = 100\nmm = 0.1\ninches = 2.54"
        make(page, "word list", "length", units)
        angle = "- when: <number> degrees\n  make: Angle = number\n"
        make(page, "rule file", "05-amounts", printed(page, "New rule file 05-amounts") + angle)
        make(page, "word list", "number", printed(page, "list number") + "three=3\nfour=4\nfive=5")
        drives = [
            (f"\n  do: {d}()", f" <Distance>?\n  do: {d}(cm=Distance)") for d in patterns.values()
        ]
        turns = [
            (f"\n  do: {t}()", f" <Angle>?\n  do: {t}(degrees=Angle)") for t in ("left", "right")
        ]
        change_in(page, MOVES, *drives, *turns)
        check(page, "grab")
        add_to(page, MOVES, "- when: grab\n  do: grab()\n- when: drop\n  do: release()\n")
        pass_and_go_on(page, "Chatter and negation")

        desk = visit(served.desk_url)
        show_tab(desk, "Course")
        expect(desk.locator(".course-grid").get_by_label("passed")).to_have_count(5)


def test_the_teacher_catches_a_group_up_and_its_page_follows(visit, tmp_path):
    with serve_class(tmp_path) as served:
        page, desk = visit(f"{served.url}/join#{served.codes[0]}"), visit(served.desk_url)
        show_tab(page, "Lesson")
        page.get_by_role("button", name="Show a hint (3 left)").dblclick(delay=150)
        expect(page.get_by_text("Hint 1")).to_be_visible()
        show_tab(desk, "Course")
        expect(desk.locator(".course-grid")).to_contain_text("1 hint")
        press(desk, "Catch up every team…")
        desk.get_by_label("To the start of").select_option("numbers")
        press(desk, "Catch up")
        expect(page.get_by_role("heading", name="Give words a value")).to_be_visible()
        expect(page.get_by_role("button", name="Catch up…")).to_have_count(0)
        expect(page.locator(".lesson .notice")).to_contain_text('Added "right", "clockwise"')
        press(page, "Got it")
        expect(page.locator(".lesson .notice")).to_have_count(0)
        press(desk, "1 catch-up")
        expect(desk.get_by_role("dialog")).to_contain_text('Added "right", "clockwise"')
        expect(desk.locator(".course-grid")).to_contain_text("1 hint")
        page.locator(".sheet").get_by_role("button", name="go forward", exact=True).click()
        expect(page.locator("#reply")).to_contain_text("forward 20 cm")


def test_what_is_typed_into_a_sheet_outlives_a_reload_and_reaches_a_teammate(visit, tmp_path):
    with serve_class(tmp_path) as served:
        page, mate = (visit(f"{served.url}/join#{served.codes[0]}") for _ in range(2))
        for each in (page, mate):
            show_tab(each, "Lesson")
        expect(page.locator(".sheet")).not_to_contain_text("robokit run")
        page.get_by_label("We predict: turn right").fill("nothing")
        page.locator(".sheet .blank input").first.fill("the last one")
        page.reload()
        for each in (page, mate):
            expect(each.get_by_label("We predict: turn right")).to_have_value("nothing")
            expect(each.locator(".sheet .blank input").first).to_have_value("the last one")


def test_the_desks_catch_up_buttons_are_in_view_at_1280_pixels(visit, tmp_path):
    with serve_class(tmp_path) as served:
        desk = visit(served.desk_url, "projector")
        show_tab(desk, "Course")
        expect(desk.get_by_role("button", name="Catch up Otters")).to_be_in_viewport(ratio=1)


def test_somebody_with_the_english_kit_is_told_how_to_get_the_right_one(visit, tmp_path):
    with serve_solo(tmp_path, "english") as served:
        page = visit(served.url)
        show_tab(page, "Lesson")
        expect(page.locator(".lesson .notice")).to_contain_text("robokit new my-robot")


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_sheets_fit_two_pages_and_the_cheat_sheet_one(visit, cli, tmp_path, paper):
    cli("handouts", tmp_path)
    page = visit("about:blank")
    limits = {one.folder_name: 2 for one in COURSE.lessons} | {"cheat-sheet": 1, "unplugged": 1}
    for name, most in limits.items():
        page.goto((tmp_path / "students" / f"{name}.html").as_uri())
        assert 1 <= len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) <= most, name


def pupil_at(visit, served, name):
    """A new pupil, whose teacher has caught the team up to this lesson."""
    with Browser(served.url, link=served.desk_url) as teacher:
        teacher.do(f"/api/course/{name}/catch-up?group=1")
    return visit(f"{served.url}/join#{served.codes[0]}")


def test_a_student_builds_things_and_conversation_from_the_sheets(visit, tmp_path):
    fetch, things, talk = "rules/12-fetch.yaml", "rules/08-things.yaml", "rules/14-talk.yaml"
    with serve_class(tmp_path) as served:
        page = pupil_at(visit, served, "things")
        make_as_printed(page, "New word list colour", "gazetteers/colour.txt")
        add_to(page, "gazetteers/colour.txt", "green\nyellow\nbrown\n")
        make_as_printed(page, "New word list size", "gazetteers/size.txt")
        add_to(page, "gazetteers/size.txt", "little = small\n")
        make_as_printed(page, "New rule file 08-things", things)
        change_in(page, fetch, ("block_name", "Thing"), ("place", "Thing"))
        add_to(page, fetch, printed(page, "name: put").replace("nothing", "put(item, inside=goal)"))
        check(page, "drive over the lava")
        via = "<visit> ... <Thing as end_> via ... <Thing as way>"
        add_to(page, fetch, f"- when: {via}\n  do: go_to(way) + go_to(end_)\n")
        pass_and_go_on(page, "Conversation")

        make_as_printed(page, "New rule file 14-talk", talk)
        add_to(page, talk, "- when: <Command> again\n  do: Command\n")
        add_to(page, talk, '- when: other way\n  do: last.swap("left", "right")\n')
        add_to(page, things, printed(page, "name: it"))
        asking = printed(page, "name: which way")
        add_to(page, talk, printed(page, "name: that one") + asking)
        check(page, "After“")
        add_to(page, talk, asking[asking.index("- name: left,") :].replace("left", "right"))
        check(page, "Challenge passed!")


def test_open_editor_keeps_the_code_in_view_and_starts_where_it_goes(visit, tmp_path):
    def open_and_type(caption, typed):
        show_tab(page, "Lesson")
        page.locator(".sheet .listing", has_text=caption).get_by_text("Open editor").click()
        expect(box).to_be_focused()
        expect(pinned).to_contain_text(caption)
        page.keyboard.type(typed)

    with serve_class(tmp_path) as served:
        page = pupil_at(visit, served, "things")
        box = page.get_by_label("Text of rules/12-fetch.yaml")
        pinned = page.get_by_label("From the sheet")
        open_and_type("Add to the rule file 12-fetch", "# foot")
        assert box.input_value().endswith("\n# foot")
        open_and_type("Change in the rule file 12-fetch", " # here")
        assert "- name: fetch the ball # here\n" in box.input_value()
        open_file(page, "gazetteers/turn.txt")
        expect(pinned).to_have_count(0)
        open_file(page, "rules/12-fetch.yaml")
        press(page, "Hide")
        expect(pinned).to_have_count(0)


def test_a_mission_is_played_from_the_desk_to_a_cheer(visit, tmp_path):
    with serve_class(tmp_path) as served:
        page = pupil_at(visit, served, "things")
        Browser(served.url, code=served.codes[1]).close()
        desk, screen = visit(served.desk_url), visit(served.projector_url, "projector")
        show_tab(page, "Lesson")
        show_tab(desk, "Course")
        press(desk, "Start the mission")
        expect(screen.get_by_role("heading", name="Market day")).to_be_visible()
        desk.get_by_role("button", name="Next post (8 left)").dblclick(delay=150)
        expect(screen.locator(".finale")).to_contain_text("1 of 2 robots did it")
        expect(page.locator(".lesson")).to_contain_text("Mission: 1 out of 1")
        press(desk, "Finish")
        expect(screen.locator(".finale")).to_contain_text("The Otters win!")
        expect(screen.locator(".finale")).to_contain_text("1 out of 2")
        screen.keyboard.press("b")
        expect(screen.locator(".finale")).to_be_hidden()


def test_a_student_trains_moods_as_lesson_9_says(visit, tmp_path):
    labels = {example.text: example.label for example in drawn_posts(seed=1)}
    kit = tmp_path / "start"
    create_kit(kit, COURSE.starting_kit(COURSE.lesson("learning")))
    with serve_class(tmp_path, kit=kit) as served:
        page = pupil_at(visit, served, "learning")
        for text in labels:
            post(page, text)
            expect(newest_post(page)).to_contain_text(text)
        teach_moods(page, labels)
        press(page, "Train and score")
        press(page, "Save it in our kit")
        expect(page.locator(".insights pre")).to_contain_text("<mood_")
        make_as_printed(page, "New rule file 95-mood", "rules/95-mood.yaml")
        check(page, "Not yet")
        sulk = printed(page, "95-mood").replace("happy", "grumpy").replace("spin", "turn_around")
        add_to(page, "rules/95-mood.yaml", sulk)
        check(page, "Challenge passed!")


def test_a_student_holds_the_contest_as_lesson_12_says(visit, tmp_path):
    with serve_class(tmp_path) as served:
        page = pupil_at(visit, served, "contest")
        post(page, "turn left")
        show_tab(page, "Lesson")
        rows = page.locator(".sheet .posts tbody tr")
        expect(rows).to_have_count(6)
        test = "\n".join(" -> ".join(row.locator("td").all_inner_texts()) for row in rows.all())
        show_tab(page, "Learn")
        press(page, "Next word")
        page.get_by_label("Start a post").fill("turn")
        expect(page.locator(".bars:visible button")).to_have_text("left")
        press(page, "Roll the dice")
        expect(page.get_by_label("Start a post")).to_have_value(re.compile("turn left"))
        press(page, "Contest")
        page.get_by_label("The test", exact=True).fill(test)
        press(page, "Hold the contest")
        rules = page.locator(".standings tr", has_text="Rules")
        expect(rules).to_contain_text("3 of 6")
        page.locator(".insights").get_by_text("Add a chatbot").click()
        expect(page.get_by_role("button", name="Copy the prompt")).to_be_visible()

        twists = "rules/18-twists.yaml"
        make_as_printed(page, "New rule file 18-twists", twists)
        add_to(page, twists, "- when: <Command as a> rather than ... <Command>\n  do: a\n")
        add_to(page, twists, "- when: <no> forget to ... <Command>\n  do: Command\n")
        check(page, "Challenge passed!")
        show_tab(page, "Learn")
        press(page, "Hold the contest")
        expect(rules).to_contain_text("6 of 6")
