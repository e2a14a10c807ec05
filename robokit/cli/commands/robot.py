"""`robokit robot`: find, check, calibrate and set up a real robot."""

import sys
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Annotated

import typer

from robokit.cli.options import as_a_wrong_call
from robokit.cli.output import show, tell
from robokit.problem import RobokitError
from robokit.robots.real.base import sensor_name
from robokit.robots.real.driver import RealRobot
from robokit.robots.real.finding import find_robots
from robokit.robots.real.kinds import FORMS, Address, parse_address
from robokit.robots.real.settings import (
    FACTORY_PASSWORD,
    load_settings,
    read_amount,
    save_settings,
    settings_path,
)
from robokit.robots.run import Run
from robokit.step import Step

RobotArgument = Annotated[str, typer.Argument(metavar="ROBOT", help=f"One of {FORMS}.")]
ChangesArgument = Annotated[
    list[str] | None,
    typer.Argument(metavar="[NAME=VALUE]...", help='Changes. "password" alone asks for it.'),
]

_TRIAL_CM = 50
_TRIAL_DEGREES = 360
_NEEDS = {
    "colour": 'colour(), reflection(), "until red" and following a line',
    "distance": 'distance() and "until wall"',
    "touching": 'touching() and "until bump"',
    "heading": "a heading() that notices slipping wheels",
}
_SLOW_LOOP_SECONDS = 0.1

app = typer.Typer()


@app.command("list")
def list_robots() -> None:
    """List the robots that this computer can see, with the address of each."""
    search = find_robots()
    for address in search.found:
        typed = f'"{address}"' if " " in address.place else address
        show(f"{typed}  ({address.kind.title})")
    if not search.found:
        tell("No robot is in sight. Switch one on, and plug it in or bring it near.")
    for note in search.notes:
        tell(note)


@app.command()
def check(robot: RobotArgument) -> None:
    """Check the link, battery and ports, then beep and nudge each wheel."""
    address = _read_address(robot)
    with closing(_connect(address)) as driver:
        link = driver.scene.link
        assert link
        show(f"Link: connected to {address}.")
        volts = "unknown" if link.battery_volts is None else f"{link.battery_volts} V"
        show(f"Battery: {volts}{', which is low. Charge it' if link.battery_low else ''}.")
        _show_ports(address, driver, link.ports)
        beeped = (
            "played." if "beep" in driver.abilities else "it has no speaker, so the page beeps."
        )
        passed = [_try("Beep", partial(_perform, driver, Step("beep")), beeped)]
        for wheel in ("left", "right"):
            turned = f"turned forward and back, in port {driver.motors.ports[wheel]}."
            passed.append(_try(f"{wheel.title()} wheel", partial(driver.nudge, wheel), turned))
        if loop := driver.loop_seconds:
            slow = " That is slow, so it will creep when it looks for something."
            show(f"Each order takes {loop * 1000:.0f} ms.{slow * (loop > _SLOW_LOOP_SECONDS)}")
    if address.kind.has_login:
        _offer_new_password(address)
    if link.battery_low or not all(passed):
        raise typer.Exit(1)


@app.command()
def calibrate(robot: RobotArgument) -> None:
    """Drive and spin, ask what you measured, and save the wheel size and track."""
    address = _read_address(robot)
    with closing(_connect(address)) as driver:
        show(f"The robot will drive {_TRIAL_CM} cm. Put it on the floor and mark where it is.")
        _perform_when_ready(driver, Step("forward", {"cm": _TRIAL_CM}))
        too_far = _measure("How many cm did it go?", _TRIAL_CM)
        show("Now it will spin once, clockwise. Mark which way it points.")
        _perform_when_ready(driver, Step("right", {"degrees": _TRIAL_DEGREES}))
        too_round = _measure("How many degrees did it turn? (360 is exactly once)", _TRIAL_DEGREES)
    old = load_settings(address)
    # The spin was made with the old wheel size, so that error is taken out of it first.
    new = old.changed("wheel_cm", f"{old.wheel_cm * too_far:.3f}")
    new = new.changed("track_cm", f"{old.track_cm * too_far / too_round:.3f}")
    save_settings(address, new)
    show(f"Wheels {new.wheel_cm:g} cm across, {new.track_cm:g} cm apart.")
    show(f"Saved in {settings_path()}")


@app.command()
def settings(robot: RobotArgument, changes: ChangesArgument = None) -> None:
    """Show or change a robot's ports, reversed motors, limits and login."""
    address = _read_address(robot)
    current = load_settings(address)
    for change in changes or []:
        name, equals, value = change.partition("=")
        if change == "password" and address.kind.has_login:
            value = typer.prompt("The brick's password", hide_input=sys.stdin.isatty())
        elif not equals:
            raise typer.BadParameter("write each change as NAME=VALUE, such as reversed=B,C")
        current = current.changed(name, value)
    if changes:
        save_settings(address, current)
    for name, setting in current.values().items():
        show(f"{name}: {'(hidden)' if name == 'password' else setting}")
    show(f"Kept in {settings_path()}")


def _read_address(robot: str) -> Address:
    with as_a_wrong_call():
        return parse_address(robot)


def _connect(address: Address) -> RealRobot:
    tell(f"Connecting to {address}.{' A brick can take a minute.' * address.kind.has_login}")
    return RealRobot(address)


def _show_ports(address: Address, driver: RealRobot, ports: Mapping[str, str]) -> None:
    for port in address.kind.ports:
        show(f"Port {port[-1]}: {ports.get(port, 'empty')}")
    for reading, uses in _NEEDS.items():
        if reading not in driver.abilities:
            show(f"There is no {sensor_name(reading)}. It is needed only for {uses}.")


def _perform(driver: RealRobot, step: Step) -> None:
    if problem := Run(driver, [step]).perform().problem:
        raise RobokitError(problem)


def _perform_when_ready(driver: RealRobot, step: Step) -> None:
    if sys.stdin.isatty():
        typer.prompt("Press Enter when it is ready", default="", show_default=False)
    _perform(driver, step)


def _try(what: str, action: Callable[[], None], success: str) -> bool:
    try:
        action()
    except RobokitError as error:
        show(f"{what}: {error}")
        return False
    show(f"{what}: {success}")
    return True


def _measure(question: str, expected: float) -> float:
    """Ask until the answer is believable. Gives it as a share of what was expected."""
    least, most = expected / 2, expected * 1.7
    while not least <= (amount := read_amount(typer.prompt(question)) or 0) <= most:
        show(f"That should be a number between {least:g} and {most:g}.")
    return amount / expected


def _offer_new_password(address: Address) -> None:
    from robokit.robots.ev3.ssh import change_password

    current = load_settings(address)
    if current.password != FACTORY_PASSWORD or current.key_file:
        return
    show("Password: still the factory one, so anybody on this network can drive the robot.")
    try:
        if not typer.confirm("Change it now?"):
            return
        hidden = sys.stdin.isatty()
        password = typer.prompt("New password", hide_input=hidden, confirmation_prompt=True)
    except typer.Abort:
        show()
        return
    change_password(address, current, password)
    save_settings(address, replace(current, password=password))
    show("Password: changed, and saved on this computer. Write it down too.")
