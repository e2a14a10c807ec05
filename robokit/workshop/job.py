"""A post between its reading and its end. Nothing else changes its turn meanwhile."""

import asyncio
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

from msgspec.structs import replace

from robokit.robots.frame import Frame
from robokit.robots.pose import Pose
from robokit.session.session import Session
from robokit.session.turn import State, Turn
from robokit.step import Step
from robokit.workshop.log import Answer, Entry, Meaning, Mention
from robokit.workshop.worker import in_thread

_MOST_MEANT = 12
_LOOK_SECONDS = 0.1
QUIET = "The robot stayed quiet: the teacher had not allowed those words."
_PAUSED = "This came while the room was paused, so it did not run."


@dataclass(slots=True, eq=False)
class Job:
    """`on_change` is called on the event loop, for the last time when `is_over`."""

    group: int
    kit_of: int
    session: Session
    turn: Turn
    on_change: Callable[["Job"], None]
    allow_sound: Callable[[str | None], bool] = lambda text: False
    post: int = 0
    """Its id in the log."""
    is_over: bool = False
    unspoken: str = ""
    path: Sequence[Sequence[float]] = ()
    began: float = 0
    origin: Pose | None = None
    """Where the robot stood then."""
    _ended_by: str = ""
    _told: object = None

    @property
    def step(self) -> Step:
        """The latest one begun."""
        return self.turn.steps[min(self.turn.step, len(self.turn.steps) - 1)]

    def noted_on(self, entry: Entry) -> Entry:
        """Its post as it stands now."""
        turn = self.turn
        is_cut_short = turn.state in (State.STOPPED, State.FAILED)
        why = turn.problem or self._ended_by * is_cut_short or QUIET * bool(self.unspoken)
        return replace(
            entry,
            kit_of=self.kit_of,
            steps=turn.steps,
            outcome=turn.state,
            message=_PAUSED if turn.state is State.PAUSED else why,
            answer=self._answer(),
            unspoken=self.unspoken,
        )

    def _answer(self) -> Answer:
        turn = self.turn
        return Answer(
            step=max(0, min(turn.step, len(turn.steps) - 1)),
            reply=turn.reply,
            asks=turn.asks,
            choices=turn.choices,
            things=tuple(Mention(thing.kind, thing.index) for thing in turn.things),
            meant=tuple(
                Meaning(said, tuple(thing.label for thing in things[:_MOST_MEANT]))
                for said, things in list(turn.meant.items())[:_MOST_MEANT]
            ),
            printed=turn.printed,
            problem=turn.fault if turn.state is State.FAILED else None,
        )

    def stop(self, why: str) -> None:
        self._ended_by = why
        self.session.stop(self.turn)

    def drop(self, why: str) -> None:
        """End it before it has begun."""
        self._ended_by = why
        self.turn.become(State.STOPPED)
        self._end()

    async def perform(self) -> None:
        loop = asyncio.get_running_loop()
        self.began, self.origin = time.monotonic(), self.session.pose.rounded()

        @cache
        def begun() -> None:
            loop.call_soon_threadsafe(self._look)

        running = asyncio.create_task(in_thread(self._follow, begun))
        # After its first step it is only looked at, so that printing in a loop costs no more.
        while (await asyncio.wait([running], timeout=_LOOK_SECONDS))[1]:
            self._look()
        if error := running.exception():
            self._ended_by = f"robokit could not run this post: {error}"
        self._end()

    def _look(self) -> None:
        if not self.is_over and self._told != (now := (self._answer(), self.unspoken)):
            self._told = now
            self.on_change(self)

    def _follow(self, on_step: Callable[[], None]) -> None:
        """Perform the turn, and note where it took the robot."""
        scene = self.session.driver.scene
        before = scene.frame()
        self.session.perform(self.turn, on_step, self.allow_sound)
        after = scene.frame(before.cursor)
        if not after.trail.restart:
            self.path = [_place(before), *after.trail.points, _place(after)]

    def _end(self) -> None:
        self.is_over = True
        self.on_change(self)


def _place(frame: Frame) -> list[float]:
    return [*frame.pose.point, frame.ink if frame.pen == "down" else 0]
