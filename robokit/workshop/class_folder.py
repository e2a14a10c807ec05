"""A class on disk: making one, opening it, restoring it and deleting it.

FOLDER/class.sqlite         teams, codes, devices, posts and the kits' histories
FOLDER/class-backup.sqlite  a copy of that, made at each start and stop
FOLDER/groups/01/           each group's kit
FOLDER/filter/              the abuse filter, which is a kit too
"""

import logging
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from robokit.editing.kit_folder import working_kit_setting
from robokit.kits.files import KitFiles, create_kit, read_kit_files, read_shipped_files
from robokit.kits.kit import build_kit
from robokit.problem import Problem, RobokitError
from robokit.store import Damaged, Store
from robokit.textfile import once_free
from robokit.workshop.moderation import shipped_filter
from robokit.workshop.roster import Roster

DEFAULT_GROUPS = 14
DEFAULT_KIT = "starter"
FILTER = "filter"

_DATABASE = "class.sqlite"
_BACKUP = "class-backup.sqlite"
_DAMAGED = "class-damaged.sqlite"
_LOCK = "running.lock"
_WITH_JOURNALS = ("-wal", "-shm", "")
_SAVE_DRAFT = f".{'[0-9a-f]' * 16}.tmp"


def kit_path(folder: Path, name: str) -> Path:
    """Where a kit is kept. Its name is its group's number, or FILTER."""
    return folder / FILTER if name == FILTER else folder / "groups" / name.zfill(2)


def _has_had_a_store(folder: Path) -> bool:
    kits = (kit_path(folder, name) / "rules" for name in ("1", FILTER))
    return (
        (folder / _DATABASE).exists() or (folder / _BACKUP).exists() or all(map(Path.is_dir, kits))
    )


def expect_class(folder: Path) -> None:
    """Raises RobokitError unless the folder holds a class, be it whole or damaged."""
    if not _has_had_a_store(folder):
        hint = "Make one with: robokit class start FOLDER"
        raise RobokitError(Problem("is not a class's folder.", str(folder), 0, hint))


@contextmanager
def _naming_the_cause(folder: Path) -> Iterator[None]:
    try:
        yield
    except Damaged as error:
        hint = f'The kits are safe. To carry on: robokit class restore "{folder}"'
        raise Damaged(Problem(f"{error}.", str(folder / _DATABASE), 0, hint)) from error
    except sqlite3.OperationalError as error:
        hint = "Is the disk full, or the folder read-only? Nothing has been lost."
        problem = Problem(f"cannot be written to ({error}).", str(folder), 0, hint)
        raise RobokitError(problem) from error


@contextmanager
def open_class(folder: Path) -> Iterator[Store]:
    """The store of a class that exists. It may be read while the class is running."""
    expect_class(folder)
    with _naming_the_cause(folder), ExitStack() as cleanup:
        try:
            store = Store(folder / _DATABASE)
        except sqlite3.OperationalError:
            # SQLite must write beside a file even to read it, which a read-only folder forbids.
            scratch = Path(cleanup.enter_context(TemporaryDirectory()))
            for path in folder.glob(f"{_DATABASE}*"):
                shutil.copyfile(path, scratch / path.name)
            store = Store(scratch / _DATABASE)
            store.rows("PRAGMA query_only = ON")
        yield cleanup.enter_context(closing(store))


