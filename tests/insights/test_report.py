"""The report's figures."""

from dataclasses import replace
from datetime import datetime

from bs4 import BeautifulSoup

from robokit.insights.reports.record import Record, ReportedPost, ReportedTeam
from robokit.insights.reports.report import report_page
from robokit.insights.reports.time_axis import TimeAxis

NINE = datetime(2026, 3, 2, 9).timestamp()


def post(minute, text, kind="done", rules=(), path=()):
    return ReportedPost(NINE + 60 * minute, kind, kind != "missed", text, True, rules, path)


def page_of(*teams):
    record = Record("Report", "", [ReportedTeam(name, posts) for name, posts in teams])
    return BeautifulSoup(report_page(record), "html.parser")


def rows(page, heading):
    table = page.find("h2", string=heading).find_next("table")
    return [row.get_text(" ", strip=True) for row in table("tr")]


def test_it_counts_what_was_understood_used_and_missed():
    page = page_of(
        ("Otters", [post(0, "Hop!", "missed"), post(0.5, "left", rules=["turn left"])]),
        ("Foxes", [post(0.6, "hop", "missed"), post(0.7, "eh", "missed"), post(3, "go")]),
        ("Owls", []),
    )
    assert page.select_one(".big").text == "40%"
    tips = [bar.text for bar in page.select(".share .understood")]
    assert tips == ["09:00: 1 of 4 understood", "09:03: 1 of 1 understood"]
    assert rows(page, "The rules used") == ["turn left 1"]
    assert rows(page, "The commonest misses") == ["Hop! 2", "eh 1"]


def test_a_post_lies_under_its_groups_bar():
    page = page_of(("Otters", [post(0, "a"), post(3.5, "b", "failed")]))
    bar, dot = page.select_one(".team .failed"), page.select_one("#posts-1 .failed")
    left, width, centre = (float(n[:-1]) for n in (bar["x"], bar["width"], dot["cx"]))
    assert left < centre < left + width
    assert centre == 87.5


def test_a_path_is_drawn_with_its_ink_and_without_joining_a_reset():
    first, second = [[0, 0, 0], [0, 50, 1], [30, 50, 0]], [[0, 0, 0], [0, -20, 0]]
    page = page_of(("Otters", [post(0, "a", path=first), post(1, "b", path=second)]))
    assert page.select_one(".trail")["d"].count("M") == 2
    assert page.select_one(".ink")["d"] == "M0.0 -50.0L30.0 -50.0"
    assert "1.0 m" in page.figcaption.text


def test_students_text_stays_text_and_nothing_is_fetched():
    markup = '<script>alert(1)</script><img src="http://example.org/x">'
    page = page_of(("Otters", [post(0, markup, "missed"), post(1, "a", rules=[markup])]))
    assert not page.select("script, img, link, [src], [href]")
    assert rows(page, "The commonest misses") == [f"{markup} 1"]


def test_a_post_that_is_not_quoted_is_told_in_robokits_words_or_not_at_all():
    posts = [
        post(0, "spin, quince", "missed", ["quince rule"]),
        post(1, "don't turn left, quince", "missed"),
        post(2, "quince", "missed"),
        post(3, "quince", rules=["quince rule", "quince too", "shown rule"]),
    ]
    unquoted = [replace(one, is_quoted=False) for one in posts]
    page = page_of(("Otters", unquoted), ("Foxes", [post(4, "a", rules=["shown rule"])]))
    assert "quince" not in str(page)
    assert page.select_one(".big").text == "60%"
    assert rows(page, "The commonest misses") == ["seems to ask for: spin 1"]
    assert rows(page, "The rules used") == ["shown rule 2", "(rules that the teams named) 1"]


def test_it_is_dated_and_leaves_out_teams_that_never_posted():
    page = page_of(("Otters", [post(0, "a"), post(7 * 24 * 60, "b")]), ("Owls", []))
    assert "2 March 2026 to 9 March 2026" in page.header.text
    assert "Owls" not in page.text


def test_a_class_with_no_posts_says_so():
    assert "no posts yet" in page_of(("Otters", [])).text


def test_the_week_between_two_lessons_is_left_out_of_the_axis():
    week = 7 * 24 * 3600
    axis = TimeAxis([NINE, NINE + 9 * 60, NINE + week, NINE + week + 9 * 60])
    assert (axis.minutes, axis.columns, axis.breaks()) == (1, 20, [50])
    assert axis.name(10) == "9 Mar 09:00"
