"""The addresses of real robots, and their saved settings."""

import os
import sys
from pathlib import Path

import pytest

from robokit import RobokitError
from robokit.robots.real.kinds import host_and_port, parse_address
from robokit.robots.real.settings import Settings, load_settings, save_settings, settings_path

LOOPBACK = parse_address("ev3:127.0.0.1:2222")


@pytest.mark.parametrize(
    ("text", "written", "title"),
    [
        ("ev3:127.0.0.1:22", "ev3:127.0.0.1", "EV3 with ev3dev"),
        ("EV3:LocalHost:2222", "ev3:localhost:2222", "EV3 with ev3dev"),
        ("ev3:[::1]", "ev3:[::1]", "EV3 with ev3dev"),
        ("ev3:usb-brick.local", "ev3:usb-brick.local", "EV3 with ev3dev"),
        (" EV3:USB ", "ev3:usb", "EV3 by USB"),
        ("ev3:usb:4A2B", "ev3:usb:4a2b", "EV3 by USB"),
        ("ev3:serial:/dev/cu.EV3", "ev3:serial:/dev/cu.EV3", "EV3 by Bluetooth"),
        ("Pybricks", "pybricks", "Pybricks hub"),
        ("pybricks: Zoë's hub", "pybricks:Zoë's hub", "Pybricks hub"),
    ],
)
def test_addresses(text, written, title):
    address = parse_address(text)
    assert (str(address), address.kind.title) == (written, title)
    assert parse_address(written) == address


def test_a_host_and_its_port():
    assert host_and_port(parse_address("ev3:[::1]:23").place) == ("::1", 23)
    assert host_and_port(parse_address("ev3:localhost").place) == ("localhost", 22)


@pytest.mark.parametrize(
    "text",
    [
        *("", "ev3", "ev3:", "127.0.0.1", "ev3:a b", "ev3:localhost:70000"),
        *("ev3:serial", "ev3:usb:../x", "pybricksy", "ev3:serial:a\0b"),
    ],
)
def test_bad_addresses(text):
    with pytest.raises(RobokitError, match=r"ev3:usb.*ev3:HOST.*pybricks"):
        parse_address(text)


def test_settings_of_the_last_release_still_load():
    saved = "format: 1\nrobots:\n  ev3:127.0.0.1:2222:\n    reversed: BC\n    wheel_cm: 4.32\n"
    settings_path().write_text(saved, encoding="utf-8")
    assert load_settings(LOOPBACK) == Settings(reversed="BC", wheel_cm=4.32)


@pytest.mark.parametrize("address", ["ev3:serial:COM3", "pybricks:Otter #1: 'Zoë'"])
def test_settings_are_found_again_whatever_the_name(address):
    settings = load_settings(parse_address(address)).changed("top_speed", "12")
    save_settings(parse_address(address), settings)
    assert load_settings(parse_address(address)) == settings


@pytest.mark.parametrize("password", ["007", "no", "a #b: 'c' “d” é\\", " spaced "])
def test_settings_are_kept_exactly_and_privately(password):
    settings = Settings(password=password, wheel_cm=4.32, reversed="BC")
    save_settings(LOOPBACK, settings)
    save_settings(parse_address("ev3:localhost"), Settings())
    assert load_settings(LOOPBACK) == settings
    assert "password" not in repr(settings)
    assert sys.platform == "win32" or settings_path().stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("robots:\n  localhost: {user: me}", "line 2: .*ev3:HOST"),
        ("format: 2\nnew: key", "line 1: .*needs a newer robokit"),
        (f"robots:\n  {LOOPBACK}:\n    weel_cm: 5", 'line 3: .*Did you mean "wheel_cm"'),
        (f"robots:\n  {LOOPBACK}:\n    left_motor: E", "line 3: .*A, B, C or D"),
        (f"robots:\n  {LOOPBACK}:\n    top_speed: 900", "line 3: .*from 5 to 51"),
        (f"robots:\n  {LOOPBACK}:\n    left_motor: C", "line 3: Both wheels cannot be in port C"),
        (
            "robots:\n  ev3:localhost: {}\n  ev3:localhost:22: {}",
            "line 3: ev3:localhost is here twice",
        ),
    ],
)
def test_a_mistake_in_the_settings_is_located(text, message):
    Path(os.environ["ROBOKIT_CONFIG"], "robots.yaml").write_text(text, encoding="utf-8")
    with pytest.raises(RobokitError, match=message):
        load_settings(LOOPBACK)
