"""Plan a whole errand before the robot moves. Each planner raises WorldRefusal if it cannot."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from threading import Event
from typing import Literal

from robokit.robots import chassis, gripper
from robokit.robots.pose import Point, Pose, turn_between
from robokit.robots.refusal import WorldRefusal
from robokit.robots.routes.clearance import Clearance, Layout, footprint
from robokit.robots.routes.goals import Accept, Goal, Goals
from robokit.robots.routes.search import (
    LEAST_SLACK_CM,
    Leg,
    Route,
    escapes,
    find_route,
    is_pinned,
    quick_route,
)
from robokit.robots.routes.spots import BESIDE_CM, Spot, spots_beside, spots_in
from robokit.robots.things import Thing

_THERE_CM = 0.5
_CLOSE_CM = 2.8
_BY_A_BLOCK_CM = 23
"""Centre to centre, unless the blocks are too large for that."""
_NEIGHBOUR_CM = 16
_HEAP_CM = 64
"""The width of the circle out of which a block's neighbours are carried."""
_MOST_MOVED_ASIDE = 4
_MOST_SIDES_TRIED = 4


@dataclass(frozen=True, slots=True)
class Trip:
    route: Route
    then: Literal["", "grab", "release"] = ""
    block: int | None = None
    """The one to grab."""


