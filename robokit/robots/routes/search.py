"""Find a short route of turns and straight drives to the best of some goals.

This is A* on a roadmap, in which a place may also be reached straight from the one before the last
(Theta*), and a move is tested only when it is the most promising one left.
"""

import heapq
import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import compress, count, product
from threading import Event
from typing import NamedTuple

import numpy as np

from robokit.robots.motion import Interrupted
from robokit.robots.pose import Point, Pose, turn_between
from robokit.robots.routes.clearance import Clearance, Layout, as_places, footprint
from robokit.robots.routes.goals import Choice, Goal, Goals
from robokit.robots.routes.roadmap import Roadmap, zone_round

SLACK_CM = 1.0
"""How far a route keeps from everything, when the robot is sure of its place."""

LEAST_SLACK_CM = 0.2
_SHOVING_CM = -2.7
_ZONE_PAD_CM = 0.5
_CORRIDOR_CM = 50
_NEIGHBOURHOOD_CM = 100
_CROWDED = 30
"""With more walls and blocks than this, it pays to look along the straight way first."""
_MOST_TRIES = 1_500
_REVERSING = 1.5
"""How much a cm backwards costs."""
_LEG_COST_CM = 1.0
_ESCAPE_CM = (2, 4, 7, 11, 16, 24, 36, 54, 80)
_ESCAPE_DEGREES = (0, 1, 3, 8, 18, 35, 60, 90)


class Leg(NamedTuple):
    """Turn clockwise on the spot, then drive. Either amount may be negative, or nothing."""

    degrees: float
    cm: float
    end: Pose


Route = list[Leg]


@dataclass(frozen=True, slots=True)
class _Effort:
    slack_cm: float
    zone_cm: float
    is_thorough: bool = False
    may_shove: bool = False
    is_local: bool = False
    """Whether it looks only along the straight way, and gives up once a detour might be better."""


def find_route(layout: Layout, goals: Goals, slack_cm: float, stop: Event) -> Route | None:
    """It keeps `slack_cm` from everything if it can, and squeezes through if it must."""
    if not goals.each:
        return None
    if route := quick_route(layout, goals, slack_cm, stop):
        return route
    if len(layout.obstacles) > _CROWDED:
        # If their own neighbours shut the goals in, there is no need to try every far corner.
        cleared = layout.cleared_outside(goals.floor_round(_NEIGHBOURHOOD_CM))
        is_simpler = len(cleared.obstacles) < len(layout.obstacles) / 2
        if is_simpler and not find_route(cleared, goals, slack_cm, stop):
            return None
    goals = goals.not_walled_in(layout)
    zones = [footprint(load, LEAST_SLACK_CM).radius_cm + 0.1 for load in (layout.load_cm, 0)]
    efforts = [_easy_effort(layout, SLACK_CM)] if slack_cm != SLACK_CM else []
    efforts += [_Effort(LEAST_SLACK_CM, zone, is_thorough=True) for zone in dict.fromkeys(zones)]
    if is_pinned(layout):
        efforts.append(replace(efforts[-1], may_shove=True))
    return _first_found(layout, goals, efforts, stop) if goals.each else None


def quick_route(layout: Layout, goals: Goals, slack_cm: float, stop: Event) -> Route | None:
    """A route that never squeezes, and turns only where it could turn right round."""
    effort = _easy_effort(layout, slack_cm)
    efforts = [replace(effort, is_local=True)] if len(layout.obstacles) > _CROWDED else []
    return _first_found(layout, goals, [*efforts, effort], stop)


def _easy_effort(layout: Layout, slack_cm: float) -> _Effort:
    return _Effort(slack_cm, footprint(layout.load_cm, slack_cm).radius_cm + _ZONE_PAD_CM)


def _first_found(layout: Layout, goals: Goals, efforts: list[_Effort], stop: Event) -> Route | None:
    routes = (_Search(layout, goals, effort).run(stop) for effort in efforts)
    return next(filter(None, routes), None)


def is_pinned(layout: Layout) -> bool:
    """Having run into a wall and along it, it cannot get away without pushing itself off."""
    is_touching = not Clearance(layout, LEAST_SLACK_CM / 2).can_drive(layout.pose, 0)
    return is_touching and not any(escapes(Clearance(layout, LEAST_SLACK_CM)))


