"""Real robots, lent to groups in timed turns."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from robokit.problem import RobokitError
from robokit.refusals import NotFound
from robokit.robots.arena import Arena
from robokit.robots.arena_file import arena_names, load_arena
from robokit.robots.connect import open_driver
from robokit.robots.driver import Driver
from robokit.robots.real.driver import BARE_FLOOR
from robokit.robots.real.finding import Search, find_robots
from robokit.robots.real.kinds import EV3DEV, Address, kind_of, parse_address
from robokit.store import Store
from robokit.workshop.station import Station
from robokit.workshop.worker import Background, in_thread

CROWD = 0
"""Stands for a group's number where the whole room shares one robot."""

_LOST_SECONDS = 20
_RETRY_SECONDS = 10


@dataclass(slots=True)
class Brick:
    id: int
    address: str
    station: Station
    group: int | None = None
    ends: float | None = None
    heard: float = 0
    """When its link was last seen to be up."""

    @property
    def connected(self) -> bool:
        link = self.station.driver.scene.link
        return link is None or link.state == "connected"


class Lending:
    """`on_handover(station, group, notice, starts)` is told as each turn starts and ends."""

    def __init__(
        self,
        store: Store,
        background: Background,
        turn_minutes: Callable[[], float],
        on_handover: Callable[[Station, int, str, bool], None],
    ) -> None:
        self.bricks: dict[int, Brick] = {}
        self.line: list[int] = []
        self.clock: Callable[[], float] = time.time
        self.connect: Callable[[str], Driver] = open_driver
        self._addresses = store.load("bricks", dict[str, int], {})
        self.mats = store.load("mats", dict[str, str], {})
        """The name of the arena under each robot, by its address."""
        self._searching: asyncio.Task[Search] | None = None
        self._store = store
        self._background = background
        self._turn_minutes = turn_minutes
        self._on_handover = on_handover

    def stations(self) -> list[Station]:
        return [brick.station for brick in self.bricks.values()]

    def lent_to(self, group: int) -> Brick | None:
        return next((brick for brick in self.bricks.values() if brick.group == group), None)

    def absent(self) -> dict[str, int]:
        """Bricks from before a restart that have not answered yet: address to number."""
        return {a: number for a, number in self._addresses.items() if number not in self.bricks}

    async def add(self, address: str) -> None:
        """A bare host name means a brick with ev3dev."""
        wanted = parse_address(address if kind_of(address) else f"{EV3DEV.prefix}:{address}")
        if self._has(wanted):
            raise RobokitError("That robot is on the desk already.")
        address = str(wanted)
        driver = await in_thread(self.connect, address)
        if address not in self._addresses:
            self._addresses[address] = next(
                n for n in count(1) if n not in self._addresses.values()
            )
        self._adopt(address, driver)
        self._store.save("bricks", self._addresses)

    async def search(self) -> Search:
        """The robots in sight that are not on the desk. Two desks that ask share one look."""
        if self._searching is None or self._searching.done():
            self._searching = self._background.start(in_thread(find_robots))
        search = await asyncio.shield(self._searching)
        return Search([each for each in search.found if not self._has(each)], search.notes)

    def _has(self, address: Address) -> bool:
        return address in map(parse_address, self._addresses)

    def lay_mat(self, number: int, name: str) -> None:
        """Tell a robot that it stands at the start of a shipped arena, or with "" on bare floor."""
        brick = self._connected(number)
        if name and name not in arena_names():
            raise NotFound("There is no such arena.")
        self.mats[brick.address] = name
        self._store.save("mats", self.mats)
        brick.station.reset("Your teacher changed the robot's mat.", _mat(name))

    def _connected(self, number: int) -> Brick:
        if number not in self.bricks:
            raise NotFound("That brick is not connected.")
        return self.bricks[number]

    def _adopt(self, address: str, driver: Driver) -> None:
        if number := self.absent().get(address):
            driver.reset(_mat(self.mats.get(address, "")))
            station = Station(f"Brick {number}", driver, self._background)
            self.bricks[number] = Brick(number, address, station, heard=self.clock())
        else:
            driver.close()

    def remove(self, number: int) -> None:
        if brick := self.bricks.pop(number, None):
            self._end_turn(brick, f"{brick.station.name} has been put away.")
            brick.station.close()
        self._addresses = {a: kept for a, kept in self._addresses.items() if kept != number}
        self.mats = {a: name for a, name in self.mats.items() if a in self._addresses}
        self._store.save("mats", self.mats)
        self._store.save("bricks", self._addresses)

    def lend(self, number: int, group: int | None) -> None:
        """Start a group's turn now. With None, end the turn."""
        brick = self._connected(number)
        if group is not None and not brick.connected:
            raise RobokitError(f"{brick.station.name} has lost its link, so it cannot be lent.")
        self._end_turn(brick, "Your turn is over.")
        if group is None:
            return
        if other := self.lent_to(group):
            self._end_turn(other, "")
        self.line = [waiting for waiting in self.line if waiting != group]
        brick.group = group
        brick.ends = None if group == CROWD else self.clock() + self._turn_minutes() * 60
        self._on_handover(brick.station, group, "", True)

    def _end_turn(self, brick: Brick, why: str) -> None:
        if self.mats.get(brick.address):
            # Nobody has carried it back to the start, so it must not believe that it is there.
            brick.station.end_conversations()
            brick.station.driver.scene.clear_trail()
        else:
            brick.station.reset()
        group, brick.group, brick.ends = brick.group, None, None
        if group is not None:
            self._on_handover(brick.station, group, f"{why} You are back on the simulator.", False)

    def advance(self) -> None:
        """End the turns that are over, and lend free bricks to the groups in line."""
        now = self.clock()
        for brick in self.bricks.values():
            if brick.connected:
                brick.heard = now
            if brick.ends and now >= brick.ends:
                self.lend(brick.id, None)
            elif brick.group and now - brick.heard > _LOST_SECONDS:
                self.line.insert(0, brick.group)
                self._end_turn(brick, f"{brick.station.name} lost its link, so you go next.")
            waiting = [group for group in self.line if not self.lent_to(group)]
            if waiting and brick.group is None and brick.connected:
                self.lend(brick.id, waiting[0])

    async def keep_time(self) -> None:
        for address in self.absent():
            self._background.start(self._find_again(address))
        while True:
            self.advance()
            await asyncio.sleep(0.5)

    async def _find_again(self, address: str) -> None:
        while address in self.absent():
            try:
                self._adopt(address, await in_thread(self.connect, address))
            except RobokitError:
                await asyncio.sleep(_RETRY_SECONDS)

    def close(self) -> None:
        for station in self.stations():
            station.close()


def _mat(name: str) -> Arena:
    return load_arena(name) if name else BARE_FLOOR
