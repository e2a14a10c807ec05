"""The page of `robokit run`, as a student uses it."""

import re

from playwright.sync_api import expect

from tests.web.browser.driving import newest_post, open_file, post, press, show_tab, type_at_end
from tests.web.serving import eventually, serve_solo

RIGHT_RULE = "- name: turn right\nwhen: <turn> ... <right>\ndo: right()\n"


def picture(page):
    return page.locator(".arena canvas").evaluate("canvas => canvas.toDataURL()")


def test_a_student_turns_left_teaches_right_and_turns_back(visit, starter):
    page = visit(starter.url)
    doing = page.locator("#doing")
    expect(doing).to_have_text("At the start, facing up")
    before = picture(page)

    post(page, "take a left")
    expect(doing).to_have_text("At the start, facing left")
    assert picture(page) != before
    stages = newest_post(page).locator(".stage")
    expect(stages.nth(0).locator("mark")).to_have_text(["take", "a", "left"])
    expect(stages.nth(1).locator(".tag")).to_have_text(["<turn>", "<left>"])
    expect(stages.nth(2).locator("mark")).to_have_text("take a left")
    expect(stages.nth(3)).to_contain_text("turn left 90°")

    post(page, "turn right")
    expect(newest_post(page).locator(".stage.list .warn")).to_have_text("rightin no list")
    expect(page.locator("#reply")).to_contain_text('No list knows "right"')
    expect(page.locator(".near-miss")).to_have_count(0)

    post(page, "swerve left")
    expect(newest_post(page).locator(".near-miss mark")).to_have_text(["<turn>", "... <left>"])

    show_tab(page, "Lists & rules")
    press(page, "New word list")
    page.get_by_label("Name", exact=True).fill("right")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Text of gazetteers/right.txt")).to_be_focused()
    page.keyboard.type("right\nstarboard")
    type_at_end(open_file(page, "rules/10-moves.yaml"), RIGHT_RULE)
    post(page, "turn to starboard")
    expect(doing).to_have_text("At the start, facing up")
    assert (starter.folder / "gazetteers/right.txt").read_text().split() == ["right", "starboard"]


def test_a_suggestion_posts_itself_and_a_label_opens_its_rule(visit, starter):
    page = visit(starter.url)
    press(page, "turn to port")
    newest_post(page).get_by_role("button", name="turn left", exact=True).click()
    box = page.get_by_label("Text of rules/10-moves.yaml")
    expect(box).to_be_focused()
    assert box.evaluate("box => box.value.slice(0, box.selectionStart)").endswith("... <left>")


def test_stop_halts_a_move_and_reset_goes_back(visit, solo):
    page = visit(solo.url)
    post(page, "forward 900")
    expect(page.locator("#doing")).to_have_text("Forward 900 cm…")
    eventually(lambda: solo.see("/api/robot")["y_cm"] > 2)
    press(page, "Stop")
    expect(newest_post(page)).to_contain_text("Stopped")
    expect(page.locator("#doing")).to_have_text(re.compile(r"\d+ cm up from the start, facing up"))
    press(page, "Reset")
    expect(page.locator("#doing")).to_have_text("At the start, facing up")


def test_highlights_land_on_the_right_words_after_emoji_and_repairs(visit, starter):
    page = visit(starter.url)
    post(page, "🤖🎉 trun left")
    expect(newest_post(page).locator(".stage.list mark")).to_have_text(["trun", "left"])
    expect(newest_post(page)).to_contain_text("read “trun” as “turn”")


def test_markup_in_posts_and_kits_stays_text(visit, starter):
    markup = "<img src=x><b>bold</b>"
    rule = f'- name: "{markup}"\n  when: hello\n  do: say(text="{markup}")\n'
    (starter.folder / "rules/20-markup.yaml").write_text(rule)
    page = visit(starter.url)
    open_file(page, "rules/20-markup.yaml")
    expect(page.locator(".code-paint")).to_contain_text(markup)
    show_tab(page, "Posts")
    post(page, f"hello {markup}")
    expect(page.locator(".bubble")).to_have_text(markup)
    expect(newest_post(page).locator(".post-text")).to_have_text(f"hello {markup}")
    expect(newest_post(page).locator(".stage.rule .tag")).to_have_text(markup)
    expect(page.locator("b, img[src=x]")).to_have_count(0)


