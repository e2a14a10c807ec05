"""The Learn tab, on a group's page and on the desk."""

import re

from playwright.sync_api import expect

from tests.insights.moods import MOODS
from tests.web.browser.driving import newest_post, post, press, show_tab, teach_moods
from tests.web.test_insights import OURS, label_moods


def test_a_group_adds_a_missing_word_then_searches_and_reads_its_report(visit, starter):
    page = visit(starter.url)
    for text in ("swerve left", "<b>take a left</b>"):
        post(page, text)
        expect(page.locator(".post").last).to_contain_text(text)
    show_tab(page, "Learn")
    press(page, "Add to <turn>: swerve")
    expect(page.get_by_text("Now 2 of 2 posts work, up from 1.")).to_be_visible()
    press(page, "Search")
    page.get_by_label("Pattern").fill("<turn> ... <left>")
    press(page, "Find")
    expect(page.locator(".concordance mark")).to_have_text(["take a left", "swerve left"])
    press(page, "Report")
    expect(page.locator(".report .big")).to_have_text("50%")
    expect(page.locator(".report .posts q").last).to_have_text("<b>take a left</b>")


def test_a_group_labels_posts_trains_and_saves(visit, solo):
    labels = {text: label for text, label, _ in MOODS[::3]}
    for text in labels:
        solo.say(text)
    page = visit(solo.url)
    teach_moods(page, labels)
    expect(page.locator(".question")).to_contain_text("No post is waiting")
    press(page, "Train and score")
    expect(page.locator(".curve polyline")).to_have_count(2)
    press(page, "Save it in our kit")
    rule = page.locator(".insights pre").text_content()
    assert solo.write("rules/95-mood.yaml", rule)["kit"]["live"]
    assert solo.say("so great, lovely and clever")["steps"] == [{"do": "spin"}]


def test_the_desks_timeline_shows_the_posts_of_the_chosen_group(visit, lesson):
    lesson.otters.say("otterword")
    lesson.foxes.say("foxword")
    desk = visit(lesson.desk_url)
    show_tab(desk, "Learn")
    press(desk, "Report")
    shown = desk.locator(".report .posts:visible")
    expect(shown).to_contain_text("0 approved posts")
    desk.get_by_label("Teacher's copy").check()
    expect(shown).to_contain_text("otterword")
    desk.get_by_role("radio", name="Foxes").check()
    expect(shown).to_contain_text("foxword")


def open_tool(page, name):
    show_tab(page, "Learn")
    press(page, name)


def test_the_tick_and_the_scores_outlast_a_change_of_tab(visit, solo):
    label_moods(solo, OURS, solo)
    solo.say("rather lovely")
    page = visit(solo.url)
    open_tool(page, "Teach")
    press(page, "Train and score")
    expect(page.get_by_text("Learnt from 12 posts.")).to_be_visible()
    page.get_by_label("Keep the next posts for the test").check()
    show_tab(page, "Posts")
    show_tab(page, "Learn")
    expect(page.get_by_text("Learnt from 12 posts.")).to_be_visible()
    expect(page.locator(".insights [aria-busy]")).to_have_count(0)
    page.reload()
    open_tool(page, "Teach")
    expect(page.get_by_label("Keep the next posts for the test")).to_be_checked()
    press(page, "happy")
    expect(page.get_by_text("for the test: 1")).to_be_visible()
    press(page, "Change")
    page.get_by_role("menuitem", name="altogether").click()
    press(page, "Remove")
    expect(page.get_by_text("No rules this time.")).to_be_visible()


def test_new_posts_reach_the_open_tool_and_leave_its_question_alone(visit, solo):
    page = visit(solo.url)
    teach_moods(page, {})
    expect(page.locator(".question")).to_contain_text("No post is waiting")
    post(page, "so lovely")
    expect(page.locator(".asked")).to_have_text("so lovely")
    post(page, "so awful")
    expect(page.locator(".question")).to_contain_text("2 posts waiting")
    expect(page.locator(".asked")).to_have_text("so lovely")
    press(page, "Missing words")
    expect(page.get_by_text("understands 0 of 2 posts")).to_be_visible()
    post(page, "left 1")
    expect(page.get_by_text("understands 1 of 3 posts")).to_be_visible()


