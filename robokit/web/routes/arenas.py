"""Choosing an arena, drawing one, and sending one to the class."""

from collections.abc import Collection

from msgspec import Struct

from robokit.editing.arena_plan import ArenaFile, Name, Plan, file_of, plan_of
from robokit.editing.kit_folder import version_of
from robokit.refusals import Conflict
from robokit.robots.arena_file import arena_names, parse_arena
from robokit.robots.motion import FLOOR_COLOURS
from robokit.textfile import decode
from robokit.web import access
from robokit.web.access import Visit
from robokit.web.routing import Routes
from robokit.web.site import Site
from robokit.workshop.group import drawn_arena
from robokit.workshop.room import CLASS_ARENA, OWN_ARENA
from robokit.workshop.worker import in_thread

routes = Routes()

# Room for the largest arena file, however it is escaped.
_BODY_BYTES = 300_000


class _ToEdit(Struct):
    plan: Plan
    version: str | None = None
    colours: Collection[str] = tuple(FLOOR_COLOURS)


@routes.add("GET /api/arenas", access.visit)
async def arenas(visit: Visit) -> dict[str, list[str]]:
    return {"arenas": [*arena_names(), *visit.group.arenas]}


@routes.add("POST /api/arena", access.visit)
async def choose(visit: Visit, *, name: str) -> None:
    visit.room.expect_leave_to_change_arena(by_staff=visit.is_teacher)
    visit.room.choose_arena(visit.group, name)


@routes.add("GET /api/arena/plan", access.visit)
async def current_plan(visit: Visit) -> _ToEdit:
    group = visit.group
    saved = group.arenas.get(OWN_ARENA) if group.settings.arena == OWN_ARENA else None
    return _ToEdit(plan_of(group.arena), version_of(saved))


@routes.add("POST /api/arena/plan", access.visit, _BODY_BYTES)
async def plan_of_a_file(visit: Visit, *, name: Name, content: bytes) -> _ToEdit:
    return _ToEdit(plan_of(await visit.group.kit.checker.run(parse_arena, decode(content), name)))


@routes.add("POST /api/arena/check", access.visit, _BODY_BYTES)
async def check(visit: Visit, *, body: Plan) -> ArenaFile:
    return await visit.group.kit.checker.run(file_of, body)


@routes.add("PUT /api/arena/own", access.visit, _BODY_BYTES)
async def save(visit: Visit, *, text: str, version: str | None = None) -> None:
    """`version` is that of the saved arena which this one is meant to replace."""
    visit.room.expect_leave_to_change_arena(by_staff=visit.is_teacher)
    await visit.group.kit.checker.run(drawn_arena, text)
    saved = visit.group.arenas.get(OWN_ARENA)
    if saved not in (None, text) and version_of(saved) != version:
        raise Conflict("Another arena is saved here already, and there is room for one.", saved)
    visit.room.keep_arena(visit.group, text, OWN_ARENA)


@routes.add("POST /api/desk/arena", access.teacher, _BODY_BYTES)
async def send_to_class(site: Site, *, text: str) -> None:
    arena = await in_thread(drawn_arena, text)
    for group in site.room.groups.values():
        site.room.keep_arena(group, text, CLASS_ARENA)
    site.room.put_crowd_in_arena(arena)
