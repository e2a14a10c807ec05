"""Students' procedures: what they can do, what they cannot, and what they are told."""

import inspect
import re
import subprocess
import sys
import textwrap
import threading
from pathlib import Path

import pytest

from robokit import Session, limits
from robokit.kits.kit import build_kit
from robokit.robots.arena import Arena, Wall
from robokit.robots.robot import Robot
from robokit.robots.simulator import Simulator
from robokit.shipped import shipped_folder
from tests.robots.driving import assert_near, begin, perform, step, succeed


@pytest.fixture
def simulator():
    return Simulator(Arena())


def procedure(body):
    """The body starts on line 3."""
    return "# é\ndef mine(robot, cm=5):\n" + textwrap.indent(body, "    ")


def test_arguments_defaults_helpers_and_print(simulator):
    source = (
        "import math\n"
        "def side(n): return math.sqrt(n)\n"
        "def mine(robot, area=100):\n"
        "    robot.forward(side(area))\n"
        "    print('went', side(area))\n"
    )
    heard, started = [], []
    steps = [step("mine"), step("right"), step("mine", area=400)]
    hooks = {"on_print": heard.append, "on_step": started.append}
    outcome = succeed(simulator, *steps, procedures=source, **hooks)
    assert outcome.printed == "".join(heard) == "went 10.0\nwent 20.0\n"
    assert (started, outcome.steps_done) == ([0, 1, 2], 3)
    assert_near(simulator.scene.pose, 20, 10, 90)


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("print(“hi”)", "hi"),
        ("print('it’s “fine”')", "it’s “fine”"),
        ("print(‘I’m at’, –5)", "I’m at -5"),
        ('print("don’t “go”", “now”)', "don’t “go” now"),
    ],
)
def test_curly_quotes_work_and_are_kept_inside_text(simulator, body, said):
    assert succeed(simulator, step("mine"), procedures=procedure(body)).printed == said + "\n"


@pytest.mark.parametrize(
    ("body", "line", "told"),
    [
        ("robot.beep()\nrobot.foward(10)", 4, 'Did you mean "forward"?'),
        ("robot.color()", 3, 'Did you mean "colour"?'),
        ("forward(10)", 3, 'Did you mean "robot.forward"?'),
        ("robot.left", 3, "robot.left()"),
        ("length = 3\nprint(lenght)", 4, 'Did you mean "length"?'),
        ("robot.forward('10')", 3, "should be a number"),
        ("robot.forward(metres=1)", 3, 'no argument called "metres"'),
        ("robot.forward(5, cm=5)", 3, "twice"),
        ("robot.beep(3)", 3, "too many values"),
        ("robot.say()", 3, 'needs a value for "text"'),
        ("robot.forward(5000)", 3, "limit is 1,000 cm"),
        ("robot._driver", 3, "no attribute"),
        ("if robot.touching:\n    pass", 3, "robot.touching()"),
        ("a = [1]\nfor n in range(60): a = [a, a]\nrobot.say(a)", 5, "too big"),
        ("robot.call('beep', [], {})", 3, "nothing called"),
        ("pass\nprint(1 / 0)", 4, "ZeroDivisionError"),
        ("yield 1", 3, 'cannot use "yield"'),
        ("a = [1]\ndel a[\n    0]\npass", 4, 'cannot use "del"'),
        ("robot.left  # turn", 3, "robot.left()"),
        ("sorted([1, 2], key=lambda n: robot.distance())", 3, "answer = robot.distance()"),
        ("list(map(robot.forward, [1, 2]))", 3, "use a for loop"),
        ("size = 1\nmin([1, 2], key=lambda n: sise(n))", 4, 'Did you mean "size"?'),
        ("robot.mine()", 3, "Write: mine(robot)"),
        ("pass\neval('nowhere()')", 4, 'nothing called "nowhere"'),
        ("robot.left(1)\nmine(robot)", 3, "keeps calling itself"),
        ("while True:\n    turn = robot.left", 4, "60 seconds"),
        ("import socket", 3, '"socket" cannot be imported'),
        ("import subprocess", 3, '"subprocess" cannot be imported'),
        ("import os\nprint(os.environ)", 4, "not allowed"),
        ("import os\nos.getenv('PATH')", 4, "not allowed"),
        ("input()", 3, "has no keyboard"),
        ("x = [0] * 10**9", 3, "MB of memory"),
        ("9**9**9", 3, "MB of memory"),
        ("x = []\nwhile True:\n    x.append('a' * 9999 + str(len(x)))", 4, "MB of memory"),
        ("mine(robot)", 3, "keeps calling itself"),
        ("while True:\n    print('spam')", 3, "10,000 characters"),
        ("print('a' * 10_001)", 2, "10,000 characters"),
        ("while not robot.touching():\n    pass", 3, "60 seconds"),
        ("while True:\n    robot.forward(0)", 4, "60 seconds"),
        ("while True:\n    robot.left()", 4, "5 minutes"),
    ],
)
def test_a_failure_has_the_students_line_and_the_next_post_runs(simulator, body, line, told):
    outcome = perform(simulator, step("mine"), step("forward"), procedures=procedure(body))
    assert (outcome.status, outcome.steps_done) == ("failed", 0)
    assert (outcome.problem.file, outcome.problem.line) == ("procedures.py", line)
    assert told in str(outcome.problem)
    assert len(outcome.printed) <= 10_000 and outcome.seconds < 300.1
    assert simulator.scene.pose.y_cm == pytest.approx(0)
    assert succeed(simulator, step("mine"), procedures=procedure("print(cm)")).printed == "5\n"


