"""Set a room up: for one person and one kit, or for a class."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from robokit.editing.kit_folder import KitFolder
from robokit.kits.files import SHIPPED_KITS, create_kit, extending_files, read_kit_files
from robokit.problem import RobokitError
from robokit.robots.arena_file import DEFAULT_ARENA, load_arena
from robokit.robots.connect import open_driver
from robokit.robots.driver import Driver
from robokit.store import Damaged, Store
from robokit.workshop.class_folder import (
    FILTER,
    back_up,
    clear_drafts,
    delete_class,
    kit_path,
    restore_class,
    running_class,
    running_store,
)
from robokit.workshop.group import Group
from robokit.workshop.lesson_progress import resume
from robokit.workshop.live_kit import LiveKit
from robokit.workshop.room import Room
from robokit.workshop.roster import Team
from robokit.workshop.station import Station

_OWN_KIT = Path("my-kit")
_OWN_STORE = ".robokit"
_CLASS_FILE_BYTES = 500_000


@contextmanager
def solo_room(kit: str | None, robot: str = "sim", arena: str | None = None) -> Iterator[Room]:
    """A class of one, whose store is kept inside its kit's folder."""
    layout, path = load_arena(arena or DEFAULT_ARENA), _own_kit(kit)
    with _own_store(path) as store:
        # What is followed or paused is said afresh at each start, since there is no desk to see it.
        store.change("DELETE FROM settings WHERE name IN ('ties', 'room', 'bricks')")
        room = Room(store, solo=True)
        room.roster.add_teams_up_to(1)
        live = LiveKit(KitFolder(path, store, "1"), room.background, solo=True)
        with closing(open_driver(robot, layout if arena else None)) as driver:
            group = _add_group(room, room.roster.teams()[0], live, driver)
            resume(room)
            if arena and not driver.is_real:
                room.put_in_arena(group, layout)
            yield room


def _add_group(room: Room, team: Team, kit: LiveKit, driver: Driver) -> Group:
    station = Station("Real robot" if driver.is_real else "Simulator", driver, room.background)
    group = room.groups[team.id] = Group(team, kit, station, room.store, room.solo)
    if (name := group.settings.arena) and not driver.is_real:
        with suppress(RobokitError):
            group.arena = group.arena_named(name)
            driver.reset(group.arena)
    return group


def _own_kit(kit: str | None) -> Path:
    """The folder to edit. A shipped kit is copied the first time, and that copy is found again."""
    if kit is None:
        if not _OWN_KIT.exists():
            create_kit(_OWN_KIT, extending_files("english"))
        kit = str(_OWN_KIT)
    files, folder = read_kit_files(kit), Path(kit).expanduser()
    if _is_kit(folder) or kit.lower() not in SHIPPED_KITS:
        return folder
    copies = (Path(f"my-{kit}-{n}" if n > 1 else f"my-{kit}") for n in count(1))
    folder = next(path for path in copies if _is_kit(path) or not path.exists())
    if not folder.exists():
        create_kit(folder, files)
    return folder


def _is_kit(folder: Path) -> bool:
    return any((folder / place).is_dir() for place in ("gazetteers", "rules"))


@contextmanager
def _own_store(kit: Path) -> Iterator[Store]:
    """A kit that is read-only, or that is running already, runs with a store that is not kept."""
    folder, tell = kit / _OWN_STORE, logging.getLogger("robokit").warning
    with ExitStack() as cleanup:
        try:
            try:
                store = cleanup.enter_context(running_store(folder))
            except Damaged as damage:
                tell("%s %s", replace(damage.problems[0], hint=""), restore_class(folder))
                store = cleanup.enter_context(running_store(folder))
            (folder / ".gitignore").write_text("*\n", encoding="utf-8")
            clear_drafts(kit)
            back_up(store, folder)
        except (RobokitError, OSError) as error:
            why = f"{folder}: {error.strerror}." if isinstance(error, OSError) else error
            tell("This time the posts and History will not be kept. %s", why)
            store = cleanup.enter_context(closing(Store()))
        yield store


@contextmanager
def class_room(folder: Path, groups: int | None = None, kit: str | None = None) -> Iterator[Room]:
    """Make the class, or carry on with it. If the desk deletes it, that happens on leaving."""
    with running_class(folder, groups, kit) as store:
        room = Room(store, solo=False)

        def live_kit(name: str) -> LiveKit:
            files = KitFolder(kit_path(folder, name), store, name, most_bytes=_CLASS_FILE_BYTES)
            return LiveKit(files, room.background, solo=False)

        room.filter = live_kit(FILTER)
        for team in room.roster.teams():
            _add_group(room, team, live_kit(str(team.id)), open_driver("sim", room.usual_arena))
        resume(room)
        room.pair_up()
        yield room
    if room.deleted:
        delete_class(folder)
