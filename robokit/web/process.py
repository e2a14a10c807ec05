"""What a server needs of its process: threads that take turns, open files, and an event loop."""

import asyncio
import gc
import socket
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, TypeVar

T = TypeVar("T")

_PAUSE_SECONDS = 0.01
_OPEN_FILES = 10_240
"""The most that every macOS grants, even where its hard limit is "unlimited"."""


def prepare_to_serve(groups: int = 1) -> None:
    """For a command to call once its room is loaded."""
    sys.setswitchinterval(switch_seconds(groups))
    # A search for rubbish pauses everyone. These are short, and skip what is loaded by now.
    gc.freeze()
    gc.set_threshold(2_000, 5, 1_000)
    _allow_many_open_files()


def switch_seconds(groups: int, platform: str = sys.platform) -> float:
    """How long a busy thread may keep the interpreter, which a post needs a dozen times.

    At the usual 5 ms, one group's slow rule would be felt by all. But each waiting thread wakes
    this often, so more robots need a longer time, and Windows can count no less than 1 ms.
    """
    return max(0.001 if platform == "win32" else 0.0001, groups * 0.00001)


def _allow_many_open_files() -> None:
    """macOS starts a program with room for 256, and each browser keeps about seven connections."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            # Where a policy forbids it, a small class still works.
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


async def accept_next(
    accept: Callable[[socket.socket], Awaitable[T]], listener: socket.socket
) -> T:
    """The next client that stays. Raises OSError only once the listener is closed.

    Windows' usual loop closes the listener for good if one client drops while it is being accepted
    (python/cpython#93821). The selector loop is no way out, since there it fails at 512 sockets.
    """
    while True:
        try:
            return await accept(listener)
        except OSError:
            if listener.fileno() == -1:
                raise
            await asyncio.sleep(_PAUSE_SECONDS)


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.ensure_future(accept_next(super().accept, listener))

    def _report(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """This loop would print a traceback for each client that drops."""
        error = context.get("exception")
        name_deleted = 64
        if not (
            isinstance(error, ConnectionError) or getattr(error, "winerror", 0) == name_deleted
        ):
            loop.default_exception_handler(context)

    def new_loop() -> asyncio.AbstractEventLoop:
        loop = asyncio.ProactorEventLoop(_Proactor())
        loop.set_exception_handler(_report)
        return loop

else:
    import uvloop

    # Unlike Python's own loop, it need not win the interpreter back after each write to a socket.
    new_loop = uvloop.new_event_loop
