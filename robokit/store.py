"""The SQLite file that holds all of a class but its kits."""

import json
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar

import msgspec

from robokit.problem import Problem, RobokitError
from robokit.textfile import once_free

T = TypeVar("T")

# Each script takes a store from one format to the next. A new store runs them all.
_MIGRATIONS = (
    """
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE teams (id INTEGER PRIMARY KEY, name TEXT, code TEXT UNIQUE, code_expires REAL);
    CREATE TABLE devices (
        id INTEGER PRIMARY KEY AUTOINCREMENT, team INTEGER, token_hash TEXT UNIQUE
    );
    CREATE TABLE history (
        id INTEGER PRIMARY KEY, kit TEXT, path TEXT, time REAL, editor TEXT, text TEXT
    );
    CREATE INDEX history_of_file ON history (kit, path);
    CREATE TABLE posts (
        id INTEGER PRIMARY KEY, team INTEGER, device INTEGER, time REAL, via TEXT, text TEXT,
        steps TEXT, outcome TEXT, message TEXT, held_for TEXT, approved INTEGER, path TEXT,
        kit_of INTEGER
    );
    CREATE INDEX posts_of_team ON posts (team);
    CREATE INDEX posts_held ON posts (id) WHERE outcome = 'held';
    CREATE TABLE explanations (post INTEGER PRIMARY KEY, rules TEXT, zipped_json BLOB);
    """,
    """
    ALTER TABLE posts ADD held_because TEXT DEFAULT '';
    ALTER TABLE posts ADD unspoken TEXT DEFAULT '';
    ALTER TABLE posts ADD answer TEXT DEFAULT '{}';
    UPDATE posts SET held_because = message WHERE held_for != '';
    DROP INDEX posts_held;
    CREATE INDEX posts_held ON posts (held_because, id) WHERE outcome = 'held';
    CREATE INDEX posts_approved ON posts (id) WHERE approved;
    """,
)
FORMAT = len(_MIGRATIONS)


class Damaged(RobokitError):
    """The file is not as robokit left it. The text says in what way."""


def well_formed(text: str) -> str:
    """With "?" for what UTF-8 cannot hold: half an emoji, or a stray byte in a file's name."""
    return text.encode(errors="replace").decode()


def to_json(value: object) -> bytes:
    """Records, and lists and dicts of them."""
    try:
        return msgspec.json.encode(value)
    except UnicodeEncodeError:
        # msgspec refuses text that is not well formed, and a kit's files or names may give some.
        return json.dumps(msgspec.to_builtins(value), ensure_ascii=False).encode(errors="replace")


def _storable(values: tuple[object, ...]) -> list[object]:
    return [well_formed(value) if isinstance(value, str) else value for value in values]


class Store:
    """One connection that every thread shares. A change is safe from `kill -9` once it returns.

    With no path, it is a new store in a scratch file, which vanishes when it is closed.
    Raises Damaged, or sqlite3.OperationalError if the file cannot be written to.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self._lock = threading.RLock()
        if path and not (path.is_file() and path.stat().st_size):
            raise Damaged("is empty" if path.exists() else "is missing")
        self._db = sqlite3.connect(path or "", check_same_thread=False, isolation_level=None)
        self._db.row_factory = sqlite3.Row
        try:
            self._migrate(self._checked_format(path) if path else 0)
        except BaseException:
            self.close()
            raise

    def _checked_format(self, path: Path) -> int:
        try:
            found = int(self.rows("PRAGMA user_version")[0][0])
            is_whole = found and self.rows("PRAGMA quick_check(1)")[0][0] == "ok"
        except sqlite3.OperationalError:
            raise
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            raise Damaged("is damaged or cut short") from error
        if found > FORMAT:
            hint = "Upgrade robokit."
            raise RobokitError(Problem("was made by a newer robokit.", str(path), 0, hint))
        if not is_whole or self.rows("SELECT 1 FROM settings WHERE NOT json_valid(value)"):
            raise Damaged("is damaged")
        return found

    def _migrate(self, found: int) -> None:
        self.rows("PRAGMA journal_mode = WAL")
        self.rows("PRAGMA synchronous = NORMAL")
        if scripts := "".join(_MIGRATIONS[found:]):
            self._db.executescript(f"BEGIN; {scripts} PRAGMA user_version = {FORMAT}; COMMIT;")

    def rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        with self._lock:
            return self._db.execute(query, _storable(values)).fetchall()

    def change(self, statement: str, *values: object) -> int:
        """Run one statement that writes, and give the id of the row that it inserted."""
        with self._lock:
            return self._db.execute(statement, _storable(values)).lastrowid or 0

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Keep all of the changes made inside, or none."""
        with self._lock, self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    def load(self, name: str, shape: type[T], default: T) -> T:
        """What `save` kept under this name."""
        found = self.rows("SELECT value FROM settings WHERE name = ?", name)
        return msgspec.convert(json.loads(found[0][0]), shape, str_keys=True) if found else default

    def save(self, name: str, value: object) -> None:
        self.change("REPLACE INTO settings VALUES (?, ?)", name, to_json(value).decode())

    def copy_to(self, path: Path) -> None:
        """All of it, and sound, or else nothing, over any file that is there."""
        draft = path.with_name(f".{path.name}.tmp")
        try:
            with self._lock, closing(sqlite3.connect(draft)) as copy:
                self._db.backup(copy)
                if copy.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                    raise sqlite3.DatabaseError("the store is damaged")
            once_free(partial(draft.replace, path))
        finally:
            draft.unlink(missing_ok=True)

    def close(self) -> None:
        with self._lock:
            self._db.close()
