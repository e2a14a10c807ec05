"""What the two commands that start a server share."""

import sys
import threading
import webbrowser
from typing import Annotated

import typer

from robokit.cli.output import show

PortOption = Annotated[
    int | None,
    typer.Option(min=0, max=65535, metavar="N", help="With none: the first free one from 8000."),
]
NoBrowserOption = Annotated[bool, typer.Option("--no-browser", help="Do not open the page.")]


def announce(lines: list[str], page_to_open: str | None) -> None:
    for line in (*lines, "Press Ctrl-C to stop."):
        show(line)
    sys.stdout.flush()
    if page_to_open:
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=[page_to_open], daemon=True).start()
