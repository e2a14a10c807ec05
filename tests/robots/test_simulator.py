import math
import random
import time
from dataclasses import replace
from threading import Event
from types import SimpleNamespace

import pytest

from robokit.robots.arena import Arena, Block, Line, Wall
from robokit.robots.arena_file import load_arena
from robokit.robots.frame import Sound
from robokit.robots.motion import Move
from robokit.robots.pose import Pose
from robokit.robots.run import Run
from robokit.robots.simulator import Simulator
from robokit.robots.trail import INKS, Trail
from robokit.robots.world import World
from tests.robots.driving import assert_near, begin, perform, step, succeed
from tests.robots.standin.brick import wait_until

WALL = Wall(((-50, 60), (50, 60)))


def wander(seed, count=40):
    pick = random.Random(seed)
    for _ in range(count):
        yield pick.choice(
            [
                step("wheels", left=100, right=pick.randint(60, 100), seconds=6),
                step("backward", cm=pick.randint(5, 300), speed="fast"),
                step("right", degrees=pick.randint(-200, 200)),
                step("forward", until="wall"),
                step(pick.choice(["grab", "release"])),
            ]
        )


@pytest.mark.parametrize("arena", ["empty", "playground"])
def test_a_square_of_50_cm_closes(arena):
    simulator = Simulator(load_arena(arena))
    succeed(simulator, step("pen_down"), step("square", cm=50), step("pen_up"), step("forward"))
    [stroke] = simulator.scene.trail.strokes()
    corners = [(round(x, 2), round(y, 2)) for x, y in stroke]
    assert corners == [(0, 0), (0, 50), (50, 50), (50, 0), (0, 0)]
    assert_near(simulator.scene.pose, 0, 20, 0)


def test_moves_are_as_exact_beside_a_wall_as_in_the_open():
    simulator = Simulator(Arena(walls=(Wall(((11, -50), (11, 150))),)))
    succeed(simulator, step("forward", cm=77.7), step("spin"), step("left", degrees=33))
    assert_near(simulator.scene.pose, 0, 77.7, 327)
    assert simulator.collisions == 0


@pytest.mark.parametrize(
    ("timed", "seconds"),
    [
        (step("forward", cm=1000), 50),
        (step("forward", seconds=2, speed="fast"), 2),
        (step("spin"), 3),
        (step("wheels", left=0, right=0, seconds=4), 4),
    ],
)
def test_steps_take_their_time(timed, seconds):
    assert succeed(Simulator(Arena()), timed).seconds == pytest.approx(seconds, abs=0.021)


def test_a_length_bounds_a_search_without_failing_it():
    simulator = Simulator(Arena())
    succeed(simulator, step("forward", cm=30, until="red"))
    assert_near(simulator.scene.pose, 0, 30, 0)


@pytest.mark.parametrize(
    "search",
    [
        step("forward", until="wall"),
        step("backward", until="red", speed="slow"),
        step("forward", until="bump", speed="fast"),
        step("follow_line"),
    ],
)
def test_a_search_in_vain_ends_within_the_limits(search):
    simulator = Simulator(Arena())
    outcome = perform(simulator, search)
    assert outcome.status == "failed" and outcome.seconds <= 60.021
    assert abs(simulator.scene.pose.y_cm) <= 1000.01


def test_a_post_ends_within_five_minutes():
    outcome = perform(Simulator(Arena()), *[step("forward", cm=900)] * 10)
    assert "5 minutes" in outcome.problem.message and outcome.steps_done == 6
    assert outcome.seconds == pytest.approx(300, abs=0.021)
    succeed(Simulator(Arena()), *[step("wait", seconds=60)] * 5)


def test_an_oversized_step_is_refused_before_any_other_runs():
    simulator = Simulator(Arena())
    assert perform(simulator, step("left"), step("forward", cm=1001)).status == "failed"
    assert_near(simulator.scene.pose, 0, 0, 0)


def test_a_wall_is_one_collision_and_the_robot_can_turn_away():
    simulator = Simulator(Arena(walls=(WALL,)))
    assert perform(simulator, step("wheels", left=100, right=100, seconds=5)).status == "failed"
    assert (simulator.collisions, simulator.readings().touching) == (1, True)
    succeed(simulator, step("turn_around"), step("forward", cm=50))
    assert_near(simulator.scene.pose, 0, 0, 180, cm=2.5)


