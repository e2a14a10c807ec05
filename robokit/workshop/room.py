"""The room: its groups, whose robot each one drives, and the teacher's switches."""

from typing import Literal

from msgspec import Struct, structs

from robokit.language.explanation import Explanation
from robokit.problem import RobokitError
from robokit.refusals import NotAllowed, NotFound
from robokit.robots.arena import Arena
from robokit.robots.arena_file import DEFAULT_ARENA, load_arena
from robokit.robots.connect import open_driver
from robokit.store import Store
from robokit.workshop.group import Group, drawn_arena
from robokit.workshop.lending import CROWD, Lending
from robokit.workshop.live_kit import LiveKit
from robokit.workshop.log import Entry, Log
from robokit.workshop.moderation import Speech
from robokit.workshop.roster import Roster
from robokit.workshop.sending import Sending
from robokit.workshop.station import Station
from robokit.workshop.worker import Background

Mode = Literal["own", "crowd", "swap"]
OWN_ARENA = "own"
CLASS_ARENA = "class"

_NEW_ROUND = "Your teacher changed which robot each team steers."
_BY_TEACHER = "Your teacher stopped the robot."


class RoomSettings(Struct, frozen=True):
    paused: bool = False
    locked: bool = False
    sound: bool = True
    blank: bool = False
    mode: Mode = "own"
    """In "crowd" all drive one robot. In "swap" each tries the next group's rules and robot."""
    spotlight: int | None = None
    turn_minutes: float = 7


