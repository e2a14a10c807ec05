"""The simulated robot, in real time for a page or at full speed for a replay."""

import math
import time
from itertools import count
from threading import Event, Lock
from typing import Any

from robokit.robots import chassis
from robokit.robots.arena import Arena
from robokit.robots.driver import Driver
from robokit.robots.frame import Readings
from robokit.robots.motion import ARRIVED, WALL_CM, DrivingBase, Interrupted, Move, Pilot
from robokit.robots.scene import AT_REST, LIVE_TRAIL_CORNERS, Part, Scene
from robokit.robots.world import World

TICK = 0.02
"""The fixed time step, in seconds."""

_WHOLE_TRAIL_CORNERS = 200_000
_MOST_CATCH_UP_SECONDS = 1.0
_PART_SECONDS = {"gripper": 0.4, "pen": 0.2, "lights": 0.0}
_STRIDE_TICKS = 10
"""How often a gliding robot says where it is, if nobody looks."""
_SEEN_AHEAD_CM = {"": 0.0, "bump": 0.5, "wall": WALL_CM + 0.5}
"""For each `until` that a glide can watch for: with this much clear ahead, it is not found."""


class Simulator(Driver):
    """It has no thread of its own: time passes only while it is carrying something out."""

    is_real = False

    def __init__(self, arena: Arena, real_time: bool = False) -> None:
        super().__init__(arena, LIVE_TRAIL_CORNERS if real_time else _WHOLE_TRAIL_CORNERS)
        self._clock = _Clock(real_time)
        self._base = _SimulatedBase(self.scene, self._clock)
        self._seeds = count(arena.seed)

    @property
    def collisions(self) -> int:
        """How many times the robot, or the block that it holds, has run into a wall."""
        return self._base.world.physics.collisions

    def move(self, move: Move, stop: Event) -> str:
        self._clock.start()
        return self._base.perform(move, stop)

    def wait(self, seconds: float, stop: Event) -> None:
        self._clock.start()
        self._clock.let_pass(math.ceil(round(seconds / TICK, 6)), stop)

    def sense(self, reading: str, stop: Event) -> Any:
        return self._base.sense(reading)

    def set_part(self, part: Part, state: str, stop: Event) -> None:
        self._base.set_part(part, state, stop)
        self.wait(_PART_SECONDS[part], stop)

    def clock(self) -> float:
        return self._clock.ticks * TICK

    def random_seed(self) -> int | None:
        """Replays and challenges must end the same way every time. A live robot may surprise."""
        return None if self._clock.is_real_time else next(self._seeds)

    def readings(self) -> Readings:
        with self.scene.lock:
            return self._base.world.readings()

    def reset(self, arena: Arena | None = None) -> None:
        with self.scene.lock:
            self.scene.parts.update(AT_REST)
            super().reset(arena)
            self._base.is_replaced = True
            self._base = _SimulatedBase(self.scene, self._clock)

    def close(self) -> None:
        """There is nothing to let go of."""


class _Clock:
    """Counts ticks. In real time it also waits for them."""

    def __init__(self, is_real_time: bool) -> None:
        self.is_real_time = is_real_time
        self.ticks = 0
        self._due = 0.0
        self._lock = Lock()

    def start(self) -> None:
        self._due = max(self._due, time.monotonic() - TICK)

    def let_pass(self, ticks: int, stop: Event) -> None:
        if not self.is_real_time:
            self.ticks += ticks
            return
        with self._lock:
            # Ticks that come late are made up, though not after the computer has been asleep.
            now = time.monotonic()
            self._due = max(self._due, now - _MOST_CATCH_UP_SECONDS) + ticks * TICK
            self.ticks += ticks
        if self._due > now and stop.wait(self._due - now):
            self.ticks, self._due = self.ticks_begun(), 0.0
            raise Interrupted

    def ticks_begun(self) -> int:
        """Fewer than `ticks`, while some are being waited for."""
        with self._lock:
            return self.ticks - max(0, int((self._due - time.monotonic()) / TICK))