def test_a_block_is_pushed_along():
    simulator = Simulator(Arena(blocks=(Block(0, 30),)))
    succeed(simulator, step("forward", cm=60), step("backward", cm=60))
    assert_near(simulator.scene.blocks[0], 0, 70.5, 0, cm=1, degrees=3)
    assert_near(simulator.scene.pose, 0, 0, 0, cm=0.5, degrees=0.5)


@pytest.mark.parametrize(
    "arena",
    [
        Arena(blocks=(Block(0, 40),)),
        Arena(blocks=(Block(0, -12),)),
        Arena(blocks=(Block(0, 16),), walls=(Wall(((-50, 11), (50, 11))),)),
    ],
)
def test_a_block_out_of_reach_is_not_grabbed(arena):
    simulator = Simulator(arena)
    assert "nothing within reach" in perform(simulator, step("grab")).problem.message
    assert simulator.scene.parts["gripper"] == "open"
    succeed(simulator, step("left", degrees=5))
    assert_near(simulator.scene.blocks[0], 0, arena.blocks[0].y_cm, 0)


def test_a_block_is_in_reach_after_driving_up_to_it():
    simulator = Simulator(Arena(blocks=(Block(1, 70),)))
    succeed(simulator, step("forward", until="wall"), step("grab"), step("backward", cm=50))
    assert simulator.scene.blocks[0].y_cm < 15


@pytest.mark.parametrize("seed", range(4))
def test_nothing_gets_through_the_playgrounds_walls(seed):
    simulator = Simulator(load_arena("playground"))
    for move in wander(seed):
        perform(simulator, move)
        for thing in (simulator.scene.pose, *simulator.scene.blocks):
            assert -150 < thing.x_cm < 150 and -80 < thing.y_cm < 130


def test_runs_repeat_exactly_and_noise_follows_its_seed():
    def end(watched=False, **changes):
        simulator = Simulator(replace(load_arena("playground"), **changes))
        for move in wander(1, count=10):
            perform(simulator, move)
            if watched:
                simulator.scene.frame()
        return simulator.scene.pose

    assert end() == end(seed=2) != end(noise=3)
    assert end(noise=3) == end(noise=3, watched=True) != end(noise=3, seed=2)


@pytest.mark.parametrize("turn", [-40, 40])
def test_a_line_is_followed_round_a_square_corner(turn):
    simulator = Simulator(Arena(lines=(Line(((0, 10), (0, 40), (turn, 40))),)))
    succeed(simulator, step("follow_line"))
    assert_near(simulator.scene.pose, turn * 0.88, 40, 90 if turn > 0 else 270, cm=3, degrees=15)


def test_the_playgrounds_line_can_be_followed_from_the_start():
    simulator = Simulator(load_arena("playground"))
    succeed(simulator, step("follow_line"))
    assert_near(simulator.scene.pose, -70, -55, 90, cm=3, degrees=15)


def test_a_sound_that_is_not_allowed_never_reaches_a_page():
    simulator, asked = Simulator(Arena()), []
    cursor = simulator.scene.frame().cursor
    succeed(simulator, step("beep"), step("say", text="psst"), allow_sound=asked.append)
    assert asked == [None, "psst"] and simulator.scene.frame(cursor).sounds == []
    simulator.announce("psst")
    assert simulator.scene.frame(cursor).sounds == [Sound(1, "psst")]
    assert simulator.scene.frame().sounds == []


def test_frames_carry_only_the_new_part_of_the_trail():
    simulator = Simulator(Arena())
    frame = simulator.scene.frame()
    points = frame.trail.points
    for move in (step("forward"), step("pen_down"), step("circle"), step("backward")):
        version = simulator.scene.version
        succeed(simulator, move)
        assert simulator.scene.version != version
        frame = simulator.scene.frame(frame.cursor)
        points += frame.trail.points
    assert points == simulator.scene.frame().trail.points


