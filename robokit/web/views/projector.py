"""What the projector is told: no code, no key, and no student's words unless approved."""

from collections.abc import Iterator
from functools import lru_cache

import segno
from msgspec import Raw, Struct

from robokit.web.channels import View
from robokit.web.site import Site
from robokit.web.views.finale import FinaleNews, finale_news
from robokit.web.views.posts import FeedPost, post_for_projector
from robokit.web.views.robots import RobotStream
from robokit.workshop.lending import CROWD
from robokit.workshop.room import Mode

_CROWD_COLOUR = "#1971c2"


class _Tile(Struct):
    station: int
    team: str
    colour: str
    joined: bool


class _Loan(Struct):
    name: str
    team: str
    ends: float | None


class _Shown(Struct):
    team: str
    post: FeedPost
    explanation: Raw


class _Overview(Struct, tag="projector"):
    blank: bool
    paused: bool
    mode: Mode
    spotlight: int | None
    address: str
    qr: str
    stations: list[_Tile]
    turn: str
    next: list[str]
    bricks: list[_Loan]
    line: list[str]
    shown: _Shown | None


class ProjectorView(View):
    def __init__(self, site: Site) -> None:
        super().__init__(site.room)
        self._site = site
        self._robots: dict[int, RobotStream] = {}
        self._explanation = lru_cache(maxsize=1)(site.room.log.explanation)

    def interval(self) -> float:
        return 0.1 * self.crowding

    def changes(self) -> Iterator[object]:
        room, places = self.room, self._places()
        finale = FinaleNews() if room.settings.blank else finale_news(self._site)
        yield from self.if_changed(self._overview(places), finale)
        self._robots = {p: self._robots.get(p) or RobotStream(p, seen_by=None) for p in places}
        for place, stream in self._robots.items():
            own = room.groups[place].settings if place != CROWD else None
            # In a swap round, the drawing is not by the group that the teacher has trusted.
            trail = own is not None and own.show_drawing and room.settings.mode == "own"
            arena = own is None or own.show_drawing or not room.is_in_own_arena(place)
            yield from stream.changes(room.station_of(place), trail=trail, arena=arena)

    def _places(self) -> list[int]:
        settings = self.room.settings
        if settings.mode == "crowd":
            return [CROWD]
        return [settings.spotlight] if settings.spotlight else list(self.room.groups)

    def _team(self, place: int) -> str:
        return "The whole room" if place == CROWD else self.room.groups[place].name

    def _overview(self, places: list[int]) -> _Overview:
        room, settings = self.room, self.room.settings
        address, crowd = self._site.addresses.for_students[0], room.station_of(CROWD)
        joined = {CROWD, *(device.team for device in room.roster.devices.values())}
        colours = {CROWD: _CROWD_COLOUR} | {g.id: g.colour for g in room.groups.values()}
        return _Overview(
            blank=settings.blank,
            paused=settings.paused,
            mode=settings.mode,
            spotlight=settings.spotlight,
            address=address,
            qr=qr_code(address),
            stations=[_Tile(p, self._team(p), colours[p], p in joined) for p in places],
            turn=self._team(crowd.running.group) if crowd.running else "",
            next=list(map(self._team, crowd.turns())),
            bricks=[
                _Loan(brick.station.name, self._team(brick.group), brick.ends)
                for brick in room.lending.bricks.values()
                if brick.group is not None
            ],
            line=list(map(self._team, room.lending.line)),
            shown=self._shown(room.shown) if room.shown and not settings.blank else None,
        )

    def _shown(self, number: int) -> _Shown:
        entry, explanation = self.room.entry(number), Raw(self._explanation(number) or b"{}")
        post = post_for_projector(entry, self.room.speech)
        return _Shown(self._team(entry.group), post, explanation)


@lru_cache(maxsize=512)
def qr_code(link: str) -> str:
    return str(segno.make_qr(link, error="m").svg_data_uri(light="white", omitsize=True))
