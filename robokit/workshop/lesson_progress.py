"""A team's place in the course: its open lesson, its sheets, its catch-ups and its marks."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress

from robokit.course.catch_up import CaughtUp, catch_up
from robokit.course.challenge_file import load_challenge
from robokit.course.lessons import Course, Lesson, load_course
from robokit.course.marks import mark_rows
from robokit.course.progress import Progress
from robokit.editing.kit_folder import KitFolder, differences
from robokit.problem import RobokitError
from robokit.store import Store
from robokit.textfile import read_text
from robokit.workshop.export import spreadsheet_lines
from robokit.workshop.group import Group, stored_progress
from robokit.workshop.room import Room
from robokit.workshop.roster import Roster

_OLD_SOLO_FILE = ".progress.json"
"""Where robokit 0.1 kept a lone user's progress, in the kit's folder."""


def open_lesson(room: Room, group: Group, course: Course, lesson: Lesson) -> None:
    _lay_out_arena(room, group, course, lesson)
    group.keep_progress(group.progress.opened(lesson))


def resume(room: Room) -> None:
    """Restore what the store lacks: an old kit's ticks, and arenas from the course's folders.

    Neither is worth refusing to start for, and the Lesson tab reports a faulty course.
    """
    for group in room.groups.values():
        with suppress(OSError, RobokitError, ValueError):
            if room.solo and group.progress == Progress():
                saved = json.loads(read_text(group.kit.folder.path / _OLD_SOLO_FILE))
                if isinstance(saved, dict) and saved.get("format") == 1:
                    group.keep_progress(Progress.from_json(saved))
            elif not group.settings.arena and (name := group.progress.lesson):
                course = load_course()
                _lay_out_arena(room, group, course, course.lesson(name))


def _lay_out_arena(room: Room, group: Group, course: Course, lesson: Lesson) -> None:
    name = load_challenge(course, lesson).arena if lesson.has_challenge else ""
    if name and not group.station.driver.is_real:
        arena = course.arena(name)
        if arena != group.arena:
            room.put_in_arena(group, arena, "" if course.own_arena(name) else name)


def written_on(store: Store, group: Group, lesson: Lesson) -> dict[str, str]:
    """What the team has typed into a sheet, by the number of the blank."""
    return store.load(f"sheet {group.id} {lesson.name}", dict[str, str], {})


def write_on(store: Store, group: Group, lesson: Lesson, blanks: Mapping[str, str]) -> None:
    """Other blanks stay as they are, since teammates fill in one sheet at once."""
    written = written_on(store, group, lesson) | dict(blanks)
    store.save(f"sheet {group.id} {lesson.name}", written)
    group.keep_progress(group.progress.written_on())


def catch_folder_up(
    course: Course, lesson: Lesson, folder: KitFolder
) -> tuple[CaughtUp, list[str]]:
    """Change the folder, and give the files that changed. Its history keeps their old text."""
    folder.refresh()
    theirs = folder.now.files
    result = catch_up(course, lesson, theirs)
    return result, folder.edit(lambda _: differences(theirs, result.files), "catch-up")


def marks_csv(store: Store) -> Iterator[str]:
    teams = {team.name: stored_progress(store, team.id) for team in Roster(store).teams()}
    headings, *rows = mark_rows(load_course(), teams)
    return spreadsheet_lines(headings, rows)
