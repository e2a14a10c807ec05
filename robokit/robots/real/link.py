"""Orders and reports to and from one hub, over a connection that is made again when it breaks."""

import atexit
import math
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import cycle
from threading import Event, RLock, Thread

from robokit.backoff import Backoff
from robokit.problem import RobokitError, mistake
from robokit.robots.real.finding import open_hub
from robokit.robots.real.hub import Hub, Note, Order, Report
from robokit.robots.real.kinds import Address
from robokit.robots.real.settings import load_settings

SURVEY_SECONDS = 0.2
_DEAD_SECONDS = 3
_STOP_CHECK_SECONDS = 0.01
_RETRIES = Backoff(0.25, 5.0)
_GOODBYE_SECONDS = 5

_leaving: deque[Thread] = deque()


@atexit.register
def finish_goodbyes() -> None:
    """Wait until the links that were closed have let go of their hubs."""
    with suppress(IndexError):
        while True:
            _leaving.popleft().join(_GOODBYE_SECONDS)


class Clock:
    """This computer's time."""

    def now(self) -> float:
        return time.monotonic()

    def sleep(self, seconds: float, stop: Event) -> None:
        """Ends early once `stop` is set."""
        stop.wait(seconds)

    def idle(self, seconds: float, closed: Event) -> bool:
        """A pause in which nothing is being timed. False if the link is closed first."""
        return not closed.wait(seconds)


class Link:
    """Connects now, or raises RobokitError. Later it reconnects by itself, repeating nothing.

    Between other orders it keeps asking for reports. `on_report(before, report)` hears of each
    one. `before` is None on a new connection, and both are None when the link is down.
    """

    def __init__(
        self, address: Address, on_report: Callable[[Report | None, Report | None], None]
    ) -> None:
        self.address, self.clock = address, Clock()
        self.in_use = RLock()
        """Hold it to keep other orders from coming between yours."""
        self.trouble = ""
        """Why the link is down, or "" while it is up."""
        self.announcements: deque[Note | str] = deque(maxlen=4)
        """Sounds to make when there is a quiet moment."""
        self.survey: Report | None = None
        """The latest full report."""
        self._on_report = on_report
        self._numbers = cycle(range(256))
        self._last: Report | None = None
        self._surveyed = self._quiet_from = 0.0
        self._closed = Event()
        self._thread = Thread(target=self._keep_up, name=str(address), daemon=True)
        finish_goodbyes()
        self.settings = load_settings(address)
        self.hub: Hub = open_hub(address, self.settings)

    def start(self) -> None:
        """Get the first report. Raises RobokitError."""
        self._greet()
        self._thread.start()

    def exchange(self, order: Order, stop: Event | None = None) -> Report:
        """Give an order and wait for its report. Once `stop` is set, its motors are braked."""
        with self.in_use:
            if self.trouble or self._closed.is_set():
                message = f"{self.address} is not connected."
                raise mistake(message, "robokit is trying to reach it.")
            try:
                report = self._exchange(order, stop)
            except OSError as error:
                self._note_trouble("The link was lost.")
                hint = "Check its cable or its distance, and that its battery is not flat."
                raise mistake("The robot stopped, because its link was lost.", hint) from error
        if report.trouble:
            raise RobokitError(report.trouble)
        return report

    def close(self) -> None:
        """Returns at once, although a radio's goodbye may take seconds."""
        self._closed.set()
        if not self.trouble:
            _leaving.append(self._thread)

    def _exchange(self, order: Order, stop: Event | None) -> Report:
        began = self.clock.now()
        is_survey = order.survey or began - self._surveyed > SURVEY_SECONDS
        order = replace(order, number=next(self._numbers), survey=is_survey)
        last_seconds = self._last.seconds if self._last else -math.inf
        self.hub.send(order)
        while True:
            report = self.hub.receive(_STOP_CHECK_SECONDS)
            # Deadlines and stalls are judged by the hub's clock, so it must be going.
            if report and report.number == order.number and report.seconds > last_seconds:
                break
            if stop and stop.is_set() and any(order.speeds.values()):
                # Sent at once, without waiting for the answer to the order that it overrules.
                brakes = dict.fromkeys(order.speeds, 0)
                order = replace(order, number=next(self._numbers), speeds=brakes)
                self.hub.send(order)
            if self.clock.now() - began > _DEAD_SECONDS or self._closed.is_set():
                raise TimeoutError
        if is_survey:
            self._surveyed, self.survey = self.clock.now(), report
        before, self._last = self._last, report
        self.trouble = ""
        self._on_report(before, report)
        return report

    def _greet(self) -> None:
        self.announcements.clear()
        try:
            with self.in_use:
                self._exchange(Order(survey=True), None)
        except OSError as error:
            self.hub.close()
            hint = "Check that it is the right robot, and switch it off and on again."
            raise mistake(f"{self.address} does not answer.", hint) from error

    def _keep_up(self) -> None:
        while True:
            while not self.trouble and self.clock.idle(SURVEY_SECONDS, self._closed):
                with suppress(RobokitError), self.in_use:
                    self.exchange(Order(sound=self._announcement(), survey=True))
            with self.in_use:
                self.hub.close()
            if not self._reconnect():
                return

    def _announcement(self) -> Note | str | None:
        now = self.clock.now()
        if not self.announcements or now < self._quiet_from or (self._last and self._last.sounding):
            return None
        sound = self.announcements.popleft()
        self._quiet_from = now + (sound.seconds if isinstance(sound, Note) else 0)
        return sound

    def _reconnect(self) -> bool:
        """False if the link is closed first."""
        failures = 0
        while self.clock.idle(_RETRIES.wait(failures), self._closed):
            try:
                self.settings = load_settings(self.address)
                self.hub = open_hub(self.hub.address, self.settings)
                self._greet()
                return True
            except RobokitError as error:
                self._note_trouble(str(error))
            failures += 1
        return False

    def _note_trouble(self, message: str) -> None:
        self.trouble, self._last, self.survey = message, None, None
        self._on_report(None, None)
