"""`robokit class`: run a whole room from one computer, and look after what it stores."""

import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer

from robokit.cli.options import KIT_HELP
from robokit.cli.output import show, show_csv, tell
from robokit.cli.serving import NoBrowserOption, PortOption, announce
from robokit.textfile import write_text
from robokit.workshop.class_folder import delete_class, expect_class, open_class, restore_class
from robokit.workshop.export import csv_lines
from robokit.workshop.roster import Roster

if TYPE_CHECKING:
    from robokit.web.proxy import Proxy

ClassFolder = Annotated[Path, typer.Argument(metavar="FOLDER", help="Where the class is kept.")]
CsvOption = Annotated[
    Path | None, typer.Option("--output", "-o", help="A file for Excel, instead of printing.")
]
HostOption = Annotated[
    str | None, typer.Option(help="The address to listen on: all of them, or 127.0.0.1 with --url.")
]
UrlOption = Annotated[
    str | None, typer.Option(help="The class's https:// address, behind a reverse proxy.")
]
ProxyOption = Annotated[
    str | None,
    typer.Option(metavar="IP", help="With --url: where the proxy runs, if not on this computer."),
]

app = typer.Typer()

_RENEWED = "Some join codes had expired and have been replaced: print the cards again."
_LENGTHENED = (
    "Join codes that had expired, or were too short for the internet, have been replaced: "
    "print the cards again."
)


@app.command()
def start(
    folder: ClassFolder,
    groups: Annotated[
        int | None,
        typer.Option(min=1, max=200, metavar="N", help="14 for a new class. More can be added."),
    ] = None,
    kit: Annotated[
        str | None,
        typer.Option(
            "--from", "--kit", metavar="KIT", help=f"What new groups start from. {KIT_HELP}"
        ),
    ] = None,
    host: HostOption = None,
    port: PortOption = None,
    url: UrlOption = None,
    proxy: ProxyOption = None,
    no_browser: NoBrowserOption = False,
) -> None:
    """Start a class, or carry on with one. New groups get the starter kit."""
    from robokit.web.proxy import parse_proxy

    if url is None and proxy is not None:
        raise typer.BadParameter("It goes with --url.", param_hint="--proxy")
    behind = None if url is None else parse_proxy(url, proxy)
    _serve(folder, groups, kit, host, port, no_browser, proxy=behind)


@app.command()
def rehearse(
    host: HostOption = None, port: PortOption = None, no_browser: NoBrowserOption = False
) -> None:
    """Try the desk, the projector and your network with 14 pretend groups. Nothing is kept."""
    with TemporaryDirectory(prefix="robokit-") as scratch:
        _serve(Path(scratch, "rehearsal"), None, "english", host, port, no_browser, pretending=True)


def _serve(
    folder: Path,
    groups: int | None,
    kit: str | None,
    host: str | None,
    port: int | None,
    no_browser: bool,
    *,
    proxy: "Proxy | None" = None,
    pretending: bool = False,
) -> None:
    from robokit.web.addresses import host_and_port, listen
    from robokit.web.process import prepare_to_serve
    from robokit.web.server import Server
    from robokit.web.site import Site
    from robokit.workshop.moderation import filter_warning
    from robokit.workshop.rehearsal import pretend
    from robokit.workshop.room_setup import class_room

    host, port = host_and_port(host, port, proxy)
    is_new = not any(folder.glob("groups/*"))

    def ready(site: Site) -> None:
        room, here = site.room, site.addresses.for_this_computer
        desk = f"{here}/desk/{room.roster.keys['teacher']}"
        lines = [
            f"Students join at {site.addresses.for_students[0]}",
            f"Your desk (keep this link private): {desk}",
            f"The projector: {here}/projector/{room.roster.keys['projector']}",
        ]
        if not pretending:
            lines.append(
                f"{len(room.groups)} groups are kept in {folder}. The desk prints their cards."
            )
        if groups and groups < len(room.groups):
            lines.append("--groups only adds groups, so that nobody's work is lost.")
        if room.roster.renew_expired_codes() and not is_new:
            lines.append(_LENGTHENED if proxy else _RENEWED)
        if proxy:
            lines.append(f"The proxy must pass requests on to {site.addresses.listening_at}")
        if room.filter and (warning := filter_warning(room.filter.folder.now)):
            lines.append(warning)
        if site.addresses.local_only:
            lines.append("Only this computer can reach that address.")
        announce(lines, None if no_browser or proxy else desk)
        for group in room.groups.values() if pretending else ():
            room.background.start(pretend(room, group, Random(group.id)))

    with listen(host, port) as listener, class_room(folder, groups, kit) as room:
        prepare_to_serve(len(room.groups))
        Server(room, listener, host, proxy=proxy).run_until_stopped(ready)
    if room.deleted:
        show("The class has been deleted.")


@app.command()
def codes(folder: ClassFolder) -> None:
    """Print each team and its join code."""
    with open_class(folder) as store:
        roster = Roster(store)
        if roster.renew_expired_codes():
            tell(_RENEWED)
        for team in roster.teams():
            show(f"{team.name}\t{team.code}")


@app.command()
def report(
    folder: ClassFolder,
    private: Annotated[
        bool, typer.Option("--private", help="The teacher's copy, with unapproved words too.")
    ] = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="The file to write, instead of printing.")
    ] = None,
) -> None:
    """Make one HTML page about the class's posts, safe to show to the room."""
    from robokit.insights.reports.report import report_page
    from robokit.web.views.report import class_record

    with open_class(folder) as store:
        page = report_page(class_record(store, private=private))
    if output is None and sys.stdout.isatty():
        # HTML is no use on a terminal. The copies differ in name, so neither passes for the other.
        output = Path(f"{folder.resolve().name}-{'private-' * private}report.html")
    if output:
        write_text(output, page)
        show(f"Wrote {output}. Open it in a browser.")
    else:
        print(page)


@app.command()
def marks(folder: ClassFolder, output: CsvOption = None) -> None:
    """Print each team's results, hints and catch-ups as CSV."""
    from robokit.workshop.lesson_progress import marks_csv

    with open_class(folder) as store:
        show_csv(marks_csv(store), output)


@app.command()
def export(
    folder: ClassFolder,
    held: Annotated[bool, typer.Option("--held", help="Only what the filter held.")] = False,
    output: CsvOption = None,
) -> None:
    """Print the log of posts as CSV."""
    with open_class(folder) as store:
        show_csv(csv_lines(store, held), output)


@app.command()
def restore(folder: ClassFolder) -> None:
    """Carry on with a damaged class, from its last backup. Its kits stay as they are."""
    show(restore_class(folder))


@app.command()
def delete(
    folder: ClassFolder,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Delete a class for good: its kits, posts, codes and history."""
    expect_class(folder)
    if not yes:
        typer.confirm(f"Delete every kit and post of the class in {folder}?", abort=True)
    delete_class(folder)
    show("The class has been deleted.")