def escapes(room: Clearance, is_thorough: bool = False, may_shove: bool = False) -> Iterator[Leg]:
    """Short moves out of a tight spot, each to where the robot can turn, or at least is clear."""
    contact = Clearance(room.layout, _SHOVING_CM) if may_shove else Clearance.tightest(room.layout)
    start = room.layout.pose
    for degrees in _ESCAPE_DEGREES:
        is_out = False
        for turn, way in product(dict.fromkeys((degrees, -degrees)), (-1, 1)):
            if turn and not contact.can_turn(start, turn):
                continue
            turned = Pose(*start.point, (start.heading_degrees + turn) % 360)
            for cm, is_roomy in _stops_ahead(room, turned, way, is_thorough):
                if not contact.can_drive(turned, cm):
                    break
                is_out |= is_roomy
                yield Leg(turn, cm, turned.ahead(cm))
        if is_out and not is_thorough:
            return


def _stops_ahead(
    room: Clearance, pose: Pose, way: int, is_thorough: bool
) -> Iterator[tuple[int, bool]]:
    """How far it is to the first roomy point, and before that to the first that is clear."""
    lengths = [way * cm for cm in _ESCAPE_CM]
    for cm, is_roomy in zip(lengths, room.are_roomy([*map(pose.offset, lengths)]), strict=True):
        if is_roomy:
            yield cm, True
            return
        if is_thorough and room.can_drive(pose.ahead(cm), 0):
            is_thorough = False
            yield cm, False


@dataclass(slots=True)
class _Arrival:
    """A place on the roadmap, and how the robot came to stand there."""

    place: int | None
    leg: Leg
    cost: float
    before: "_Arrival | None"
    offered: set[int] = field(default_factory=set)
    """The places to which a drive from here has been thought of."""
    has_tried_goals: bool = False


