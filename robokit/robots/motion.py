"""The control loops that carry out a move, on a real robot and in the simulator alike."""

import math
from abc import ABC, abstractmethod
from typing import Any, NamedTuple

FLOOR_COLOURS = ("black", "blue", "green", "yellow", "red", "white", "brown")
"""In the order of the EV3 colour sensor's codes, from 1."""
WALL_CM = 8.0
"""A drive "until wall" ends this far from it."""
LINE_END = "line end"
"""The `until` of a move that steers along a line."""

_STALL_SECONDS = 0.5
_LOST_LINE_DEGREES = 120
_LINE_SEARCH_CM = 100
_BLIND_CM = 0.8
"""How far the robot may roll between two looks for something: under half the width of tape."""
_BLIND_STEERING_CM = 0.5


class Move(NamedTuple):
    left_cm: float
    right_cm: float
    speed: float
    """Of the faster wheel, in cm a second."""
    seconds: float
    """The deadline."""
    until: str
    """One of "", "wall", "bump", a colour and LINE_END."""
    edge: float
    """The reflection at the edge of the line."""


# How a move can end.
ARRIVED = "arrived"
FOUND = "found"
STALLED = "stalled"
LATE = "late"


class Interrupted(Exception):
    """Somebody pressed Stop."""


class DrivingBase(ABC):
    """Two wheels and some sensors, real or simulated. Lengths are cm, and forward is positive."""

    track = 0.0
    tolerance = 0.0
    """How closely a wheel can be placed."""
    near_enough = 0.3
    """A wheel that can get no nearer than this to its goal has still arrived."""
    braking_seconds = 0.0
    response_seconds = 0.0
    """A wheel is never sent faster than would reach its goal in this time."""
    loop_seconds = 0.0
    """From a look at the wheels or sensors until the answer to it takes effect."""

    @abstractmethod
    def now(self) -> float:
        """Seconds on a clock that never goes back."""

    @abstractmethod
    def wheels(self) -> tuple[float, float]:
        """How far the left and right wheels have rolled."""

    @abstractmethod
    def roll(self, left: float, right: float) -> None:
        """Turn the wheels at these speeds for one short tick. Raises Interrupted."""

    def driven(self, left: float, right: float, seconds: float) -> tuple[float, float]:
        """How far free wheels would have rolled in the tick that `roll` just gave these speeds."""
        return left * seconds, right * seconds

    def run_on(self) -> tuple[float, float]:
        """How much further the wheels will roll, whatever they are told now."""
        return 0, 0

    def pace(self, speed: float, blind_cm: float) -> float:
        """The speed, or as much of it as covers `blind_cm` in one loop."""
        return min(speed, blind_cm / self.loop_seconds) if self.loop_seconds else speed

    @abstractmethod
    def halt(self) -> None:
        """Switch the wheels off."""

    @abstractmethod
    def sense(self, reading: str) -> Any:
        """One of distance, colour, reflection, touching and heading."""


class _StallWatch:
    """Rolls the wheels, and notices when they do not turn or the time is up."""

    def __init__(self, base: DrivingBase, seconds: float) -> None:
        self._base = base
        self.now, self.wheels = base.now(), base.wheels()
        self._deadline = self.now + seconds
        self._since, self._from, self._asked = self.now, self.wheels, (0.0, 0.0)

    def roll(self, left: float, right: float) -> str:
        """One tick. Gives STALLED, LATE, or "" if all is well."""
        base = self._base
        before = base.now()
        base.roll(left, right)
        self.now, self.wheels = base.now(), base.wheels()
        left_cm, right_cm = base.driven(left, right, self.now - before)
        self._asked = self._asked[0] + left_cm, self._asked[1] + right_cm
        if self.now - self._since >= _STALL_SECONDS:
            for asked, was, rolled in zip(self._asked, self._from, self.wheels, strict=True):
                if abs(asked) > base.near_enough and abs(rolled - was) < abs(asked) / 5:
                    return STALLED
            self._since, self._from, self._asked = self.now, self.wheels, (0.0, 0.0)
        return LATE if self.now >= self._deadline else ""


class _Approach:
    """Judges when the wheels have come to rest at their goal.

    A wheel that has just passed its goal is left there. A real one that is sent back a few degrees
    sticks, then jumps, and can swing to and fro for ever. The next move makes up the difference.
    """

    def __init__(self, base: DrivingBase) -> None:
        self._base, self._nearest = base, math.inf
        self._gained = self._there_since = base.now()
        self._to_go = (0.0, 0.0)
        self.is_there = [False, False]

    def has_ended(self, to_go: tuple[float, float], gap: float, now: float) -> bool:
        base, before, self._to_go = self._base, self._to_go, to_go
        if gap < self._nearest:
            self._nearest, self._gained = gap, now
        if gap > base.near_enough:
            self.is_there, self._there_since = [False, False], math.inf
            return False
        for side, cm in enumerate(to_go):
            self.is_there[side] |= abs(cm) <= base.tolerance or cm * before[side] < 0
        if all(self.is_there):
            self._there_since = min(self._there_since, now)
            return now - self._there_since >= base.braking_seconds
        self._there_since = math.inf
        # Friction, or a motor's slowest speed, can keep it from the last millimetre.
        return gap <= base.near_enough / 2 and now - self._gained > 2 * base.response_seconds