@pytest.mark.parametrize(
    "source",
    [
        "```python\ndef mine(robot):\n    robot.forward(7)\n```",
        "def mine(bot):\n    bot.forward(7)",
        "def side(cm, robot): robot.forward(cm)\ndef mine(robot): side(7, robot)",
        "def mine(robot): robot.forward(7)\nif __name__ == '__main__':\n    mine(None)",
        "def mine(robot):\n    for move in [robot.forward] * 7:\n        move(cm=1)",
        "def gen(é):\n    del é; yield (yield\n    1)\ndef mine(robot): robot.forward(7)",
        "def up(n): return n and up(n - 1) + 1\ndef mine(robot): robot.forward(up(700) / 100)",
    ],
)
def test_python_as_students_write_it(simulator, source):
    succeed(simulator, step("mine"), procedures=source)
    assert_near(simulator.scene.pose, 0, 7, 0)


def test_an_endless_loop_is_found_in_a_helper(simulator):
    source = (
        "def unused():\n    while True: pass\n"
        "def shout():\n    while True: print('spam')\n"
        "def mine(robot):\n    for _ in range(3): shout()\n"
    )
    assert perform(simulator, step("mine"), procedures=source).problem.line == 4


def test_a_replay_has_the_same_luck_every_time_but_not_in_every_post():
    source = procedure("import random\nprint(random.random())")
    first, second = (
        [succeed(simulator, step("mine"), procedures=source).printed for _ in range(2)]
        for simulator in (Simulator(Arena()), Simulator(Arena()))
    )
    assert first == second and first[0] != first[1]


def test_files_are_out_of_reach(simulator, tmp_path):
    (tmp_path / "notes").write_text("private")
    for body in (
        f"print(open({str(tmp_path / 'notes')!r}).read())",
        f"import pathlib; pathlib.Path({str(tmp_path / 'new')!r}).write_text('x')",
    ):
        outcome = perform(simulator, step("mine"), procedures=procedure(body))
        assert "not allowed" in outcome.problem.message and not outcome.printed
    assert not (tmp_path / "new").exists()


def test_computing_time_is_shared_by_a_posts_steps(simulator, monkeypatch):
    monkeypatch.setattr(limits, "POST_COMPUTING_SECONDS", 0.3)
    source = procedure("for n in range(500_000):\n    pass")
    outcome = perform(simulator, *[step("mine")] * 200, procedures=source)
    assert "still computing" in outcome.problem.message and outcome.problem.line == 3


