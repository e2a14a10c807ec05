"""A second process for long computing, so that it never holds up the robots' interpreter."""

import asyncio
import copyreg
import multiprocessing
import os
import pickle
import signal
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from typing import TYPE_CHECKING, TypeVar, cast

from robokit.kits.kit import Kit, build_kit
from robokit.problem import RobokitError
from robokit.refusals import TooMuch

if TYPE_CHECKING:
    from pebble import ProcessPool

T = TypeVar("T")

_MOST_SECONDS = 45
_MOST_WAITING = 3
_IDLE_SECONDS = 600

# A kit crosses as its files. The other side builds it, or has it still from the last job.
copyreg.pickle(Kit, lambda kit: (build_kit, (kit.files,)))


class SideProcess:
    """Runs one job at a time. It lives only while it is in use, since it takes much memory."""

    def __init__(self) -> None:
        self._pool: ProcessPool | None = None
        self._idling: asyncio.TimerHandle | None = None
        self._owners: list[object] = []

    async def run(self, owner: object, job: Callable[[], T], seconds: float = _MOST_SECONDS) -> T:
        """`job` must be picklable. An owner with several waiting is refused, to keep turns fair."""
        from pebble import ProcessExpired, ProcessPool

        if self._owners.count(owner) >= _MOST_WAITING:
            raise TooMuch("The computer is still working on your last request. Wait a moment.")
        if self._idling:
            self._idling.cancel()
        if not (self._pool and self._pool.active):
            # Not forked: the server has threads, and their locks would be copied while held.
            spawn = multiprocessing.get_context("spawn")
            self._pool = ProcessPool(1, initializer=_give_way, context=spawn)
        self._owners.append(owner)
        try:
            running = self._pool.schedule(_run, [pickle.dumps(job)], timeout=seconds)
            return cast(T, await asyncio.wrap_future(running))
        except TimeoutError as error:
            raise RobokitError("That took too long, so it was given up.") from error
        except (ProcessExpired, BrokenExecutor) as error:
            raise RobokitError("That could not be worked out. Please try again.") from error
        finally:
            self._owners.remove(owner)
            if not self._owners:
                self._idling = asyncio.get_running_loop().call_later(_IDLE_SECONDS, self.close)

    def close(self) -> None:
        if self._pool:
            self._pool.stop()  # type: ignore[no-untyped-call]
            self._pool.join()


def _run(job: bytes) -> object:
    """Unpickled here, so that a kit which cannot be built is this job's error, not the pool's."""
    return pickle.loads(job)()


def _give_way() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
    if hasattr(os, "nice"):
        os.nice(10)
