"""A kit's folder while people edit it: safe saves, and a working kit at every moment."""

import hashlib
import sqlite3
import threading
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from robokit import limits
from robokit.editing.history import OUTSIDE, History, Replaced, renames
from robokit.kits.files import KitFiles, check_kit_path, create_kit, misplacement, read_kit_files
from robokit.kits.inheritance import inherited_files, own_path
from robokit.kits.kit import Kit, build_kit
from robokit.problem import Problem, RobokitError
from robokit.refusals import Conflict, NotFound
from robokit.store import Store
from robokit.textfile import decode, once_free, read_text, write_text

Changes = Mapping[str, str | None]
"""The new text of each file that changes, or None where it is deleted."""

_FILES_OF_ROOM_IN_A_KIT = 4
_FILES_OF_ROOM_IN_HISTORY = 20


@dataclass(frozen=True)
class Snapshot:
    """The folder as last seen, and the kit that is running."""

    files: KitFiles
    kit: Kit
    problems: Sequence[Problem] = ()
    """With any, `kit` is the last one that worked rather than the one in `files`."""
    replaced: Sequence[Replaced] = ()
    """What another editor has saved over, until the file is next saved on a page."""

    @cached_property
    def inherited(self) -> KitFiles:
        """What `files` take from the kit that they extend."""
        return inherited_files(self.files)

    def followed_by(self, files: KitFiles) -> "Snapshot":
        try:
            kit = build_kit(files)
        except RobokitError as error:
            return Snapshot(files, self.kit, error.problems)
        # Equal kits are one object, so a class's many copies of a kit share its texts too.
        return Snapshot(dict(kit.files), kit)


