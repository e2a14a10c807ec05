"""Slow work, kept off the event loop and within each group's share of the computer."""

import asyncio
import logging
import math
import time
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar, TypeVarTuple

from anyio import CapacityLimiter, to_thread

from robokit.refusals import TooMuch

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Allowance:
    """An amount that spending lowers and time restores, up to `most`."""

    def __init__(
        self, most: float, each_second: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._most = most
        self._each_second = each_second
        self._clock = clock
        self._full_at = clock()

    def spend(self, amount: float = 1) -> None:
        self._full_at = max(self._full_at, self._clock()) + amount / self._each_second

    def pay_for(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Run a job, and spend the seconds of computing that it takes."""
        started = time.thread_time()
        try:
            return job(*arguments)
        finally:
            self.spend(time.thread_time() - started)

    def seconds_overdrawn(self) -> float:
        """How long until more may be spent; 0 if it may be now."""
        return max(0.0, self._full_at - self._clock() - self._most / self._each_second)


def share(most: float, each_second: float, *, solo: bool) -> Allowance:
    """Somebody who has the computer to themselves may use all of it."""
    return Allowance(math.inf if solo else most, each_second)


async def in_thread(job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """Run a job at once, on a thread that the whole room shares and Ctrl-C does not wait for."""
    unlimited = CapacityLimiter(1)
    return await to_thread.run_sync(job, *arguments, abandon_on_cancel=True, limiter=unlimited)


class Worker:
    """Runs jobs one at a time, in order. Its `budget` is in seconds of computing."""

    def __init__(self, budget: Allowance) -> None:
        self.budget = budget
        self._one_at_a_time = asyncio.Lock()

    async def run(
        self, job: Callable[[*Arguments], T], *arguments: *Arguments, refusable: bool = True
    ) -> T:
        """Raises TooMuch, unless told otherwise, while the budget is overdrawn."""
        async with self._one_at_a_time:
            if refusable and self.budget.seconds_overdrawn():
                raise TooMuch(
                    "That was a lot of work, so the computer needs a rest. Try again shortly."
                )
            return await in_thread(self.budget.pay_for, job, *arguments)


class Background:
    """Tasks that nobody awaits. A failure is logged, and the rest of the room carries on."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()

    def start(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            logging.getLogger("robokit").error("robokit: %s", error)

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
