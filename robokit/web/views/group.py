"""What a group's page is told."""

import time
from collections.abc import Iterator

from msgspec import Struct

from robokit.web.access import Visit
from robokit.web.channels import View
from robokit.web.views.posts import post_for_group
from robokit.web.views.robots import RobotStream
from robokit.workshop.room import Mode


class _Loan(Struct):
    brick: str
    ends: float | None


class _Status(Struct, tag="status"):
    identity: str
    """The same after a restart, so that a page finds its unsaved drafts again."""
    solo: bool
    group: int
    team: str
    colour: str
    viewer: str
    paused: bool
    sound: bool
    mode: Mode
    muted: bool
    help: bool
    driving: str
    turn: _Loan | None
    place_in_line: int | None
    notice: str
    progress: object
    sources: object


class GroupView(View):
    def __init__(self, visit: Visit) -> None:
        super().__init__(visit.room)
        self._visit, self._group = visit, visit.group
        self._robot = RobotStream(visit.group.id, seen_by=visit.group.id)
        self._told: dict[int, object] = {}

    def interval(self) -> float:
        station, frame = self.room.station_for(self._group), self._robot.frame
        usual = (0.05 if station.busy else 0.2) * self.crowding
        if (job := station.running) and frame and frame.pose == job.origin:
            # The robot's first motion is worth catching at once, and less so the longer it takes.
            return min(usual, time.monotonic() - job.began + 0.001)
        return usual

    def changes(self) -> Iterator[object]:
        room, group = self.room, self._group
        station = room.station_for(group)
        yield from self.if_changed(self._status(), group.kit.summary())
        yield from self._robot.changes(station, trail=room.settings.mode == "own")
        question, told, self._told = station.open_question(group.id), self._told, {}
        for number, entry in group.feed.items():
            needs_leave = entry.unspoken or entry.kit_of != entry.group
            self._told[number] = entry, number == question, needs_leave and room.speech.version
            if told.get(number) != self._told[number]:
                yield {"type": "post", "post": post_for_group(entry, room)}

    def _status(self) -> _Status:
        room, group = self.room, self._group
        brick, line = room.lending.lent_to(group.id), room.lending.line
        folder, host = group.kit.folder.path, room.host_for(group)
        # A team that has nobody to swap with carries on as usual.
        mode = "own" if room.settings.mode == "swap" and host is group else room.settings.mode
        return _Status(
            identity=str(folder.absolute()) if room.solo else f"{room.roster.identity}-{group.id}",
            solo=room.solo,
            group=group.id,
            team=group.name,
            colour=group.colour,
            viewer=self._visit.viewer,
            paused=room.settings.paused,
            sound=room.settings.sound,
            mode=mode,
            muted=group.settings.muted,
            help=group.settings.help,
            driving="the room's robot" if mode == "crowd" else host.name,
            turn=_Loan(brick.station.name, brick.ends) if brick else None,
            place_in_line=line.index(group.id) + 1 if group.id in line else None,
            notice=group.notice,
            progress=group.progress_shown,
            sources=self._visit.site.following.states(group.id),
        )
