"""`robokit challenge`, `robokit lesson` and `robokit handouts`."""

from pathlib import Path
from typing import Annotated

import typer
from msgspec import to_builtins

from robokit.cli.options import JsonOption, KitOption, as_a_wrong_call
from robokit.cli.output import show, show_json, tell
from robokit.course.challenge_file import load_challenge
from robokit.course.grading import Result, mark_kit
from robokit.course.lessons import OWN_FOLDER, OWN_FOLDER_VARIABLE, Course, Lesson, load_course
from robokit.kits.files import create_kit, read_kit_files
from robokit.problem import RobokitError


def challenge(
    name: Annotated[
        str | None, typer.Argument(help="A lesson's name or number. With none, list them.")
    ] = None,
    kit: KitOption = "english",
    as_json: JsonOption = False,
) -> None:
    """Check a kit against a lesson's challenge. Exits with 1 until it passes."""
    course = load_course()
    if name is None:
        _list_challenges(course, as_json)
        return
    lesson = _find_lesson(course, name)
    if not lesson.has_challenge:
        raise typer.BadParameter(f'"{lesson.title}" is a lesson with no challenge.')
    result = mark_kit(course, lesson, read_kit_files(kit))
    if as_json:
        show_json({"name": lesson.name, **to_builtins(result.summary())})
    else:
        show(f"{lesson.label}: {lesson.title}, with the kit {kit}")
        _show_result(result)
    if kit == "english":
        tell('The course grows from "starter". Check your own kit with --kit FOLDER.')
    raise typer.Exit(0 if result.passed else 1)


def _find_lesson(course: Course, name: str) -> Lesson:
    with as_a_wrong_call():
        return course.lesson(name)


def _list_challenges(course: Course, as_json: bool) -> None:
    lessons = [lesson for lesson in course.lessons if lesson.has_challenge]
    width = max(len(lesson.name) for lesson in lessons)
    problems = []
    for lesson in lessons:
        try:
            goal = load_challenge(course, lesson).goal or lesson.title
        except RobokitError as error:
            problems += error.problems
            continue
        if as_json:
            show_json({"name": lesson.name, "lesson": lesson.label, "goal": goal})
        else:
            show(f"{lesson.name:{width}}  {lesson.label}: {goal}")
    if problems:
        raise RobokitError(*dict.fromkeys(problems))


def _show_result(result: Result) -> None:
    width = max(len(mark.name) for mark in result.marks)
    for mark in result.marks:
        show(f"  {'ok' if mark.passed else 'not yet':9}{mark.name:{width}}  {mark.score}")
    if result.optional_to_go:
        choices = ", ".join(m.name for m in result.marks if m.optional and not m.passed)
        show(f"Pass {result.optional_to_go} more of: {choices}.")
    if miss := result.miss:
        for post in miss.before:
            show(f'Before it:   "{post}"')
        show(f'The post:    "{miss.post}"')
        show(f"Should do:   {miss.wanted}")
        show(f"Robot did:   {miss.did}")
        show(f"Why:         {miss.why()}")
    show("Passed!" if result.passed else "Not passed yet.")


def lesson(
    name: Annotated[str, typer.Argument(help="A lesson's name or number.")],
    folder: Annotated[Path, typer.Argument(help="Where to make the kit.")],
    answer: Annotated[bool, typer.Option("--answer", help="Make the model answer.")] = False,
) -> None:
    """Make the kit that a lesson starts from. Never overwrites."""
    course = load_course()
    found = _find_lesson(course, name)
    create_kit(folder, course.model_kit(found) if answer else course.starting_kit(found))
    stage = "answer to" if answer else "start of"
    show(f'Made {folder}, the {stage} "{found.title}". Try it with: robokit run "{folder}"')


def handouts(
    folder: Annotated[Path, typer.Argument(help="Where to write them.")],
    source: Annotated[
        bool, typer.Option("--source", help="Copy the course's own files instead, to edit.")
    ] = False,
) -> None:
    """Write the course as printable pages, with the answers in a folder apart."""
    from robokit.course.printing import copy_source, write_handouts

    if source:
        copy_source(folder)
        show(f"Copied the course to {folder}.")
        show(f"robokit uses ./{OWN_FOLDER}, or the folder that {OWN_FOLDER_VARIABLE} names.")
    else:
        contents = write_handouts(load_course(), folder)
        show(f"Open this in a browser, and print from there: {contents}")
