"""An EV3 with ev3dev: start robokit's agent there over ssh, and trade lines of JSON with it.

The lines are described in `robokit.robots.brick.agent`.
"""

import json
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib.resources import files
from itertools import islice
from typing import Annotated

import msgspec

from robokit.robots import brick
from robokit.robots.driver import Sensor
from robokit.robots.ev3.devices import DEVICES, as_reading
from robokit.robots.ev3.ssh import SLOW_BRICK_SECONDS, SSH_ERRORS, log_in
from robokit.robots.real.hub import (
    LATE_SECONDS,
    MOST_LINES_BEFORE_READY,
    Hub,
    Lines,
    Note,
    Order,
    Report,
)
from robokit.robots.real.kinds import Address
from robokit.robots.real.settings import Settings

_BY_DRIVER = {device.ev3dev_driver: device for device in DEVICES}
_RED_AND_GREEN = {
    "off": (0, 0),
    "red": (255, 0),
    "green": (0, 255),
    "amber": (255, 255),
    "orange": (255, 128),
    "yellow": (26, 255),
}
_WRITE_SECONDS = _LAST_WORDS_SECONDS = 1
_PIECE_BYTES = 4096
_MODULES = ("devices", "speaker", "agent")
"""Each imports only those before it."""

# The first line of input holds the agent's source, so nothing is installed or left on the card.
_BOOTSTRAP = """
import json, sys, types
modules, late_seconds = json.loads(sys.stdin.readline())
for name, source in modules:
    module = sys.modules[name] = types.ModuleType(name)
    exec(compile(source, name, "exec"), module.__dict__)
module.main(late_seconds)
"""


_Amount = Annotated[float, msgspec.Meta(gt=-1e12, lt=1e12)]


class _Answer(msgspec.Struct):
    number: int
    time: _Amount
    degrees: dict[str, _Amount]
    values: dict[Sensor, tuple[str, _Amount]]
    ports: dict[str, str]
    volts: _Amount | None
    sounding: bool
    trouble: str = ""


def open_hub(address: Address, settings: Settings) -> Hub:
    return Ev3dev(address, settings)


class Ev3dev(Hub):
    lights = tuple(_RED_AND_GREEN)
    lacks = ()

    def __init__(self, address: Address, settings: Settings) -> None:
        self.address = address
        self._client = log_in(address, settings)
        self._lines, self._unread = Lines(), deque[bytes]()

    def start(self) -> None:
        said = ""
        with suppress(*SSH_ERRORS):
            self._channel = self._client.get_transport().open_session(timeout=SLOW_BRICK_SECONDS)
            self._channel.settimeout(SLOW_BRICK_SECONDS)
            self._channel.exec_command(f"python3 -u -c '{_BOOTSTRAP}'")
            self._write([_agent_source(), LATE_SECONDS])
            # The brick's shell may print a greeting of its own first.
            lines = iter(partial(self._channel.makefile("rb").readline, _PIECE_BYTES), b"")
            if b"ready\n" in islice(lines, MOST_LINES_BEFORE_READY):
                return
            self._channel.settimeout(_LAST_WORDS_SECONDS)
            said = self._channel.makefile_stderr("rb").read(_PIECE_BYTES).decode(errors="replace")
        last_line = said.strip().rpartition("\n")[2]
        raise self.did_not_start(last_line, "It needs an ev3dev-stretch card.")

    def send(self, order: Order) -> None:
        sound = order.sound
        line = {
            "number": order.number,
            "speeds": order.speeds,
            "seconds": order.seconds,
            "watch": order.watch,
            "survey": order.survey,
            "lights": _RED_AND_GREEN.get(order.lights),
            "note": (sound.hertz, sound.seconds) if isinstance(sound, Note) else None,
            "words": sound if isinstance(sound, str) else None,
        }
        with self._within(_WRITE_SECONDS):
            self._write(line)

    def receive(self, seconds: float) -> Report | None:
        if not self._unread:
            with suppress(TimeoutError), self._within(seconds):
                if not (piece := self._channel.recv(_PIECE_BYTES)):
                    raise ConnectionError
                self._unread += self._lines.add(piece)
        with suppress(LookupError, ValueError, RecursionError, msgspec.DecodeError):
            return _report(msgspec.json.decode(self._unread.popleft(), type=_Answer))
        return None

    def close(self) -> None:
        """The agent switches the motors off when its input ends."""
        self._client.close()

    def _write(self, message: object) -> None:
        # `json` keeps to ASCII, which is all that a brick with no locale can read.
        self._channel.sendall(json.dumps(message).encode() + b"\n")

    @contextmanager
    def _within(self, seconds: float) -> Iterator[None]:
        self._channel.settimeout(seconds)
        try:
            yield
        except OSError:
            raise
        except SSH_ERRORS as error:
            raise ConnectionError from error


def _report(answer: _Answer) -> Report:
    return Report(
        answer.number,
        answer.time,
        answer.degrees,
        {
            reading: as_reading(_BY_DRIVER[driver], reading, value)
            for reading, (driver, value) in answer.values.items()
        },
        {
            port: _BY_DRIVER[driver].name if driver in _BY_DRIVER else driver
            for port, driver in answer.ports.items()
        },
        answer.volts,
        answer.sounding,
        answer.trouble,
    )


def _agent_source() -> list[tuple[str, str]]:
    folder = files(brick)
    return [
        (f"{brick.__name__}.{name}", (folder / f"{name}.py").read_text(encoding="utf-8"))
        for name in _MODULES
    ]
