"""The Learn tab's routes and the class report: what they do, and whose words they show."""

import asyncio
import itertools
import os
import time
from functools import partial

import pytest
from bs4 import BeautifulSoup

from robokit.insights.search import search_log
from robokit.kits.kit import build_kit
from robokit.problem import RobokitError
from robokit.web.side_process import SideProcess
from tests.insights.moods import MOODS
from tests.web.serving import eventually

OURS, CLASS = "/api/insights", "/api/desk/insights/1"
THREAT = "i will kill you"


def label_moods(browser, base, poster):
    browser.do(f"{base}/classifiers", name="Mood", labels="happy, grumpy")
    for text, label, _ in MOODS[::3]:
        post = poster.say(text)["id"]
        browser.do(f"{base}/classifiers/mood/labels", post=post, label=label)


def test_one_click_adds_a_word_and_counts_the_posts_that_now_work(lesson):
    lesson.otters.write("rules/10-moves.yaml", "- when: turn <left>\n  do: left()\n")
    for text in ("turn larboard", "turn larboard", "turn port", "hello"):
        lesson.otters.say(text)
    found = lesson.otters.see(f"{OURS}/suggestions")["suggestions"][0]
    assert (found["entry"], found["fixes"]) == ("larboard", 2)
    added = lesson.otters.do(f"{OURS}/suggestions", entry=found["entry"], file=found["file"])
    assert added == {"posts": 4, "before": 1, "after": 3, "results": []}
    assert lesson.otters.see("/api/files/gazetteers/left.txt")["text"] == "left\nport\nlarboard\n"
    assert not lesson.foxes.say("larboard")["steps"]
    lesson.teacher.do(f"{CLASS}/suggestions", entry=found["entry"], file=found["file"])
    assert lesson.foxes.say("larboard")["steps"]


def test_an_entry_that_would_break_the_kit_is_refused(solo):
    solo.write("gazetteers/length.txt", "cm = 1\n")
    for file, value in [
        ("gazetteers/length.txt", ""),
        ("gazetteers/length.txt", "0,9"),
        ("procedures.py", "1"),
    ]:
        entry = {"entry": "yard", "file": file, "value": value}
        assert solo.post(f"{OURS}/suggestions", json=entry).status_code in (400, 404)
    solo.do(f"{OURS}/suggestions", entry="yard", file="gazetteers/length.txt", value="91.44")
    assert solo.see("/api/files/gazetteers/length.txt")["text"] == "cm = 1\nyard = 91.44\n"


def test_a_group_sees_only_its_own_posts_and_nobody_sees_a_held_one(lesson):
    lesson.otters.say("otterword")
    theirs, held = lesson.foxes.say("foxword"), lesson.otters.say(THREAT)
    assert held["outcome"] == "held"
    for browser, base in ((lesson.otters, OURS), (lesson.teacher, CLASS)):
        browser.do(f"{base}/classifiers", name="mood", labels="a,b")
        paths = ["suggestions", "search?pattern=<any>", "report?private", "report.html?private"]
        for seen in (browser.get(f"{base}/{path}").text for path in paths):
            assert "otterword" in seen
            assert ("foxword" in seen) == (browser is lesson.teacher)
            assert "kill" not in seen
    assert lesson.otters.see(f"{OURS}/classifiers/mood/next")["waiting"] == 1
    for post in (theirs, held):
        answer = {"post": post["id"], "label": "a"}
        assert lesson.otters.post(f"{OURS}/classifiers/mood/labels", json=answer).status_code == 404


