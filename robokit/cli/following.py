"""What the two commands that follow live posts share."""

from collections.abc import Iterable
from typing import Annotated, Any

import typer

from robokit.cli.options import as_a_wrong_call
from robokit.sources.follow import Follow, parse_follow

States = list[dict[str, Any]]

BudgetOption = Annotated[
    int, typer.Option("--x-budget", min=1, metavar="N", help="Stop reading X after so many posts.")
]


def parse_follows(texts: Iterable[str]) -> list[Follow]:
    with as_a_wrong_call():
        return [parse_follow(text) for text in texts]


class News:
    """Remembers how each source was doing, so that the terminal hears of each change once."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[str, str]] = {}

    def among(self, states: States) -> States:
        latest = {state["name"]: (state["status"], state["message"]) for state in states}
        news = [one for one in states if latest[one["name"]] != self._known.get(one["name"])]
        self._known |= latest
        return news
