"""`robokit collect`: live posts as JSON Lines."""

import json
import sys
from collections.abc import Iterator
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Annotated

import typer

from robokit.cli.following import BudgetOption, News, States, parse_follows
from robokit.cli.output import show_json, tell
from robokit.post import Post
from robokit.sources.collector import Collector
from robokit.sources.follow import FORMS, X_BUDGET, Follow


def collect(
    follow: Annotated[list[str], typer.Argument(metavar="FOLLOW...", help=f"{FORMS}.")],
    limit: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Stop after this many posts.")
    ] = None,
    save: Annotated[Path | None, typer.Option(help="Also add the posts to this file.")] = None,
    x_budget: BudgetOption = X_BUDGET,
) -> None:
    """Print live posts as JSON Lines, which read and replay take. Ctrl-C stops it."""
    follows = parse_follows(follow)
    if save:
        _prepare(save)
    with suppress(KeyboardInterrupt), closing(LivePosts(follows, x_budget)) as posts:
        for post in islice(posts, limit):
            time = post.time.isoformat() if post.time else None
            record = {"id": post.id, "author": post.author, "text": post.text, "time": time}
            if save:
                with save.open("a", encoding="utf-8", newline="\n") as file:
                    print(json.dumps(record), file=file)
            show_json(record)
            sys.stdout.flush()
        if posts.has_failure:
            raise typer.Exit(1)


def _prepare(file: Path) -> None:
    """Check that posts can be added to the file, before any are paid for."""
    with file.open("a+b") as saved:
        size = saved.tell()
        saved.seek(0)
        if saved.read(1) not in (b"", b"{"):
            raise typer.BadParameter(f"{file} holds something else. Save to a new file.")
        saved.seek(max(size - 1, 0))
        if saved.read(1) not in (b"", b"\n"):
            saved.write(b"\n")


class LivePosts:
    """Iterates posts until every source has failed, telling of each change of state."""

    def __init__(self, follows: list[Follow], x_budget: int) -> None:

        self.has_failure = False
        self._follows = follows
        self._events: SimpleQueue[Post | States] = SimpleQueue()
        self._news = News()
        self._collector: Collector = Collector(
            on_post=lambda delivery: self._events.put(delivery.post),
            on_held=lambda delivery: self._events.put(delivery.post),
            on_change=lambda: self._events.put(self._collector.states()),
            x_budget=x_budget,
            keep_late=True,
        )

    def __iter__(self) -> Iterator[Post]:
        for follow in self._follows:
            self._collector.follow(follow)
        while True:
            # Read before the queue, so that a source's last posts are still taken from it.
            states = self._collector.states()
            try:
                # On Windows, Ctrl-C cannot interrupt a wait, so each is short.
                event = self._events.get(timeout=0.1)
            except Empty:
                if all(state["status"] == "failed" for state in states):
                    self._tell_changes(states)
                    return
                continue
            if isinstance(event, Post):
                yield event
            else:
                self._tell_changes(event)

    def close(self) -> None:
        self._collector.stop()
        for state in self._collector.states():
            if state["reads"]:
                tell(f"{state['name']}: {state['reads']:,} of {state['budget']:,} posts read.")

    def _tell_changes(self, states: States) -> None:
        for state in self._news.among(states):
            if state["status"] != "connecting":
                tell(state["summary"])
            self.has_failure |= state["status"] == "failed"
