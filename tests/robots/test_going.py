"""Going and fetching, judged by how the simulated arena ends up."""

import math
import os
import random
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from threading import Event

import pytest

from robokit.problem import RobokitError
from robokit.robots.arena import Arena, Block, Patch, Wall
from robokit.robots.arena_file import load_arena
from robokit.robots.motion import Interrupted
from robokit.robots.pose import Pose
from robokit.robots.refusal import WorldRefusal
from robokit.robots.robot import Robot
from robokit.robots.routes.clearance import Layout
from robokit.robots.routes.errands import Errand
from robokit.robots.simulator import Simulator
from robokit.robots.things import Thing
from tests.robots.driving import assert_near
from tests.robots.random_arenas import box, is_surely_impossible, is_surely_possible, random_arena

PLAYGROUND = load_arena("playground")
YARD = Patch(80, 60, 30, 30, "green", "yard")


class Trial:
    def __init__(self, arena, kind=Simulator):
        self.driver, self.stop = kind(arena), Event()
        self.scene, self.robot = self.driver.scene, Robot(self.driver, self.stop, lambda text: True)
        things = self.scene.things()
        self.patches, self.blocks = things[: len(arena.patches)], things[len(arena.patches) :]

    def lies(self, block):
        return self.scene.blocks[block.index].point

    def moved(self):
        return [b.index for b in self.blocks if math.dist(b.point, self.lies(b)) > 0.01]

    def assert_clean(self, *moved):
        assert (self.driver.collisions, self.moved()) == (0, list(moved))

    def assert_refuses(self, words, verb, *arguments):
        before = self.scene.pose, self.scene.blocks, dict(self.scene.parts)
        with pytest.raises(WorldRefusal, match=words):
            getattr(self.robot, verb)(*arguments)
        assert (self.scene.pose, self.scene.blocks, self.scene.parts) == before


@pytest.mark.parametrize("first", range(0, 240, 60))
def test_a_block_is_delivered_across_random_arenas_or_refused_before_moving(first):
    delivered = refused = 0
    for seed in range(first, first + 60):
        trial = Trial(arena := random_arena(seed))
        parcel, depot = trial.blocks[0], trial.patches[0]
        try:
            trial.robot.put(parcel, inside=depot)
        except WorldRefusal:
            assert trial.scene.pose == arena.start and not is_surely_possible(arena), seed
            refused += 1
        else:
            assert depot.contains(trial.lies(parcel)) and trial.scene.held is None, seed
            assert not is_surely_impossible(arena), seed
            delivered += 1
        assert trial.driver.collisions == 0 and set(trial.moved()) <= {0}, seed
    assert delivered >= 50 and refused


def errands(trial, pick):
    """Without end: one of every kind of errand, each from wherever the last left the robot."""
    robot, depot = trial.robot, trial.patches[0]
    while True:
        block, other = robot.holding() or pick.choice(trial.blocks), pick.choice(trial.blocks)
        point, heading = (pick.uniform(5, 150), pick.uniform(5, 150)), pick.uniform(0, 360)
        yield pick.choice(
            [
                partial(robot.put, block, inside=depot),
                partial(robot.put, block, beside=other),
                partial(robot.put, block, inside=Thing.at(*point)),
                partial(robot.pick_up, block),
                partial(robot.go_to, pick.choice([other, depot])),
                partial(robot.go_to_pose, *point, heading),
                partial(robot.face, heading),
                robot.go_home,
            ]
        )


class Fetching(Simulator):
    """Notes a block that moves while it is not in the gripper."""

    def move(self, move, stop):
        before, ending = self.scene.blocks, super().move(move, stop)
        for index, (was, now) in enumerate(zip(before, self.scene.blocks, strict=True)):
            assert index == self.scene.held or math.dist(was.point, now.point) < 0.01
        return ending


@pytest.mark.parametrize("seed", range(1000, 1000 + int(os.environ.get("ROBOKIT_FUZZ", 25))))
def test_one_errand_after_another_touches_nothing(seed):
    trial = Trial(random_arena(seed), Fetching)
    for errand in islice(errands(trial, random.Random(seed)), 6):
        before = trial.scene.pose
        try:
            errand()
        except WorldRefusal:
            assert trial.scene.pose == before
    assert trial.driver.collisions == 0


@pytest.mark.parametrize("gap", [0.3, 0.8, 1.35, 1.4, 1.45])
@pytest.mark.parametrize("thing", ["wall", "block"])
def test_a_turn_that_would_only_graze_something_is_made_further_back(thing, gap):
    wall, block = Wall(((-50, 9 + gap), (50, 9 + gap))), Block(0, 10.5 + gap)
    trial = Trial(Arena(walls=(wall,)) if thing == "wall" else Arena(blocks=(block,)))
    trial.robot.face(180)
    assert trial.robot.heading() == 180
    trial.assert_clean()


