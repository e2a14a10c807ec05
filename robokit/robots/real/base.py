"""A real robot's wheels, arms and sensors, as the control loops need them."""

import math
from collections import deque
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from statistics import median_high
from threading import Event

from robokit.problem import RobokitError, mistake
from robokit.robots.frame import Reading
from robokit.robots.motion import DrivingBase, Interrupted, within
from robokit.robots.real.hub import LATE_SECONDS, LONGEST_ORDER_SECONDS, Order, Report
from robokit.robots.real.link import Link
from robokit.robots.real.motors import WHEELS, Motors, not_plugged_in

FLAT_BATTERY_VOLTS = 5.8
SENSORS = {
    "distance": ("ultrasonic sensor", "infrared sensor"),
    "colour": ("colour sensor",),
    "reflection": ("colour sensor",),
    "touching": ("touch sensor",),
    "heading": ("gyro sensor",),
}
"""What can give each reading."""

_TICK = 0.02
_MOTOR_LAG_SECONDS = 0.06
_UNWATCHED_CM = 1.2
_SENSOR_WAKING_SECONDS = 2.0
_ARM_DEGREES_A_SECOND = 180
_ARM_STALL_SECONDS = 0.3
_ARM_TOLERANCE_DEGREES = 4
_ARM_NEAR_ENOUGH_DEGREES = 10


class RealBase(DrivingBase):
    """Its time is the hub's, which a busy computer cannot stretch. Use it inside `working`."""

    tolerance = 0.08
    near_enough = 0.5
    braking_seconds = _MOTOR_LAG_SECONDS

    def __init__(self, link: Link, motors: Motors) -> None:
        self._link, self._motors = link, motors
        self.track = motors.settings.track_cm
        self.cm_a_degree = math.pi * motors.settings.wheel_cm / 360
        self._loops: deque[float] = deque(maxlen=5)
        self._order, self._driven = Order(), (0.0, 0.0)
        self._stop, self._watch = Event(), ""

    @contextmanager
    def working(self, stop: Event) -> Iterator[None]:
        """Have the link alone, starting from a fresh report."""
        with self._link.in_use:
            if stop.is_set():
                raise Interrupted
            self._stop, self._watch, self._order = stop, "", Order()
            self._report: Report = self._link.exchange(Order())
            if not self._loops:
                self._tick({})
            yield

    def now(self) -> float:
        return self._report.seconds

    def wheels(self) -> tuple[float, float]:
        left, right = self.angle("left"), self.angle("right")
        return left * self.cm_a_degree, right * self.cm_a_degree

    def angle(self, job: str) -> float:
        self._motors.require(job, self._report)
        return self._motors.turned[job]

    def roll(self, left: float, right: float) -> None:
        self._tick({"left": left / self.cm_a_degree, "right": right / self.cm_a_degree})

    def driven(self, left: float, right: float, seconds: float) -> tuple[float, float]:
        """A report is made as its order lands, so it shows the work of the order before."""
        return self._driven

    def run_on(self) -> tuple[float, float]:
        return self._rolled_by(self._order, self.loop_seconds)

    def halt(self) -> None:
        # A link that is down has stopped the motors already, by its silence.
        if ports := [port for port, speed in self._order.speeds.items() if speed]:
            self._order = Order(speeds=dict.fromkeys(ports, 0))
            with suppress(RobokitError):
                self._link.exchange(self._order)

    def sense(self, reading: str) -> Reading:
        self._watch, began = reading, self.now()
        while reading not in self._report.readings:
            if not has(self._report, reading) or self.now() - began > _SENSOR_WAKING_SECONDS:
                raise not_plugged_in(sensor_name(reading))
            # A sensor takes a moment to change mode, and the robot does not drive on blind.
            self.halt()
            self._tick({})
        return self._report.readings[reading]

    def turn_to(self, job: str, goal: float) -> bool:
        """Turn one motor to an angle. False if it stuck on the way."""
        nearest, gained = math.inf, self.now()
        try:
            while self.now() - gained < _ARM_STALL_SECONDS + 2 * self.response_seconds:
                to_go = goal - self.angle(job)
                if abs(to_go) <= _ARM_TOLERANCE_DEGREES:
                    return True
                if abs(to_go) < nearest - _ARM_TOLERANCE_DEGREES / 2:
                    nearest, gained = abs(to_go), self.now()
                to_go -= self._speed(self._order, job) * self.loop_seconds
                self._tick({job: within(to_go / self.response_seconds, _ARM_DEGREES_A_SECOND)})
            return nearest <= _ARM_NEAR_ENOUGH_DEGREES
        finally:
            self.halt()

    def _tick(self, speeds: Mapping[str, float]) -> None:
        """Run motors, by job, at so many degrees a second, until the next tick."""
        motors, clock, before = self._motors, self._link.clock, self._report
        if self._stop.is_set():
            raise Interrupted
        if speeds and not self._order.speeds:
            _require_charge(before.volts)
        last, began = self._order, clock.now()
        self._order = Order(
            speeds={motors.ports[job]: motors.sign(job) * speed for job, speed in speeds.items()},
            seconds=self._lifetime(max(map(abs, speeds.values()), default=0) * self.cm_a_degree),
            watch=self._watch,
        )
        self._report = self._link.exchange(self._order, self._stop)
        loop = self._report.seconds - before.seconds
        if self._stop.is_set():
            raise Interrupted
        if speeds and loop > LATE_SECONDS:
            hint = "Move it nearer, or use a cable."
            raise mistake("The robot stopped, because its link went quiet.", hint)
        self._measure(loop, last)
        clock.sleep(max(0, began + _TICK - clock.now()), self._stop)

    def _lifetime(self, cm_a_second: float) -> float:
        """So short that a hiccup in the link takes a wheel past neither its goal nor a tape."""
        seconds = min(self.response_seconds, LONGEST_ORDER_SECONDS)
        if self._watch and cm_a_second:
            return min(seconds, max(2 * self.loop_seconds, _UNWATCHED_CM / cm_a_second))
        return seconds

    def _measure(self, loop: float, last: Order) -> None:
        self._loops.append(loop)
        self.loop_seconds = max(_TICK, median_high(self._loops))
        # Any quicker, and a wheel would overshoot and swing.
        self.response_seconds = 1.5 * self.loop_seconds + 2 * _MOTOR_LAG_SECONDS
        self._driven = self._rolled_by(last, min(loop, last.seconds))

    def _rolled_by(self, order: Order, seconds: float) -> tuple[float, float]:
        left, right = (self._speed(order, job) * seconds for job in WHEELS)
        return left * self.cm_a_degree, right * self.cm_a_degree

    def _speed(self, order: Order, job: str) -> float:
        return order.speeds.get(self._motors.ports[job], 0) * self._motors.sign(job)


def has(report: Report, reading: str) -> bool:
    """Whether there is a sensor for a reading. It may be built in, or not ready yet."""
    return reading in report.readings or not set(SENSORS[reading]).isdisjoint(report.ports.values())


def sensor_name(reading: str) -> str:
    return " or ".join(SENSORS[reading]).replace(" sensor or", " or")


def _require_charge(volts: float | None) -> None:
    if volts is not None and volts < FLAT_BATTERY_VOLTS:
        hint = "Charge it, or put in new ones."
        raise mistake(f"The robot's battery is flat ({volts:.1f} V).", hint)
