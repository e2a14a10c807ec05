"""A real robot of any kind, behind the same interface as the simulator."""

from contextlib import suppress
from threading import Event
from typing import Any

from robokit import limits
from robokit.problem import RobokitError, mistake
from robokit.robots.arena import Arena
from robokit.robots.checks import SPEECH_CHARACTERS
from robokit.robots.driver import ABILITIES, Driver
from robokit.robots.frame import LinkStatus, Reading, Readings
from robokit.robots.motion import Interrupted, Move, Pilot
from robokit.robots.real.base import SENSORS, RealBase, has, sensor_name
from robokit.robots.real.hub import HUSH, Note, Order, Report
from robokit.robots.real.kinds import Address
from robokit.robots.real.link import Link
from robokit.robots.real.motors import ARMS, Motors, not_plugged_in
from robokit.robots.scene import Part

LOW_BATTERY_VOLTS = 6.8
BARE_FLOOR = Arena(title="The floor")
_BEEP = Note(880, 0.2)
_LISTENING_SECONDS = 0.1
_NUDGE_DEGREES = 30
_SETTLING_LOOPS = 15
_ENGAGED = ("closed", "down")


class RealRobot(Driver):
    """Connects now, or raises RobokitError. It takes the arena for its mat, and itself to be at
    the start of it. From there on, its pose is counted from its wheels.
    """

    def __init__(self, address: Address, arena: Arena | None = None) -> None:
        super().__init__(arena or BARE_FLOOR)
        self._readings = Readings()
        self._gyro_zero: float | None = None
        self._arm_homes: dict[str, float] = {}
        self._link = Link(address, self._note_report)
        self._apply_settings()
        self._link.start()

    def _apply_settings(self) -> None:
        settings = self._link.settings
        self.most_cm, self.top_speed = settings.most_cm, settings.top_speed
        self.track_cm = settings.track_cm
        self.motors = Motors(settings)
        self._base = RealBase(self._link, self.motors)
        self._pilot = Pilot(self._base)
        self._arm_homes.clear()

    def move(self, move: Move, stop: Event) -> str:
        if move.until in self._link.hub.cannot_see:
            raise mistake(f"This robot cannot see {move.until}.", "Use another colour.")
        with self._base.working(stop):
            if not move.until:
                # Over a slow link, the last centimetres take longer.
                settling = _SETTLING_LOOPS * self._base.loop_seconds
                move = move._replace(seconds=move.seconds + settling)
            return self._pilot.perform(move)

    def wait(self, seconds: float, stop: Event) -> None:
        self._link.clock.sleep(seconds, stop)
        if stop.is_set():
            raise Interrupted

    def sense(self, reading: str, stop: Event) -> Reading:
        with self._base.working(stop):
            value = self._base.sense(reading)
            return self._heading(float(value)) if reading == "heading" else value

    def set_part(self, part: Part, state: str, stop: Event) -> None:
        if part == "lights":
            if state not in (colours := self._link.hub.lights):
                hint = f"Choose from: {', '.join(sorted(colours))}."
                raise mistake(f"This robot's lights cannot be {state}.", hint)
            self._link.exchange(Order(lights=state))
        else:
            self._move_arm(part, state in _ENGAGED, stop)
        self.scene.note_part(part, state)

    def play(self, text: str | None, stop: Event) -> None:
        if not self._can_play(text):
            super().play(text, stop)
            return
        self.scene.note_sound(text)
        self._make_sound(text or _BEEP, stop)

    def play_note(self, hertz: float, seconds: float, stop: Event) -> None:
        if "notes" not in self.abilities:
            super().play_note(hertz, seconds, stop)
            return
        self.scene.note_tone(hertz, seconds)
        self._make_sound(Note(hertz, seconds), stop)

    def announce(self, text: str | None = None) -> None:
        self.scene.note_sound(text, for_page=not self._can_play(text))
        if self._can_play(text):
            self._link.announcements.append(text[:SPEECH_CHARACTERS] if text else _BEEP)

    def _can_play(self, text: str | None) -> bool:
        return ("speech" if text else "beep") in self.abilities

    def nudge(self, wheel: str) -> None:
        """Turn the "left" or "right" wheel forward a little and back, even if it is alone."""
        with self._base.working(Event()):
            start = self._base.angle(wheel)
            for goal in (start + _NUDGE_DEGREES, start):
                if not self._base.turn_to(wheel, goal):
                    raise self._jammed(wheel)

    @property
    def loop_seconds(self) -> float:
        """How long an order and its report have lately taken, or 0 before the first step."""
        return self._base.loop_seconds

    def clock(self) -> float:
        return self._link.clock.now()

    def readings(self) -> Readings:
        return self._readings

    def reset(self, arena: Arena | None = None) -> None:
        with self.scene.lock:
            super().reset(arena)
            # The old pilot would make up for the last move's small error, from a new start.
            self._pilot = Pilot(self._base)
            self._gyro_zero = None

    def close(self) -> None:
        self._link.close()

    def _move_arm(self, job: Part, engage: bool, stop: Event) -> None:
        """Close the gripper or lower the pen (`engage`), or undo that."""
        with self._base.working(stop):
            travel = getattr(self.motors.settings, f"{job}_degrees")
            was_engaged = self.scene.parts[job] in _ENGAGED
            home = self._arm_homes.setdefault(job, self._base.angle(job) - travel * was_engaged)
            # Meeting a block, or the paper, is the very purpose of engaging.
            if not self._base.turn_to(job, home + travel * engage) and not engage:
                raise self._jammed(job)

    def _jammed(self, job: str) -> RobokitError:
        return RobokitError(f"The {self.motors.name(job)} is jammed.")

    def _make_sound(self, sound: Note | str, stop: Event) -> None:
        deadline = self.clock() + limits.STEP_SECONDS
        try:
            report = self._link.exchange(Order(sound=sound))
            self.wait(sound.seconds if isinstance(sound, Note) else 0, stop)
            while report.sounding and (report := self._link.exchange(Order())).sounding:
                self.wait(_LISTENING_SECONDS, stop)
                if self.clock() > deadline:
                    self._link.exchange(Order(sound=HUSH))
        except Interrupted:
            with suppress(RobokitError):
                self._link.exchange(Order(sound=HUSH))
            raise

    def _heading(self, gyro: float) -> int:
        """A gyro counts from anywhere, so its first reading is taken to be the scene's heading."""
        with self.scene.lock:
            if self._gyro_zero is None:
                self._gyro_zero = gyro - self.scene.pose.heading_degrees
            return round(gyro - self._gyro_zero) % 360

    def _note_report(self, before: Report | None, report: Report | None) -> None:
        with self.scene.lock:
            if report:
                if before is None and self._link.settings != self.motors.settings:
                    self._apply_settings()
                self._follow_wheels(before, report)
            if report is self._link.survey:
                if report:
                    self._take_stock(report)
                self._show(report)

    def _follow_wheels(self, before: Report | None, report: Report) -> None:
        turned, cm = self.motors.turned, self._base.cm_a_degree
        left, right = turned["left"], turned["right"]
        self.motors.note(before, report)
        left, right = (turned["left"] - left) * cm, (turned["right"] - right) * cm
        if left or right:
            self.scene.note_pose(self.scene.pose.rolled(left, right, self.track_cm))

    def _show(self, survey: Report | None) -> None:
        """Put the readings and the link on the page, if they have changed."""
        seen: dict[str, Any] = dict(survey.readings) if survey else {}
        if "heading" in seen:
            seen["heading"] = self._heading(seen["heading"])
        else:
            self._gyro_zero = None
        name = str(self._link.address)
        if survey is None:
            status = LinkStatus(name, "reconnecting", self._link.trouble)
        else:
            volts = survey.volts and round(survey.volts, 1)
            is_low = volts is not None and volts < LOW_BATTERY_VOLTS
            ports = dict(sorted(survey.ports.items()))
            status = LinkStatus(name, "connected", "", volts, is_low, ports)
        if (Readings(**seen), status) != (self._readings, self.scene.link):
            self._readings = Readings(**seen)
            self.scene.note_link(status)

    def _take_stock(self, survey: Report) -> None:
        """Its abilities follow what is plugged in, so that a post is refused before it starts."""
        hub, motors = self._link.hub, self.motors
        missing = {reading: sensor_name(reading) for reading in SENSORS if not has(survey, reading)}
        missing |= {
            job: motors.name(job) for job in ARMS if motors.ports[job] not in survey.degrees
        }
        self.cures = {ability: str(not_plugged_in(name)) for ability, name in missing.items()}
        self.abilities = ABILITIES.difference(missing, hub.lacks)
