"""One robot, the queue of posts for it, and each group's conversation with it."""

import asyncio
from collections import deque

from robokit import limits
from robokit.kits.kit import Kit
from robokit.robots.arena import Arena
from robokit.robots.driver import Driver
from robokit.session.session import Session
from robokit.store import to_json
from robokit.workshop.job import Job
from robokit.workshop.worker import Background

HANDED_OVER = "The robot changed hands."
QUEUED_KIT_BYTES = 5_000_000


class Station:
    """Groups that share it take turns, a post each. Call it from the event loop only."""

    def __init__(self, name: str, driver: Driver, background: Background) -> None:
        self.name = name
        self.driver = driver
        self.running: Job | None = None
        self.waiting: dict[int, deque[Job]] = {}
        """By group."""
        self._sessions: dict[int, Session] = {}
        self._last_asked: dict[int, Job] = {}
        self._background = background
        self._draining: asyncio.Task[None] | None = None

    def session(self, group: int, kit: Kit) -> Session:
        """Each group has its own, so that what one teaches or asks reaches no other."""
        if group not in self._sessions:
            self._sessions[group] = Session(kit, driver=self.driver)
        self._sessions[group].kit = kit
        return self._sessions[group]

    def open_question(self, group: int) -> int | None:
        """The post whose question this group's next post can answer."""
        job = self._last_asked.get(group)
        return job.post if job and job.turn.asks and job.session.conversation.question else None

    @property
    def busy(self) -> bool:
        return bool(self.running or self.waiting)

    def turns(self) -> list[int]:
        """The groups that wait, in the order in which they will be served."""
        now = self.running.group if self.running else None
        return sorted(self.waiting, key=lambda group: group == now)

    def why_full(self, job: Job) -> str:
        """Or "" if the job may wait. A waiting post keeps the kit that read it, so kits count."""
        waiting = self.waiting.get(job.group, ())
        if len(waiting) >= limits.QUEUE_POSTS:
            return f"it holds {limits.QUEUE_POSTS} posts"
        older = {id(one.turn.kit): one.turn.kit for one in waiting}
        older.pop(id(job.turn.kit), None)
        if sum(len(to_json(kit.files)) for kit in older.values()) > QUEUED_KIT_BYTES:
            return "its posts were read by too many versions of a big kit"
        return ""

    def submit(self, job: Job) -> None:
        self.waiting.setdefault(job.group, deque()).append(job)
        if self._draining is None or self._draining.done():
            self._draining = self._background.start(self._drain())

    def halt(self, why: str) -> None:
        """End the running post only. This touches no disk, so nothing can delay it."""
        if self.running:
            self.running.stop(why)
        self._pass_on()

    def _pass_on(self) -> None:
        """The group that has had its turn goes to the back."""
        if self.running and (group := self.running.group) in self.waiting:
            self.waiting[group] = self.waiting.pop(group)
        self.running = None

    def drop(self, group: int, why: str) -> None:
        for job in self.waiting.pop(group, ()):
            job.drop(why)

    def stop(self, why: str = HANDED_OVER) -> None:
        self.halt(why)
        for group in list(self.waiting):
            self.drop(group, why)

    def reset(self, why: str = HANDED_OVER, arena: Arena | None = None) -> None:
        """Put the robot back at the start, and end every conversation with it."""
        self.end_conversations(why)
        self.driver.reset(arena)

    def end_conversations(self, why: str = HANDED_OVER) -> None:
        self.stop(why)
        self._sessions, self._last_asked = {}, {}

    def holds(self, group: int, session: Session) -> bool:
        """False once a reset has ended that conversation."""
        return self._sessions.get(group) is session

    def close(self) -> None:
        self.stop()
        self.driver.close()

    async def _drain(self) -> None:
        while self.waiting:
            group, jobs = next(iter(self.waiting.items()))
            job = self.running = jobs.popleft()
            if not jobs:
                del self.waiting[group]
            await job.perform()
            self._pass_on()
            if job.turn.asks and self.holds(group, job.session):
                self._last_asked[group] = job
