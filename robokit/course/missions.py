"""A mission: posts that nobody has seen, which every team's kit meets in front of the room."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random

from robokit.course.challenge_file import parse_script, read_course_file, words_for
from robokit.course.comparisons import COMPARISONS
from robokit.course.journey import Journey
from robokit.course.lessons import Course
from robokit.course.trials import Drawer, Miss, Trial, judge
from robokit.kits.kit import Kit, build_kit
from robokit.problem import Problem, RobokitError, did_you_mean
from robokit.robots.arena import Arena

_KEYS = ("format", "title", "story", "after", "words", "arena", "compare", "posts")


@dataclass(frozen=True, slots=True)
class Mission:
    name: str
    title: str
    story: str
    after: str
    """What a class should have done first, in words for the teacher."""
    script: Trial


@dataclass(frozen=True, slots=True)
class Heat:
    """One post, for every kit."""

    post: str
    right: Journey
    """A robot that has just obeyed it."""
    wanted: str
    attempt: Callable[[Kit], Miss | None]


def mission_files(course: Course) -> dict[str, Path]:
    """By name. A teacher's own takes the place of a shipped one."""
    paths = (path for root in reversed(course.folders) for path in root.glob("[Mm]issions/[!.]*"))
    found = {path.stem: path for path in paths if path.suffix.lower() in (".yaml", ".yml")}
    return dict(sorted(found.items()))


def load_mission(course: Course, name: str, seed: int) -> Mission:
    """The same seed gives the same posts. Raises RobokitError with the file and line."""
    files = mission_files(course)
    if name not in files:
        message = f'There is no mission called "{name[:60]}".'
        raise RobokitError(Problem(message, hint=did_you_mean(name, files)))
    root, keys = read_course_file(files[name], _KEYS)
    (script,) = Drawer(course, words_for(course, keys)).trials(
        parse_script(root, keys), Random(seed)
    )
    title, story, after = (keys[k].text(f'"{k}"') if k in keys else "" for k in _KEYS[1:4])
    return Mission(name, title or name, story, after, script)


def scripted_heat(mission: Mission, at: int) -> Heat:
    """Every robot starts it as if it had got the earlier posts right, so one slip costs one."""
    script = mission.script
    post, wanted = script.lines[at].post, []
    for answer in script.lines[at].answers:
        wanted.append(script.stage(at))
        wanted[-1].scene.clear_trail()
        wanted[-1].act_out(answer)

    def attempt(kit: Kit) -> Miss | None:
        return judge(script.comparison, wanted, script.stage(at, kit).hear(post))

    return Heat(post, wanted[0], script.comparison.told(wanted[0]), attempt)


def taught_kit(course: Course, mission: Mission) -> Kit:
    """The model answer of the lesson that a mission comes after. Empty if it names none."""
    lesson = next((one for one in course.lessons if one.title == mission.after), None)
    return build_kit(course.model_kit(lesson) if lesson else {})


def open_heat(arena: Arena, post: str, referee: Kit, taught: Kit) -> Heat | None:
    """A post with no written answer: the right move is the referee's, from the start.

    None if the referee fails on it, asks back or only talks, since no move is then clearly right.
    Nor is one if the lessons teach another verb for it: to them, "fetch" is more than "pick up".
    """
    right, comparison = Journey(arena, referee).hear(post), COMPARISONS["places"]
    turn = right.turn
    if turn.fault or turn.asks or right.bumps or ((turn.steps or turn.reply) and not right.acts):
        return None
    as_taught = taught.understand(post, turn.context).steps
    if turn.steps and as_taught and as_taught[0].name not in (step.name for step in turn.steps):
        return None
    turn.reply = ""  # A team need not talk as it moves.

    def attempt(kit: Kit) -> Miss | None:
        return judge(comparison, [right], Journey(arena, kit).hear(post))

    return Heat(post, right, comparison.told(right), attempt)
