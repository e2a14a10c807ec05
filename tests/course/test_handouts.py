"""Every example in every handout is run, on the kit that its reader would have by then."""

import re
import shlex

import pytest
import typer

from robokit.cli import build_app
from robokit.course.challenge_file import load_challenge
from robokit.course.comparisons import COMPARISONS
from robokit.course.journey import Journey
from robokit.course.lessons import HINTS, NOTES
from robokit.course.markup import blocks_in
from robokit.course.trials import Line, Trial
from robokit.kits.files import read_shipped_files
from robokit.kits.kit import build_kit
from robokit.language.notation.reading import Reading
from robokit.language.notation.yaml.pattern_syntax import parse_pattern
from robokit.language.notation.yaml.rule_files import parse_steps
from robokit.robots.catalogue import METHODS
from robokit.session.check import check_kit
from robokit.shipped import shipped_folder
from robokit.step import Step
from tests.course.shipped import COURSE, each_lesson, edited, mark, model

ROOT = shipped_folder("handouts")
COMMANDS = typer.main.get_command(build_app())


def follow(markdown, files, goal=None, arena=None):
    """Type in each block as a reader would, check what it claims, and give the kit at the end."""
    for block in blocks_in(markdown):
        if block.language == "posts":
            assert block.action in ("", "predict", "goal")
            kit = build_kit(goal if block.action == "goal" else files)
            assert_is_true(block.posts(), kit, arena)
        elif block.language == "sh":
            for line in block.text.splitlines():
                assert_is_a_command(line)
        else:
            files = files | {block.path: typed_in(block, files)}
            report = check_kit(files)
            assert report.is_clean, (block, report.problems, report.examples)
    return files


def assert_is_true(table, kit, arena):
    """In an arena, a table is one conversation, and is judged by what the robot does."""
    lines = tuple(Line(post, (parse_steps(steps, kit.calls),)) for post, steps in table)
    if arena:
        miss = Trial(arena, lines, COMPARISONS["places"]).attempt(kit)
        assert not miss, (miss.post, miss.wanted, miss.did)
    for line in () if arena else lines:
        assert (tuple(kit.understand(line.post).steps),) == line.answers, line.post


def typed_in(block, files):
    if block.action == "file":
        return block.text
    if block.action == "form":
        return f"{files.get(block.path, '')}\n{block.text}"
    if block.action == "add":
        return f"{files[block.path]}\n{block.text}"
    assert block.action == "change", f"no test runs this block: {block}"
    same_rule = re.escape(block.text.splitlines()[0]) + r"\n(  .*\n)*"
    changed, count = re.subn(same_rule, lambda _: block.text, files[block.path])
    assert count == 1
    return changed


def assert_is_a_command(line):
    program, *words = shlex.split(line, comments=True)
    assert program == "robokit"
    command = COMMANDS
    while hasattr(command, "commands"):
        command = command.commands[words.pop(0)]
    command.make_context(line, words)


@each_lesson
def test_a_sheet_its_hints_and_its_notes_are_true(lesson):
    answer = COURSE.model_kit(lesson)
    trained = {path: text for path, text in answer.items() if path.startswith("models/")}
    arena = COURSE.arena(load_challenge(COURSE, lesson).arena) if lesson.follows else None
    after_sheet = follow(lesson.sheet, COURSE.starting_kit(lesson) | trained, answer, arena)
    follow(lesson.text(HINTS), after_sheet, answer, arena)
    extended = follow(lesson.text(NOTES), answer, answer, arena)
    assert extended == answer or mark(lesson.name, extended).passed


@each_lesson
def test_a_lesson_has_all_its_parts(lesson):
    assert len(lesson.hints) == 3
    assert [bool(question.answer.strip()) for question in lesson.quiz] == [True] * 3
    assert "## Go further" in lesson.sheet
    assert "## Answers" in lesson.text(NOTES)
    assert check_kit(COURSE.model_kit(lesson)).is_clean


@pytest.mark.parametrize("path", sorted(ROOT.glob("*/*.md")), ids=lambda path: path.stem)
def test_the_other_handouts_are_true(path):
    follow(path.read_text("utf-8"), read_shipped_files("starter"))


@pytest.mark.parametrize("path", sorted(ROOT.rglob("*.md")), ids=lambda p: p.parent.name + p.name)
def test_code_in_running_text_is_real(path):
    text = re.sub(r"(?s)```.*?```", "", path.read_text("utf-8"))
    calls = build_kit({}).calls
    for code in (code.replace("\\|", "|") for code in re.findall(r"`([^`]+)`", text)):
        called = re.match(r"(robot\.)?(\w+)\(", code)
        if code.startswith("robokit "):
            assert_is_a_command(code)
        elif code.startswith("<"):
            assert parse_pattern(code, lambda name: None, Reading())
        elif called and called[1]:
            assert called[2] in METHODS
        elif called and called[2] in METHODS:
            assert parse_steps(code, calls)


def test_renaming_the_order_file_changes_the_meaning_as_lesson_6_says():
    files = model("order")
    files["rules/25-order.yaml"] = files.pop("rules/40-order.yaml")
    steps = build_kit(files).understand("beep after you turn left twice").steps
    assert steps == [Step("left"), Step("beep")] * 2


def test_a_limit_on_repeats_does_what_lesson_6_says():
    files = model("order")
    assert build_kit(files).understand("beep 1000 times").refusal
    files = edited(files, "rules/30-repeats.yaml", "* number\n", "* number\n  if: number <= 10\n")
    assert build_kit(files).understand("beep 1000 times").steps == [Step("beep")]


def test_the_maze_answer_in_the_notes_reaches_the_exit():
    table = next(b for b in blocks_in(COURSE.lesson("order").text(NOTES)) if b.language == "posts")
    maze = COURSE.arena("maze")
    journey = Journey(maze).act_out(build_kit(model("order")).understand(table.posts()[0][0]).steps)
    assert maze.patch("exit").contains(journey.scene.pose.x_cm, journey.scene.pose.y_cm)
    assert not journey.collisions


def test_the_gliding_line_follower_in_the_notes_passes():
    files = follow(COURSE.lesson("line").text(NOTES), model("line"))
    assert mark("line", edited(files, "rules/16-line.yaml", "follow()", "glide()")).passed
