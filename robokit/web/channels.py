"""Live updates. Pages that show the same share a channel, so each change is worked out once."""

import asyncio
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from robokit.store import to_json
from robokit.workshop.room import Room

NO_ACCESS = 4401
CLASS_DELETED = 4410
TOO_SLOW = 1013
MOST_UNSENT_BYTES = 2_000_000

_PING_SECONDS = 5
_GROUPS_AT_FULL_RATE = 20


class View:
    """What one kind of page is told. A message is a record whose tag is its `type`."""

    def __init__(self, room: Room) -> None:
        self.room = room
        self.crowding = max(1, len(room.groups) / _GROUPS_AT_FULL_RATE)
        """How many times less often to look, so that a huge class keeps its robots on time."""
        self._last: dict[type, object] = {}

    def changes(self) -> Iterator[object]:
        """The messages for what has changed since the last call. The first call gives all."""
        raise NotImplementedError

    def interval(self) -> float:
        """Seconds until it is worth asking again."""
        raise NotImplementedError

    def if_changed(self, *messages: object) -> Iterator[object]:
        """Those that differ from the last of their type."""
        for message in messages:
            if message != self._last.get(type(message)):
                self._last[type(message)] = message
                yield message


@dataclass(eq=False, slots=True)
class Page:
    """One open socket. A channel's pages share their messages, so they share one bound too."""

    device: int | None = None
    close_code: int = 0
    unsent_bytes: int = 0
    _outbox: asyncio.Queue[bytes] = field(default_factory=asyncio.Queue)

    def send(self, messages: Sequence[bytes]) -> None:
        if self.unsent_bytes > MOST_UNSENT_BYTES:
            # It has stopped reading. It is told everything afresh when it comes back.
            self.close(TOO_SLOW)
        for message in () if self.close_code else messages:
            self.unsent_bytes += len(message)
            self._outbox.put_nowait(message)

    def close(self, code: int) -> None:
        while not self._outbox.empty():
            self._outbox.get_nowait()
        self.close_code, self.unsent_bytes = self.close_code or code, 0
        self._outbox.put_nowait(b"")

    async def next_message(self) -> str:
        """Empty once the page is to be closed."""
        message = await self._outbox.get()
        self.unsent_bytes -= len(message)
        return message.decode()


class Channel:
    """Looks at its view again and again, for as long as it has pages."""

    def __init__(self, view: View) -> None:
        self.pages: set[Page] = set()
        self._view = view
        self._last_sent = time.monotonic()
        self._next_look: asyncio.TimerHandle | None = None

    def join(self, page: Page, view: View) -> None:
        """The new view starts afresh for all of the pages, which keeps them in step."""
        page.send([_ping()])
        self.pages.add(page)
        self._view = view
        self.look_in(0)

    def look_in(self, seconds: float = 0) -> None:
        if self._next_look:
            self._next_look.cancel()
        if self.pages:
            self._next_look = asyncio.get_running_loop().call_later(seconds, self._look)

    def _look(self) -> None:
        try:
            messages = list(map(to_json, self._view.changes()))
        except Exception:
            # Its pages would seem live, and show nothing more. Now they connect again.
            for page in self.pages:
                page.close(TOO_SLOW)
            raise
        if messages or time.monotonic() - self._last_sent > _PING_SECONDS:
            self._last_sent = time.monotonic()
            for page in self.pages:
                page.send(messages or [_ping()])
        self.look_in(self._view.interval())


def _ping() -> bytes:
    return to_json({"type": "ping", "now": time.time()})
