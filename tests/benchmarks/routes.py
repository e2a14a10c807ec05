"""Time the planning of routes, and compare their lengths with the shortest.

    python -m tests.benchmarks.routes [--drift] [--lengths]

The shortest way is that of a disc which just lets the robot turn, found on the full visibility
graph. That takes many minutes on the largest arenas, so it is done there only with --lengths.
With --drift, it measures instead how far a pose reckoned from the wheels strays.
"""

import heapq
import math
import random
import statistics
import sys
import time
from contextlib import suppress
from dataclasses import replace

import numpy as np
import shapely

from robokit.robots import chassis
from robokit.robots.arena import Arena, Block, Patch, Wall
from robokit.robots.arena_file import arena_names, load_arena
from robokit.robots.pose import Pose
from robokit.robots.refusal import WorldRefusal
from robokit.robots.routes.clearance import Layout, footprint
from robokit.robots.routes.errands import Errand
from robokit.robots.routes.search import SLACK_CM
from robokit.robots.things import things_in
from tests.robots.random_arenas import box, maze_walls, random_arena, solid


def errand(arena):
    blocks = [Pose(block.x_cm, block.y_cm) for block in arena.blocks]
    return Errand(Layout(arena, arena.start, blocks), SLACK_CM)


def things(arena):
    return things_in(arena, errand(arena).layout.blocks)


def timed(plan, *arguments):
    """In ms of this process's time, with the errand or None."""
    began, planned = time.process_time(), None
    with suppress(WorldRefusal):
        planned = plan(*arguments)
    return (time.process_time() - began) * 1000, planned


def show(label, times):
    times = sorted(times)
    figures = statistics.median(times), times[int(len(times) * 0.95)], times[-1]
    print(
        "{}: {} routes, median {:.1f} ms, p95 {:.1f}, most {:.1f}".format(
            label, len(times), *figures
        )
    )


def shipped_times():
    for arena in map(load_arena, arena_names()):
        for place in things(arena):
            yield timed(errand(arena).go_to, place)[0]
            if place.kind == "block":
                took, fetched = timed(errand(arena).pick_up, place)
                yield took
                for patch in things(arena)[: len(arena.patches)]:
                    yield timed(fetched.put, place, patch, True)[0]


def largest_arena(kind):
    """200 blocks, and walls that bring it to the limit of 2,000 points."""
    pick = random.Random(1)
    if kind == "maze":
        side, cell = 20, 60
        walls = sorted(maze_walls(pick, side, cell), key=lambda wall: -len(wall.points))[:200]
        spots = pick.sample([(x, y) for x in range(1, side) for y in range(side)], 200)
        blocks = [Block(x * cell + 5, y * cell + 5) for x, y in spots]
    else:
        side, cell = 20, 100
        cells = pick.sample(
            [(x * cell, y * cell) for x in range(1, side) for y in range(side)], 380
        )
        walls = [box(0, 0, side * cell, side * cell)]
        for x, y in cells[:199]:
            points = [(x + 10 + 11 * n, y + pick.uniform(10, 90)) for n in range(7)]
            walls.append(Wall(tuple(points)))
        blocks = [Block(x + 50, y + 50) for x, y in cells[199:]]
        blocks += [Block(x + 5, y + 5) for x, y in cells[:19]]
    corners = [(pick.randrange(side) + 0.5, side - 0.5) for _ in range(20)]
    patches = [Patch(x * cell, y * cell, 40, 40, "green") for x, y in corners]
    return Arena("", "white", tuple(walls), tuple(patches), (), tuple(blocks), start=Pose(30, 30))


def refusal_times(arena):
    """Fetch blocks to a patch in a shed whose door is a little too narrow."""
    x, y = arena.patches[0].x_cm, arena.patches[0].y_cm
    corners = (-8.2, -24), (-24, -24), (-24, 24), (24, 24), (24, -24), (8.2, -24)
    shed = Wall(tuple((x + across, y + along) for across, along in corners))
    arena = replace(arena, walls=(*arena.walls, shed))
    for block in things(arena)[-5:]:
        took, planned = timed(errand(arena).put, block, things(arena)[0], True)
        assert not planned
        yield took


