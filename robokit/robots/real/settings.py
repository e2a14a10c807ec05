"""Each robot's settings, kept in the user's own folder and so outside every kit and export."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, replace
from pathlib import Path

import platformdirs
import yaml

from robokit import limits
from robokit.problem import RobokitError, did_you_mean, mistake
from robokit.robots import chassis
from robokit.robots.real.kinds import EV3DEV, Address, Kind, parse_address
from robokit.textfile import read_text, write_text
from robokit.yamlfile import Node, parse_yaml

FACTORY_PASSWORD = "maker"
AUTO = "auto"
"""In place of a motor's port: find it."""
_FORMAT = 1
_LOGIN = ("user", "password", "key_file")
_RANGES = {
    "wheel_cm": (2, 15),
    "track_cm": (4, 40),
    "top_speed": (5, round(chassis.TOP_SPEED)),
    "most_cm": (10, limits.STEP_CM),
    "gripper_degrees": (10, 1800),
    "pen_degrees": (10, 1800),
}


@dataclass(frozen=True, slots=True)
class Settings:
    kind: Kind = field(default=EV3DEV, repr=False)
    user: str = "robot"
    password: str = field(default=FACTORY_PASSWORD, repr=False)
    key_file: str = ""
    left_motor: str = "B"
    right_motor: str = "C"
    gripper_motor: str = "A"
    pen_motor: str = "D"
    reversed: str = ""
    """The ports whose motors are mounted the other way round."""
    wheel_cm: float = chassis.WHEEL_DIAMETER
    track_cm: float = chassis.TRACK
    top_speed: float = 30
    """In cm a second."""
    most_cm: float = 200
    """The furthest that one step may go."""
    gripper_degrees: float = 90
    pen_degrees: float = 45

    def values(self) -> dict[str, str | float]:
        """The settings that this kind of robot has, by name."""
        absent = ("kind",) if self.kind.has_login else ("kind", *_LOGIN)
        return {f.name: getattr(self, f.name) for f in fields(self) if f.name not in absent}

    def changed(self, name: str, text: str) -> "Settings":
        """With one setting as a person typed it. Raises RobokitError."""
        name, known = name.lower().replace("-", "_"), list(self.values())
        if name not in known:
            hint = did_you_mean(name, known) or f"The settings are: {', '.join(known)}."
            raise mistake(f'There is no setting called "{name[:40]}".', hint)
        return replace(self, **{name: _value(self.kind, name, text)})  # type: ignore[arg-type]


def default_settings(kind: Kind) -> Settings:
    settings = Settings(kind)
    for name, text in kind.defaults.items():
        settings = settings.changed(name, text)
    return settings


def read_amount(text: str) -> float | None:
    """A small measurement as people type it: "5.6", "5,6", "49 cm", "350°"."""
    found = re.fullmatch(r"(\d+(?:[.,]\d+)?) *(?:cm|°|deg|degrees)?", text.strip().lower())
    return float(found[1].replace(",", ".")) if found else None


def _value(kind: Kind, name: str, text: str) -> str | float:
    if name in _RANGES:
        (least, most), amount = _RANGES[name], read_amount(text)
        if amount is None or not least <= amount <= most:
            raise RobokitError(f'"{name}" should be a number from {least} to {most}.')
        return amount
    if name.endswith("_motor") and text.strip().lower() == AUTO:
        return AUTO
    if name == "reversed" or name.endswith("_motor"):
        ports, letters = re.sub(r"OUT|NONE|AND|[\s,]", "", text.upper()), kind.motor_ports
        if not re.fullmatch(f"[{letters}]{'*' if name == 'reversed' else ''}", ports):
            choices = f"{', '.join(letters[:-1])} or {letters[-1]}"
            raise RobokitError(f'"{name}" should name a motor port: {choices}.')
        return ports
    return text


def settings_path() -> Path:
    folder = os.environ.get("ROBOKIT_CONFIG") or platformdirs.user_config_dir("robokit", False)
    return Path(folder) / "robots.yaml"


def load_settings(address: Address) -> Settings:
    """Its own, or else those saved for its kind, such as "ev3:usb". Raises RobokitError."""
    saved = _read_all()
    return saved.get(address) or saved.get(Address(address.kind)) or default_settings(address.kind)


def save_settings(address: Address, settings: Settings) -> None:
    """Only the user can read the file, and it lists only what differs from the defaults."""
    _check_wheels(settings)
    robots = {
        str(robot): dict(each.values().items() - default_settings(robot.kind).values().items())
        for robot, each in (_read_all() | {address: settings}).items()
    }
    write_text(settings_path(), yaml.safe_dump({"format": _FORMAT, "robots": robots}), private=True)


def _check_wheels(settings: Settings) -> None:
    if settings.left_motor == settings.right_motor != AUTO:
        raise RobokitError(f"Both wheels cannot be in port {settings.left_motor}.")


def _read_all() -> dict[Address, Settings]:
    path = settings_path()
    if not path.exists():
        return {}
    root = parse_yaml(read_text(path), str(path))
    root.expect_format("this file", _FORMAT)
    top = root.fields("this file", ("format", "robots"))
    robots = top["robots"].fields('"robots"') if "robots" in top else {}
    found = {}
    for robot, node in robots.items():
        with _at(node):
            address = parse_address(robot)
        if address in found:
            raise node.error(f"{address} is here twice.", "Join the two entries.")
        found[address] = _read_one(address.kind, node)
    return found


def _read_one(kind: Kind, robot: Node) -> Settings:
    settings = default_settings(kind)
    for name, node in robot.fields("a robot").items():
        parts = node.value if isinstance(node.value, list) else [node]
        text = " ".join(part.text(f'"{name}"') for part in parts)
        with _at(node):
            settings = settings.changed(name, text)
    with _at(robot):
        _check_wheels(settings)
    return settings


@contextmanager
def _at(node: Node) -> Iterator[None]:
    """Give a mistake its place in the file."""
    try:
        yield
    except RobokitError as error:
        raise node.error(str(error)) from error
