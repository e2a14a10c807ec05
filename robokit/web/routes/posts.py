"""A group's posts and its robot."""

import json
import re

import msgspec
from starlette.requests import Request
from starlette.responses import Response

from robokit.refusals import NotAllowed, NotFound
from robokit.web import access
from robokit.web.access import Visit
from robokit.web.routing import Routes, TooLong, read_json
from robokit.web.views.posts import FeedPost, post_for_group
from robokit.web.views.robots import activity, robot_fields
from robokit.workshop import posting

routes = Routes()

_OPENING = re.compile(r'"text"\s*:\s*"((?:[^"\\]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4}){0,200})')
"""How the text begins, in a request that is too long to be read to its end."""


class _Text(msgspec.Struct):
    text: str


@routes.add("POST /api/posts", access.anyone)
async def post(request: Request) -> FeedPost:
    """It is counted, and its length refused, only once it is known whether it is a stop."""
    visit = access.uncounted_visit(request)
    room, group, device = visit.room, visit.group, visit.device.id if visit.device else 0
    try:
        text = (await read_json(request, _Text)).text
    except TooLong as refusal:
        if opening := _OPENING.search(refusal.start.decode(errors="replace")):
            posting.stop_if_asked(room, group, json.loads(f'"{opening[1]}"', strict=False))
        raise
    entry = posting.new_entry(room, group, text, device=device)
    return post_for_group(await posting.post(room, entry), room)


@routes.add("GET /api/posts", access.visit)
async def feed(visit: Visit) -> dict[str, list[FeedPost]]:
    visit.group.count_sending_of_feed()
    return {"posts": [post_for_group(entry, visit.room) for entry in visit.group.feed.values()]}


@routes.add("GET /api/posts/{id:int}/explanation", access.visit)
async def explanation(visit: Visit, id: int) -> Response:
    entry = visit.room.entry(id)
    if entry.group != visit.group.id:
        raise NotFound("There is no such post.")
    if entry.held_for:
        visit.expect_teacher()
    if entry.kit_of != entry.group and visit.viewer == "student":
        raise NotAllowed("Another group's rules read this post. Ask them how it went!")
    return Response(await posting.explanation(visit.room, entry), media_type="application/json")


@routes.add("GET /api/robot", access.uncounted_visit)
async def robot(visit: Visit) -> dict[str, object]:
    station = visit.room.station_for(visit.group)
    frame = station.driver.scene.frame()
    shown = robot_fields(frame, activity(station, seen_by=visit.group.id))
    del shown["trail"], shown["sounds"]
    return {**msgspec.to_builtins(frame.pose), **shown}


@routes.add("POST /api/stop", access.uncounted_visit)
async def stop(visit: Visit) -> None:
    visit.room.stop(visit.group, by_staff=visit.is_teacher)


@routes.add("POST /api/reset", access.visit)
async def reset(visit: Visit) -> None:
    visit.room.reset(visit.group, by_staff=visit.is_teacher)


@routes.add("POST /api/help", access.visit)
async def ask_for_help(visit: Visit, *, wanted: bool) -> None:
    visit.group.change_settings(help=wanted)