def shortest_cm(arena, goal):
    zone = (
        solid(arena.walls, arena.blocks)
        .buffer(footprint(0, 0).radius_cm, quad_segs=4)
        .simplify(0.1)
    )
    points = np.vstack(
        [[arena.start.point, goal], np.unique(shapely.get_coordinates(zone), axis=0)]
    )
    inner = zone.buffer(-0.01)
    shapely.prepare(inner)
    queue, done = [(0, 0, 0)], np.zeros(len(points), bool)
    while queue:
        _, cm, at = heapq.heappop(queue)
        if at == 1:
            return cm
        if not done[at]:
            done[at] = True
            others = np.flatnonzero(~done)
            lines = shapely.linestrings(
                np.stack(np.broadcast_arrays(points[at], points[others]), 1)
            )
            for other in others[~shapely.intersects(inner, lines)]:
                onward = cm + math.dist(points[at], points[other])
                heapq.heappush(queue, (onward + math.dist(points[other], goal), onward, other))
    return None


def compare(label, arenas_and_goals):
    ratios = []
    for arena, goal in arenas_and_goals:
        planned = timed(errand(arena).go_to_pose, goal, None)[1]
        if planned and (best := shortest_cm(arena, goal)):
            ratios.append(sum(abs(leg.cm) for leg in planned.trips[0].route) / best - 1)
    over = sum(ratio > 0.1 for ratio in ratios)
    middle, most = statistics.median(ratios), max(ratios)
    print(f"{label}: median {middle:+.1%}, most {most:+.1%}; {over} of {len(ratios)} over 10%")


def drift():
    """Deliver the parcel to each patch and go home, on wheels that are a little off."""
    arena, pick = load_arena("playground"), random.Random(1)
    parcel, strays = things(arena)[len(arena.patches)], []
    for patch in things(arena)[: len(arena.patches)] * 100:
        planned = errand(arena).put(parcel, patch, True).go_to_pose((0, 0), 0)
        size, unevenness, track = (pick.gauss(1, spread) for spread in (0.005, 0.001, 0.01))
        pose, metres = arena.start, 0
        for leg in (leg for trip in planned.trips for leg in trip.route):
            arc = math.radians(leg.degrees) * chassis.TRACK / 2
            for left, right in ((arc, -arc), (leg.cm, leg.cm)):
                pose = pose.rolled(left * size * unevenness, right * size, chassis.TRACK * track)
            metres += abs(leg.cm) / 100
        strays.append((math.hypot(*pose.point), metres))
    cms, metres = sorted(cm for cm, _ in strays), statistics.mean(m for _, m in strays)
    print(f"After {metres:.1f} m: median {statistics.median(cms):.1f} cm off, p95 {cms[379]:.1f}")


def main():
    show("Shipped arenas, first use", shipped_times())
    show("Shipped arenas", shipped_times())
    for kind in ("maze", "clutter"):
        arena = largest_arena(kind)
        first, *rest = [timed(errand(arena).go_to, patch)[0] for patch in things(arena)[:20]]
        show(f"Largest {kind} ({len(arena.outline())} points; first use {first:.0f} ms)", rest)
        show("  refused", refusal_times(arena))
        if "--lengths" in sys.argv:
            compare("  length", [(arena, patch.point) for patch in things(arena)[:2]])
    arenas = [*map(load_arena, arena_names()), *map(random_arena, range(120))]
    goals = [(arena, (p.x_cm, p.y_cm)) for arena in arenas for p in arena.patches]
    compare("Length on shipped and random arenas", goals)


if __name__ == "__main__":
    drift() if "--drift" in sys.argv else main()
