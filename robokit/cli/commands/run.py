"""`robokit run`: one kit, one robot, one page."""

from typing import Annotated

import typer

from robokit.cli.commands.robot import read_address
from robokit.cli.options import KIT_HELP
from robokit.cli.posts import BudgetOption, parse_follows
from robokit.cli.serving import AllowOption, NoBrowserOption, PortOption, announce, report_sources
from robokit.robots.real import kinds
from robokit.sources.follow import FORMS, X_BUDGET

_HOST = "127.0.0.1"


def register(app: typer.Typer) -> None:
    app.command()(run)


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
) -> None:
    """Open a page where posts move a robot, and edit its kit there."""
    follows = parse_follows(follow or [])
    if robot != "sim":
        read_address(robot, "--robot")

    from robokit.web.addresses import listen
    from robokit.web.process import prepare_to_serve
    from robokit.web.server import Server
    from robokit.web.site import Site
    from robokit.workshop.room_setup import solo_room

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
            site.room.background.start(report_sources(site.following.states))

    with listen(_HOST, port) as listener, solo_room(kit, robot, arena) as room:
        prepare_to_serve()
        Server(room, listener, _HOST, allow or (), x_budget).run_until_stopped(ready)
