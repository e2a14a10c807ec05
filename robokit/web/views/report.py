"""What a report may hold, for each kind of reader. Posts that were held are in none."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cache

import msgspec
from msgspec import Struct

from robokit.course.lessons import load_course
from robokit.insights.referee import english_kit
from robokit.insights.report import Record, ReportedPost, ReportedTeam
from robokit.kits.files import KitFiles
from robokit.kits.kit import Kit, build_kit
from robokit.language.explanation import RuleMatch
from robokit.problem import RobokitError
from robokit.store import Store
from robokit.workshop.group import GroupSettings, stored_progress
from robokit.workshop.log import Entry, Log
from robokit.workshop.roster import Roster

_KINDS = {
    **dict.fromkeys(("queued", "running", "done"), "done"),
    **dict.fromkeys(("stopped", "paused"), "stopped"),
    **dict.fromkeys(("failed", "refused"), "failed"),
    "nothing": "missed",
}
_PUBLIC_NOTE = "Students' words appear only where the teacher has approved them."
_PRIVATE_NOTE = (
    "The teacher's copy. It has words that nobody has approved: do not show or share it."
)
_OWN_RULES = "(rules that the teams named)"
_OWN_NOTE = "Only your group and your teacher can see this."


def open_entries(store: Store, group: int | None = None) -> list[Entry]:
    """The posts of the class or of one group, less any that are held or were dismissed."""
    return [entry for entry in Log(store).entries(group) if not entry.held_for]


def group_record(store: Store, group: int, name: str) -> Record:
    """A group's own report. What another group's kit did in a swap round is that group's."""
    reader = _Reader(store)
    posts = [
        post if entry.kit_of == group else replace(post, rules=[], path=[])
        for entry in open_entries(store, group)
        for post in [reader.post(entry)]
    ]
    team = ReportedTeam(name, posts, passes=_passes(store, group))
    return Record(f"Our posts: {name}", _OWN_NOTE, [team])


def class_record(store: Store, *, private: bool) -> Record:
    """Unless it is `private`, the room may see it."""
    names = {team.id: team.name for team in Roster(store).teams()}
    entries = open_entries(store)
    reader = _Reader(store) if private else _Censor(store, entries)
    posts: dict[int, list[ReportedPost]] = {group: [] for group in names}
    for entry in entries:
        posts[entry.group].append(reader.post(entry))
    teams = [
        ReportedTeam(
            name, posts[at], not (private or _shows_drawing(store, at)), _passes(store, at)
        )
        for at, name in names.items()
    ]
    title = f"Class report: {store.path.resolve().parent.name}" if store.path else "Class report"
    return Record(title, _PRIVATE_NOTE if private else _PUBLIC_NOTE, teams)


def _passes(store: Store, group: int) -> int:
    progress = stored_progress(store, group)
    return len(set(progress.passed) - set(progress.given))


def _shows_drawing(store: Store, group: int) -> bool:
    return store.load(f"group {group}", GroupSettings, GroupSettings()).show_drawing


class _Match(Struct):
    name: str
    value: str
    kept: bool


class _Explanation(Struct):
    """As much of a stored explanation as the report needs."""

    matches: list[_Match]


class _Reader:
    def __init__(self, store: Store) -> None:
        self._log = Log(store)
        self._english_declines = cache(lambda text: _declines(english_kit().explain(text).matches))

    def post(self, entry: Entry) -> ReportedPost:
        kind = _KINDS[entry.outcome]
        if kind == "missed" and self._was_declined(entry):
            kind = "declined"
        is_understood = bool(entry.steps) or kind == "declined"
        rules = list(dict.fromkeys(entry.rules))
        return ReportedPost(entry.time, kind, is_understood, entry.text, True, rules, entry.path)

    def _was_declined(self, entry: Entry) -> bool:
        """By the team's own rule, or else the english kit finds that it asks for no move."""
        stored = self._log.explanation(entry.id) if entry.rules else None
        own = msgspec.json.decode(stored, type=_Explanation).matches if stored else []
        return _declines(own) or self._english_declines(entry.text)


def _declines(matches: Iterable[_Match | RuleMatch]) -> bool:
    commands = {match.value for match in matches if match.kept and match.name == "Command"}
    return commands == {"nothing"}


class _Censor(_Reader):
    """Leaves out rules' names that are not approved, and describes such posts in its own words."""

    def __init__(self, store: Store, entries: Iterable[Entry]) -> None:
        super().__init__(store)
        self._public_rules = {rule for entry in entries if entry.approved for rule in entry.rules}
        for kit in _teachers_kits(store):
            self._public_rules.update(rule.name for rules in kit.grammar.passes for rule in rules)
        self._describe = cache(_seems_to_ask)

    def post(self, entry: Entry) -> ReportedPost:
        post = super().post(entry)
        rules = dict.fromkeys(r if r in self._public_rules else _OWN_RULES for r in post.rules)
        if entry.approved:
            return replace(post, rules=list(rules))
        text = self._describe(entry.text) if post.kind == "missed" else ""
        return replace(post, rules=list(rules), text=text, is_quoted=False)


def _seems_to_ask(text: str) -> str:
    """Only the names of the english kit's steps, which no student chose."""
    names = list(dict.fromkeys(step.name for step in english_kit().understand(text).steps))
    return f"seems to ask for: {', '.join(names[:3]).replace('_', ' ')}" if names else ""


def _teachers_kits(store: Store) -> list[Kit]:
    """The kits whose rules' names came from robokit or from the teacher."""
    kits = [english_kit()]
    with suppress(RobokitError):
        kits.append(build_kit(store.load("first kit", KitFiles, {})))
        course = load_course()
        kits += (build_kit(course.model_kit(lesson)) for lesson in course.lessons)
    return kits
