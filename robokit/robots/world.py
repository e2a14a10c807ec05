"""A simulated driving base: physics and floor, behind the wheels and sensors of a real one."""

import random
from functools import cached_property
from typing import Any

from robokit.robots import chassis
from robokit.robots.arena import Arena
from robokit.robots.driver import SENSORS
from robokit.robots.floor import Floor
from robokit.robots.frame import Readings
from robokit.robots.physics import Physics
from robokit.robots.pose import Pose


class World:
    """Not safe to share between threads."""

    def __init__(self, arena: Arena) -> None:
        self.physics = Physics(arena)
        self.wheels = (0.0, 0.0)
        self._arena = arena
        self._noise = arena.noise / 100
        self._random = random.Random(arena.seed)
        self._unevenness = self._random.gauss(0, self._noise / 10)
        self._waver = 1.0
        self._readings = Readings()
        self._read_at: Pose | None = None

    @cached_property
    def _floor(self) -> Floor:
        return Floor(self._arena)

    def step(self, left: float, right: float, seconds: float) -> None:
        """Run the wheels at these speeds, in cm a second."""
        grip_left = grip_right = 1.0
        if self._noise:
            # Drawn here and not when a sensor is read, so that watching a run cannot change it.
            grip_left = self._random.gauss(1 + self._unevenness, self._noise)
            grip_right = self._random.gauss(1 - self._unevenness, self._noise)
            self._waver = self._random.gauss(1, self._noise)
        rolled = self.physics.roll(
            left * seconds * grip_left, right * seconds * grip_right, seconds
        )
        self.wheels = (
            self.wheels[0] + rolled[0] / grip_left,
            self.wheels[1] + rolled[1] / grip_right,
        )

    def grip(self, closed: bool) -> None:
        self._read_at = None
        if closed:
            self.physics.grab()
        else:
            self.physics.release()

    def readings(self) -> Readings:
        """Worked out once for all the pages that watch."""
        if self._read_at is not self.physics.pose:
            self._read_at = self.physics.pose
            self._readings = Readings(*map(self.sense, SENSORS))
        return self._readings

    def sense(self, reading: str) -> Any:
        physics = self.physics
        if reading == "distance":
            cm = physics.distance()
            seen = cm < chassis.FARTHEST_ECHO
            return round(min(cm * self._waver if seen else cm, chassis.FARTHEST_ECHO), 1)
        if reading == "touching":
            return physics.touching()
        if reading == "heading":
            return round(physics.pose.heading_degrees) % 360
        spot = physics.pose.offset(chassis.COLOUR_SENSOR)
        if reading == "colour":
            return self._floor.colour(spot)
        return min(100, round(self._floor.reflection(spot) * self._waver))