def test_sleeping_and_the_clock_are_the_robots_time(simulator):
    source = procedure(
        "import time\nt = time.time()\ntime.sleep(30)\nprint(round(time.time() - t))"
    )
    assert succeed(simulator, step("mine"), procedures=source).printed == "30\n"


def test_a_stall_cannot_be_caught():
    simulator = Simulator(Arena(walls=(Wall(((-50, 30), (50, 30))),)))
    source = procedure("try:\n    robot.forward(99)\nexcept BaseException:\n    robot.left()")
    assert perform(simulator, step("mine"), procedures=source).problem.line == 4
    assert simulator.scene.pose.to_json()["heading_degrees"] == 0


def test_nothing_is_remembered_between_posts(simulator):
    source = "seen = []\ndef mine(robot):\n    seen.append(1)\n    print(len(seen))"
    for _ in range(2):
        assert succeed(simulator, step("mine"), step("mine"), procedures=source).printed == "1\n2\n"


def test_an_endless_loop_holds_up_nobody_and_stops_at_once(simulator, monkeypatch):
    monkeypatch.setattr(limits, "POST_COMPUTING_SECONDS", 60)
    looping = threading.Event()
    source = procedure("print('off')\nrobot.stop()\nwhile True:\n    pass")
    hooks = {"procedures": source, "on_print": lambda _: looping.set()}
    run, future = begin(Simulator(Arena()), step("mine"), **hooks)
    assert looping.wait(30)
    succeed(simulator, step("square"))
    assert not future.done()
    run.stop()
    assert future.result(30).status == "stopped"


def test_an_unknown_procedure_fails_its_step(simulator):
    assert 'Did you mean "square"?' in str(perform(simulator, step("sqare")).problem)


def test_built_in_steps_never_load_the_sandbox():
    program = (
        "import sys\n"
        "from robokit.robots.connect import open_driver\n"
        "from robokit.robots.run import Run, Step\n"
        "Run(open_driver('sim'), [Step('stop')], 'def mine(robot): pass').perform()\n"
        "print(sorted({'pydantic_monty', 'paramiko'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "[]"


@pytest.mark.parametrize("name", ["square", "circle", "dance"])
def test_the_english_kits_figures_come_back_to_the_start(simulator, name):
    assert succeed(simulator, step(name)).seconds > 5
    assert_near(simulator.scene.pose, 0, 0, 0)


def test_the_scan_kits_actions(simulator):
    source = (shipped_folder("rules") / "scan/procedures.py").read_text(encoding="utf-8")
    succeed(simulator, *map(step, ["walk", "run", "jump", "look"]), procedures=source)
    assert_near(simulator.scene.pose, 0, 30, 0)


def documented(name):
    page = (Path(__file__).parents[2] / "docs/robot.md").read_text(encoding="utf-8")
    return re.search(f"```python\n(def {name}.*?)```", page, re.DOTALL)[1]


def test_the_program_that_opens_the_robots_page_and_its_class_tidies_up():
    source = documented("tidy_up")
    assert textwrap.indent(source, " " * 4) in inspect.getdoc(Robot)
    rules = "- when: tidy\n  do: tidy_up()"
    session = Session(build_kit({"procedures.py": source, "rules/tidy.yaml": rules}))
    assert session.post("tidy").problem == ""
    garage = session.driver.scene.arena.patch("garage")
    assert session.blocks and all(garage.contains(*block.point) for block in session.blocks)
    assert_near(session.pose, 0, 0, 0)


def test_the_documented_procedure_closes_its_polygon(simulator):
    source = documented("polygon")
    assert "255.0 cm" in succeed(simulator, step("polygon", sides=7), procedures=source).printed
    assert len(simulator.scene.trail.strokes()[0]) == 8
    assert_near(simulator.scene.pose, 0, 0, 0)