def test_a_long_trail_forgets_its_oldest_corners():
    trail = Trail(most_corners=10)
    for n in range(1, 100):
        trail.extend(n, n % 2)
    assert len(trail.since(0)) == 10 and trail.path()[-1] == (99, 1)


def test_in_real_time_a_step_takes_real_time():
    began = time.monotonic()
    succeed(Simulator(Arena(), real_time=True), step("forward", cm=6))
    assert time.monotonic() - began > 0.25


def test_a_stopped_run_never_moves_a_robot_that_was_reset():
    simulator = Simulator(Arena(), real_time=True)
    run, future = begin(simulator, step("pen_down"), step("forward", cm=1000))
    wait_until(lambda: simulator.scene.pose.y_cm > 1)
    run.stop()
    simulator.reset()
    assert future.result(30).status == "stopped"
    assert_near(simulator.scene.pose, 0, 0, 0)
    assert simulator.scene.frame().pen == "up" and simulator.scene.trail.path() == [(0, 0)]


def test_a_run_can_be_stopped_before_it_begins():
    run = Run(Simulator(Arena()), [step("forward")])
    run.stop()
    assert (run.perform().status, run.perform().seconds) == ("stopped", 0)


@pytest.mark.parametrize("degrees", [45, 60, 80, 88])
def test_a_robot_that_glances_off_a_wall_is_stuck_there_and_can_back_away(degrees):
    simulator = Simulator(Arena(walls=(Wall(((-900, 12), (900, 12))),)))
    outcome = perform(simulator, step("right", degrees=degrees), step("forward", cm=600))
    assert "stuck" in outcome.problem.message
    stuck = simulator.scene.pose
    assert stuck.x_cm < 4 * math.tan(math.radians(degrees)) + 5
    assert perform(simulator, step("forward")).status == "failed"
    succeed(simulator, step("backward"))
    assert_near(simulator.scene.pose, *stuck.offset(-20), degrees, cm=0.5, degrees=0.5)


def test_a_grab_does_not_pull_a_block_round_the_end_of_a_wall_and_into_it():
    simulator = Simulator(Arena(walls=(Wall(((-50, 11), (1, 11))),), blocks=(Block(6.5, 15),)))
    assert "nothing within reach" in perform(simulator, step("grab")).problem.message


def test_a_failed_grab_does_not_spoil_the_next():
    simulator = Simulator(Arena(blocks=(Block(0, 40),)))
    perform(simulator, step("grab"))
    succeed(simulator, step("forward", cm=25), step("grab"))
    assert simulator.scene.held == 0


def test_with_no_blocks_to_know_of_the_gripper_simply_closes():
    simulator = Simulator(Arena())
    succeed(simulator, step("grab"))
    assert (simulator.scene.parts["gripper"], simulator.scene.held) == ("closed", None)


def test_each_stroke_keeps_its_ink_until_the_drawing_is_cleared():
    simulator = Simulator(Arena())
    succeed(simulator, step("pen_down"), step("forward"), step("pen_colour", colour="Red"))
    succeed(simulator, step("forward"))
    inks = [list(INKS)[stroke.ink - 1] for stroke in simulator.scene.trail.inked()]
    assert inks == ["purple", "red"]
    cursor = simulator.scene.frame().cursor
    succeed(simulator, step("clear_drawing"), step("forward"))
    assert simulator.scene.frame(cursor).trail.restart
    [(ink, points)] = simulator.scene.trail.inked()
    assert list(INKS)[ink - 1] == "red" and [round(y) for _, y in points] == [40, 60]


def test_notes_have_a_pitch_and_a_length_and_keep_time_when_muted():
    simulator = Simulator(Arena())
    cursor = simulator.scene.frame().cursor
    tune = [step("note", pitch=pitch, seconds=0.2) for pitch in ("C4", "f#5", "Bb3", "A", 100)]
    assert succeed(simulator, *tune).seconds == pytest.approx(1)
    assert succeed(simulator, *tune, allow_sound=lambda text: False).seconds == pytest.approx(1)
    heard = [sound.hertz for sound in simulator.scene.frame(cursor).sounds]
    assert heard == [261.63, 739.99, 233.08, 440, 100]


