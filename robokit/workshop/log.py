"""The log of posts: what was written, when, and what came of it."""

import json
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from functools import cached_property

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from robokit.language.explanation import Explanation
from robokit.problem import Problem
from robokit.session.turn import State
from robokit.step import Step
from robokit.store import Store, to_json

_PAGE = 500
_PLAIN_COLUMNS = {"team": "group", "held_for": "held_by"} | {
    name: name
    for name in ("device", "time", "via", "text", "message", "unspoken", "held_because", "kit_of")
}
"""The field of an Entry that each holds."""


class Mention(Struct, frozen=True):
    """A patch or block that a post turned out to mean."""

    kind: str
    index: int


class Meaning(Struct, frozen=True):
    """A name or description in a post's steps, and the things that it was found to stand for."""

    said: str
    labels: tuple[str, ...]


class Answer(Struct, frozen=True, omit_defaults=True):
    """What the robot made of a post as it ran."""

    step: int = 0
    reply: str = ""
    asks: bool = False
    choices: tuple[str, ...] = ()
    things: tuple[Mention, ...] = ()
    meant: tuple[Meaning, ...] = ()
    printed: str = ""
    problem: Problem | None = None

    @property
    def phrase(self) -> str:
        """What the teacher must allow before anyone but the kit's own group sees the reply."""
        return " / ".join(filter(None, [self.reply, *self.choices]))


class Entry(Struct, frozen=True, eq=False, dict=True):
    """One post, as it stood at one moment. `Room.record` replaces it with the next."""

    group: int
    text: str
    time: float
    kit_of: int
    """The group whose kit read it: another group, in a swap round."""
    device: int = 0
    """0 when it came from the teacher or a followed account."""
    via: str = "page"
    author: str = ""
    """Shown, but never stored."""
    id: int = 0
    steps: Sequence[Step] = ()
    outcome: State = State.NEW
    message: str = ""
    answer: Answer = Answer()
    unspoken: str = ""
    """What the robot wanted to say, but had no leave to."""
    held_by: str = ""
    """Either "filter" or "stranger", if it was ever held."""
    held_because: str = ""
    approved: bool = False
    """The teacher lets the projector and reports show its text."""
    path: Sequence[Sequence[float]] = ()
    """Where the robot went: [x_cm, y_cm, ink] points. Only `Log.entries` fills it in."""
    rules: Sequence[str] = ()
    """The names of the rules that fired. Only `Log.entries` fills them in."""

    @property
    def held_for(self) -> str:
        """`held_by`, for as long as only the teacher may read the post."""
        return self.held_by if self.outcome in (State.HELD, State.DISMISSED) else ""

    @property
    def writer(self) -> str:
        return f"Device {self.device}" if self.device else ""

    @cached_property
    def size(self) -> int:
        """In bytes, of all that a group can swell."""
        return len(to_json([self.text, self.message, self.unspoken, self.answer, self.steps]))

    def held(self, by: str, why: str) -> "Entry":
        outcome = self.outcome.to(State.HELD)
        return replace(self, outcome=outcome, message=why, held_by=by, held_because=why)


class Log:
    def __init__(self, store: Store) -> None:
        self._store = store

    def keep(self, entry: Entry) -> int:
        """Store an entry, new or changed, and give its id."""
        row = {name: getattr(entry, field) for name, field in _PLAIN_COLUMNS.items()} | {
            "id": entry.id or None,
            "approved": entry.approved,
            "outcome": entry.outcome.value,
            "steps": to_json([step.to_json() for step in entry.steps]).decode(),
            "answer": to_json(replace(entry.answer, choices=())).decode(),
        }
        if entry.path:
            row["path"] = to_json(entry.path).decode()
        names, values = ", ".join(row), ", ".join(f"?{at + 1}" for at in range(len(row)))
        statement = (
            f"INSERT INTO posts ({names}) VALUES ({values})"
            f" ON CONFLICT (id) DO UPDATE SET ({names}) = ({values})"
        )
        inserted = self._store.change(statement, *row.values())
        return entry.id or inserted

    def stop_unfinished(self) -> None:
        """For a restart: what was waiting or running then never runs again."""
        self._store.change(
            "UPDATE posts SET outcome = 'stopped', message = 'robokit was restarted.'"
            " WHERE outcome IN ('queued', 'running')"
        )

    def find(self, number: int) -> Entry | None:
        return next(iter(self._select("WHERE id = ?", number)), None)

    def latest(self, group: int, count: int) -> list[Entry]:
        """Oldest first."""
        return self._select("WHERE team = ? ORDER BY id DESC LIMIT ?", group, count)[::-1]

    def approved(self, count: int) -> list[Entry]:
        return self._select("WHERE approved ORDER BY id DESC LIMIT ?", count)

    def held(self, count: int) -> list[Entry]:
        """The newest for each reason, then the next: no flood of swearing can bury a threat."""
        held = "FROM posts WHERE outcome = 'held'"
        newest = f"SELECT id {held} AND held_because = ? ORDER BY id DESC LIMIT ?"
        ranked = sorted(
            (nth, -number)
            for (reason,) in self._store.rows(f"SELECT DISTINCT held_because {held}")
            for nth, (number,) in enumerate(self._store.rows(newest, reason, count))
        )
        return [entry for _, number in ranked[:count] if (entry := self.find(-number))]

    def count_held(self) -> int:
        return int(self._store.rows("SELECT count(*) FROM posts WHERE outcome = 'held'")[0][0])

    def count(self, group: int) -> int:
        return int(self._store.rows("SELECT count(*) FROM posts WHERE team = ?", group)[0][0])

    def entries(self, group: int | None = None) -> Iterator[Entry]:
        """Every post of the class or of one group, oldest first, held ones included."""
        query = (
            "SELECT posts.*, rules FROM posts LEFT JOIN explanations ON post = id"
            " WHERE id > ? AND team = coalesce(?, team) ORDER BY id LIMIT ?"
        )
        last = 0
        while page := self._store.rows(query, last, group, _PAGE):
            for row in page:
                path, rules = (json.loads(row[name] or "[]") for name in ("path", "rules"))
                yield replace(_read_entry(row), path=path, rules=rules)
            last = page[-1]["id"]

    def keep_explanation(self, post: int, explanation: Explanation) -> None:
        """The first one stands, so that what the teacher read is what the projector shows."""
        rules = list(dict.fromkeys(match.rule for match in explanation.matches))
        values = post, json.dumps(rules), zlib.compress(to_json(explanation.to_json()), 1)
        self._store.change("INSERT OR IGNORE INTO explanations VALUES (?, ?, ?)", *values)

    def explanation(self, post: int) -> bytes | None:
        """As JSON."""
        found = self._store.rows("SELECT zipped_json FROM explanations WHERE post = ?", post)
        return zlib.decompress(found[0][0]) if found else None

    def _select(self, clauses: str, *values: object) -> list[Entry]:
        return list(map(_read_entry, self._store.rows(f"SELECT * FROM posts {clauses}", *values)))


def _read_entry(row: sqlite3.Row) -> Entry:
    return Entry(
        **{field: row[name] for name, field in _PLAIN_COLUMNS.items()},
        id=row["id"],
        approved=bool(row["approved"]),
        outcome=State(row["outcome"]),
        steps=list(map(Step.from_json, json.loads(row["steps"]))),
        answer=msgspec.json.decode(row["answer"], type=Answer),
    )