def test_the_class_report_has_only_approved_words(lesson, cli):
    rules = "- name: secretrule\n  when: secretword\n  do: forward(cm=2)\n"
    lesson.otters.write("rules/20-own.yaml", rules)
    moved, missed = lesson.otters.finish("secretword"), lesson.foxes.say("quince")
    for text in ("turn right", THREAT, "port 1"):
        lesson.foxes.say(text)
    eventually(lambda: sum(bool(entry.rules) for entry in lesson.room.log.entries()) == 2)

    def report(*options):
        result = cli("class", "report", lesson.folder, *options)
        assert result.status == 0
        assert "kill" not in result.out
        assert not any(code in result.out for code in lesson.codes)
        return result.out

    public = report()
    assert "secret" not in public and "quince" not in public
    for words in ("seems to ask for: right", "turn left", "rules that the teams named"):
        assert words in public
    assert BeautifulSoup(public, "html.parser").select("details:not([open]) .trail")
    assert lesson.teacher.get(f"{CLASS}/report.html").text.strip() == public.strip()
    assert all(words in report("--private") for words in ("secretword", "secretrule", "quince"))

    for post in (moved, missed):
        lesson.teacher.do(f"/api/desk/posts/{post['id']}", action="approve")
    lesson.teacher.do("/api/desk/groups/1", show_drawing=True)
    assert all(words in report() for words in ("secretword", "secretrule", "quince"))
    assert "<details" not in report()


def test_a_swap_round_puts_no_other_groups_rule_in_a_report(lesson):
    lesson.foxes.write("rules/20-own.yaml", "- name: foxrule\n  when: hop\n  do: forward(cm=2)\n")
    lesson.teacher.do("/api/desk/room", mode="swap")
    assert lesson.otters.finish("hop")["outcome"] == "done"
    eventually(lambda: any(entry.rules for entry in lesson.room.log.entries()))
    html = lesson.otters.see(f"{OURS}/report")["html"]
    assert "foxrule" not in html and "did not drive" in html


def test_labelled_posts_train_a_model_that_rules_can_use(solo):
    label_moods(solo, OURS, solo)
    for text in ("so great and lovely", "lovely but boring", "awful awful"):
        last = solo.say(text)
    mood = f"{OURS}/classifiers/mood"
    assert solo.see(f"{mood}/next")["post"]["text"] == "lovely but boring"
    assert solo.see(f"{mood}/next?test")["post"]["id"] == last["id"]
    solo.do(f"{mood}/labels", post=last["id"], label="grumpy", test=True)
    marks = solo.do(f"{mood}/train", save=True)
    assert (marks["trained_on"], marks["tested_on"], marks["accuracy"]) == (12, 1, 1)
    assert marks["rules"]["accuracy"] == 0
    solo.write("rules/20-mood.yaml", "- when: <mood_happy>\n  do: beep()\n")
    assert solo.say("great")["steps"] == [{"do": "beep"}]
    solo.do(f"{mood}/undo")
    solo.do(f"{OURS}/classifiers", name="mood", labels="happy, sad")
    after = solo.see(f"{mood}/next")
    assert (after["tests"], [label["posts"] for label in after["labels"]]) == (0, [6, 6, 0])


def test_the_teachers_model_reaches_every_group_under_its_own_name(lesson):
    label_moods(lesson.teacher, CLASS, lesson.otters)
    lesson.teacher.do(f"{CLASS}/classifiers/mood/train", save=True)
    assert '"happy"' in lesson.foxes.see("/api/files/models/class_mood.json")["text"]


def test_faulty_requests_get_a_sentence(solo):
    for name, labels in [("../x", "a,b"), ("command", "a,b"), ("mood", "a, A")]:
        refusal = solo.post(f"{OURS}/classifiers", json={"name": name, "labels": labels})
        assert refusal.status_code == 400
    solo.do(f"{OURS}/classifiers", name="mood", labels="a,b")
    assert "no labelled" in solo.post(f"{OURS}/classifiers/mood/train", json={}).json()["error"]
    assert "missing" in solo.get(f"{OURS}/search?pattern=(go").json()["error"]


def test_a_slow_search_stops_early_with_the_newest_matches():
    posts = [("Otters", f"post {number}") for number in range(10)]
    found = search_log(build_kit({}), "<number>", posts, clock=itertools.count().__next__)
    assert [hit.match for hit in found.hits] == ["9", "8", "7"]
    assert "stopped early" in found.trouble


def test_the_side_process_is_replaced_after_a_job_that_never_ends():
    async def jobs(side):
        first = await side.run("otters", os.getpid)
        with pytest.raises(RobokitError, match="too long"):
            await side.run("otters", partial(time.sleep, 600), seconds=0.1)
        return first, await side.run("foxes", os.getpid)

    side = SideProcess()
    try:
        assert len({os.getpid(), *asyncio.run(jobs(side))}) == 3
    finally:
        side.close()