class Room:
    """`robokit run` is a room too, with one group, no filter, and a student who is the teacher.

    Call it from the event loop only. `room_setup.py` fills it with groups.
    """

    def __init__(self, store: Store, *, solo: bool) -> None:
        self.solo = solo
        self.store = store
        self.roster = Roster(store)
        self.log = Log(store)
        self.speech = Speech(store)
        self.background = Background()
        self.settings = store.load("room", RoomSettings, RoomSettings())
        self.groups: dict[int, Group] = {}
        self.filter: LiveKit | None = None
        self.usual_arena = load_arena(DEFAULT_ARENA)
        self.crowd = Station("Simulator", open_driver("sim", self.usual_arena), self.background)
        self.lending = Lending(
            store, self.background, lambda: self.settings.turn_minutes, self._hand_over
        )
        self.sending = Sending(store, self.groups)
        self.shown: int | None = None
        """The post on the projector. After a restart there is none."""
        self.deleted = False
        self._hosts: dict[int, int] = {}
        self.log.stop_unfinished()

    def group(self, number: int) -> Group:
        if number not in self.groups:
            raise NotFound("There is no such group.")
        return self.groups[number]

    def kits(self) -> list[LiveKit]:
        return [*(group.kit for group in self.groups.values()), *filter(None, [self.filter])]

    def teams_present(self) -> list[Group]:
        joined = {device.team for device in self.roster.devices.values()}
        return [group for group in self.groups.values() if group.id in joined or group.posts]

    def entry(self, number: int) -> Entry:
        """A post as it stands now."""
        if found := self.log.find(number):
            return self.groups[found.group].feed.get(number, found)
        raise NotFound("There is no such post.")

    def record(self, entry: Entry, explanation: Explanation | None = None) -> Entry:
        """Log a new or changed post, and then show it."""
        with self.store.transaction():
            kept = structs.replace(entry, id=self.log.keep(entry))
            if explanation:
                self.log.keep_explanation(kept.id, explanation)
        group = self.groups[entry.group]
        group.posts += not entry.id
        group.show(kept)
        return kept

    # Whose robot

    def host_for(self, group: Group) -> Group:
        """The group whose kit reads this group's posts."""
        return self.groups[self._hosts.get(group.id, group.id)]

    def station_of(self, owner: int) -> Station:
        """A group's robot, or the crowd's: the brick that it has on loan, or else its own."""
        if brick := self.lending.lent_to(owner):
            return brick.station
        return self.crowd if owner == CROWD else self.groups[owner].station

    def station_for(self, group: Group) -> Station:
        """The robot that this group's posts drive now."""
        return self.station_of(CROWD if self.settings.mode == "crowd" else self.host_for(group).id)

    def pair_up(self) -> None:
        """Give each team that has joined the next as its host, if a swap round is on."""
        ring = [group.id for group in self.teams_present()]
        is_swap = self.settings.mode == "swap" and len(ring) > 1
        before = self._hosts
        self._hosts = dict(zip(ring, ring[1:] + ring[:1], strict=True)) if is_swap else {}
        for guest, host in before.items() ^ self._hosts.items():
            self.groups[guest].start_new_line()
            # What a guest drew, or what its host did, must not be left for the other to see.
            self.station_of(host).reset(_NEW_ROUND)
            self._lay_out(self.groups[host])

    # Stopping

    def stop(self, group: Group, *, by_staff: bool = False, overtakes: bool = True) -> None:
        """Halt the robot that a group drives, and drop that group's waiting posts."""
        station, is_muted = self.station_for(group), group.settings.muted
        why = _BY_TEACHER if by_staff else "Your teacher muted your team." * is_muted
        if not station.running or station.running.group == group.id:
            station.halt(why)
        elif by_staff or not is_muted:
            station.halt(why or f"The {group.name} stopped the robot.")
        station.drop(group.id, why)
        if overtakes:
            group.start_new_line()

    def stop_all(self, why: str = "Your teacher stopped every robot.") -> None:
        own = (group.station for group in self.groups.values())
        stations = [*self.lending.stations(), *own, self.crowd]
        # Every robot first, the real ones at the front, and only then the writing to the log.
        for station in stations:
            station.halt(why)
        for station in stations:
            station.stop(why)
        for group in self.groups.values():
            group.start_new_line()

    def reset(self, group: Group, *, by_staff: bool) -> None:
        if self.settings.mode == "crowd" and not by_staff:
            raise NotAllowed("Only your teacher can reset the room's robot.")
        self.station_for(group).reset("Your teacher reset the robot." * by_staff)
        group.start_new_line()

    # Arenas

    def expect_leave_to_change_arena(self, *, by_staff: bool) -> None:
        if self.settings.mode != "own" and not by_staff:
            raise NotAllowed("The arena cannot be changed until this round is over.")

    def choose_arena(self, group: Group, name: str) -> None:
        """A shipped arena or one of the group's `arenas`, for the robot that it drives."""
        if self.settings.mode == "crowd" and name != OWN_ARENA:
            self.put_crowd_in_arena(group.arena_named(name))
        else:
            self.put_in_arena(group, group.arena_named(name), name)

    def keep_arena(self, group: Group, text: str, name: str) -> None:
        """Store an arena among the group's `arenas`, and put its robot in it."""
        arena = drawn_arena(text)
        group.keep_arena(name, text)
        self.put_in_arena(group, arena, name)

    def put_in_arena(self, group: Group, arena: Arena, name: str = "") -> None:
        """At once, or after a swap round. With a `name`, it is found again after a restart."""
        if group.station.driver.is_real:
            raise RobokitError("A real robot has no arena to choose: it drives on your floor.")
        group.arena = arena
        group.change_settings(arena=name)
        if group.id not in self._hosts:
            self._lay_out(group)

    def put_crowd_in_arena(self, arena: Arena) -> None:
        self.crowd.reset("Your teacher changed the arena.", arena)

    def is_in_own_arena(self, number: int) -> bool:
        """Whether a group's robot stands among walls that it drew, which can spell a word."""
        return self.groups[number].settings.arena == OWN_ARENA and number not in self._hosts

    def _lay_out(self, group: Group) -> None:
        # Guests are never shown an arena that their hosts drew.
        is_private = group.id in self._hosts and group.settings.arena == OWN_ARENA
        group.station.reset("The arena changed.", self.usual_arena if is_private else group.arena)
        group.changed()

    # The teacher's switches

    def change_settings(self, **changes: object) -> None:
        settings = structs.replace(self.settings, **changes)
        if settings.spotlight is not None:
            self.group(settings.spotlight)
        before, self.settings = self.settings, settings
        if self.settings.paused and not before.paused:
            self.stop_all("Your teacher stopped every robot, to pause the room.")
        if self.settings.mode != before.mode:
            self.stop_all(_NEW_ROUND)
            self.station_of(CROWD).reset()
            self.pair_up()
        for group in self.groups.values():
            group.changed()
        self.store.save("room", self.settings)

    def _hand_over(self, brick: Station, owner: int, notice: str, starts: bool) -> None:
        """A turn with a brick starts or ends: nothing posted for one robot runs on another."""
        if owner == CROWD:
            self.crowd.stop()
        else:
            self.groups[owner].station.stop()
            self.groups[owner].notice = notice
            self.groups[owner].changed()
        if starts and self.settings.sound:
            brick.driver.announce()
            brick.driver.announce(self.groups[owner].name if owner != CROWD else "Everyone")

    async def close(self) -> None:
        self.stop_all("robokit was stopped.")
        await self.background.close()
        self.lending.close()
        self.crowd.close()
        for group in self.groups.values():
            group.station.close()
