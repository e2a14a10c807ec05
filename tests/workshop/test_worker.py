import asyncio
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from robokit.refusals import TooMuch
from robokit.workshop import live_kit
from robokit.workshop.worker import Allowance, Worker


def test_an_allowance_is_restored_by_time_but_never_past_its_most():
    now = [0.0]
    allowance = Allowance(10, 2, lambda: now[0])
    now[0] = 1000
    allowance.spend(14)
    assert allowance.seconds_overdrawn() == 2
    now[0] += 2
    assert allowance.seconds_overdrawn() == 0


def compute():
    until = time.thread_time() + 0.05
    while time.thread_time() < until:
        pass


def run_apart(work):
    with ThreadPoolExecutor() as pool:  # A browser test may have left this thread with a loop.
        return pool.submit(asyncio.run, work).result()


def test_one_workers_job_holds_up_its_own_next_but_no_other_workers():
    async def order():
        ours, theirs, done, may_end = (
            Worker(Allowance(1, 1)),
            Worker(Allowance(1, 1)),
            [],
            threading.Event(),
        )
        await asyncio.gather(
            ours.run(lambda: may_end.wait(10) and done.append("slow")),
            ours.run(lambda: done.append("next")),
            theirs.run(lambda: done.append("theirs") or may_end.set()),
        )
        return done

    assert run_apart(order()) == ["theirs", "slow", "next"]


def test_a_worker_over_its_budget_refuses_all_that_may_be_refused():
    async def overwork():
        worker = Worker(Allowance(0.01, 0.001))
        together = (worker.run(compute), worker.run(compute))
        first, second = await asyncio.gather(*together, return_exceptions=True)
        assert (first, type(second)) == (None, TooMuch)
        assert await worker.run(lambda: "needed", refusable=False) == "needed"
        with pytest.raises(TooMuch):
            await worker.run(compute)

    run_apart(overwork())


def test_groups_that_ask_for_the_same_check_at_once_share_it(monkeypatch):
    checks = []
    monkeypatch.setattr(live_kit, "check_kit", lambda *kit: compute() or checks.append(kit))
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(live_kit.report_on, [{"gazetteers/shared.txt": "once"}] * 8))
    assert len(checks) == 1
