import os
import random
import re
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

import pytest

from robokit import RobokitError
from robokit.robots.arena import Arena, Block, Line, Patch, Wall
from robokit.robots.arena_file import arena_names, load_arena, parse_arena
from robokit.robots.picture import draw_svg
from robokit.robots.pose import Pose
from robokit.robots.simulator import Simulator
from tests.robots.driving import perform, step

ARENA = """\
format: 1
title: Café
floor: Yellow
walls:
  - points: [[-50, 40], [50 cm, 40.5]]
patches:
  - {name: home, colour: green, at: [0, 10], size: [30, 20]}
  - {colour: red, at: [50, 0], size: 10, round: yes}
lines:
  - points:
      - [0, 20]
      - [0, 30]
blocks:
  - {at: [20, 20]}
noise: 2%
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_an_arena_file_as_any_editor_saves_it(write_files, encoding):
    folder = write_files({"my arena.yml": ARENA.replace("\n", "\r\n").encode(encoding)})
    assert load_arena(folder / "my arena.yml") == Arena(
        title="Café",
        floor="yellow",
        walls=(Wall(((-50, 40), (50, 40.5))),),
        patches=(Patch(0, 10, 30, 20, "green", "home"), Patch(50, 0, 10, 10, "red", round=True)),
        lines=(Line(((0, 20), (0, 30))),),
        blocks=(Block(20, 20),),
        noise=2,
    )


@pytest.mark.parametrize(
    ("right", "wrong", "line", "told"),
    [
        ("format: 1", "format: 2\nnew: key", 1, "needs a newer robokit"),
        (ARENA, "", 1, "is empty"),
        ("walls:", "wals:", 4, 'Did you mean "walls"?'),
        ("colour: green", "colur: green", 7, 'Did you mean "colour"?'),
        ("colour: green", "colour: gren", 7, 'Did you mean "green"?'),
        ("colour: green, ", "", 7, 'needs "colour"'),
        ("40.5", "40,5", 5, "two numbers"),
        ("40.5", "nan", 5, "not a number"),
        ("40.5", "99999", 5, "between"),
        (", [50 cm, 40.5]", "", 5, "two different points"),
        ("[50 cm, 40.5]", "[50, -40]", 5, "stands on the robot"),
        ("[20, 20]", "[5, 5]", 14, "stands on the robot"),
        ("size: 10", "size: [10, 20]", 8, "one size"),
        ("  - {at: [20, 20]}\n", "  - {at: [20, 20]}\n" * 2, 15, "on an earlier one"),
        ("size: 10", "size: 0", 8, "between"),
        ("  - {at: [20, 20]}\n", "  - {at: [20, 20]}\n" * 201, 14, "200 entries"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_has_its_line_and_fix(right, wrong, line, told):
    with pytest.raises(RobokitError) as error:
        parse_arena(ARENA.replace(right, wrong), "a.yaml")
    assert (error.value.problems[0].file, error.value.problems[0].line) == ("a.yaml", line)
    assert told in str(error.value)


def test_pairs_and_colour_may_be_typed_in_other_ways():
    typed = (
        "format: 1.0\nwalls:\n  - points:\n      - –50, 30\n      - (50, 30)\n"
        "patches:\n  - {at: [0, 0], size: 30x20, Color: Red}\n"
    )
    clean = (
        "walls: [{points: [[-50, 30], [50, 30]]}]\n"
        "patches: [{at: [0, 0], size: [30, 20], colour: red}]\n"
    )
    assert parse_arena(typed, "a.yaml") == parse_arena(clean, "a.yaml")
    with pytest.raises(RobokitError, match='"2,5" is not a number'):
        parse_arena("patches:\n  - at: [0, 0]\n    size: 2,5\n    colour: red", "a.yaml")


def test_too_many_points_are_refused():
    line = "  - {smooth: yes, points: [" + "[0, 20], [0, 30], " * 100 + "]}\n"
    with pytest.raises(RobokitError, match="2,000 points"):
        parse_arena("lines:\n" + line * 2, "a.yaml")


def test_a_mangled_file_gives_an_arena_or_a_problem():
    pick, loaded = random.Random(1), 0
    for _ in range(500):
        text = list(ARENA)
        for _ in range(pick.randint(1, 3)):
            text[pick.randrange(len(text))] = pick.choice(["", *"0-9[]{}:,\n #e."])
        with suppress(RobokitError):
            Simulator(parse_arena("".join(text), "a.yaml")).scene.frame()
            loaded += 1
    assert 0 < loaded < 500


def test_an_unknown_arena_suggests_a_known_one():
    with pytest.raises(RobokitError, match='Did you mean "playground"'):
        load_arena("playgrund")


@pytest.mark.parametrize("name", arena_names())
def test_shipped_arenas_load_with_the_robot_free(name):
    assert not Simulator(load_arena(name)).readings().touching


def test_the_empty_arena_is_empty():
    arena = load_arena("empty")
    assert arena == Arena(title=arena.title) and arena.to_json()["bounds"] is None


def test_the_documented_example_loads():
    page = (Path(__file__).parents[2] / "docs/arenas.md").read_text(encoding="utf-8")
    arena = parse_arena(re.search("```yaml\n(.*?)```", page, re.DOTALL)[1], "arenas.md")
    assert arena.patch("garage").contains(0, 100) and not arena.patch("garage").contains(0, 0)


@pytest.mark.parametrize(
    ("written", "start"),
    [
        ("[50, -20]", Pose(50, -20)),
        ("[50, -20, -90]", Pose(50, -20, 270)),
        ("50, -20, east", Pose(50, -20, 90)),
        ("{at: [50, -20], facing: South-East}", Pose(50, -20, 135)),
        ("{at: [50, -20], heading: 45°}", Pose(50, -20, 45)),
    ],
)
def test_a_start_frees_the_origin_and_keeps_the_arenas_own_numbers(written, start):
    arena = parse_arena(f"start: {written}\nblocks: [{{at: [0, 0]}}]", "a.yaml")
    scene = Simulator(arena).scene
    assert (scene.pose, scene.blocks, scene.trail.path()) == (start, [Pose()], [start.point])


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("start: [5, 5, nrth]", 'Did you mean "north"'),
        ("start: [5]", "two numbers"),
        ("start: [50, 0]\nblocks: [{at: [55, 0]}]", r"starts at \[50, 0\]"),
        ("blocks: [{at: [55, 0], also: [[a]]}]", "a name"),
    ],
)
def test_mistakes_in_a_start_or_in_other_names(text, told):
    with pytest.raises(RobokitError, match=told):
        parse_arena(text, "a.yaml")


def test_things_have_their_names_shapes_and_contents():
    text = """
    patches:
      - {name: pond, also: [lake, the water], colour: blue, at: [0, 50], size: 40, round: yes}
      - {colour: red, at: [90, 0], size: [10, 40], also: "mat, rug"}
    blocks: [{at: [10, 60], also: cube}]
    """
    pond, mat, block = Simulator(parse_arena(text, "a.yaml")).scene.things()
    assert [(it.label, it.also, it.shape, it.size_cm) for it in (pond, mat, block)] == [
        ("the pond", ("lake", "the water"), "round", 40),
        ("the red patch", ("mat", "rug"), "rectangle", 20),
        ("the red block", ("cube",), "square", 5),
    ]
    assert pond.contains(block.point) and not pond.contains((18, 68))
    assert mat.gap_to((0, 0)) == 85


@pytest.mark.parametrize("seed", range(int(os.environ.get("ROBOKIT_FUZZ", 3))))
def test_odd_values_give_a_located_problem_or_an_arena_that_can_be_driven_in(seed):
    pick, loaded = random.Random(seed), 0
    numbers = ["0", "1", "-10000", "10000", "0.0000001", "100", "30", "-12"]
    others = ["9" * 400, "[]", "{}", "", "~", "[[1, 2]]", "{a: b}", "1e3", "٣", "*x", "[" * 30]
    for _ in range(60):
        text = ARENA + "start: [0, 0, 90]\n"
        for _ in range(pick.randint(1, 2)):
            value = pick.choice([*re.finditer(r"-?[\d.]+|(?<=: )\w+|\[[^][]*]", text)])
            odd = pick.choice(pick.choice([numbers, numbers, others]))
            text = text[: value.start()] + odd + text[value.end() :]
        try:
            simulator = Simulator(parse_arena(text, "a.yaml"))
        except RobokitError as error:
            assert error.problems[0].file == "a.yaml" and error.problems[0].line, text
            assert len(str(error)) < 300
            continue
        loaded += 1
        *patches, block = simulator.scene.things()
        for move in step("put", what=block, inside=patches[-1]), step("forward", cm=50):
            assert perform(simulator, move).status in ("done", "failed")
        assert ElementTree.fromstring(draw_svg(simulator.scene)).get("viewBox")
    assert loaded
