"""A robot as a page is told of it, with or without what students drew and wrote."""

import dataclasses
from collections.abc import Iterator

from msgspec import Struct, structs

from robokit.robots.arena import Arena
from robokit.robots.catalogue import describe
from robokit.robots.frame import Frame
from robokit.workshop.moderation import public_step
from robokit.workshop.station import Station

_DOING_CHARACTERS = 400
_SHOWN_OF_A_FRAME = [field.name for field in dataclasses.fields(Frame) if field.name != "cursor"]


class Activity(Struct, frozen=True):
    busy: bool
    waiting: int
    doing: str
    kind: str
    name: str


def activity(station: Station, seen_by: int | None) -> Activity:
    """Only the group whose post and kit are running sees its own words in `doing`."""
    doing = ""
    if job := station.running:
        is_own = job.group == job.kit_of == seen_by
        doing = describe(job.step if is_own else public_step(job.step))[:_DOING_CHARACTERS]
    waiting = sum(map(len, station.waiting.values()))
    kind = "ev3" if station.driver.is_real else "sim"
    return Activity(station.busy, waiting, doing, kind, station.name)


def robot_fields(frame: Frame, doing: Activity) -> dict[str, object]:
    return {name: getattr(frame, name) for name in _SHOWN_OF_A_FRAME} | structs.asdict(doing)


class RobotStream:
    """The `arena` and `robot` messages for one place on a page, whichever robot stands in it."""

    def __init__(self, place: int, seen_by: int | None) -> None:
        self.frame: Frame | None = None
        """The latest that was sent."""
        self._place = place
        self._seen_by = seen_by
        self._showing: object = None
        self._state: tuple[int, Activity] | None = None

    def changes(self, station: Station, *, trail: bool, arena: bool = True) -> Iterator[object]:
        scene = station.driver.scene
        if self._showing != (showing := (station, scene.arena, trail, arena)):
            self._showing, self._state, self.frame = showing, None, None
            layout = scene.arena if arena else Arena()
            yield {"type": "arena", "station": self._place, "arena": layout.to_json()}
        if self._state != (state := (scene.version, activity(station, self._seen_by))):
            self._state, self.frame = state, scene.frame(self.frame.cursor if self.frame else None)
            robot = robot_fields(self.frame, state[1])
            robot |= {} if trail else {"trail": None}
            robot |= {} if arena else {"blocks": [], "held": None, "route": []}
            yield {"type": "robot", "station": self._place, "robot": robot}