@dataclass(frozen=True, slots=True)
class Errand:
    """The trips planned so far, and how things will lie after them.

    Each method gives a longer errand: `errand.pick_up(parcel).go_to(depot)`.
    """

    layout: Layout
    slack_cm: float
    stop: Event = field(default_factory=Event)
    """Planning raises Interrupted once it is set."""
    trips: Sequence[Trip] = ()

    def go_to(self, place: Thing) -> "Errand":
        if place.kind == "point":
            return self.go_to_pose(place.point, None)
        route = self._way_to_block(place) if place.kind == "block" else self._way_into(place)
        return self._after(Trip(_or_refuse(route, place.label)))

    def go_to_pose(self, point: Point, heading: float | None, label: str = "") -> "Errand":
        pose = self.layout.pose
        if math.dist(pose.point, point) <= _THERE_CM:
            turn = turn_between(pose.heading_degrees, heading) if heading is not None else 0
            if not turn or Clearance.tightest(self.layout).can_turn(pose, turn):
                return self._after(Trip([_turn(pose, turn)]))
        fits = heading is None or Clearance(self.layout, 0.1).can_drive(Pose(*point, heading), 0)
        route = self._route([Goal(point, heading=heading)]) if fits else None
        if route is None and (close := self._close_to(Pose(*point, heading or 0))):
            route = self._route([Goal(close, heading=heading)])
        blocks = (thing for thing in self._blocks() if not thing.held)
        if route is None and (on := [b for b in blocks if b.gap_to(point) < chassis.FRONT + 1]):
            raise WorldRefusal(f"I cannot stand there: {on[0].label} is in the way.")
        return self._after(Trip(_or_refuse(route, label or Thing.at(*point).label)))

    def face(self, heading_from: Callable[[Pose], float]) -> "Errand":
        """Turn on the spot, after drawing back from anything that the turn would hit."""
        start = self.layout.pose
        if (
            turn := Clearance.tightest(self.layout).turn_to(start, heading_from(start))
        ) is not None:
            return self._after(Trip([_turn(start, turn)]))
        for room in Clearance(self.layout, self.slack_cm), Clearance(self.layout, LEAST_SLACK_CM):
            for leg in sorted(escapes(room, is_thorough=True), key=lambda leg: abs(leg.cm)):
                if (turn := room.turn_to(leg.end, heading_from(leg.end))) is not None:
                    return self._after(Trip([leg, _turn(leg.end, turn)]))
        if not is_pinned(self.layout):
            raise WorldRefusal("There is no room to turn here.")
        turn = turn_between(start.heading_degrees, heading_from(start))
        return self._after(Trip([_turn(start, turn)]))

    def pick_up(self, block: Thing) -> "Errand":
        return next(self._ways_to_fetch(block))

    def put(self, block: Thing, place: Thing, is_inside: bool) -> "Errand":
        """Fetch the block, from another side if it cannot be carried off from the first."""
        if _is_placed(self.layout, block, place, is_inside):
            return self._after(Trip([], "release")) if self.layout.held == block.index else self
        failed: list[Pose] = []
        for fetched in islice(self._ways_to_fetch(block), _MOST_SIDES_TRIED):
            if any(map(fetched._leads_to, failed)):
                continue
            layout, half = fetched.layout, block.size_cm / 2
            if is_inside:
                spots = spots_in(layout, place, half, half + self.slack_cm, len(layout.blocks) > 1)
            else:
                spots = spots_beside(layout, place, half)
            if not spots:
                where = "in" if is_inside else "at" if place.kind == "point" else "beside"
                raise WorldRefusal(f"There is no room for {block.label} {where} {place.label}.")
            if delivered := fetched._set_down(spots):
                return delivered
            failed.append(layout.pose)
        raise WorldRefusal(f"There is no way through to {place.label} with {block.label}.")

    def _leads_to(self, pose: Pose) -> bool:
        """If so, this is no better a place to set off from than that."""
        goals = Goals([Goal(pose.point, heading=pose.heading_degrees)], lambda end: True)
        return bool(quick_route(self.layout, goals, LEAST_SLACK_CM, self.stop))

    def _close_to(self, pose: Pose) -> Point | None:
        """Where it could stand instead of a pose that touches something, as a past one may."""
        room = Clearance(self.layout, 0.3)
        around = [Pose(*pose.point, degrees).offset(_CLOSE_CM) for degrees in range(0, 360, 15)]
        fits = [at for at in around if room.can_drive(Pose(*at, pose.heading_degrees), 0)]
        return max(fits, key=self.layout.room_at, default=None)

    def _way_into(self, patch: Thing) -> Route | None:
        """A carried block should end in the patch as well, if both fit."""
        layout, pose = self.layout, self.layout.pose
        spots = spots_in(layout, patch, chassis.WIDTH / 2, self._turning_cm)
        if layout.load_cm:

            def holds_both(end: Pose, inset: float = 0.5) -> bool:
                block = gripper.carried(end, layout.load_cm + 2 * inset)
                return patch.contains(end.offset(-inset)) and patch.contains(block.point)

            if holds_both(pose, 0):
                return []
            middles = spots_in(layout, patch, layout.load_cm / 2, self._turning_cm)
            goals = [Goal(spot.point, self._arm_cm / 2, spot.cost_cm) for spot in middles]
            if (route := self._route(goals, holds_both)) is not None:
                return route
        if patch.contains(pose.point):
            return []
        return self._route([Goal(spot.point, 0, spot.cost_cm) for spot in spots])

    def _way_to_block(self, block: Thing) -> Route | None:
        layout = self.layout
        nearest = chassis.FRONT + layout.load_cm + block.size_cm / 2 + self.slack_cm + 0.3
        near = max(nearest, min(nearest + block.size_cm / 4 + 1, _BY_A_BLOCK_CM))

        def is_by_it(end: Pose) -> bool:
            return not layout.has_wall_between(end.point, block.point)

        is_near = math.dist(layout.pose.point, block.point) <= max(near + 0.5, _BY_A_BLOCK_CM)
        if block.held or (is_near and is_by_it(layout.pose)):
            return []
        goals = [Goal(block.point, near + cm, 8 * cm) for cm in (0, 2, 5, 9, 14, 20)]
        return self._route(goals, is_by_it)

    def _ways_to_fetch(self, block: Thing) -> Iterator["Errand"]:
        """At least one, and each from a new side."""
        if self.layout.held == block.index:
            yield self
            return
        tried: list[float] = []
        while fetched := self._fetch(block, tried):
            yield fetched
            tried.append(fetched.layout.pose.heading_degrees)
        if not tried:
            yield self._dig_out(block)

    def _fetch(self, block: Thing, not_from: Sequence[float] = ()) -> "Errand | None":
        layout = self.layout

        def takes_it(end: Pose) -> bool:
            is_new = all(abs(turn_between(end.heading_degrees, old)) > 40 for old in not_from)
            taken = gripper.within_reach(end, layout.arena, layout.blocks) if is_new else None
            return taken == block.index and layout.has_room_to_hold(taken, end)

        route: Route | None = []
        if not takes_it(layout.pose):
            nearest = chassis.FRONT + block.size_cm / 2 + self.slack_cm + 0.3
            furthest = chassis.FRONT + block.size_cm / math.sqrt(2) + chassis.REACH - 1
            shorts = [nearest + (furthest - nearest) * share for share in (0, 0.25, 0.6, 1)]
            goals = [Goal(block.point, cm, 3 * (cm - nearest)) for cm in shorts]
            # Aiming to one side of it leaves a close neighbour out of the gripper's way.
            asides = [Pose(*block.point, degrees).offset(5) for degrees in range(0, 360, 45)]
            goals += [Goal(aside, cm, 60) for aside in asides for cm in shorts[1::2]]
            route = self._route(goals, takes_it)
        return None if route is None else self._after(Trip(route, "grab", block.index))

    def _dig_out(self, block: Thing) -> "Errand":
        """Fetch a block that others hem in, by setting as few of them aside as will do."""
        reach = block.size_cm / 2 + _NEIGHBOUR_CM
        around = [b for b in self._blocks() if 0 < b.gap_to(block.point) < reach]
        far_away = {b.index: Pose(1e5, 1e5 + 100 * b.index) for b in around}
        without = [far_away.get(index, lies) for index, lies in enumerate(self.layout.blocks)]
        alone = replace(self, layout=replace(self.layout, blocks=without))
        if around and (clear := alone._fetch(block)):
            errand, side = self, clear.layout.pose.point
            around.sort(key=lambda b: b.gap_to(side) + 2 * b.gap_to(block.point))
            for _ in range(_MOST_MOVED_ASIDE):
                moves = ((b, errand._set_aside(b, block)) for b in around)
                if not (moved := next(((b, done) for b, done in moves if done), None)):
                    break
                around.remove(moved[0])
                errand = moved[1]
                if fetched := errand._fetch(block):
                    return fetched
        raise WorldRefusal(f"There is no way through to {block.label}.")

    def _set_aside(self, block: Thing, hemmed_in: Thing) -> "Errand | None":
        if not (fetched := self._fetch(block)):
            return None
        heap = replace(hemmed_in, shape="round", width_cm=_HEAP_CM, height_cm=_HEAP_CM)
        return fetched._set_down(spots_beside(fetched.layout, heap, block.size_cm / 2))

    def _set_down(self, spots: Sequence[Spot]) -> "Errand | None":
        """Only where it can then draw back, so that a turn will not knock the block."""
        cm = chassis.FRONT - footprint(0, self.slack_cm).radius_cm - 1
        room = Clearance(self.layout, LEAST_SLACK_CM)
        goals = [Goal(spot.point, self._arm_cm, spot.cost_cm) for spot in spots]
        route = self._route(goals, lambda end: room.can_drive(end, cm - self.slack_cm / 2))
        if route is None:
            return None
        back = Leg(0, cm, route[-1].end.ahead(cm))
        return self._after(Trip(route, "release"))._after(Trip([back]))

    @property
    def _arm_cm(self) -> float:
        """From the axle to the middle of the held block."""
        return chassis.FRONT + self.layout.load_cm / 2

    @property
    def _turning_cm(self) -> float:
        return footprint(self.layout.load_cm, self.slack_cm).radius_cm

    def _blocks(self) -> list[Thing]:
        return self.layout.things[len(self.layout.arena.patches) :]

    def _route(self, goals: Sequence[Goal], accept: Accept = lambda end: True) -> Route | None:
        return find_route(self.layout, Goals(goals, accept), self.slack_cm, self.stop)

    def _after(self, trip: Trip) -> "Errand":
        layout = self.layout
        pose = trip.route[-1].end if trip.route else layout.pose
        held, blocks = trip.block if trip.then == "grab" else layout.held, list(layout.blocks)
        if held is not None:
            blocks[held] = gripper.carried(pose, layout.arena.blocks[held].size_cm)
        way = (*layout.way_here, layout.pose.point, *(leg.end.point for leg in trip.route[:-1]))
        after = Layout(layout.arena, pose, blocks, None if trip.then == "release" else held, way)
        return replace(self, layout=after, trips=(*self.trips, trip))


def _is_placed(layout: Layout, block: Thing, place: Thing, is_inside: bool) -> bool:
    if is_inside:
        return place.contains(block.point)
    gap = place.gap_to(block.point)
    if place.kind == "point":
        return gap <= 1
    is_close = 0 < gap <= BESIDE_CM + block.size_cm / 2
    return is_close and not layout.has_wall_between(block.point, place.point)


def _turn(pose: Pose, degrees: float) -> Leg:
    return Leg(degrees, 0, Pose(*pose.point, (pose.heading_degrees + degrees) % 360))


def _or_refuse(route: Route | None, label: str) -> Route:
    if route is None:
        raise WorldRefusal(f"There is no way through to {label}.")
    return route
