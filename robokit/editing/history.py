"""Earlier versions of one kit's files, so that any change can be undone."""

import time
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from robokit.refusals import NotFound
from robokit.store import Store

OUTSIDE = "another editor"
_START = "start"
_NEVER_SAVED = " (never saved)"
_VERSIONS_OF_A_FILE = 100
_VERSIONS_OF_A_KIT = 2_000
_TYPING_SECONDS = 20

Files = Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Version:
    id: int
    path: str
    time: float
    by: str
    deleted: bool
    in_use: bool
    """Whether this is the text that the robot runs."""


@dataclass(frozen=True, slots=True)
class OldText:
    id: int
    path: str
    text: str | None
    """None where the file was deleted."""


@dataclass(frozen=True, slots=True)
class Replaced:
    """A version from a page, which another editor has saved over."""

    id: int
    path: str


class History:
    def __init__(self, store: Store, kit: str, most_bytes: int) -> None:
        self.in_use: Files = {}
        """The files that the robot runs. Their versions are never forgotten."""
        self._store = store
        self._kit = kit
        self._most_bytes = most_bytes

    def record(self, before: Files, after: Files, editor: str, working: Files) -> list[Replaced]:
        """Note a change, after which `working` is in use. Gives the versions saved over unseen."""
        moved = renames(before, after)
        paths = {*before, *after} - {*moved, *moved.values()}
        changed = sorted(path for path in paths if before.get(path) != after.get(path))
        replaced: list[Replaced | None] = []
        with self._store.transaction():
            for old, new in moved.items():
                follow = "UPDATE history SET path = ? WHERE kit = ? AND path = ?"
                self._store.change(follow, new, self._kit, old)
            for path in changed:
                texts = before.get(path), after.get(path)
                replaced.append(self._record_file(path, *texts, editor, working))
            self._make_room(changed, working)
        return [version for version in replaced if version]

    def _record_file(
        self, path: str, before: str | None, after: str | None, editor: str, working: Files
    ) -> Replaced | None:
        query = (
            "SELECT id, time, editor, text FROM history"
            " WHERE kit = ? AND path = ? AND NOT instr(editor, ?) ORDER BY id DESC LIMIT 1"
        )
        last = next(iter(self._store.rows(query, self._kit, path, _NEVER_SAVED)), None)
        if last and last["text"] == after:
            return None
        if before is not None and (last is None or last["text"] != before):
            self._add(path, before, OUTSIDE if last else _START)
        elif (
            last
            and last["editor"] == editor
            and time.time() - last["time"] < _TYPING_SECONDS
            and _only_adds(before, after)
            and before != working.get(path)
        ):
            # The page saves as students type. Versions that hold nothing of their own merge.
            self._store.change("UPDATE history SET text = ? WHERE id = ?", after, last["id"])
            return None
        self._add(path, after, editor)
        unseen = editor == OUTSIDE and last and last["editor"] not in (OUTSIDE, _START)
        return Replaced(last["id"], path) if last and unseen else None

    def still_replaced(self, versions: list[Replaced], files: Files) -> list[Replaced]:
        """Those with lines that `files` lack. Some editors empty a file before they fill it."""
        query = "SELECT path, text FROM history WHERE id = ?"
        return [
            Replaced(version.id, path)
            for version in versions
            for path, text in self._store.rows(query, version.id)
            if _lines(text) - _lines(files.get(path))
        ]

    def set_aside(self, path: str, text: str, editor: str) -> None:
        """Keep typing that gave way to somebody else's, and so never reached the file."""
        with self._store.transaction():
            self._add(path, text, editor + _NEVER_SAVED)
            self._make_room([path], self.in_use)

    def _add(self, path: str, text: str | None, editor: str) -> None:
        values = (self._kit, path, time.time(), editor, text)
        self._store.change("INSERT INTO history VALUES (NULL, ?, ?, ?, ?, ?)", *values)

    def _make_room(self, just_changed: list[str], working: Files) -> None:
        """Forget old versions, first of the files that take most room."""
        rows = self._store.rows(
            "SELECT id, path, ifnull(length(CAST(text AS BLOB)), 0) FROM history"
            " WHERE kit = ? ORDER BY id DESC",
            self._kit,
        )
        kept = self._versions_of(working)
        count: Counter[str] = Counter()
        weight: Counter[str] = Counter()
        depth = {}
        room = self._most_bytes
        for number, path, size in rows:
            count[path] += 1
            weight[path] += size
            if number in kept or (path in just_changed and count[path] <= 2):
                kept.add(number)
                room -= size
            elif count[path] <= _VERSIONS_OF_A_FILE and count.total() <= _VERSIONS_OF_A_KIT:
                depth[number] = weight[path]
        for number, _, size in sorted(rows, key=lambda row: depth.get(row[0], 0)):
            if number in depth and size <= room:
                room -= size
            elif number not in kept:
                self._store.change("DELETE FROM history WHERE id = ?", number)

    def _versions_of(self, working: Files) -> set[int]:
        """The newest version of each file that has the text which the robot runs."""
        paths = self._store.rows("SELECT DISTINCT path FROM history WHERE kit = ?", self._kit)
        query = "SELECT max(id) FROM history WHERE kit = ? AND path = ? AND text = ?"
        return {
            number
            for (path,) in paths
            for (number,) in self._store.rows(query, self._kit, path, working.get(path))
            if number
        }

    def versions(self, path: str | None) -> list[Version]:
        """Of one file or of all, newest first."""
        rows = self._store.rows(
            "SELECT id, path, time, editor, text IS NULL FROM history"
            " WHERE kit = ? AND path = coalesce(?, path) ORDER BY id DESC",
            self._kit,
            path,
        )
        in_use = self._versions_of(self.in_use)
        return [
            Version(number, name, when, editor, bool(deleted), number in in_use)
            for number, name, when, editor, deleted in rows
        ]

    def version(self, number: int) -> OldText:
        query = "SELECT path, text FROM history WHERE kit = ? AND id = ?"
        for path, text in self._store.rows(query, self._kit, number):
            return OldText(number, path, text)
        raise NotFound("There is no such version in your history.")


def renames(before: Files, after: Files) -> dict[str, str]:
    """The new path of each file that went while another came with the same text."""
    arrivals = {text: path for path, text in after.items() if path not in before}
    gone = (path for path in before if path not in after)
    return {path: arrivals.pop(before[path]) for path in gone if before[path] in arrivals}


def _lines(text: str | None) -> set[str]:
    return {line.strip() for line in (text or "").splitlines()} - {""}


def _only_adds(before: str | None, after: str | None) -> bool:
    if before is None or after is None or len(after) < len(before):
        return False
    same_start = next((at for at, old in enumerate(before) if old != after[at]), len(before))
    return after.endswith(before[same_start:])
