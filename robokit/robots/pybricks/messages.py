"""Orders and reports as `agent.py` reads and writes them."""

import re
import struct

from robokit.robots import chassis
from robokit.robots.catalogue import LIGHT_COLOURS
from robokit.robots.frame import Reading
from robokit.robots.motion import FLOOR_COLOURS, within
from robokit.robots.real.hub import LATE_SECONDS, Note, Order, Report
from robokit.robots.real.kinds import PYBRICKS

_ORDER = struct.Struct("<BBhBhHHbBHH")
_NO_PORT = 255
_FASTEST = 2000
_NO_ECHO_MM = 2000
_NUMBER = r"-?\d{1,12}"
_PORT = rf"-|m{_NUMBER}:{_NUMBER}|c[0-5]:{_NUMBER}|u{_NUMBER}|t[01]"
_ANSWER = re.compile(rf"(?:{_NUMBER} ){{3}}(?:{_NUMBER}|-)(?: (?:{_PORT})){{1,6}}", re.ASCII)


def write_order(order: Order) -> bytes:
    motors = [
        (PYBRICKS.motor_ports.index(port), round(within(speed, _FASTEST)))
        for port, speed in order.speeds.items()
    ]
    one, other, *_ = [*motors, (_NO_PORT, 0), (_NO_PORT, 0)]
    hertz = note_ms = 0
    if isinstance(note := order.sound, Note):
        # No pitch means no change, so a hush goes as a note that is over at once.
        hertz, note_ms = max(1, round(note.hertz)), round(note.seconds * 1000)
    return _ORDER.pack(
        order.number,
        *one,
        *other,
        round(order.seconds * 1000),
        round(LATE_SECONDS * 1000),
        LIGHT_COLOURS.index(order.lights) if order.lights else -1,
        # Making out a new device can keep the hub busy, so not while a motor is running.
        order.survey and not order.speeds,
        hertz,
        note_ms,
    )


def read_report(line: str) -> Report | None:
    """None for any other line, such as one of a traceback."""
    if not _ANSWER.fullmatch(line):
        return None
    number, milliseconds, millivolts, heading, *plugged = line.split()
    readings: dict[str, Reading] = {} if heading == "-" else {"heading": int(heading)}
    degrees, ports = {}, {}
    for port, seen in zip(PYBRICKS.ports, plugged, strict=False):
        match seen[0], [int(value) for value in seen[1:].split(":") if value]:
            case "m", [torque, angle]:
                ports[port], degrees[port] = _motor(torque), angle
            case "c", [colour, reflection]:
                ports[port] = "colour sensor"
                readings |= {"colour": FLOOR_COLOURS[colour], "reflection": reflection}
            case "u", [mm]:
                ports[port] = "ultrasonic sensor"
                readings["distance"] = mm / 10 if mm < _NO_ECHO_MM else chassis.FARTHEST_ECHO
            case "t", [touched]:
                ports[port], readings["touching"] = "touch sensor", bool(touched)
    seconds, volts = int(milliseconds) / 1000, int(millivolts) / 1000
    return Report(int(number), seconds, degrees, readings, ports, volts)


def _motor(torque: int) -> str:
    """Pybricks does not say what size a motor is, but its torque limit in mNm shows it."""
    return "small motor" if torque < 120 else "medium motor" if torque < 400 else "large motor"