def test_a_step_that_needs_what_the_robot_lacks_is_refused():
    simulator = Simulator(Arena())
    simulator.abilities = frozenset({"distance"})
    assert "no gripper" in perform(simulator, step("grab")).problem.message
    assert "no colour sensor" in perform(simulator, step("forward", until="red")).problem.message
    succeed(simulator, step("forward", cm=5, until="wall"), step("say", text="hi"))


def test_beside_a_wall_it_goes_as_far_as_its_wheels_however_short_the_time_step():
    world = World(Arena(walls=(Wall(((9, -50), (9, 150))),)))
    for tick in range(1000):
        world.step(20, 20, 0.001 * (1 + tick % 3))
    assert world.physics.pose.y_cm == pytest.approx(39.98, abs=0.05) == world.wheels[0]


@pytest.mark.parametrize("seed", range(3))
def test_gliding_ends_where_and_when_going_tick_by_tick_does(seed, monkeypatch):
    """Both are compared after each move from the same place, since a bump magnifies rounding."""
    gliding, pick = Simulator(load_arena("playground")), random.Random(seed)
    for _ in range(40):
        start = Pose(pick.uniform(-20, 50), pick.uniform(-30, 70), pick.uniform(0, 360))
        until = pick.choice([{}, {"until": "wall"}, {"until": "bump"}])
        moves = step("right", degrees=pick.uniform(-99, 99)), step("forward", cm=150, **until)
        gliding.reset(replace(gliding.scene.arena, start=start))
        ticking, blocks = Simulator(gliding.scene.arena), gliding.scene.blocks
        monkeypatch.setattr(ticking._base, "_uneventful_ticks", lambda *_: 0)
        quick, slow = perform(gliding, *moves), perform(ticking, *moves)
        assert (quick.status, gliding.collisions) == (slow.status, ticking.collisions)
        # A stall is looked for twice a second, counted from wherever the ticks began.
        is_clean = not gliding.collisions and gliding.scene.blocks == blocks
        assert quick.seconds == pytest.approx(slow.seconds, abs=0.021 if is_clean else 0.55)
        end = ticking.scene.pose
        assert_near(gliding.scene.pose, *end.point, end.heading_degrees, cm=0.5, degrees=1)


@pytest.fixture
def now(monkeypatch):
    """The time that a simulator in real time goes by, as a list of one."""
    now = [100.0]
    monkeypatch.setattr("robokit.robots.simulator.time", SimpleNamespace(monotonic=lambda: now[0]))
    return now


def test_a_watched_robot_ends_just_where_a_replay_does(now, monkeypatch):
    steps = step("forward", cm=7), step("right", degrees=33), step("forward", until="bump")
    arena = Arena(walls=(Wall(((-50, 22), (50, 22))),))
    live, replayed = Simulator(arena, real_time=True), Simulator(arena)

    class Looking(Event):
        def wait(self, seconds):
            for _ in range(3):
                now[0] += seconds / 3
                live.scene.frame()

    monkeypatch.setattr("robokit.robots.run.Event", Looking)
    assert succeed(live, *steps).seconds == pytest.approx(now[0] - 100, abs=0.03)
    succeed(replayed, *steps)
    assert live.scene.pose == replayed.scene.pose


def test_a_page_that_looks_between_two_strides_sees_how_far_it_has_come(now):
    simulator, seen = Simulator(Arena(), real_time=True), []

    class Looking(Event):
        def wait(self, seconds):
            version, end = simulator.scene.version, now[0] + seconds
            now[0] += 0.045
            seen.append((simulator.scene.version != version, simulator.scene.frame().pose.y_cm))
            now[0] = end

    simulator.move(Move(8, 8, 20, 5, "", 0), Looking())
    assert seen == [(True, 1.6), (True, 5.2)] and simulator.scene.pose.y_cm == 8


def test_a_computer_that_wakes_early_does_not_overshoot(now):
    simulator, early = Simulator(Arena(), real_time=True), iter([0.03])

    class Hasty(Event):
        def wait(self, seconds):
            now[0] += seconds - next(early, 0)

    simulator.move(Move(3, 3, 20, 5, "", 0), Hasty())
    assert simulator.scene.pose.y_cm == 3