class KitFolder:
    """Any thread may read `now`. The methods touch the disk, so call them on a worker."""

    def __init__(
        self, path: Path, store: Store, name: str, *, most_bytes: int = limits.KIT_FILE_BYTES
    ) -> None:
        self.path = path
        self.most_bytes = most_bytes
        self.history = History(store, name, _FILES_OF_ROOM_IN_HISTORY * most_bytes)
        self._store = store
        self._setting = working_kit_setting(name)
        self._lock = threading.RLock()
        self._is_built = False
        """Whether `now.problems` are those of building the files on the disk."""
        self.now = Snapshot({}, build_kit({})).followed_by(store.load(self._setting, KitFiles, {}))
        self.history.in_use = self.now.files
        self.refresh()

    def refresh(self) -> None:
        """Read the folder again, and run what is there if it works."""
        with self._lock:
            try:
                self._take_from_disk(OUTSIDE)
            except RobokitError as error:
                self.now, self._is_built = replace(self.now, problems=error.problems), False

    def try_again(self) -> None:
        """Build a broken kit afresh, since this computer now has something that it may lack."""
        with self._lock:
            self._is_built &= not self.now.problems
            self.refresh()

    def text(self, path: str) -> str:
        """Of one of its own files, or of one that it inherits."""
        now = self.now
        if (text := now.files.get(path, now.inherited.get(path))) is None:
            raise NotFound("There is no such file in this kit.")
        return text

    def edit(self, change: Callable[[KitFiles], Changes], editor: str) -> list[str]:
        """Make the changes that `change` asks for, given the files now. Gives the paths changed.

        The history keeps what they replace. Raises RobokitError if the kit cannot hold them.
        """
        with self._up_to_date():
            wanted = change(self.now.files).items()
            texts = {path: text and as_read_back(text) for path, text in wanted}
            changes = differences(self.now.files, changed_by(self.now.files, texts))
            if changes:
                self.check_fits(changes)
                self._write(changes, editor)
            return list(changes)

    def put(self, path: str, text: str | None, editor: str) -> None:
        """Save over whatever is there, or with None delete it."""
        self.edit(lambda _: {path: text}, editor)

    def save(self, path: str, text: str | None, version: str | None, editor: str) -> None:
        """As `put`, but raises Conflict unless `version` is the file's, or None for a new file."""

        def checked(files: KitFiles) -> Changes:
            if text is None:
                self.text(path)
            if text is None or as_read_back(text) != files.get(path):
                self._expect(path, version)
            return {path: text}

        self.edit(checked, editor)

    def rename(self, path: str, to: str, version: str | None, editor: str) -> None:
        with self._up_to_date():
            self._expect(path, version)
            self.text(path)
            self._check_new_name(to, instead_of=path)
            self._on_disk(to).parent.mkdir(exist_ok=True)
            once_free(lambda: self._on_disk(path).rename(self._on_disk(to)))
            self._take_from_disk(editor)

    def set_aside(self, path: str, text: str, editor: str) -> None:
        """Put text in the history of a file, and leave the file as it is."""
        check_kit_path(path)
        if _bytes_of(text) > self.most_bytes:
            raise self._too_big()
        self.history.set_aside(path, text, editor)

    def check_fits(self, changes: Changes) -> None:
        """Raises RobokitError unless the kit could hold these texts under these names."""
        before = self.now.files
        after = changed_by(before, changes)
        # A kit that another editor has made too big can still be cut down.
        for path in changes.keys() & after.keys():
            if problem := misplacement(path):
                # Such a file is shown empty, so saving it would wipe what it holds.
                raise RobokitError(problem)
            if path not in before:
                self._check_new_name(path)
            if _bytes_of(after[path]) > max(self.most_bytes, _bytes_of(before.get(path, ""))):
                raise self._too_big()
        if len(after) > max(limits.KIT_FILES, len(before)):
            raise RobokitError(f"A kit holds at most {limits.KIT_FILES} files.")
        room = max(_FILES_OF_ROOM_IN_A_KIT * self.most_bytes, _bytes_of(*before.values()))
        if _bytes_of(*after.values()) > room:
            raise self._too_big()

    @contextmanager
    def _up_to_date(self) -> Iterator[None]:
        """Inside, `now` is what the disk has, and nobody else on a page can change the kit."""
        with self._lock:
            if not self.path.exists():
                create_kit(self.path, self.now.files)
            # The watcher may not yet have noticed another editor's save.
            self._take_from_disk(OUTSIDE)
            yield

    def _take_from_disk(self, editor: str) -> None:
        files = read_kit_files(self.path)
        if files == self.now.files and self._is_built:
            return
        after, replaced = self.now.followed_by(files), [*self.now.replaced]
        with suppress(sqlite3.OperationalError):
            if self.now.files or self._is_built:
                replaced += self.history.record(self.now.files, files, editor, self._in_use(after))
            replaced = self.history.still_replaced(replaced, files)
        self._go_live(after, replaced)

    def _write(self, changes: Changes, editor: str) -> None:
        """If a save fails, the old file is still there."""
        before = self.now
        after = before.followed_by(changed_by(before.files, changes))
        # Building takes long enough for another editor to have saved meanwhile.
        for path in changes:
            on_disk, expected = self._on_disk(path), before.files.get(path)
            found = read_text(on_disk) if on_disk.is_file() else None
            if found != expected and not misplacement(path):
                self._take_from_disk(OUTSIDE)
                self._expect(path, version_of(expected))
        # The history goes first, so that no change is ever made that cannot be undone.
        self.history.record(before.files, after.files, editor, self._in_use(after))
        for path, text in changes.items():
            if text is None:
                once_free(self._on_disk(path).unlink)
            else:
                write_text(self._on_disk(path), text)
        self._go_live(after, [one for one in before.replaced if one.path not in changes])

    def _go_live(self, after: Snapshot, replaced: list[Replaced]) -> None:
        before, self.history.in_use = self.now, self._in_use(after)
        self.now, self._is_built = replace(after, replaced=replaced), True
        if after.kit.files != before.kit.files:
            # The change is on the disk already, so it stands even if the store is full.
            with suppress(sqlite3.OperationalError):
                self._store.save(self._setting, after.files)

    def _in_use(self, after: Snapshot) -> Mapping[str, str]:
        """The working kit's texts, under the names that their files will have."""
        if not after.problems:
            return after.files
        moved = renames(self.now.files, after.files)
        return {moved.get(path, path): text for path, text in self.history.in_use.items()}

    def _too_big(self) -> RobokitError:
        return RobokitError(
            f"That is too big: a file may have {self.most_bytes:,} bytes, "
            f"and a whole kit {_FILES_OF_ROOM_IN_A_KIT * self.most_bytes:,}."
        )

    def _check_new_name(self, path: str, instead_of: str = "") -> None:
        check_kit_path(path)
        # Names that differ only in case are one file on most computers that a kit is taken to.
        others = {caseless(name) for name in self.now.files if name != instead_of}
        respelt = caseless(path) == caseless(instead_of)
        if caseless(path) in others or (self._on_disk(path).exists() and not respelt):
            raise RobokitError(f"There is a file called {path} already. Choose another name.")

    def _on_disk(self, path: str) -> Path:
        """The kit's own folders may be spelt in any case."""
        place, _, name = path.rpartition("/")
        spellings = (folder for folder in self.path.glob("*") if folder.name.lower() == place)
        return max(spellings, default=self.path / place) / name

    def _expect(self, path: str, version: str | None) -> None:
        if path in self.now.inherited:
            raise RobokitError(f"{path} is inherited. Take a copy, and change {own_path(path)}.")
        theirs = self.now.files.get(path)
        if version_of(theirs) != version:
            change = "deleted" if theirs is None else "changed" if version else "made"
            raise Conflict(f"Somebody else has just {change} {path}.", theirs)


def differences(before: KitFiles, after: KitFiles) -> Changes:
    return {path: after.get(path) for path in before | after if before.get(path) != after.get(path)}


def changed_by(files: KitFiles, changes: Changes) -> KitFiles:
    return {path: text for path, text in {**files, **changes}.items() if text is not None}


def working_kit_setting(name: str) -> str:
    """The setting in the store that holds the last files of this kit that worked."""
    return f"working kit {name}"


def version_of(text: str | None) -> str | None:
    return None if text is None else hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def caseless(path: str) -> str:
    return unicodedata.normalize("NFC", path).casefold()


def as_spelt_in(files: KitFiles, path: str) -> str:
    """The kit's own spelling of a path, if it has that file."""
    return next((own for own in files if caseless(own) == caseless(path)), path)


def as_read_back(text: str) -> str:
    """With plain newlines and no byte-order mark, or its version would change on the disk."""
    return decode(text.encode(errors="replace"))


def _bytes_of(*texts: str) -> int:
    return sum(len(text.encode(errors="replace")) for text in texts)
