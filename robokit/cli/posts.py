"""How commands read a saved file, and tell of what they had to skip."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

import typer

from robokit.cli.output import tell
from robokit.post import Post
from robokit.problem import Problem
from robokit.sources.saved import Record, read_records
from robokit.sources.text_stream import OnProblem

BIG_FILE_BYTES = 500_000


@contextmanager
def skipping() -> Iterator[OnProblem]:
    """Gives a function that tells of a bad line. If there were any, exits with 1 on leaving."""
    has_skipped = False

    def skip(problem: Problem) -> None:
        nonlocal has_skipped
        has_skipped = True
        tell(str(problem))

    yield skip
    if has_skipped:
        raise typer.Exit(1)


@contextmanager
def saved_records(
    file: str, skip: OnProblem, columns: Sequence[str] = ("text",), *, progress: bool = True
) -> Iterator[Iterator[Record]]:
    """On a terminal, a big file shows a progress bar."""

    def open_file(path: Path) -> BinaryIO:
        if not (progress and sys.stderr.isatty() and path.stat().st_size >= BIG_FILE_BYTES):
            return path.open("rb")
        from rich.console import Console
        from rich.progress import Progress

        console = Console(stderr=True, soft_wrap=True)
        # Results that go to a file or pipe must not be drawn above the bar instead.
        bar = Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty())
        return drawn.enter_context(bar).open(path, "rb", description="Reading")

    with ExitStack() as drawn:
        yield read_records(file, skip, columns, open_file)


@contextmanager
def saved_posts(file: str, *, progress: bool = True) -> Iterator[Iterator[Post]]:
    """The posts alone, while `skipping` bad lines."""

    def posts_of(records: Iterable[Record]) -> Iterator[Post]:
        record = None
        for record in records:
            yield record.post
        if record is None:
            tell("No posts came in." if file == "-" else f"{file}: has no posts.")

    with skipping() as skip, saved_records(file, skip, progress=progress) as records:
        yield posts_of(records)
