"""Find a Pybricks hub by Bluetooth, send it the agent and talk to that, through pybricksdev."""

import asyncio
from collections.abc import Coroutine
from concurrent.futures import Future
from contextlib import suppress
from functools import cache
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Lock, Thread
from typing import Any, TypeVar

from robokit.extras import require_extra
from robokit.problem import mistake
from robokit.robots.catalogue import LIGHT_COLOURS
from robokit.robots.pybricks.messages import read_report, write_order
from robokit.robots.real.finding import the_one
from robokit.robots.real.hub import MOST_LINES_BEFORE_READY, Hub, Lines, Order, Report
from robokit.robots.real.kinds import PYBRICKS, Address
from robokit.robots.real.settings import Settings

_SCAN_SECONDS = 3
_CONNECT_SECONDS = 60
_START_SECONDS = 10
_GOODBYE_SECONDS = 2
_FACTORY_NAME = "Pybricks Hub"
_OLDEST_FIRMWARE = (3, 3)
_MPY_VERSION = 6

_Result = TypeVar("_Result")
_one_radio = Lock()


@cache
def _radio() -> asyncio.AbstractEventLoop:
    """One loop for every hub: on macOS a device can be used only in the loop that found it."""
    loop = asyncio.new_event_loop()
    Thread(target=loop.run_forever, name="bluetooth", daemon=True).start()
    return loop


def _start(job: Coroutine[Any, Any, _Result]) -> Future[_Result]:
    with _one_radio:
        return asyncio.run_coroutine_threadsafe(job, _radio())


def _finish(job: Coroutine[Any, Any, _Result], seconds: float) -> _Result:
    return _start(asyncio.wait_for(job, seconds)).result()


@cache
def compiled_agent() -> bytes:
    from pybricksdev.compile import compile_multi_file

    source = str(Path(__file__).with_name("agent.py"))
    return bytes(_finish(compile_multi_file(source, _MPY_VERSION), _CONNECT_SECONDS))


def _scan() -> list[tuple[str, Any]]:
    """The name and the bleak device of each hub that is waiting for a connection."""
    require_extra("pybricks", "A Pybricks hub", "pybricksdev")
    import bleak
    from pybricksdev.ble.pybricks import PYBRICKS_SERVICE_UUID as SERVICE

    try:
        scan = bleak.BleakScanner.discover(_SCAN_SECONDS, return_adv=True, service_uuids=[SERVICE])
        heard = _finish(scan, _CONNECT_SECONDS).values()
    except (bleak.exc.BleakError, OSError) as error:
        hint = "Switch it on, and allow this program to use it."
        raise mistake("This computer's Bluetooth cannot be used.", hint) from error
    return [(said.local_name or "", hub) for hub, said in heard if SERVICE in said.service_uuids]


def _addresses(hubs: list[tuple[str, Any]]) -> list[Address]:
    """Each by its name, unless another has it or may have it. Then it is by radio address."""
    names = [name.casefold() for name, _ in hubs]
    return [
        Address(PYBRICKS, name)
        if name not in ("", _FACTORY_NAME) and names.count(name.casefold()) == 1
        else Address(PYBRICKS, device.address)
        for name, device in hubs
    ]


def find() -> list[Address]:
    return sorted(_addresses(_scan()), key=str)


def open_hub(address: Address, settings: Settings) -> Hub:
    hubs = _scan()
    in_sight, wanted = _addresses(hubs), address.place.casefold()
    fitting = {
        each: device
        for each, (name, device) in zip(in_sight, hubs, strict=True)
        if wanted in ("", name.casefold(), device.address.casefold())
    }
    cure = "It must have Pybricks' firmware, be blinking blue, and be connected to nothing else."
    found = the_one(address, list(fitting), in_sight, cure)
    return PybricksHub(found, fitting[found])


class PybricksHub(Hub):
    lights = LIGHT_COLOURS
    cannot_see = ("brown",)

    def __init__(self, address: Address, device: Any) -> None:
        from pybricksdev.connections.pybricks import PybricksHubBLE

        self.address = address
        self._lines, self._unread = Lines(), SimpleQueue[str]()
        self._writing: Future[None] | None = None
        self._one_at_a_time = asyncio.Lock()
        self._hub = PybricksHubBLE(device)
        self._hub.stdout_observable.subscribe(self._hear)

    def start(self) -> None:
        from bleak.exc import BleakError

        hub = self._hub
        try:
            _finish(hub.connect(), _CONNECT_SECONDS)
            if hub.fw_version.release < _OLDEST_FIRMWARE:
                hint = "Install the latest at code.pybricks.com."
                raise mistake(f"The firmware on {self.address} is too old.", hint)
            _finish(hub.download_user_program(compiled_agent()), _CONNECT_SECONDS)
            _finish(hub.start_user_program(), _START_SECONDS)
        except (BleakError, OSError, RuntimeError, ValueError) as error:
            hint = "Switch it off and on again, nearer to this computer."
            raise mistake(f"Cannot connect to {self.address} ({error!r}).", hint) from error
        said = ""
        with suppress(Empty):
            for _ in range(MOST_LINES_BEFORE_READY):
                if (said := self._unread.get(timeout=_START_SECONDS)).startswith("ready"):
                    if "speaker" not in said:
                        self.lacks = ("speech", "beep", "notes")
                    return
        hint = "It must be a SPIKE or Robot Inventor hub, with recent firmware."
        raise self.did_not_start(said, hint)

    def _hear(self, piece: bytes) -> None:
        for line in self._lines.add(bytes(piece)):
            self._unread.put(line.decode(errors="replace").strip())

    def send(self, order: Order) -> None:
        self._writing = _start(self._write(write_order(order)))

    async def _write(self, message: bytes) -> None:
        async with self._one_at_a_time:
            await self._hub.write(message)

    def receive(self, seconds: float) -> Report | None:
        from pybricksdev.connections import ConnectionState

        with suppress(Empty):
            return read_report(self._unread.get(timeout=seconds))
        failed = self._writing and self._writing.done() and self._writing.exception()
        if failed or self._hub.connection_state_observable.value != ConnectionState.CONNECTED:
            raise ConnectionError
        return None

    def close(self) -> None:
        """The firmware switches the motors off when a program ends."""
        for goodbye in (self._hub.stop_user_program, self._hub.disconnect):
            # Each system's Bluetooth has its own errors for a hub that has gone already.
            with suppress(Exception):
                _finish(goodbye(), _GOODBYE_SECONDS)
