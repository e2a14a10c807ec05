"""What the teacher's desk is told. Helpers get it without the codes, keys and held posts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from heapq import nlargest
from operator import attrgetter

from msgspec import Struct, field, structs, to_builtins

from robokit.web.access import Staff
from robokit.web.channels import View
from robokit.web.site import Site
from robokit.web.views.bricks import BrickRow, brick_rows
from robokit.web.views.posts import FeedPost, brief_post
from robokit.web.views.robots import activity
from robokit.workshop.group import GroupSettings
from robokit.workshop.log import Entry
from robokit.workshop.moderation import Phrase, filter_warning
from robokit.workshop.room import Room, RoomSettings

LISTED_POSTS = 30
_ERROR_CHARACTERS = 300
_RELEASED = "You have let it run. It will when the pause ends."

# The same posts are listed four times a second.
_brief = lru_cache(maxsize=2 * LISTED_POSTS)(brief_post)


class _Device(Struct):
    id: int
    name: str
    online: bool


class _Team(GroupSettings, frozen=True, kw_only=True):
    id: int
    team: str
    colour: str
    code: str
    code_expires: float
    code_expired: bool
    devices: list[_Device]
    robot: dict[str, object]
    steers: str
    """In a swap round, the team whose rules and robot it has."""
    last_error: str
    last_active: float | None
    kit_live: bool
    posts: int
    progress: object


class _Tie(Struct):
    follow: str
    group: int


class Desk(RoomSettings, frozen=True, kw_only=True, tag="desk"):
    viewer: str
    identity: str
    addresses: list[str]
    local_only: bool
    groups: list[_Team]
    bricks: list[BrickRow]
    line: list[int]
    sources: object
    ties: list[_Tie]
    recent: list[FeedPost]
    shown: FeedPost | None
    # The rest is for the teacher alone.
    links: dict[str, str] = field(default_factory=dict)
    held: Sequence[FeedPost] = ()
    held_total: int = 0
    approved: Sequence[FeedPost] = ()
    speech: Sequence[Phrase] = ()
    allowed: Sequence[str] = ()
    filter_warning: str = ""


class DeskView(View):
    def __init__(self, staff: Staff) -> None:
        super().__init__(staff.site.room)
        self._staff = staff

    def interval(self) -> float:
        return 0.25 * self.crowding

    def changes(self) -> Iterator[object]:
        return self.if_changed(desk_for(self._staff.site, self._staff.role))


def desk_for(site: Site, viewer: str) -> Desk:
    room, keys = site.room, site.room.roster.keys
    posts = (e for group in room.groups.values() for e in group.feed.values() if not e.held_for)
    desk = Desk(
        **structs.asdict(room.settings),
        viewer=viewer,
        identity=room.roster.identity,
        addresses=site.addresses.for_students,
        local_only=site.addresses.local_only,
        groups=list(_teams(site, with_codes=viewer == "teacher")),
        bricks=brick_rows(room.lending),
        line=list(room.lending.line),
        sources=site.following.states(),
        ties=[_Tie(follow, tied) for follow, tied in site.following.ties.items()],
        recent=list(map(_brief, nlargest(LISTED_POSTS, posts, key=attrgetter("id")))),
        shown=brief_post(room.entry(room.shown)) if room.shown else None,
    )
    if viewer != "teacher":
        return desk
    return structs.replace(
        desk,
        links={"projector": f"/projector/{keys['projector']}", "helper": f"/desk/{keys['helper']}"},
        held=held_posts(room, LISTED_POSTS),
        held_total=room.log.count_held(),
        approved=list(map(brief_post, room.log.approved(LISTED_POSTS))),
        speech=list(room.speech.waiting),
        allowed=room.speech.allowed,
        filter_warning=filter_warning(room.filter.folder.now) if room.filter else "",
    )


def held_posts(room: Room, most: int) -> list[FeedPost]:
    def listed(entry: Entry) -> FeedPost:
        group = room.groups[entry.group]
        # From the feed if it is still there, since only that knows a stranger's name.
        post = brief_post(group.feed.get(entry.id, entry))
        return structs.replace(post, message=_RELEASED) if entry.id in group.released else post

    return list(map(listed, room.log.held(most)))


def _teams(site: Site, with_codes: bool) -> Iterator[_Team]:
    room = site.room
    online = {page.device for page in site.pages()}
    devices = defaultdict(list)
    for device in room.roster.devices.values():
        devices[device.team].append(_Device(device.id, device.name, device.id in online))
    for team in room.roster.teams():
        group, station = room.groups[team.id], room.station_of(team.id)
        pose, doing = station.driver.scene.pose.rounded(), activity(station, seen_by=team.id)
        problems, host = group.kit.folder.now.problems, room.host_for(group)
        yield _Team(
            **structs.asdict(group.settings),
            id=team.id,
            team=team.name,
            colour=team.colour,
            code=team.code if with_codes else "",
            code_expires=team.code_expires,
            code_expired=room.roster.has_expired(team),
            devices=devices[team.id],
            robot=to_builtins(pose) | to_builtins(doing),
            steers="" if host is group else host.name,
            last_error=(str(problems[0]) if problems else group.last_error)[:_ERROR_CHARACTERS],
            last_active=group.last_active,
            kit_live=not problems,
            posts=group.posts,
            progress=group.progress_shown,
        )