def test_a_procedure_shows_what_it_printed_and_the_line_that_failed(visit, solo):
    page = visit(solo.url)
    post(page, "gooseberry")
    expect(newest_post(page)).to_contain_text("gooseberry print")
    press(page, "procedures.py, line 4")
    expect(page.get_by_label("Text of procedures.py")).to_be_focused()


def test_an_oversized_order_is_refused_with_its_reason(visit, solo):
    page = visit(solo.url)
    post(page, "forward 99999")
    expect(page.locator("#reply")).to_contain_text("limit")
    expect(newest_post(page)).to_contain_text("Refused")


def test_a_beep_sounds_until_the_student_turns_sound_off(visit, solo):
    counter = """
        window.beeps = 0;
        OscillatorNode.prototype.start = () => (window.beeps += 1);
        OscillatorNode.prototype.stop = () => {};
    """
    page = visit(solo.url, prepare=lambda page: page.add_init_script(counter))
    page.get_by_label("Your post").press_sequentially("beep", delay=50)
    page.keyboard.press("Enter")
    eventually(lambda: page.evaluate("window.beeps") == 1)
    press(page, "Turn sound off")
    post(page, "beep then left")
    expect(page.locator("#doing")).to_have_text("At the start, facing left")
    assert page.evaluate("window.beeps") == 1


def test_a_large_kit_shows_its_commands_first_and_its_passes_on_request(visit, tmp_path):
    with serve_solo(tmp_path, "english") as served:
        page = visit(served.url)
        post(page, "go forward 10 cm then turn left")
        rules = newest_post(page).locator(".stage.rule")
        expect(rules).to_contain_text("forward(cm=10)")
        expect(rules.locator(".pass")).to_have_count(0)
        lists = newest_post(page).locator(".stage.list")
        expect(lists.get_by_text("<left>")).to_be_visible()
        expect(lists.get_by_text("<vague>").filter(visible=True)).to_have_count(0)
        rules.get_by_text("Follow it through").click()
        expect(rules.locator(".pass").nth(1)).to_be_visible()


def test_nothing_can_be_typed_and_lost_before_the_scripts_arrive(visit, solo, lesson):
    for url in solo.url, lesson.url:
        page = visit(url, prepare=lambda page: page.route("**/main.js", lambda r: r.abort()))
        expect(page.get_by_role("textbox")).to_be_disabled()


def test_the_arena_has_most_of_a_chromebooks_screen(visit, starter):
    page = visit(starter.url)
    arena = page.locator(".arena").bounding_box()
    assert arena["width"] * arena["height"] > 0.5 * 1366 * 650
    assert page.evaluate("document.documentElement.scrollHeight") == 650


def test_a_long_reason_is_shown_whole_beside_the_editor(visit, starter):
    page = visit(starter.url)
    show_tab(page, "Lists & rules")
    post(page, "swerve left")
    reason = page.locator("#reply .notice")
    expect(reason).to_contain_text("swerve")
    assert reason.bounding_box()["height"] > 3 * 19
    expect(reason).to_be_in_viewport(ratio=1)


def test_a_post_in_arabic_is_laid_out_from_the_right(visit, starter):
    page = visit(starter.url)
    post(page, "انعطف يسارا!")
    expect(newest_post(page).locator(".post-text")).to_have_css("direction", "rtl")
    expect(newest_post(page).locator(".stage.word .marked")).to_have_css("direction", "rtl")


def test_a_condition_that_failed_is_shown_with_its_values(visit, starter):
    rule = "- name: short hop\n  when: hop <number>\n  if: number < 10\n  do: forward(number)\n"
    (starter.folder / "rules/20-hop.yaml").write_text(rule)
    eventually(lambda: starter.room.groups[1].kit.folder.now.kit.understand("hop 1").steps)
    page = visit(starter.url)
    post(page, "hop 50")
    refusal = newest_post(page).locator(".near-miss")
    expect(refusal).to_contain_text("if: number < 10")
    expect(refusal).to_contain_text("number is 50")
    refusal.get_by_role("button", name="short hop").click()
    expect(page.get_by_label("Text of rules/20-hop.yaml")).to_be_focused()
