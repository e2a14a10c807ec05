"""Read the log for a report, and say what its readers may see. Held posts are in none."""

from dataclasses import replace

import msgspec
from msgspec import Struct

from robokit.insights.reports.record import Record, ReportedPost, ReportedTeam
from robokit.kits.files import KitFiles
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
_OWN_NOTE = "Only your group and your teacher can see this."


def open_entries(store: Store, group: int | None = None) -> list[Entry]:
    """The posts of the class or of one group, less any that are held or were dismissed."""
    return [entry for entry in Log(store).entries(group) if not entry.held_for]


def group_record(store: Store, group: int, name: str) -> Record:
    """A group's own report. What another group's kit did in a swap round is that group's."""
    posts = []
    for entry in open_entries(store, group):
        post = _reported(store, entry, is_quoted=True)
        posts.append(post if entry.kit_of == group else replace(post, rules=[], path=[]))
    team = ReportedTeam(name, posts, passes=_passes(store, group))
    return Record(f"Our posts: {name}", _OWN_NOTE, [team])


def class_record(store: Store, *, private: bool) -> Record:
    """Unless it is `private`, the room may see its report."""
    teams = []
    for team in Roster(store).teams():
        entries = open_entries(store, team.id)
        posts = [_reported(store, entry, is_quoted=private or entry.approved) for entry in entries]
        settings = store.load(f"group {team.id}", GroupSettings, GroupSettings())
        is_path_folded = not (private or settings.show_drawing)
        teams.append(ReportedTeam(team.name, posts, is_path_folded, _passes(store, team.id)))
    title = f"Class report: {store.path.resolve().parent.name}" if store.path else "Class report"
    note = _PRIVATE_NOTE if private else _PUBLIC_NOTE
    return Record(title, note, teams, store.load("first kit", KitFiles, {}))


def _passes(store: Store, group: int) -> int:
    progress = stored_progress(store, group)
    return len(set(progress.passed) - set(progress.given))


def _reported(store: Store, entry: Entry, *, is_quoted: bool) -> ReportedPost:
    kind = _KINDS[entry.outcome]
    if kind == "missed" and entry.rules and _was_declined(Log(store).explanation(entry.id)):
        kind = "declined"
    is_understood = bool(entry.steps) or kind == "declined"
    return ReportedPost(
        entry.time, kind, is_understood, entry.text, is_quoted, entry.rules, entry.path
    )


class _Match(Struct):
    name: str
    value: str
    kept: bool


class _Explanation(Struct):
    """As much of a stored explanation as the report needs."""

    matches: list[_Match]


def _was_declined(explanation: bytes | None) -> bool:
    """Whether the team's own rules found that the post asks for no move."""
    matches = msgspec.json.decode(explanation, type=_Explanation).matches if explanation else []
    return {one.value for one in matches if one.kept and one.name == "Command"} == {"nothing"}