@contextmanager
def running_store(folder: Path) -> Iterator[Store]:
    """The folder's store, made if it never had one, for one server at a time."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with _naming_the_cause(folder), _locked(folder):
        for draft in folder.glob(".*.sqlite.tmp*"):
            draft.unlink()
        if not _has_had_a_store(folder):
            with closing(Store()) as blank:
                blank.copy_to(folder / _DATABASE)
        with closing(Store(folder / _DATABASE)) as store:
            yield store
            back_up(store, folder)


def back_up(store: Store, folder: Path) -> None:
    try:
        store.copy_to(folder / _BACKUP)
    except (sqlite3.Error, OSError) as error:
        logging.getLogger("robokit").warning("No backup could be made in %s: %s.", folder, error)


def clear_drafts(kit: Path) -> None:
    """Remove what saves that were killed half way have left."""
    for draft in (*kit.glob(_SAVE_DRAFT), *kit.glob(f"*/{_SAVE_DRAFT}")):
        with suppress(OSError):
            draft.unlink()


@contextmanager
def running_class(folder: Path, groups: int | None, kit: str | None) -> Iterator[Store]:
    """Make the class or carry on with it.

    `groups` can only add groups, and `kit` is what those new groups start from.
    """
    files = read_kit_files(kit) if kit else None
    if files is not None:
        build_kit(files)
    if not _has_had_a_store(folder) and any((folder / n).exists() for n in ("groups", FILTER)):
        message = f'has a "groups" or "{FILTER}" folder that belongs to no class.'
        raise RobokitError(Problem(message, str(folder), 0, "Choose a new folder."))
    with running_store(folder) as store:
        _add_groups(store, groups, files)
        for name in (FILTER, *(str(team.id) for team in Roster(store).teams())):
            _make_kit_folder(kit_path(folder, name), store, name)
            clear_drafts(kit_path(folder, name))
        back_up(store, folder)
        yield store


def _add_groups(store: Store, groups: int | None, files: KitFiles | None) -> None:
    with store.transaction():
        roster = Roster(store)
        before = len(roster.teams())
        if not before:
            store.save(working_kit_setting(FILTER), shipped_filter())
            store.save("first kit", files or read_shipped_files(DEFAULT_KIT))
        roster.add_teams_up_to(groups or before or DEFAULT_GROUPS)
        for team in roster.teams()[before:]:
            first = files or store.load("first kit", KitFiles, {})
            store.save(working_kit_setting(str(team.id)), first)


def _make_kit_folder(path: Path, store: Store, name: str) -> None:
    """All of it or none, so that a start that was killed half way can simply be run again."""
    if not path.exists():
        draft = path.with_name(f".{path.name}.tmp")
        shutil.rmtree(draft, ignore_errors=True)
        create_kit(draft, store.load(working_kit_setting(name), KitFiles, {}))
        once_free(partial(draft.rename, path))


def restore_class(folder: Path) -> str:
    """Set a damaged store aside for its backup, or else for a new one. Says what was done."""
    expect_class(folder)
    with _naming_the_cause(folder), _locked(folder):
        with suppress(Damaged), closing(Store(folder / _DATABASE)):
            return "This class is not damaged, so nothing was changed."
        try:
            when = time.ctime((folder / _BACKUP).stat().st_mtime)
            store = Store(folder / _BACKUP)
            done = f"Posts, History and settings are back as they were on {when}."
        except (Damaged, FileNotFoundError):
            store = Store()
            numbers = (path.name for path in folder.glob("groups/*"))
            _add_groups(store, max(map(int, filter(str.isdecimal, numbers)), default=1), None)
            done = "There was no backup, so posts and History start afresh, as do any codes."
        with closing(store):
            for ending in _WITH_JOURNALS:
                with suppress(FileNotFoundError):
                    (folder / f"{_DATABASE}{ending}").replace(folder / f"{_DAMAGED}{ending}")
            store.copy_to(folder / _DATABASE)
    return f"{done} No kit was changed."


def delete_class(folder: Path) -> None:
    """Remove all that robokit put in the folder, and the folder too if that leaves it empty."""
    expect_class(folder)
    with _naming_the_cause(folder), _locked(folder):
        # While the store is left, a deletion that is cut short can be run again.
        for path in (folder / "groups", folder / FILTER, folder / f".{FILTER}.tmp"):
            if path.exists():
                shutil.rmtree(path)
        for name in (_DAMAGED, _BACKUP, _DATABASE):
            files = (folder / f"{name}{ending}" for ending in _WITH_JOURNALS)
            for path in (*folder.glob(f".{name}.tmp*"), *files):
                once_free(partial(path.unlink, missing_ok=True))
    (folder / _LOCK).unlink()
    if not any(folder.iterdir()) and folder.resolve() != Path.cwd():
        folder.resolve().rmdir()


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    # SQLite's lock works on every system, and goes with the process however that ends.
    with closing(sqlite3.connect(folder / _LOCK, timeout=0)) as lock:
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            hint = "Press Ctrl-C in the window where it runs."
            raise RobokitError(Problem("is running already.", str(folder), 0, hint)) from error
        yield
