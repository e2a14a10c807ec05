"""The report on a class or a group: two printed pages, with no script and nothing to fetch."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from robokit.insights.cases import wording
from robokit.insights.reports.record import KINDS, Record, ReportedPost, ReportedTeam, retold
from robokit.insights.reports.time_axis import TimeAxis

_TOP = 10
_POSTS_LISTED = 300
_PATH_STRETCHES = 5_000
_SMALLEST_VIEW_CM = 60

_TEMPLATES = Environment(
    loader=PackageLoader("robokit.insights.reports"),
    autoescape=select_autoescape(),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


@dataclass(frozen=True, slots=True)
class Parts:
    """The report, for a page that will hold it."""

    html: str
    css: str


@dataclass(frozen=True, slots=True)
class _Share:
    column: int
    understood: int
    posts: int

    @property
    def share(self) -> float:
        return self.understood / self.posts


@dataclass(frozen=True, slots=True)
class _Block:
    """One block of a stacked bar, whose full height is 1."""

    column: int
    kind: str
    posts: int
    top: float
    height: float


@dataclass(frozen=True, slots=True)
class _Drawing:
    """SVG path data for the trail and the ink, in a square view."""

    view: str
    dot: float
    trail: str
    ink: str
    metres: float


@dataclass(frozen=True, slots=True)
class _Row:
    team: ReportedTeam
    blocks: list[_Block]
    drawing: _Drawing | None


class _Figures:
    def __init__(self, teams: Sequence[ReportedTeam]) -> None:
        posts = [post for team in teams for post in team.posts]
        understood = [post for post in posts if post.is_understood]
        missed = [post for post in posts if post.kind == "missed"]
        self.axis = axis = TimeAxis([post.time for post in posts])
        self.dates = _dates([post.time for post in posts])
        self.posts, self.understood = len(posts), len(understood)
        self.passes = sum(team.passes for team in teams)

        totals, hits = (Counter(axis.column(p.time) for p in some) for some in (posts, understood))
        self.shares = [_Share(column, hits[column], totals[column]) for column in sorted(totals)]
        tallies = [Counter((axis.column(p.time), p.kind) for p in team.posts) for team in teams]
        busiest = max(total for tally in tallies for total in _column_totals(tally).values())
        self.rows = [
            _Row(team, list(_stacks(tally, busiest)), _drawing(team.posts))
            for team, tally in zip(teams, tallies, strict=True)
        ]
        distances = [row.drawing.metres for row in self.rows if row.drawing]
        self.metres, self.furthest = sum(distances), max(distances, default=0)

        self.rules = Counter(rule for post in understood for rule in post.rules).most_common(_TOP)
        self.misses = _commonest(post for post in missed if post.text)
        self.unnamed_misses = sum(not post.text for post in missed)


def report_page(record: Record) -> str:
    """A whole HTML file."""
    parts = report_parts(record)
    page = _TEMPLATES.get_template("page.html")
    return page.render(title=record.title, html=parts.html, css=parts.css)


def report_parts(record: Record) -> Parts:
    teams = [team for team in retold(record) if team.posts]
    figures = _Figures(teams) if teams else None
    html = _TEMPLATES.get_template("report.html").render(
        record=record,
        figures=figures,
        axis=figures and figures.axis,
        kinds=KINDS,
        listed=_POSTS_LISTED,
    )
    # As many columns as let every path fit the rest of the second page.
    columns = max(2, math.ceil(math.sqrt(2.6 * len(teams))))
    css = _TEMPLATES.get_template("report.css").render(teams=len(teams), columns=columns)
    return Parts(html, css)


def _dates(times: Sequence[float]) -> str:
    days = (datetime.fromtimestamp(time) for time in (min(times), max(times)))
    return " to ".join(dict.fromkeys(f"{day.day} {day:%B %Y}" for day in days))


def _column_totals(tally: Counter[tuple[int, str]]) -> Counter[int]:
    return Counter(column for column, _ in tally.elements())


def _stacks(tally: Counter[tuple[int, str]], busiest: int) -> Iterator[_Block]:
    totals, below = _column_totals(tally), Counter[int]()
    for column, kind in sorted(tally, key=lambda pair: list(KINDS).index(pair[1])):
        # Bars grow with the square root of their posts, so that one flood flattens no other bar.
        each, count = 1 / math.sqrt(totals[column] * busiest), tally[column, kind]
        below[column] += count
        yield _Block(column, kind, count, below[column] * each, count * each)


def _commonest(posts: Iterable[ReportedPost]) -> list[tuple[ReportedPost, int]]:
    copies = defaultdict(list)
    for post in posts:
        copies[wording(post.text).rstrip(".!?")].append(post)
    ranked = sorted(copies.values(), key=len, reverse=True)
    return [(same[0], len(same)) for same in ranked[:_TOP]]


def _drawing(posts: Iterable[ReportedPost]) -> _Drawing | None:
    """None if the robot stayed put."""
    stretches = [
        pair for post in posts for pair in pairwise(post.path) if pair[0][:2] != pair[1][:2]
    ]
    if not stretches:
        return None
    metres = sum(math.dist(one[:2], other[:2]) for one, other in stretches) / 100
    stretches = stretches[-_PATH_STRETCHES:]
    xs, ys = ([0, *(point[axis] for pair in stretches for point in pair)] for axis in (0, 1))
    side = 1.15 * max(max(xs) - min(xs), max(ys) - min(ys), _SMALLEST_VIEW_CM)
    left, top = (min(xs) + max(xs) - side) / 2, (-min(ys) - max(ys) - side) / 2
    view = f"{left:.1f} {top:.1f} {side:.1f} {side:.1f}"
    ink = _path_data(pair for pair in stretches if pair[0][2])
    return _Drawing(view, side / 40, _path_data(stretches), ink, metres)


def _path_data(stretches: Iterable[tuple[Sequence[float], Sequence[float]]]) -> str:
    # SVG's y runs down the page.
    moves, here = [], ""
    for start, end in ([f"{x:.1f} {-y:.1f}" for x, y, _ in pair] for pair in stretches):
        moves.append(f"L{end}" if start == here else f"M{start}L{end}")
        here = end
    return "".join(moves)