class _SimulatedBase(DrivingBase):
    """Moves a world, and shows it in the scene. The scene's lock guards both."""

    track = chassis.TRACK
    tolerance = 1e-4
    response_seconds = TICK

    def __init__(self, scene: Scene, clock: _Clock) -> None:
        self.world, self.is_replaced = World(scene.arena), False
        self._scene, self._clock, self._stop = scene, clock, Event()

    def perform(self, move: Move, stop: Event) -> str:
        """Glide as far as nothing can happen, and leave the rest to the pilot."""
        self._stop = stop
        length = max(abs(move.left_cm), abs(move.right_cm))
        whole = math.ceil((length - self.tolerance) / move.speed / TICK)
        if whole <= 0 or not (ticks := self._uneventful_ticks(move, whole)):
            return Pilot(self).perform(move)
        left, right = move.left_cm / length, move.right_cm / length
        cm = length if ticks == whole else ticks * TICK * move.speed
        self._glide(left, right, cm, move.speed, ticks)
        if ticks == whole:
            return ARRIVED
        rest, seconds = length - cm, move.seconds - ticks * TICK
        return Pilot(self).perform(
            move._replace(left_cm=left * rest, right_cm=right * rest, seconds=seconds)
        )

    def _uneventful_ticks(self, move: Move, whole: int) -> int:
        """For how many of its ticks a move surely touches nothing, finds nothing and is in time."""
        if self._scene.arena.noise or move.until not in _SEEN_AHEAD_CM:
            return 0
        ticks = max(0, min(whole, int(move.seconds / TICK) - 1))
        with self._scene.lock:
            physics = self.world.physics
            if move.left_cm == -move.right_cm:
                return ticks if physics.can_spin() else 0
            if move.left_cm != move.right_cm:
                return 0
            cm = physics.clear_cm(move.left_cm, _SEEN_AHEAD_CM[move.until])
        return ticks if cm == abs(move.left_cm) else min(ticks, int(cm / move.speed / TICK))

    def _glide(self, left: float, right: float, cm: float, speed: float, ticks: int) -> None:
        """Its place follows from the time, so it is worked out only when somebody looks."""
        scene, clock, physics = self._scene, self._clock, self.world.physics
        start, first_tick, shown = physics.pose, clock.ticks, 0

        def catch_up() -> None:
            nonlocal shown
            tick = min(ticks, clock.ticks_begun() - first_tick)
            if tick > shown and not self._is_over():
                gone = cm if tick == ticks else tick * TICK * speed
                physics.place(start.rolled(left * gone, right * gone, self.track))
                scene.note_pose(physics.pose, physics.blocks)
                shown = tick

        scene.catch_up = catch_up
        try:
            while shown < ticks:
                if self._is_over():
                    raise Interrupted
                clock.let_pass(min(_STRIDE_TICKS, ticks - shown), self._stop)
                with scene.lock:
                    catch_up()
        finally:
            scene.catch_up = None

    def _is_over(self) -> bool:
        """Asked under the lock, so that a stopped run cannot move a robot that was just reset."""
        return self._stop.is_set() or self.is_replaced

    def set_part(self, part: Part, state: str, stop: Event) -> None:
        with self._scene.lock:
            if stop.is_set() or self.is_replaced:
                raise Interrupted
            if part == "gripper" and state != self._scene.parts[part]:
                self.world.grip(closed=state == "closed")
            self._scene.note_part(part, state)

    def now(self) -> float:
        return self._clock.ticks * TICK

    def wheels(self) -> tuple[float, float]:
        return self.world.wheels

    def roll(self, left: float, right: float) -> None:
        world = self.world
        with self._scene.lock:
            if self._is_over():
                raise Interrupted
            world.step(left, right, TICK)
            self._scene.note_pose(world.physics.pose, world.physics.blocks)
        self._clock.let_pass(1, self._stop)

    def halt(self) -> None:
        """Simulated wheels turn only while they are being rolled."""

    def sense(self, reading: str) -> Any:
        with self._scene.lock:
            return self.world.sense(reading)