def test_a_group_marks_words_for_a_tagger(visit, solo):
    towns = ["Leeds", "New York", "Oslo", "Cairo"]
    for town in towns:
        solo.say(f"visit {town} today")
    page = visit(solo.url)
    open_tool(page, "Teach")
    press(page, "New tagger")
    page.get_by_role("dialog").get_by_label("Name").fill("names")
    page.get_by_role("dialog").get_by_label("Labels").fill("food, town")
    press(page, "Start labelling")
    for done, town in enumerate(reversed(towns), 1):
        press(page, "town")
        for word in town.split():
            press(page, word)
        press(page, "Done")
        expect(page.get_by_text(f"town: {done}")).to_be_visible()
    press(page, "Train and score")
    press(page, "Save it in our kit")
    expect(page.locator(".insights pre")).to_contain_text("<names_town as found>")


def test_a_contest_with_a_chatbot_and_then_the_next_word(visit, starter):
    page = visit(starter.url)
    post(page, "turn left twice")
    open_tool(page, "Contest")
    page.get_by_label("The test").fill(
        "swing left -> left()\nmake a left -> left()\nturn it up -> nothing"
    )
    press(page, "Hold the contest")
    expect(page.locator(".standings strong")).to_have_text(["2 of 3", "2 of 3"])
    page.get_by_text("Add a chatbot").click()
    expect(page.get_by_label("The prompt")).to_have_value(re.compile('3. "turn it up"'))
    press(page, "Copy the prompt")
    page.get_by_label("The chatbot’s reply").fill("1. left()\n2. left()\n3. <b>louder</b>()")
    press(page, "Check its answers")
    expect(page.locator(".misses")).to_contain_text("<b>louder</b>()")
    press(page, "Next word")
    for said in ("turn", "turn left"):
        expect(page.locator(".bars:visible button")).to_have_text(said.split()[-1])
        press(page, "Roll the dice")
        expect(page.get_by_label("Start a post")).to_have_value(said)


def test_the_desk_asks_before_changing_every_kit_and_searches_with_the_chosen_one(visit, lesson):
    lesson.otters.write("rules/10-moves.yaml", "- when: turn <left>\n  do: left()\n")
    lesson.otters.say("turn leftwards")
    desk = visit(lesson.desk_url)
    show_tab(desk, "Learn")
    press(desk, "Add to <left> for every team: leftwards")
    expect(desk.get_by_role("dialog")).to_contain_text("Foxes")
    assert not lesson.foxes.say("leftwards")["steps"]
    press(desk, "Send it")
    press(desk, "Undo")
    expect(desk.get_by_text("Undone.")).to_be_visible()
    assert not lesson.foxes.say("leftwards")["steps"]
    lesson.foxes.write("gazetteers/left.txt", "leftwards\n")
    press(desk, "Search")
    desk.get_by_label("Pattern").fill("<left>")
    press(desk, "Find")
    expect(desk.get_by_text("0 of 3 posts match.")).to_be_visible()
    desk.get_by_label("Read the posts with the kit of").select_option(label="Foxes")
    expect(desk.get_by_text("3 of 3 posts match.")).to_be_visible()


def test_left_is_seen_next_to_right(vectors, visit, starter):
    page = visit(starter.url)
    open_tool(page, "Neighbours")
    page.get_by_label("A word or a phrase").fill("left")
    press(page, "Find neighbours")
    expect(page.locator(".bars").get_by_role("button", name="right", exact=True)).to_be_visible()


def test_a_guess_waits_for_a_click_and_can_become_a_rule(vectors, visit, starter):
    page = visit(starter.url)
    post(page, "rotate left")
    guess = page.get_by_role("group", name="Guesses").get_by_role("button", name="left()")
    expect(guess).to_be_visible()
    expect(page.locator(".post")).to_have_count(1)
    guess.dblclick()
    expect(page.locator(".post")).to_have_count(2)
    press(page, "Add our wording")
    expect(page.get_by_text("Added a rule to rules/99-wordings.yaml.")).to_be_visible()
    post(page, "Rotate left")
    expect(page.locator(".post")).to_have_count(3)
    expect(newest_post(page).locator("summary").first).to_contain_text("turn left")
