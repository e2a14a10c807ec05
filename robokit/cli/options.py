"""Arguments and options that several commands share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from robokit.problem import RobokitError

KIT_HELP = "A kit's folder, or a shipped kit: starter, english, spanish or scan."

KitOption = Annotated[str, typer.Option("--kit", metavar="KIT", help=KIT_HELP)]
KitAsOption = Annotated[str | None, typer.Option("--kit", hidden=True)]
"""For a command whose argument is the kit, since the others teach people to write --kit."""
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]
PostsFile = Annotated[
    str, typer.Argument(metavar="FILE", help="A file of posts, or - for standard input.")
]


@contextmanager
def as_a_wrong_call(option: str | None = None) -> Iterator[None]:
    """A mistake inside is in what was typed, so the usage is shown and the exit status is 2."""
    try:
        yield
    except RobokitError as error:
        raise typer.BadParameter(str(error), param_hint=option) from error