class Pilot:
    """Carries out moves on a base, and always leaves its wheels off."""

    def __init__(self, base: DrivingBase) -> None:
        self._base = base
        self._goal = (math.inf, math.inf)

    def perform(self, move: Move) -> str:
        """Gives ARRIVED, FOUND, STALLED or LATE. Raises Interrupted."""
        try:
            # The first look comes before the clock starts: a real sensor is slow to change mode.
            if self._found(move.until):
                return FOUND
            watch = _StallWatch(self._base, move.seconds)
            if move.until == LINE_END:
                return self._follow_line(move, watch)
            return self._travel(move, watch)
        finally:
            self._base.halt()

    def _found(self, until: str) -> bool:
        if until == "wall":
            return bool(self._base.sense("distance") <= WALL_CM)
        if until == "bump":
            return bool(self._base.sense("touching"))
        if until == LINE_END:
            self._base.sense("reflection")
            return False
        return bool(until) and self._base.sense("colour") == until

    def _travel(self, move: Move, watch: _StallWatch) -> str:
        base, lengths = self._base, (move.left_cm, move.right_cm)
        start = watch.wheels
        # Starting from the last goal, when the wheels are by it, keeps small errors from adding up.
        if all(abs(self._goal[side] - start[side]) < base.near_enough for side in (0, 1)):
            start = self._goal
        goal = self._goal = start[0] + lengths[0], start[1] + lengths[1]
        trouble, approach = "", _Approach(base)
        while True:
            to_go = goal[0] - watch.wheels[0], goal[1] - watch.wheels[1]
            gap = max(abs(to_go[0]), abs(to_go[1]))
            if approach.has_ended(to_go, gap, watch.now) or (trouble and gap <= base.near_enough):
                return ARRIVED
            if trouble:
                return trouble
            run_on = base.run_on()
            speed = base.pace(move.speed, _BLIND_CM) if move.until else move.speed
            left, right = self._speeds(lengths, (to_go[0] - run_on[0], to_go[1] - run_on[1]), speed)
            left_is_there, right_is_there = approach.is_there
            trouble = watch.roll(0 if left_is_there else left, 0 if right_is_there else right)
            if move.until and self._found(move.until):
                return FOUND

    def _speeds(
        self, lengths: tuple[float, float], to_go: tuple[float, float], most: float
    ) -> tuple[float, float]:
        """The wheel with further to go leads, and the other keeps in step with it."""
        response = self._base.response_seconds
        lead = 0 if abs(lengths[0]) >= abs(lengths[1]) else 1
        ratio = lengths[1 - lead] / lengths[lead] if lengths[lead] else 0.0
        leading = within(to_go[lead] / response, most)
        behind = to_go[1 - lead] - ratio * to_go[lead]
        other = ratio * leading + behind / response
        if abs(other) > most:
            leading, other = leading * most / abs(other), math.copysign(most, other)
        return (leading, other) if lead == 0 else (other, leading)

    def _follow_line(self, move: Move, watch: _StallWatch) -> str:
        """Drive up to a dark line, then keep the sensor on its left edge until the edge ends."""
        base = self._base
        start = watch.wheels
        on_edge = None
        search = min(move.left_cm, _LINE_SEARCH_CM)
        while (sum(watch.wheels) - sum(start)) / 2 < (move.left_cm if on_edge else search):
            # From -1 (all line: go left) to 1 (all floor: go right).
            error = within((base.sense("reflection") - move.edge) / 35, 1)
            if abs(error) < 0.7 or (on_edge is None and error < 0):
                on_edge = watch.wheels
            if on_edge is None:
                error = 0.0
            else:
                swing = (watch.wheels[0] - on_edge[0]) - (watch.wheels[1] - on_edge[1])
                if abs(math.degrees(swing / base.track)) > _LOST_LINE_DEGREES:
                    back = Move(-swing / 2, swing / 2, move.speed / 2, move.seconds, "", 0)
                    return STALLED if self._travel(back, watch) == STALLED else FOUND
            speed = base.pace(move.speed, _BLIND_STEERING_CM)
            ahead, turn = speed * (1 - abs(error)), speed * error * 0.6
            trouble = watch.roll(ahead + turn, ahead - turn)
            if trouble:
                return FOUND if trouble == LATE and on_edge else trouble
        return FOUND if on_edge else ARRIVED


def within(value: float, most: float) -> float:
    """The value, held between -most and most."""
    return max(-most, min(most, value))
