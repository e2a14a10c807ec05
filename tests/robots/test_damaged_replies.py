"""Seeded damage to what a hub says. ROBOKIT_FUZZ sets how many seeds are tried."""

import json
import math
import os
import random
import threading

import msgspec
import pytest

from robokit.robots.arena import Arena, Wall
from robokit.robots.ev3 import bytecode
from robokit.robots.real.hub import Lines
from tests.robots.driving import assert_near, begin, step, succeed
from tests.robots.standin.brick import make_brick, wait_until
from tests.robots.standin.stock_ev3 import Firmware

__all__ = ["make_brick"]

SEEDS = range(int(os.environ.get("ROBOKIT_FUZZ", 4)))
ODD_VALUES = [None, "", "x", -1, 0, 7, 1e308, -1e308, 10**30, True, [], {}, ["", 1], {"": 1}]
ODD_WORDS = [b"-", b"0", b"9" * 12, b"-" + b"9" * 12, b"m1:" + b"9" * 12, b"c5:-9", b"u-1", b"\xff"]


def damaged_bytes(reply, pick):
    changed = bytearray(reply)
    for _ in range(pick.randint(1, 4)):
        changed[pick.randrange(min(len(changed), 61))] = pick.choice([0, 7, 29, 0x7F, 0x80, 0xFF])
    return bytes(changed)


def damaged_words(line, pick):
    words = line.split()
    words[pick.randrange(len(words))] = pick.choice(ODD_WORDS)
    return b" ".join(words)


def damaged_json(line, pick):
    def damaged(value):
        if not value or not isinstance(value, dict | list) or pick.random() < 0.1:
            return pick.choice(ODD_VALUES)
        key = pick.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if isinstance(value, dict) and pick.random() < 0.3:
            value[pick.choice(["", "x", "C", "outB", "heading", "colour"])] = value.pop(key)
        else:
            value[key] = damaged(value[key])
        return value

    if pick.random() < 0.1:
        return pick.choice([damaged_bytes(line, pick), b'{"x":' + b"[" * 4000])
    return json.dumps(damaged(json.loads(line))).encode()


def damage_replies(monkeypatch, kind, pick, share):
    """A damaged copy is taken in place of a true reply, unless it makes no sense at all."""
    add, read_reply = Lines.add, bytecode.read_reply
    damaged_line = damaged_json if kind == "ev3dev" else damaged_words

    def add_damaged(lines, piece):
        return [
            each
            for line in add(lines, piece)
            for each in ([damaged_line(line, pick)] if is_struck(line) else []) + [line]
        ]

    def read_damaged(reply, layout):
        struck = reply[:5] + damaged_bytes(reply[5:], pick) if is_struck(reply) else reply
        return read_reply(struck, layout)

    def is_struck(reply):
        return len(reply) > 20 and pick.random() < share

    monkeypatch.setattr(Lines, "add", add_damaged)
    monkeypatch.setattr(bytecode, "read_reply", read_damaged)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", ["usb", "ev3dev", "pybricks"])
def test_a_post_ends_with_the_motors_off_and_the_link_lives_on(make_brick, kind, seed):
    brick = make_brick(Arena(walls=(Wall(((-50, 40), (50, 40))),)), kind=kind)
    driver, pick = brick.connect(), random.Random(seed)
    moves = [step("forward", cm=10), step("left", degrees=30), step("grab"), step("beep")]
    moves += [step("forward", cm=10, until=until) for until in ("wall", "red")]
    with pytest.MonkeyPatch.context() as patch:
        damage_replies(patch, kind, pick, share=pick.choice([0.05, 0.3]))
        for move in moves:
            before, future = brick.pose, begin(driver, move)[1]
            wait_until(lambda future=future: future.done() or brick.time.run(0.01))
            assert future.result().status in ("done", "failed")
            assert math.dist(before.point, brick.pose.point) < 25
            brick.time.run(0.6)
            assert not brick.powered
            assert math.hypot(*driver.scene.pose.point) < 200
            assert msgspec.json.encode(driver.scene.frame())
    assert brick.address in [thread.name for thread in threading.enumerate()]


@pytest.mark.parametrize("kind", ["usb", "ev3dev", "pybricks"])
def test_a_motor_that_counts_from_zero_again_is_not_chased(make_brick, kind):
    """A loose plug does that, and may be back in before the next report."""
    brick = make_brick(kind=kind)
    motor = brick.motors[brick.wheels[0]]
    brick.when(lambda: brick.pose.y_cm > 30, lambda: setattr(motor, "degrees", 0))
    succeed(driver := brick.connect(), step("forward", cm=40))
    assert_near(brick.pose, 0, 40, 0, cm=2, degrees=8)
    assert_near(driver.scene.pose, 0, 40, 0, cm=2, degrees=2)


def test_a_hub_whose_clock_stands_still_is_not_driven_for_ever(make_brick, monkeypatch):
    brick = make_brick(Arena(walls=(Wall(((-50, 14), (50, 14))),)), kind="usb")
    driver = brick.connect()
    monkeypatch.setattr(Firmware, "clock", lambda firmware: firmware.give("I", 7))
    future = begin(driver, step("forward", cm=100))[1]
    brick.run_until(future.done)
    assert future.result().status == "failed" and not brick.powered