def test_with_no_room_to_turn_it_says_so():
    Trial(Arena(walls=(box(-9.2, -15, 9.2, 15),))).assert_refuses("no room to turn", "face", 90)


@pytest.mark.parametrize("thing", ["wall", "block"])
def test_a_block_is_not_pulled_into_its_neighbour_as_it_is_picked_up(thing):
    wall, block = Wall(((-7.3, 12), (-40, 12))), Block(-7.5, 12)
    walls, blocks = ((wall,), ()) if thing == "wall" else ((), (block,))
    trial = Trial(Arena(walls=walls, blocks=(Block(4, 21.5, 13), *blocks)))
    assert trial.scene.within_reach() == 0
    trial.robot.pick_up(trial.blocks[0])
    trial.robot.go_to_pose(60, 60)
    trial.assert_clean(0)


@pytest.mark.parametrize(("seed", "block"), [(110, 0), (781, 6)])
def test_it_gets_home_from_a_tight_spot_that_it_delivered_to(seed, block):
    """One has a block by its door, and the other a passage hardly wider than the robot."""
    trial = Trial(arena := random_arena(seed))
    trial.robot.put(trial.blocks[block], inside=trial.patches[0])
    trial.robot.go_home()
    assert_near(trial.scene.pose, *arena.start.point, arena.start.heading_degrees)
    trial.assert_clean(block)


def test_it_never_shoves_its_way_out_of_a_heap():
    trial = Trial(random_arena(829), Fetching)
    with suppress(WorldRefusal):
        trial.robot.put(trial.blocks[0], inside=trial.patches[0])
    assert trial.driver.collisions == 0


def test_a_stop_interrupts_planning():
    class StoppedSoon(Event):
        looks = 0

        def is_set(self):
            self.looks += 1
            return self.looks > 10

    arena = load_arena("maze")
    errand = Errand(Layout(arena, arena.start, []), 1, stop := StoppedSoon())
    with pytest.raises(Interrupted):
        errand.go_to_pose((120, 120), None)
    assert stop.looks == 11


@pytest.mark.parametrize("wall", [0, 40, 300])
def test_among_many_blocks_a_route_is_still_nearly_the_shortest(wall):
    far_off = tuple(Block(900 + 30 * n, 900) for n in range(50))
    walls = (Wall(((-wall, 50), (wall + 1, 50))),)
    lengths = []
    for blocks in (), far_off:
        layout = Layout(
            Arena(walls=walls, blocks=blocks), Pose(), [Pose(b.x_cm, 900) for b in blocks]
        )
        [trip] = Errand(layout, 1).go_to_pose((0, 100), None).trips
        lengths.append(sum(abs(leg.cm) for leg in trip.route))
    assert lengths[1] == pytest.approx(lengths[0], rel=0.02)