class _Search:
    def __init__(self, layout: Layout, goals: Goals, effort: _Effort) -> None:
        self._goals = goals
        self._room = room = Clearance(layout, effort.slack_cm)
        self._starts = [Leg(0, 0, layout.pose)]
        if not room.are_roomy(layout.pose.point)[0]:
            self._starts += escapes(room, effort.is_thorough, effort.may_shove)
        extra = [leg.end.point for leg in self._starts] + goals.run_ups(effort.is_thorough)
        area, self._most_cost = None, math.inf
        if effort.is_local:
            area = goals.floor_round(_CORRIDOR_CM, layout.pose.point)
            # No route that leaves the corridor can be a tenth shorter than this.
            shortest = math.hypot(goals.least_cost_from(layout.pose.point), 2 * _CORRIDOR_CM)
            self._most_cost = 1.1 * shortest
        zone = zone_round(layout, effort.zone_cm, area)
        self._map = roadmap = Roadmap(room, zone, extra, effort.is_thorough)
        straight, last_drives = goals.costs_from(roadmap.places, layout)
        linked = np.array(roadmap.spread(last_drives.tolist()))
        # Links zigzag, so they overstate a little what is left.
        linked -= np.minimum(linked * 0.15, 50)
        self._still_to_go: list[float] = np.maximum(straight, linked).tolist()
        self._is_near: list[bool] = np.isfinite(last_drives).tolist()
        self._queue: list[tuple[float, int, _Arrival, int | list[Choice]]] = []
        """From an arrival, either to a place or to the last of a list of goals."""
        self._order = count()
        self._arrivals: dict[int, list[Pose]] = {}

    def run(self, stop: Event) -> Route | None:
        for leg in self._starts:
            at = _Arrival(self._map.place_at(leg.end.point), leg, _cost(leg), None)
            self._offer_goals(at)
            self._expand(at)
        for _ in range(_MOST_TRIES + len(self._map.places) * 4):
            if stop.is_set():
                raise Interrupted
            if not self._queue or self._queue[0][0] > self._most_cost:
                break
            _, _, at, onward = heapq.heappop(self._queue)
            if isinstance(onward, int):
                self._visit(at, onward)
            elif last := self._finish(at, onward.pop().goal):
                return [leg for leg in _legs_to(at) if leg.degrees or leg.cm] + last
            elif onward:
                self._queue_up(at.cost + onward[-1].cost_cm, at, onward)
        return None

    def _queue_up(self, hope: float, at: _Arrival, onward: int | list[Choice]) -> None:
        heapq.heappush(self._queue, (hope, next(self._order), at, onward))

    def _is_done(self, place: int) -> bool:
        return self._map.is_roomy[place] and place in self._arrivals

    def _visit(self, at: _Arrival, place: int) -> None:
        """Where the robot cannot turn freely, each way of standing there counts afresh."""
        if self._is_done(place):
            return
        to, earlier = complex(self._map.places[place]), self._arrivals.get(place, [])
        for aimed, cm in _ways(at.leg.end, (to.real, to.imag), 0):
            turns = (self._room.turn_to(pose, aimed.heading_degrees) for pose in earlier)
            is_new = all(turn is None for turn in turns)
            if is_new and (leg := self._leg(at, aimed, cm, self._map.is_roomy[place])):
                self._arrivals.setdefault(place, []).append(leg.end)
                self._expand(_Arrival(place, leg, at.cost + _cost(leg), at))
            if self._is_done(place):
                return

    def _expand(self, at: _Arrival) -> None:
        if at.place is None:
            return
        linked = self._map.neighbours[at.place]
        onward = [p for p in linked if not self._is_done(p) and self._still_to_go[p] < math.inf]
        for origin in (at.before, at) if at.before else (at,):
            if self._is_near[at.place]:
                self._offer_goals(origin)
            fresh = [p for p in onward if p != origin.place and p not in origin.offered]
            origin.offered.update(fresh)
            here, places = as_places(origin.leg.end.point), self._map.places[fresh]
            ways = zip(fresh, np.abs(places - here).tolist(), strict=True)
            is_checked = origin is at or not fresh
            for place, cm in (
                ways if is_checked else compress(ways, self._room.have_lanes(here, places))
            ):
                self._queue_up(origin.cost + cm + self._still_to_go[place], origin, place)

    def _offer_goals(self, at: _Arrival) -> None:
        if not at.has_tried_goals:
            at.has_tried_goals = True
            if choices := self._goals.in_sight(at.leg.end.point, self._room):
                self._queue_up(at.cost + choices[-1].cost_cm, at, choices)

    def _finish(self, at: _Arrival, goal: Goal) -> Route | None:
        for aimed, cm in _ways(at.leg.end, goal.point, goal.short_cm):
            if not (leg := self._leg(at, aimed, cm, ends_roomy=False)):
                continue
            if goal.heading is None:
                if self._goals.accept(leg.end):
                    return [leg]
            elif (turn := self._room.turn_to(leg.end, goal.heading)) is not None:
                return [leg, Leg(turn, 0, Pose(*leg.end.point, goal.heading))]
        return None

    def _leg(self, at: _Arrival, aimed: Pose, cm: float, ends_roomy: bool) -> Leg | None:
        """The turn and the drive down a lane that is wide enough, if they are clear."""
        room, start = self._room, at.leg.end
        is_roomy = at.place is not None and self._map.is_roomy[at.place]
        short = turn_between(start.heading_degrees, aimed.heading_degrees)
        degrees = short if is_roomy else room.turn_to(start, aimed.heading_degrees)
        if degrees is not None and ((is_roomy and ends_roomy) or room.can_drive(aimed, cm)):
            return Leg(degrees, cm, aimed.ahead(cm))
        return None


def _ways(start: Pose, point: Point, short_cm: float) -> Iterator[tuple[Pose, float]]:
    """How to aim and how far to drive, to get to a point: forwards, then backwards."""
    cm = math.dist(start.point, point)
    facing = start.facing(point) if cm > 1e-3 else start
    yield facing, cm - short_cm
    if not short_cm:
        yield Pose(*start.point, (facing.heading_degrees + 180) % 360), -cm


def _cost(leg: Leg) -> float:
    return _LEG_COST_CM + (leg.cm if leg.cm > 0 else -leg.cm * _REVERSING)


def _legs_to(at: _Arrival | None) -> Route:
    legs = []
    while at:
        legs.append(at.leg)
        at = at.before
    return legs[::-1]
