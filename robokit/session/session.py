"""One kit, one robot and one conversation."""

from collections.abc import Callable
from os import PathLike, fspath

from robokit import load_kit
from robokit.kits.kit import Kit
from robokit.problem import Problem, RobokitError
from robokit.robots.arena import Arena
from robokit.robots.arena_file import DEFAULT_ARENA, load_arena
from robokit.robots.driver import Driver
from robokit.robots.pose import Pose
from robokit.robots.refusal import WorldRefusal
from robokit.robots.talk import TALK
from robokit.session.conversation import Conversation
from robokit.session.talking import TalkingRun
from robokit.session.teaching import refuse_lesson
from robokit.session.turn import State, Turn
from robokit.step import Step

_NO_RULE = "No rule fitted that post."


class Session:
    """Post to a robot, and see what it does and says. The simulator runs at full speed.

    >>> session = Session(kit="starter", arena="empty")
    >>> session.post("take a left").steps
    [Step(name='left', arguments={})]
    >>> round(session.pose.heading_degrees)
    270

    `post` is `read`, `accept` and `perform` in one. A server calls those itself, since posts
    arrive while the robot is busy.
    """

    def __init__(
        self,
        kit: Kit | str | PathLike[str] = "english",
        arena: Arena | str | PathLike[str] = DEFAULT_ARENA,
        *,
        driver: Driver | None = None,
    ) -> None:
        """With a `driver`, that robot is used, in the arena that it has."""
        self.kit = kit if isinstance(kit, Kit) else load_kit(kit)
        if driver is None:
            # Imported here, so that a real robot does not wait for the physics.
            from robokit.robots.simulator import Simulator

            driver = Simulator(arena if isinstance(arena, Arena) else load_arena(fspath(arena)))
        self.driver = driver
        self.conversation = Conversation()
        self._stops = 0
        self._run: TalkingRun | None = None

    @property
    def pose(self) -> Pose:
        return self.driver.scene.pose

    @property
    def blocks(self) -> list[Pose]:
        """Where each block lies now, in the arena's order."""
        return list(self.driver.scene.blocks)

    def post(self, text: str) -> Turn:
        """Read a post and carry it out."""
        turn = self.read(text)
        self.accept(turn)
        self.perform(turn)
        return turn

    def read(self, text: str, kit: Kit | None = None) -> Turn:
        """Understand a post, and change nothing. Safe to call from any thread."""
        kit, question = kit or self.kit, self.conversation.question
        context = self.conversation.context(self.driver.scene.arena)
        understood = kit.conclude(document := kit.read(text, context))
        turn = Turn(text, kit, context, understood.steps, understood.stops, document=document)
        turn.reply = understood.doubt
        lessons = (step.arguments.get("words") for step in turn.steps if _is(step, "teach", kit))
        refusals = (refuse_lesson(words, kit) for words in lessons if isinstance(words, str))
        if refusal := understood.refusal or next(filter(None, refusals), ""):
            turn.steps, turn.fault = turn.steps[: turn.stops], Problem(refusal)
        if question and question.options and any(_is(step, "choose", kit) for step in turn.steps):
            at = [step.name for step in turn.steps].index("choose") + 1
            turn.steps[at:at], turn.answers = question.waiting, question
        return turn

    def accept(self, turn: Turn) -> None:
        """Make a post that was read part of the conversation. Call it in the order of arrival."""
        if turn.stops:
            self.stop()
        turn.stops_before = self._stops
        conversation = self.conversation
        turn.follows = conversation.last_order
        try:
            conversation.hear(turn.steps, turn.kit.procedure_names)
        except RobokitError as error:
            turn.steps, turn.fault = [], error.problems[0]
        if turn.fault:
            conversation.hear_refused()
        turn.order = conversation.orders
        turn.become(State.QUEUED if turn.steps else State.REFUSED if turn.fault else State.NOTHING)
        if not turn.steps:
            conversation.trouble = turn.problem or turn.reply or _NO_RULE

    def perform(
        self,
        turn: Turn,
        on_change: Callable[[], None] = lambda: None,
        allow_sound: Callable[[str | None], bool] = lambda text: True,
    ) -> None:
        """Carry out a post if it is queued. Blocks for as long as the robot takes.

        `allow_sound` is asked before each beep (with None) and each speech (with its text).
        """
        if turn.state is not State.QUEUED:
            return
        conversation = self.conversation
        run = self._run = TalkingRun(self.driver, turn, conversation, on_change, allow_sound)
        if turn.stops_before != self._stops:
            run.stop()
        turn.become(State.RUNNING)
        try:
            ending = run.perform()
        except BaseException:
            turn.become(State.FAILED)
            raise
        finally:
            self._run = None
        run.note_moves()
        turn.step, turn.seconds = ending.steps_done, ending.seconds
        if isinstance(ending.error, WorldRefusal):
            turn.fault = Problem(ending.error.problems[0].message)
            turn.reply = f"{turn.reply} {turn.fault}".strip()
        elif ending.problem:
            turn.fault = turn.kit.locate(ending.problem)
        if turn.fault or any(step.name not in TALK for step in turn.steps):
            conversation.trouble = turn.problem or turn.reply * turn.asks
        turn.become(State(ending.status))

    def stop(self, turn: Turn | None = None) -> None:
        """End one post, or every one accepted so far, begun or not. Safe from any thread."""
        if turn:
            turn.stops_before = -1
        else:
            self._stops += 1
        if (run := self._run) and run.turn.stops_before != self._stops:
            run.stop()

    def forget(self) -> None:
        """Stop, and begin a new conversation. The robot stays where it is."""
        self.stop()
        self.conversation = Conversation()

    def reset(self, arena: Arena | None = None) -> None:
        """Begin again: a new conversation, with everything where the arena starts it."""
        self.forget()
        self.driver.reset(arena)


def _is(step: Step, built_in: str, kit: Kit) -> bool:
    return step.name == built_in and built_in not in kit.procedure_names