@pytest.mark.parametrize("door", [14.4, 16])
def test_among_many_blocks_a_narrow_door_is_judged_without_searching_every_corner(door):
    class Counting(Event):
        looks = 0

        def is_set(self):
            self.looks += 1
            return False

    side = door / 2 + 1
    shed = Wall(((-side, 975), (-25, 975), (-25, 1025), (25, 1025), (25, 975), (side, 975)))
    places = [Pose(0, 14), *(Pose(25 * (n % 10) - 110, 200 + 25 * (n // 10)) for n in range(150))]
    arena = Arena(walls=(shed,), blocks=tuple(Block(*place.point) for place in places))
    errand = Errand(Layout(arena, Pose(), places, held=0), 1, stop := Counting())
    if door < 15:
        with pytest.raises(WorldRefusal, match="no way through"):
            errand.go_to_pose((0, 1000), None)
        assert stop.looks < 1000
    else:
        assert errand.go_to_pose((0, 1000), None).layout.pose.point == pytest.approx((0, 1000))


@pytest.mark.parametrize("noise", [0, 5])
def test_every_block_fits_in_the_garage_and_the_robot_comes_home(noise):
    trial = Trial(replace(PLAYGROUND, noise=noise))
    garage, placed = trial.patches[0], {}
    for block in trial.blocks:
        trial.robot.put(block, inside=garage)
        placed[block] = trial.lies(block)
    trial.robot.go_home()
    for block, point in placed.items():
        assert garage.contains(point) and math.dist(point, trial.lies(block)) < 0.01
    assert trial.driver.collisions == 0
    assert_near(trial.scene.pose, 0, 0, 0, cm=1, degrees=1)


@pytest.mark.parametrize("wanted", range(3))
def test_a_block_is_taken_from_a_huddle_without_touching_the_others(wanted):
    huddle = Block(65, -50), Block(72, -46), Block(72, -54)
    trial = Trial(replace(PLAYGROUND, blocks=huddle))
    trial.robot.pick_up(trial.blocks[wanted])
    assert trial.robot.holding().index == wanted
    trial.robot.go_home()
    trial.assert_clean(wanted)


def test_a_block_that_is_hemmed_in_is_dug_out():
    heap = [Block(x, 60 + y) for x in (0, -6, 6) for y in (0, -6, 6)]
    trial = Trial(Arena(patches=(YARD,), blocks=tuple(heap)))
    trial.robot.put(trial.blocks[0], inside=trial.patches[0])
    assert YARD.contains(*trial.lies(trial.blocks[0])) and len(trial.moved()) <= 4


@pytest.mark.parametrize("length", [0, 90])
def test_a_block_is_carried_through_a_gap_too_narrow_to_turn_in(length):
    sides = [Wall(((s * 99, 30), (s * 10, 30), (s * 10, 30.1 + length))) for s in (-1, 1)]
    far = Patch(-60, 160, 30, 30, "red")
    trial = Trial(Arena("", "white", (box(-99, -40, 99, 190), *sides), (far,), (), (Block(50, 0),)))
    trial.robot.put(trial.blocks[0], inside=trial.patches[0])
    assert far.contains(*trial.lies(trial.blocks[0]))
    trial.assert_clean(0)


def test_it_stands_in_a_patch_that_has_a_block_in_its_middle_and_then_stays_there():
    trial = Trial(Arena(patches=(YARD,), blocks=(Block(80, 60),)))
    trial.robot.go_to(trial.patches[0])
    assert trial.robot.patch().name == "yard"
    seconds = trial.robot.seconds
    trial.robot.go_to(trial.patches[0])
    trial.robot.put(trial.blocks[0], inside=trial.patches[0])
    assert trial.robot.seconds == seconds
    trial.assert_clean()


def test_a_carried_block_ends_in_the_patch_that_the_robot_goes_to():
    for patch in Trial(PLAYGROUND).patches:
        trial = Trial(PLAYGROUND)
        trial.robot.pick_up(trial.blocks[0])
        trial.robot.go_to(patch)
        trial.robot.put()
        assert patch.contains(trial.lies(trial.blocks[0])) and trial.robot.patch() == patch
        trial.assert_clean(0)


def test_it_goes_round_a_wall_to_a_block_and_can_then_grab_it():
    trial = Trial(Arena(walls=(Wall(((-60, 11), (60, 11))),), blocks=(Block(0, 16),)))
    trial.robot.go_to(trial.blocks[0])
    assert trial.scene.pose.y_cm > 11
    trial.assert_clean()
    trial.robot.grab()
    assert trial.robot.holding().index == 0


def test_a_block_is_put_beside_a_block_beside_a_patch_and_on_a_point():
    trial = Trial(PLAYGROUND)
    (parcel, red, *_), pond = trial.blocks, trial.patches[2]
    trial.robot.put(parcel, inside=red)
    assert math.dist(trial.lies(parcel), red.point) < 18
    trial.robot.put(parcel, beside=pond)
    assert 4 < pond.gap_to(trial.lies(parcel)) < 14
    trial.robot.put(parcel, inside=Thing.at(-40, 0))
    trial.assert_clean()


@pytest.mark.parametrize("holds", [False, True])
@pytest.mark.parametrize(("heading", "turn"), [(180, 0), (180, 90), (115, 0), (90, 0), (135, -60)])
def test_it_sets_off_from_against_a_wall(heading, turn, holds):
    trial = Trial(PLAYGROUND)
    if holds:
        trial.robot.pick_up(trial.blocks[0])
    trial.robot.go_to_pose(-60, -35, heading)
    with suppress(WorldRefusal):
        trial.robot.forward(500)
    trial.robot.right(turn)
    trial.robot.go_to_pose(20, 60, "west")
    assert_near(trial.scene.pose, 20, 60, 270)


def test_it_faces_things_and_the_compass_and_draws_back_rather_than_scrape():
    trial = Trial(Arena(walls=(Wall(((-50, 9.2), (50, 9.2))),), patches=(YARD,)))
    trial.robot.face("South-West")
    assert trial.robot.heading() == 225
    trial.robot.face(trial.patches[0])
    assert trial.scene.pose.sees((80, 60))[0] == pytest.approx(0, abs=0.1)
    trial.robot.face(-90)
    assert trial.robot.heading() == 270
    trial.assert_clean()


def test_home_is_the_arenas_own_start():
    trial = Trial(replace(PLAYGROUND, start=Pose(-100, 20, 90)))
    assert (trial.robot.position(), trial.robot.heading()) == (Pose(-100, 20, 90), 90)
    trial.robot.go_to(trial.patches[3])
    trial.robot.go_home()
    assert_near(trial.scene.pose, -100, 20, 90)


def test_refusals_come_before_any_move():
    blocks = Block(0, 14, name="ball"), Block(-50, 0), Block(80, 60, colour="blue")
    dot = Patch(-50, 0, 3, 3, "red", "dot")
    trial = Trial(Arena(walls=(box(50, 30, 110, 90),), patches=(YARD, dot), blocks=blocks))
    (yard, dot), (ball, red, blue) = trial.patches, trial.blocks
    trial.assert_refuses("no way through to the yard", "go_to", yard)
    trial.assert_refuses("no way through to the blue block", "pick_up", blue)
    trial.assert_refuses("no way through to the yard with the red block", "put", red, yard)
    trial.assert_refuses("no room for the ball in the dot", "put", ball, dot)
    trial.assert_refuses("the red block is in the way", "go_to_pose", -50, 0)
    trial.assert_refuses("part of the floor", "pick_up", yard)
    trial.assert_refuses("not holding anything", "put")
    trial.assert_refuses("beside itself", "put", red, None, red)
    trial.robot.grab()
    trial.assert_refuses("hands are full: I am holding the ball", "pick_up", red)
    trial.assert_refuses("hands are full", "put", red, dot)


def test_a_journey_too_long_for_one_post_is_refused_and_a_long_leg_is_cut_up():
    trial = Trial(Arena())
    with pytest.raises(RobokitError, match="5 minutes"):
        trial.robot.go_to_pose(9_000, 9_000)
    assert trial.scene.pose == Pose()
    trial.robot.go_to_pose(0, -2_500)
    assert_near(trial.scene.pose, 0, -2_500, 180)


class Watched(Simulator):
    """Keeps the route that a page would be showing as each move begins."""

    def __init__(self, arena):
        super().__init__(arena)
        self.shown, self.stops_at = [], None

    def move(self, move, stop):
        self.shown.append(self.scene.frame().route)
        if len(self.shown) == self.stops_at:
            stop.set()
        return super().move(move, stop)


def test_the_whole_route_is_shown_before_the_first_move_and_shrinks():
    trial = Trial(load_arena("maze"), Watched)
    trial.robot.go_to(trial.patches[0])
    shown = trial.driver.shown
    assert len(shown[0]) > 3 and shown[-1] == shown[0][-1:] == [(120, 120)]
    assert trial.scene.frame().route == []


def test_stop_ends_a_route_and_wipes_it():
    trial = Trial(load_arena("maze"), Watched)
    trial.driver.stops_at = 3
    with pytest.raises(Interrupted):
        trial.robot.go_to(trial.patches[0])
    assert len(trial.driver.shown) == 3 and trial.scene.frame().route == []


def test_a_robot_that_plans_no_route_does_not_load_the_planner():
    program = "import sys, robokit; robokit.Session('english').post('forward then grab')"
    check = "; sys.exit('shapely' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program + check]).returncode == 0


@pytest.mark.parametrize("turn", [0, 90, 180])
def test_it_goes_back_to_a_pose_at_which_it_touched_a_wall(turn):
    trial = Trial(load_arena("maze"))
    trial.robot.forward(until="bump")
    trial.robot.right(turn)
    was = trial.robot.position()
    trial.robot.go_home()
    trial.robot.go_to_pose(was.x_cm, was.y_cm, was.heading_degrees)
    assert_near(trial.scene.pose, *was.point, was.heading_degrees, cm=3)


def test_going_to_a_field_does_not_end_in_its_pond():
    field, pond = Patch(0, 150, 140, 140, "green"), Patch(0, 150, 60, 60, "blue", round=True)
    trial = Trial(Arena(patches=(field, pond)))
    trial.robot.go_to(trial.patches[0])
    assert trial.robot.patch() == trial.patches[0]


@pytest.mark.parametrize("walls", [1, 10])
def test_a_scribble_of_walls_is_refused_before_it_fills_the_memory(walls):
    pick = random.Random(1)
    corners = iter(lambda: (pick.uniform(40, 9000), pick.uniform(40, 9000)), None)
    scribble = tuple(Wall(tuple(islice(corners, 190))) for _ in range(walls))
    trial = Trial(Arena(walls=scribble))
    trial.assert_refuses("cross each other too often", "go_to_pose", 0, 9500)
    trial.robot.forward()
