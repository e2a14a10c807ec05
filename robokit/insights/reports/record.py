"""What a report is made from, and how it is retold so that only approved words are left."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple

from robokit.course.lessons import load_course
from robokit.insights.cases import english_kit, names_of
from robokit.kits.files import KitFiles
from robokit.kits.kit import Kit, build_kit
from robokit.language.names import COMMAND
from robokit.problem import RobokitError

KINDS = {
    "done": "Done",
    "declined": "Rightly left alone",
    "stopped": "Stopped or paused",
    "failed": "Failed or refused",
    "missed": "Not understood",
}
"""The outcomes that have a colour each."""

_OWN_RULES = "(rules that the teams named)"
_STEPS_NAMED = 3


@dataclass(frozen=True, slots=True)
class ReportedPost:
    time: float
    kind: str
    """A key of KINDS."""
    is_understood: bool
    text: str
    is_quoted: bool
    """If not, the report's readers may see neither its words nor the names of its team's rules."""
    rules: Sequence[str]
    path: Sequence[Sequence[float]]
    """Points: x and y in cm, and the ink from there, or 0 for none."""


@dataclass(frozen=True, slots=True)
class ReportedTeam:
    name: str
    posts: Sequence[ReportedPost]
    is_path_folded: bool = False
    passes: int = 0
    """How many challenges it has passed."""


@dataclass(frozen=True, slots=True)
class Record:
    title: str
    note: str
    teams: Sequence[ReportedTeam]
    first_kit: KitFiles = field(default_factory=dict)
    """The one that the teacher gave to every team."""


def retold(record: Record) -> list[ReportedTeam]:
    """Its teams, with the english kit's view of each miss, and without what may not be quoted."""
    hidden = _hidden_rules(record)
    view_of = cache(_english_view)

    def retell(post: ReportedPost) -> ReportedPost:
        view = view_of(post.text) if post.kind == "missed" else _View(False, "")
        if view.asks_for_no_move:
            post = replace(post, kind="declined", is_understood=True)
        if post.is_quoted:
            return post
        rules = dict.fromkeys(_OWN_RULES if rule in hidden else rule for rule in post.rules)
        return replace(post, text=view.description, rules=list(rules))

    return [replace(team, posts=list(map(retell, team.posts))) for team in record.teams]


class _View(NamedTuple):
    asks_for_no_move: bool
    description: str
    """Made only of the names of the english kit's steps, which no student chose."""


def _english_view(text: str) -> _View:
    kit = english_kit()
    document = kit.grammar.read(text)
    commands = document.annotations(COMMAND)
    if not (document.opening_stop or any(command.value for command in commands)):
        return _View(bool(commands), "")
    names = list(dict.fromkeys(names_of(kit.understand(text).steps)))[:_STEPS_NAMED]
    return _View(False, f"seems to ask for: {', '.join(names).replace('_', ' ')}" if names else "")


def _hidden_rules(record: Record) -> set[str]:
    """The names that are in no quoted post, and came from neither robokit nor the teacher."""
    posts = [post for team in record.teams for post in team.posts]
    hidden = _rules_of(posts) - _rules_of(post for post in posts if post.is_quoted)
    kits = _teachers_kits(record.first_kit)
    while hidden and (kit := next(kits, None)):
        hidden -= {rule.name for rule in kit.grammar.rules}
    return hidden


def _rules_of(posts: Iterable[ReportedPost]) -> set[str]:
    return {rule for post in posts for rule in post.rules}


def _teachers_kits(first_kit: KitFiles) -> Iterator[Kit]:
    yield english_kit()
    with suppress(RobokitError):
        yield build_kit(first_kit)
        course = load_course()
        yield from (build_kit(course.model_kit(lesson)) for lesson in course.lessons)
