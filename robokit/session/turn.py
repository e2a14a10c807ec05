"""A turn is one post in a conversation, and all that came of it."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING

from robokit.problem import Problem
from robokit.step import Step

if TYPE_CHECKING:
    from robokit.kits.kit import Kit
    from robokit.language.context import Context
    from robokit.language.document import Document
    from robokit.language.explanation import Explanation
    from robokit.robots.things import Thing
    from robokit.session.conversation import Question


class State(StrEnum):
    """Where a post has got to.

    >>> State.QUEUED.to(State.RUNNING)
    <State.RUNNING: 'running'>
    """

    NEW = "new"
    NOTHING = "nothing"
    """It asked for no steps."""
    REFUSED = "refused"
    """It was over a limit, or a rule failed on it."""
    HELD = "held"
    """It waits for the teacher."""
    DISMISSED = "dismissed"
    PAUSED = "paused"
    """It came while the robots were paused."""
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    STOPPED = "stopped"

    def to(self, state: State) -> State:
        """The next state, if a post can go there from this one."""
        if state not in _MOVES.get(self, ()):
            raise ValueError(f"A post that is {self} cannot become {state}.")
        return state


_MOVES = {
    State.NEW: {State.NOTHING, State.REFUSED, State.HELD, State.PAUSED, State.QUEUED},
    State.HELD: {State.NEW, State.DISMISSED},
    State.QUEUED: {State.RUNNING, State.STOPPED},
    State.RUNNING: {State.DONE, State.FAILED, State.STOPPED},
}


@dataclass(slots=True, eq=False)
class Turn:
    """Only its Session changes it."""

    text: str
    kit: Kit = field(repr=False)
    context: Context = field(repr=False)
    """The conversation as it stood when the post was read."""
    steps: list[Step] = field(default_factory=list)
    stops: bool = False
    """The post opens with a stop, so it ends what the robot is doing."""
    state: State = State.NEW
    reply: str = ""
    """What the robot answered, or why it stayed still."""
    asks: bool = False
    """The reply is a question, which the next post can answer."""
    choices: tuple[str, ...] = ()
    """Posts that would answer the question."""
    fault: Problem | None = None
    things: list[Thing] = field(default_factory=list, repr=False)
    """What its words turned out to refer to."""
    meant: dict[str, list[Thing]] = field(default_factory=dict, repr=False)
    """The same things, by each name or description as a rule would write it."""
    printed: str = ""
    step: int = 0
    """How many of its steps are finished, and so which one is running."""
    seconds: float = 0.0
    """Of robot time."""
    answers: Question | None = field(default=None, repr=False)
    """The robot's "which one?", if this post answers it."""
    order: int = field(default=0, repr=False)
    """How many orders its conversation had heard, once it had heard this post."""
    follows: int = field(default=0, repr=False)
    """The number of the order that a correction in this post would take back."""
    stops_before: int = field(default=0, repr=False)
    """How many stops its session had had when it was accepted. One more cancels it."""
    document: Document | None = field(default=None, repr=False)
    """Its reading, kept so that it need not be read again to be explained."""

    @property
    def problem(self) -> str:
        """Why the post was refused or failed; empty if it was not."""
        return str(self.fault or "")

    def become(self, state: State) -> None:
        self.state = self.state.to(state)

    def explain(self) -> Explanation:
        """Every stage of reading it, by the kit and the conversation as they were then."""
        return self.kit.explain_reading(self.document or self.kit.read(self.text, self.context))
