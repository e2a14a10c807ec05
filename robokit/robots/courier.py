"""Go, fetch and deliver: plan the whole errand, show it, and drive it with ordinary moves."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from threading import Event, Semaphore
from typing import TYPE_CHECKING

from robokit import limits
from robokit.problem import RobokitError
from robokit.robots.catalogue import SPEEDS, TURN_DEGREES_A_SECOND
from robokit.robots.driver import Driver
from robokit.robots.motion import Interrupted
from robokit.robots.pose import Point, turn_between
from robokit.robots.refusal import WorldRefusal
from robokit.robots.things import Thing
from robokit.robots.wheels import Wheels

if TYPE_CHECKING:
    from robokit.robots.routes.errands import Errand, Trip
    from robokit.robots.routes.search import Leg

_WARY_SLACK_CM = 3.0
_WARY_HOP_CM = 20.0
_SHOW_ROUTE_SECONDS = 0.3
_ATTEMPTS = 4
_WAY_CORNERS = 20
_NOTHING_IN_REACH = "There is nothing within reach."

_planners = Semaphore(2)
"""A class that plans all at once takes twice the computing, and holds up the server's Stop."""


class Courier:
    def __init__(self, driver: Driver, wheels: Wheels, stop: Event) -> None:
        self._driver, self._scene, self._wheels, self._stop = driver, driver.scene, wheels, stop
        self._is_wary = driver.is_real or bool(driver.scene.arena.noise)
        """Wheels that slip call for more room, less speed and a fresh aim now and then."""
        self._speed = min(SPEEDS["normal" if self._is_wary else "fast"], driver.top_speed)

    def holding(self) -> Thing | None:
        return next((thing for thing in self._scene.things() if thing.held), None)

    def grab(self) -> None:
        """Only a simulated robot among blocks can know that it would close on nothing."""
        scene = self._scene
        is_sure = scene.blocks and not self._driver.is_real
        if scene.held is None and is_sure and scene.within_reach() is None:
            raise WorldRefusal(_NOTHING_IN_REACH)
        self._grip("closed")

    def go_to(self, place: Thing) -> None:
        self._run(lambda errand: errand.go_to(self._now(place)))

    def go_to_pose(self, point: Point, heading: float | None, label: str = "") -> None:
        self._run(lambda errand: errand.go_to_pose(point, heading, label))

    def face(self, towards: Thing | float) -> None:
        if not isinstance(towards, Thing):
            self._run(lambda errand: errand.face(lambda pose: towards))
        elif math.dist(point := self._now(towards).point, self._scene.pose.point) > 1:
            self._run(lambda errand: errand.face(lambda pose: pose.facing(point).heading_degrees))

    def pick_up(self, what: Thing) -> None:
        block = self._to_carry(what)
        self._run(lambda errand: errand.pick_up(self._now(block)))

    def put(self, what: Thing | None, inside: Thing | None, beside: Thing | None) -> None:
        if not (what := what or self.holding()):
            raise WorldRefusal("I am not holding anything.")
        block, place = self._to_carry(what), inside or beside
        if not place and block.held:
            self._grip("open")
            return
        place = self._now(place or Thing.at(*self._scene.pose.point))
        if (place.kind, place.index) == (block.kind, block.index):
            raise WorldRefusal(f"I cannot put {block.label} beside itself.")
        is_inside = place.kind == "patch" and inside is not None
        self._run(lambda errand: errand.put(self._now(block), place, is_inside))

    def _now(self, thing: Thing) -> Thing:
        """The same thing where it lies now: it may have moved since it was found."""
        if not isinstance(thing, Thing):
            raise WorldRefusal(f'There is nothing called "{thing!s:.40}" here.')
        key = thing.kind, thing.index
        return next((now for now in self._scene.things() if (now.kind, now.index) == key), thing)

    def _to_carry(self, what: Thing) -> Thing:
        block = self._now(what)
        if block.kind != "block":
            raise WorldRefusal(f"I cannot pick up {block.label}: it is part of the floor.")
        if (held := self.holding()) and not block.held:
            raise WorldRefusal(f"My hands are full: I am holding {held.label}.")
        return block

    def _grip(self, state: str) -> None:
        self._driver.set_part("gripper", state, self._stop)

    def _run(self, plan: Callable[[Errand], Errand]) -> None:
        """A simulated robot that is knocked off its route knows where it is, and plans again."""
        # Imported here so that a post that plans no route never pays for the geometry library.
        from robokit.robots.routes.clearance import Layout
        from robokit.robots.routes.errands import Errand
        from robokit.robots.routes.search import SLACK_CM

        scene = self._scene
        for attempts_left in reversed(range(1 if self._driver.is_real else _ATTEMPTS)):
            with scene.lock:
                way = [corner[:2] for corner in scene.trail.since(scene.trail.count - _WAY_CORNERS)]
                layout = Layout(scene.arena, scene.pose, scene.blocks, scene.held, way)
            slack = _WARY_SLACK_CM if self._is_wary else SLACK_CM
            with _planners:
                if self._stop.is_set():
                    raise Interrupted
                trips = plan(Errand(layout, slack, self._stop)).trips
            try:
                return self._make(trips)
            except WorldRefusal:
                if not attempts_left:
                    raise
            finally:
                scene.note_route(())

    def _make(self, trips: Sequence[Trip]) -> None:
        legs = [leg for trip in trips for leg in trip.route]
        self._check_time(legs)
        corners = [leg.end.point for leg in legs]
        if self._stop.is_set():
            raise Interrupted
        if any(leg.cm for leg in legs):
            self._scene.note_route(tuple(corners))
            self._wheels.wait(_SHOW_ROUTE_SECONDS)
        for trip in trips:
            if trip.then == "grab" and self._scene.parts["gripper"] == "closed":
                self._grip("open")
            for leg in trip.route:
                self._follow(leg)
                del corners[0]
                self._scene.note_route(tuple(corners))
            if trip.then == "grab" and self._scene.within_reach() != trip.block:
                raise WorldRefusal(_NOTHING_IN_REACH)
            if trip.then:
                self._grip("closed" if trip.then == "grab" else "open")

    def _check_time(self, legs: Sequence[Leg]) -> None:
        cm, degrees = sum(abs(leg.cm) for leg in legs), sum(abs(leg.degrees) for leg in legs)
        if cm / self._speed + degrees / TURN_DEGREES_A_SECOND > self._wheels.time_left():
            limit = f"a post may keep the robot busy for {limits.POST_ROBOT_SECONDS // 60} minutes"
            raise RobokitError(f"That is a journey of {cm / 100:,.1f} m, and {limit} at most.")

    def _follow(self, leg: Leg) -> None:
        """Aim from where the robot really is, so that small errors do not add up."""
        longest = min(self._driver.most_cm, self._speed * limits.STEP_SECONDS * 0.9)
        hop = min(longest, _WARY_HOP_CM) if self._scene.arena.noise else longest
        hops = math.ceil(abs(leg.cm) / hop)
        self._aim(leg, leg.degrees)
        for hops_left in range(hops, 0, -1):
            self._aim(leg, 0)
            cm = self._scene.pose.sees(leg.end.point)[1] / hops_left
            self._wheels.roll(cm, cm, self._speed)
        if not hops:
            self._aim(leg, 0)

    def _aim(self, leg: Leg, planned_degrees: float) -> None:
        """The planned turn says which way round to go."""
        pose, heading = self._scene.pose, leg.end.heading_degrees
        if abs(leg.cm) > 5 and math.dist(pose.point, leg.end.point) > 5:
            heading = pose.facing(leg.end.point).heading_degrees + 180 * (leg.cm < 0)
        degrees = planned_degrees + turn_between(pose.heading_degrees + planned_degrees, heading)
        if abs(degrees) > (1 if self._driver.is_real else 0.01):
            self._wheels.turn(degrees)
