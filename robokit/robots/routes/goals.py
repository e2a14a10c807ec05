"""The places at which a route may end."""

from collections.abc import Callable, Sequence
from itertools import compress, product
from typing import NamedTuple

import numpy as np
import shapely

from robokit.robots.pose import Point, Pose
from robokit.robots.routes.clearance import Clearance, Layout, Places, Points, as_places, as_points
from robokit.robots.routes.roadmap import floor_in_reach

_LAST_DRIVE_CM = 30
"""A goal is tried from the places this near it, and from those that lead to them."""
_ROUND_A_WALL_CM = 10_000
_RUN_UP_CM = (3, 7, 12, 20, 32, 50, 80)

Accept = Callable[[Pose], bool]


class Goal(NamedTuple):
    point: Point
    short_cm: float = 0
    """Stop this far before the point, facing it."""
    cost_cm: float = 0
    """How much further it is worth driving for a goal that costs nothing."""
    heading: float | None = None


class Choice(NamedTuple):
    cost_cm: float
    goal: Goal


class Goals:
    """Any one will do, if `accept` likes the pose that the robot ends in."""

    def __init__(self, each: Sequence[Goal], accept: Accept) -> None:
        self.each, self.accept = each, accept
        self._places = as_places([goal.point for goal in each])
        self._shorts = np.array([goal.short_cm for goal in each])
        self._costs = np.array([goal.cost_cm for goal in each])

    def not_walled_in(self, layout: Layout) -> "Goals":
        points = shapely.points(as_points(self._places))
        is_open = shapely.distance(floor_in_reach(layout), points) <= self._shorts
        return Goals(list(compress(self.each, is_open)), self.accept)

    def floor_round(self, cm: float, *starts: Point) -> shapely.Geometry:
        """The floor within `cm` of them, and of the straight ways to them from any starts."""
        ends = shapely.MultiPoint([*starts, *(goal.point for goal in self.each)])
        return ends.convex_hull.buffer(cm + float(self._shorts.max()), quad_segs=1)

    def least_cost_from(self, start: Point) -> float:
        gaps = np.abs(np.abs(as_places(start) - self._places) - self._shorts)
        return float((gaps + self._costs).min())

    def costs_from(self, places: Places, layout: Layout) -> tuple[Points, Points]:
        """From each place: the least cost on a bare floor, and that of a last drive, if near."""
        gaps = np.abs(np.abs(places[:, None] - self._places) - self._shorts)
        costs = gaps + self._costs
        close = np.where(gaps < _LAST_DRIVE_CM, costs, np.inf)
        last = close.min(axis=1)
        near = np.flatnonzero(np.isfinite(last))
        walled = layout.are_walled_off(places[near], self._places[close[near].argmin(axis=1)])
        last[near[walled]] += _ROUND_A_WALL_CM
        return costs.min(axis=1), last

    def in_sight(self, point: Point, room: Clearance) -> list[Choice]:
        """Those with a clear lane from here, the best last."""
        here = as_places(point)
        ends = self._places - np.sign(self._places - here) * self._shorts
        costs = (np.abs(ends - here) + self._costs).tolist()
        choices = compress(map(Choice, costs, self.each), room.have_lanes(here, ends))
        return sorted(choices, key=lambda choice: -choice.cost_cm)

    def run_ups(self, is_thorough: bool) -> list[Point]:
        """Places from which to make the last drive."""
        first = self.each[0]
        points = [first.point, *(goal.point for goal in self.each[:: 2 if is_thorough else 6])]
        if first.heading is not None:
            end = Pose(*first.point, first.heading)
            points += [end.offset(way * cm) for cm, way in product(_RUN_UP_CM, (1, -1))]
        rings = (4, 14, 28) if is_thorough else (8,) if first.short_cm else ()
        for cm, degrees in product(rings, range(0, 360, 15 if is_thorough else 45)):
            points.append(Pose(*first.point, degrees).offset(first.short_cm + cm))
        return points
