"""Posts from X, Mastodon and Bluesky, each passed to the group that follows its source."""

import asyncio
from collections.abc import Iterable
from functools import partial
from typing import Any

from msgspec.structs import replace

from robokit.problem import RobokitError
from robokit.session.turn import State
from robokit.sources.admission import Delivery
from robokit.sources.collector import Collector
from robokit.sources.follow import parse_follow
from robokit.workshop.log import Entry
from robokit.workshop.posting import new_entry, post
from robokit.workshop.room import Room


class Following:
    """Make it on the event loop. It carries on with the ties that the room's store holds."""

    def __init__(self, room: Room, allowed: Iterable[str], x_budget: int) -> None:
        self._room = room
        self.ties = room.store.load("ties", dict[str, int], {})
        """The group that each follow drives."""
        on_loop = asyncio.get_running_loop().call_soon_threadsafe
        self._collector = Collector(
            on_post=partial(on_loop, partial(self._deliver, may_drive=True)),
            on_held=partial(on_loop, partial(self._deliver, may_drive=False)),
            x_budget=x_budget,
        )
        for name in allowed:
            self._collector.allow(name)
        for follow in self.ties:
            self._collector.follow(parse_follow(follow))

    def tie(self, follow: str, group: int) -> None:
        parsed = parse_follow(follow)
        self._keep({**self.ties, str(parsed): self._room.group(group).id})
        self._collector.follow(parsed)

    def untie(self, follow: str) -> None:
        parsed = parse_follow(follow)
        self._keep({tied: group for tied, group in self.ties.items() if tied != str(parsed)})
        self._collector.unfollow(parsed)

    def _keep(self, ties: dict[str, int]) -> None:
        self._room.store.save("ties", ties)
        self.ties = ties

    def states(self, group: int | None = None) -> list[dict[str, Any]]:
        """Of every source, or of those that one group follows, naming no other's accounts."""
        wanted = [follow for follow, tied in self.ties.items() if group in (None, tied)]
        states = self._collector.states() if wanted else []
        return [
            {**state, "follows": follows}
            for state in states
            if (follows := [follow for follow in state["follows"] if follow in wanted])
        ]

    def _deliver(self, delivery: Delivery, may_drive: bool) -> None:
        tied = [(self.ties[str(f)], f) for f in delivery.follows if str(f) in self.ties]
        accounts = {group for group, follow in tied if follow.kind == "account"}
        room, text, author = self._room, delivery.post.text, delivery.post.author
        via = delivery.follows[0].service
        for group in dict(tied):
            entry = new_entry(room, room.group(group), text, via=via, author=author)
            # An account that is tied to one group is still a stranger to the others.
            if may_drive and (room.solo or group in accounts):
                room.background.start(self._post(entry))
            else:
                room.record(entry.held("stranger", "This account may not drive the robot."))

    async def _post(self, entry: Entry) -> None:
        """A refusal is logged, since the author is not there to be told."""
        try:
            await post(self._room, entry)
        except RobokitError as refusal:
            refused = entry.outcome.to(State.REFUSED)
            self._room.record(replace(entry, outcome=refused, message=str(refusal)))

    def close(self) -> None:
        self._collector.stop()
