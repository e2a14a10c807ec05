"""The motors, sensors and link of a stand-in robot of any kind, on a clock of their own.

Time passes only as messages travel, as the hub works and as robokit sleeps. None of it is dropped,
so a slow hub is as slow as it would be, and a busy computer changes no result.
"""

import math
import threading
from contextlib import ExitStack, closing

from robokit.robots import chassis
from robokit.robots.arena import Arena
from robokit.robots.connect import open_driver
from robokit.robots.real.kinds import parse_address
from robokit.robots.real.link import finish_goodbyes
from robokit.robots.real.settings import load_settings, save_settings
from robokit.robots.world import World
from tests.waiting import poll_until

STEP_SECONDS = 0.01
EV3_PORTS = {
    "A": "medium motor",
    "B": "large motor",
    "C": "large motor",
    "D": "medium motor",
    "1": "touch sensor",
    "2": "gyro sensor",
    "3": "colour sensor",
    "4": "ultrasonic sensor",
}


_test_is_waiting = threading.Event()


def wait_until(condition, seconds=60):
    """Meanwhile, an idle link hardly pauses between its looks at the robot."""
    _test_is_waiting.set()
    try:
        return poll_until(condition, seconds)
    finally:
        _test_is_waiting.clear()


class Time:
    """Takes the place of the link's Clock. Every rig in a test shares one."""

    def __init__(self):
        self.seconds, self.rigs = 1000.0, []
        self.lock = threading.RLock()

    def now(self):
        return self.seconds

    def sleep(self, seconds, stop):
        end = self.seconds + seconds
        while self.seconds < end - 1e-9 and not stop.is_set():
            self.run(min(0.1, end - self.seconds))
        if seconds >= 0.1:
            # What is being waited for may be a real program, such as the brick's espeak.
            stop.wait(0.02)

    def idle(self, seconds, closed):
        for _ in range(math.ceil(seconds / 0.02)):
            if closed.wait(0.02) or _test_is_waiting.is_set():
                break
        return not closed.is_set()

    def run(self, seconds):
        with self.lock:
            steps = math.ceil(seconds / STEP_SECONDS)
            for _ in range(steps):
                self.seconds += seconds / steps
                for rig in self.rigs:
                    rig.advance(seconds / steps)


class Motor:
    def __init__(self, rig, name):
        self.rig, self.time, self.name = rig, rig.time, name
        self.degrees = self.speed = self.asked_speed = self.fastest = self.off_at = 0.0
        self.jammed = False
        self.told_to_stop = True

    @property
    def powered(self):
        return self.time.now() < self.off_at

    def run(self, degrees_a_second, seconds):
        self.asked_speed, self.off_at = degrees_a_second, self.rig.order_arrived + seconds
        self.fastest, self.told_to_stop = max(self.fastest, abs(degrees_a_second)), False

    def stop(self):
        self.off_at, self.told_to_stop = min(self.off_at, self.time.now()), True

    def turn(self, seconds):
        """How many degrees it tries to turn in this moment."""
        aim = self.asked_speed if self.powered and not self.jammed else 0
        self.speed += (aim - self.speed) * (1 - math.exp(-seconds / self.rig.inertia_seconds))
        self.speed *= bool(aim) or abs(self.speed) > 0.1
        return self.speed * seconds


class Rig:
    """A subclass speaks one kind's protocol, and has an `address`."""

    standard_ports = EV3_PORTS
    wheels, wheel_signs, gripper, pen = "BC", (1, 1), "A", "D"
    usual_settings = ()
    inertia_seconds = 0.05

    def __init__(self, time, arena=None, ports=None, round_trip=0.0, wheel_cm=None, **build):
        vars(self).update(build)
        self.time, self.round_trip = time, round_trip
        self.world = World(arena or Arena())
        self.volts, self.lights = 7.9, None
        self.to_hub = self.from_hub = True
        """Make one false, and what is sent that way is lost."""
        self.hold_up = 0.0
        """The next order arrives this much later."""
        self.orders = self.lost_answers = self.order_arrived = 0
        self.motors, self.sensors = {}, {}
        self._cm_a_degree = math.pi * (wheel_cm or chassis.WHEEL_DIAMETER) / 360
        self._triggers = []
        self._parts = ExitStack()
        for port, name in (self.standard_ports if ports is None else ports).items():
            self.plug(port, name)
        time.rigs.append(self)

    def keep(self, part):
        return self._parts.enter_context(closing(part))

    def close(self):
        self._parts.close()

    def connect(self, arena=None, **changes):
        address = parse_address(self.address)
        settings = load_settings(address)
        for name, value in (dict(self.usual_settings) | changes).items():
            settings = settings.changed(name, str(value))
        save_settings(address, settings)
        self._parts.callback(finish_goodbyes)
        return self.keep(open_driver(self.address, arena))

    def plug(self, port, name):
        with self.time.lock:
            if name.endswith("motor"):
                self.motors[port] = Motor(self, name)
            else:
                self.sensors[port] = name

    def unplug(self, port):
        with self.time.lock:
            (self.motors if port in self.motors else self.sensors).pop(port)

    @property
    def pose(self):
        """Where it truly is, whatever the driver believes."""
        return self.world.physics.pose

    @property
    def powered(self):
        return any(motor.powered for motor in self.motors.values())

    @property
    def told_to_stop(self):
        """Whether no motor was left to run out its last order."""
        return all(motor.told_to_stop for motor in self.motors.values())

    @property
    def off_at(self):
        return max(motor.off_at for motor in self.motors.values())

    def when(self, condition, action):
        """Act at the very moment that the condition holds. The list gets the time of that."""
        moment = []
        self._triggers.append((condition, action, moment))
        return moment

    def run_until(self, condition):
        """Let time pass although no messages do."""
        return wait_until(lambda: condition() or self.time.run(0.2))

    def order_arrives(self):
        """False if the order is lost on its way."""
        with self.time.lock:
            seconds, self.hold_up = self.round_trip / 2 + self.hold_up, 0
            self.time.run(seconds)
            self.orders, self.order_arrived = self.orders + self.to_hub, self.time.now()
            return self.to_hub

    def answer_arrives(self, working_seconds=0.004):
        self.time.run(working_seconds + self.round_trip / 2)
        self.lost_answers += not self.from_hub
        return self.from_hub

    def advance(self, seconds):
        turns = {port: motor.turn(seconds) for port, motor in self.motors.items()}
        if any(turns.values()):
            self._move(turns, seconds)
        for trigger in list(self._triggers):
            condition, action, moment = trigger
            if condition():
                self._triggers.remove(trigger)
                action()
                moment.append(self.time.now())

    def _move(self, turns, seconds):
        scales = [sign * self._cm_a_degree for sign in self.wheel_signs]
        wheels, before = list(zip(self.wheels, scales, strict=True)), self.world.wheels
        self.world.step(*(turns.get(port, 0) * cm / seconds for port, cm in wheels), seconds)
        for (port, cm), was, rolled in zip(wheels, before, self.world.wheels, strict=True):
            turns[port] = (rolled - was) / cm
        for port, motor in self.motors.items():
            motor.degrees += turns[port]
        if self.gripper in self.motors and self.gripper not in self.wheels:
            self.world.grip(closed=self.motors[self.gripper].degrees > 45)
