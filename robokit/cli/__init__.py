"""The `robokit` command. To start quickly, it loads only the command that is called."""

import atexit
import gc
import io
import sys
from collections.abc import Container
from importlib import import_module
from typing import Annotated

import typer

from robokit.cli.output import show, tell
from robokit.problem import RobokitError

_COMMANDS = {
    "run": ("run", "Open a page where posts move a robot."),
    "new": ("kits", "Make a kit to edit."),
    "check": ("kits", "Find a kit's problems, and run its rules' examples."),
    "explain": ("explain", "Show how one post is understood, or why nothing happened."),
    "read": ("read", "Show the steps of every post in a file."),
    "replay": ("replay", "Simulate a file of posts at full speed."),
    "score": ("score", "Measure a kit on labelled posts or conversations."),
    "collect": ("collect", "Print or save live posts."),
    "challenge": ("course", "Check a kit against a lesson's challenge."),
    "lesson": ("course", "Make the kit that a lesson starts from."),
    "handouts": ("course", "Write the course as printable pages."),
    "suggest": ("suggest", "Find words that a kit's lists lack."),
    "search": ("search", "Find a pattern in a file of posts."),
    "learn": ("learn", "Train a model, or set rules against vectors and a chatbot."),
    "class": ("classroom", "Run a whole class from this computer."),
    "robot": ("robot", "Find, check and set up a real robot."),
}
"""Each one's module in `commands/`, and its line in the help.

The module has a function of the command's name, or an `app` if the command has others under it.
"""


def build_app(loaded: Container[str] = _COMMANDS) -> typer.Typer:
    """Commands that are not `loaded` are only listed."""
    app = typer.Typer(
        help="Drive a robot with plain English. Start with: robokit run",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_own_options)
    for name, (file, summary) in _COMMANDS.items():
        if name not in loaded:
            app.command(name, help=summary)(lambda: None)
        elif hasattr(module := import_module(f"robokit.cli.commands.{file}"), "app"):
            app.add_typer(module.app, name=name, help=summary, no_args_is_help=True)
        else:
            app.command(name, short_help=summary)(getattr(module, name))
    return app


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        show(f"robokit {version('robokit')}")
        raise typer.Exit


def _own_options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Those that come before the command."""


def main(arguments: list[str] | None = None) -> None:
    """Run one command. Exits with 0 when done, 1 on problems or failure, 2 on a wrong call."""
    # Starting makes many objects and no garbage, and looking for some would take a tenth of it.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)  # Nor is any worth looking for at the end.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would otherwise write redirected output in a code page that has no emoji.
            stream.reconfigure(encoding="utf-8", errors="replace")
    words = [word for word in arguments or sys.argv[1:] if not word.startswith("-")]
    try:
        build_app(words[:1])(arguments, prog_name="robokit")
    except RobokitError as error:
        for problem in error.problems:
            tell(str(problem))
        sys.exit(1)
    except OSError as error:
        tell(": ".join(str(part) for part in (error.filename, error.strerror or error) if part))
        sys.exit(1)
