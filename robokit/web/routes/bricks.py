"""The teacher's real robots: finding and adding them, and lending them to groups."""

from robokit.problem import RobokitError
from robokit.robots.arena_file import arena_names
from robokit.web import access
from robokit.web.routing import Routes
from robokit.web.site import Site
from robokit.workshop.lending import CROWD

routes = Routes()


@routes.add("POST /api/desk/bricks", access.teacher)
async def add_brick(site: Site, *, address: str) -> None:
    await site.room.lending.add(address)


@routes.add("POST /api/desk/bricks/search", access.teacher)
async def search_for_robots(site: Site) -> dict[str, object]:
    search = await site.room.lending.search()
    robots = [{"address": str(each), "kind": each.kind.title} for each in search.found]
    return {"robots": robots, "notes": search.notes}


@routes.add("GET /api/desk/mats", access.teacher)
async def list_mats(_: Site) -> list[str]:
    return arena_names()


@routes.add("POST /api/desk/bricks/{id:int}/mat", access.teacher)
async def lay_mat(site: Site, id: int, *, name: str) -> None:
    site.room.lending.lay_mat(id, name)


@routes.add("DELETE /api/desk/bricks/{id:int}", access.teacher)
async def remove_brick(site: Site, id: int) -> None:
    site.room.lending.remove(id)


@routes.add("POST /api/desk/bricks/{id:int}/lend", access.teacher)
async def lend_brick(site: Site, id: int, *, group: int | None = None) -> None:
    if group is not None and group != CROWD:
        site.room.group(group)
    site.room.lending.lend(id, group)


@routes.add("POST /api/desk/line", access.teacher)
async def set_line(site: Site, *, groups: list[int]) -> None:
    if not site.room.groups.keys() >= set(groups):
        raise RobokitError("The line is a list of groups' numbers.")
    site.room.lending.line = list(dict.fromkeys(groups))
    site.room.lending.advance()
