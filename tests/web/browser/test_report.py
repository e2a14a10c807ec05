"""The class report on paper, and what it counts as a miss."""

import re
from random import Random

import pytest
from bs4 import BeautifulSoup

from robokit.insights.reports.report import KINDS, Record, ReportedPost, ReportedTeam, report_page
from tests.course.shipped import model
from tests.web.serving import Browser, eventually, serve_class


def busy_class(teams, is_folded):
    random = Random(1)

    def post(number):
        kind, words = random.choice(list(KINDS)), f"a long wording, number {number % 20} " * 3
        path = [[random.uniform(-80, 80), random.uniform(-80, 80), number % 2] for _ in range(2)]
        time = 1_800_000_000 + random.uniform(0, 3600)
        return ReportedPost(time, kind, kind != "missed", words, True, [words], path)

    posts = ([post(number) for number in range(60)] for _ in range(teams))
    listed = [ReportedTeam(f"Kingfishers {n}", each, is_folded, 3) for n, each in enumerate(posts)]
    return Record("Class report: 9B", "A note.", listed)


@pytest.mark.parametrize(("teams", "is_folded"), [(1, False), (6, False), (14, True), (30, False)])
def test_it_prints_on_two_pages(visit, teams, is_folded):
    page = visit("about:blank")
    page.set_content(report_page(busy_class(teams, is_folded)))
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2


def test_a_post_that_is_rightly_ignored_is_no_miss(tmp_path, write_files, cli):
    kit = write_files(model("chatter"))
    with (
        serve_class(tmp_path, kit=kit) as served,
        Browser(served.url, code=served.codes[0]) as team,
    ):
        for text in ("don't turn left", "my back hurts", "don't spin", "spin", "quince"):
            team.say(text)
        eventually(lambda: sum(bool(entry.rules) for entry in served.room.log.entries()) == 2)
        page = BeautifulSoup(cli("class", "report", served.folder).out, "html.parser")
    assert page.h1.text == "Class report: class"
    assert page.select_one(".big").text == "60%"
    assert [row.th.text for row in page.select(".misses tr")] == ["seems to ask for: spin"]
    assert "Not listed: 1 post " in page.select_one(".misses").text
