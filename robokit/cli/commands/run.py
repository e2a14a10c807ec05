"""`robokit run`: one kit, one robot, one page."""

import asyncio
from typing import Annotated

import typer

from robokit.cli.following import BudgetOption, News, parse_follows
from robokit.cli.options import KIT_HELP, KitAsOption, as_a_wrong_call
from robokit.cli.output import tell
from robokit.cli.serving import NoBrowserOption, PortOption, announce
from robokit.robots.real import kinds
from robokit.sources.follow import FORMS, X_BUDGET
from robokit.web.addresses import listen
from robokit.web.process import prepare_to_serve
from robokit.web.server import Server
from robokit.web.site import Site
from robokit.workshop.following import Following
from robokit.workshop.room_setup import solo_room

_HOST = "127.0.0.1"


def _check_names(names: list[str] | None) -> list[str] | None:
    # PowerShell takes a bare @ann for a variable and drops it, so the next option lands here.
    if any(name.startswith("-") for name in names or ()):
        raise typer.BadParameter("It needs a name. Leave out the first @, as in --allow ann.")
    return names


AllowOption = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAME", callback=_check_names, help="Another account that may drive. No @ needed."
    ),
]


def run(
    kit: Annotated[
        str | None, typer.Argument(help=f"{KIT_HELP} With none: ./my-kit, made from english.")
    ] = None,
    robot: Annotated[str, typer.Option(help=f"sim, or one of {kinds.FORMS}.")] = "sim",
    arena: Annotated[str | None, typer.Option(help="A shipped arena, or a YAML file.")] = None,
    follow: Annotated[list[str] | None, typer.Option(help=f"{FORMS}.")] = None,
    allow: AllowOption = None,
    x_budget: BudgetOption = X_BUDGET,
    port: PortOption = None,
    no_browser: NoBrowserOption = False,
    kit_option: KitAsOption = None,
) -> None:
    """Open a page where posts move a robot, and edit its kit there."""
    follows = parse_follows(follow or [])
    if robot != "sim":
        with as_a_wrong_call("--robot"):
            kinds.parse_address(robot)

    def ready(site: Site) -> None:
        folder, address = site.room.groups[1].kit.folder, site.addresses.for_this_computer
        lines = [f"robokit is running at {address}", f"Your kit is in {folder.path}"]
        if folder.now.problems:
            lines.append("The kit cannot work until these are mended, on the page or elsewhere:")
            lines += map(str, folder.now.problems)
        announce(lines, None if no_browser else address)
        for followed in follows:
            site.following.tie(str(followed), 1)
        if follows:
            site.room.background.start(_report_sources(site.following))

    with listen(_HOST, port) as listener, solo_room(kit or kit_option, robot, arena) as room:
        prepare_to_serve()
        Server(room, listener, _HOST, allow or (), x_budget).run_until_stopped(ready)


async def _report_sources(following: Following) -> None:
    """Tell the terminal too whenever a followed source connects, retries or fails."""
    news = News()
    while True:
        for state in news.among(following.states()):
            tell(state["summary"])
        await asyncio.sleep(0.2)
