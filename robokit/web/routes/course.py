"""The lessons, their hints and challenges, and catching up. No route serves notes or answers."""

import time
from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct, structs
from starlette.responses import Response

from robokit.course.catch_up import is_ready_made
from robokit.course.challenge_file import load_challenge
from robokit.course.grading import Result, Summary, mark_kit
from robokit.course.lessons import Course, Lesson, load_course
from robokit.course.markup import picture_address, render
from robokit.problem import Problem, RobokitError
from robokit.refusals import NotFound
from robokit.web import access
from robokit.web.access import Visit
from robokit.web.routing import Routes, download
from robokit.web.site import Site
from robokit.workshop import lesson_progress
from robokit.workshop.worker import in_thread

routes = Routes()

_Blanks = dict[Annotated[str, Meta(pattern=r"^[0-9]{1,2}\Z")], Annotated[str, Meta(max_length=300)]]


class _Listed(Struct):
    name: str
    label: str
    title: str
    challenge: bool


class _Sheet(Struct):
    name: str
    html: str
    goal: str | None
    arena: str | None
    hints: list[str]
    hints_left: int
    written: dict[str, str]


class _Checked(Summary, kw_only=True):
    problems: Sequence[Problem] = ()
    picture: str | None = None


def _lesson(name: str) -> tuple[Course, Lesson]:
    course = load_course()
    try:
        return course, course.lesson(name)
    except RobokitError as error:
        raise NotFound(str(error)) from error


@routes.add("GET /api/course", access.visit)
async def lessons(visit: Visit) -> dict[str, object]:
    def contents() -> dict[str, object]:
        listed = [_Listed(e.name, e.label, e.title, e.has_challenge) for e in load_course().lessons]
        return {"lessons": listed, "ready_made": is_ready_made(visit.group.kit.folder.now.files)}

    return await in_thread(contents)


@routes.add("GET /api/course/{name}", access.visit)
async def sheet(visit: Visit, name: str) -> _Sheet:
    course, lesson = _lesson(name)
    written = lesson_progress.written_on(visit.room.store, visit.group, lesson)
    shown = visit.group.progress.hints.get(lesson.name, 0)
    return await in_thread(_sheet, course, lesson, shown, written)


def _sheet(course: Course, lesson: Lesson, shown: int, written: dict[str, str]) -> _Sheet:
    hints = lesson.hints
    challenge = load_challenge(course, lesson) if lesson.has_challenge else None
    return _Sheet(
        name=lesson.name,
        html=render(lesson.sheet, course, lesson),
        goal=(challenge.goal or lesson.title) if challenge else None,
        arena=course.arena(challenge.arena).title if challenge and challenge.arena else None,
        hints=[render(hint, course, lesson) for hint in hints[:shown]],
        hints_left=len(hints[shown:]),
        written=written,
    )


@routes.add("POST /api/course/{name}/open", access.visit)
async def open_lesson(visit: Visit, name: str) -> None:
    lesson_progress.open_lesson(visit.room, visit.group, *_lesson(name))


@routes.add("POST /api/course/{name}/write", access.visit)
async def write_on_sheet(visit: Visit, name: str, *, blanks: _Blanks) -> None:
    lesson_progress.write_on(visit.room.store, visit.group, _lesson(name)[1], blanks)


@routes.add("POST /api/course/{name}/hint/{number:int}", access.visit)
async def take_hint(visit: Visit, name: str, number: int) -> None:
    visit.group.keep_progress(visit.group.progress.hinted(_lesson(name)[1], number))


@routes.add("POST /api/course/{name}/hint", access.visit)
async def take_next_hint(visit: Visit, name: str) -> None:
    visit.group.keep_progress(visit.group.progress.hinted(_lesson(name)[1]))


@routes.add("POST /api/course/{name}/check", access.visit)
async def check(visit: Visit, name: str) -> _Checked:
    course, lesson = _lesson(name)
    group, now = visit.group, visit.group.kit.folder.now
    if now.problems:
        return _Checked(passed=False, problems=now.problems)

    def mark() -> tuple[Result, _Checked]:
        result = mark_kit(course, lesson, now.files)
        journey = result.miss.journey if result.miss else None
        has_picture = journey and (journey.scene.arena.outline() or journey.corners())
        picture = picture_address(journey) if journey and has_picture else None
        return result, _Checked(**structs.asdict(result.summary()), picture=picture)

    result, answer = await group.kit.checker.run(mark)
    group.keep_progress(group.progress.checked(lesson, result))
    return answer


@routes.add("POST /api/course/{name}/catch-up", access.visit)
async def catch_up(visit: Visit, name: str) -> dict[str, list[str]]:
    visit.expect_teacher()
    group, (course, lesson) = visit.group, _lesson(name)
    result, changed = await group.kit.change(
        lesson_progress.catch_folder_up, course, lesson, group.kit.folder, refusable=False
    )
    group.keep_progress(group.progress.caught_up(lesson, result, time.time()))
    lesson_progress.open_lesson(visit.room, group, course, lesson)
    return {"changed": changed, "changes": result.changes}


@routes.add("POST /api/course/{name}/catch-up/read", access.visit)
async def read_catch_up(visit: Visit) -> None:
    visit.group.keep_progress(visit.group.progress.with_catch_up_read())


@routes.add("GET /api/desk/marks.csv", access.teacher)
async def marks(site: Site) -> Response:
    lines = await in_thread(lesson_progress.marks_csv, site.room.store)
    return download("".join(lines).encode("utf-8-sig"), "text/csv", "marks.csv")
