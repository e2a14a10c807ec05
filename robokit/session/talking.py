"""Carry out a post's steps in a conversation: answer, ask, remember and undo."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, ClassVar

from robokit.problem import Problem, RobokitError
from robokit.robots.driver import Driver
from robokit.robots.pose import Pose, compass_degrees
from robokit.robots.procedures import FILE
from robokit.robots.refusal import WorldRefusal
from robokit.robots.run import Finished, Run
from robokit.robots.sandbox.values import is_steps
from robokit.robots.talk import SESSION_STEPS, TALK
from robokit.robots.things import Thing
from robokit.session.conversation import Conversation, Moment, Question
from robokit.session.finding import Description, among
from robokit.session.referring import THING_PARAMETERS, NotOneThing, Referrer
from robokit.session.teaching import refuse_lesson
from robokit.session.turn import Turn
from robokit.step import Signature, Step, Steps

REPLY_CHARACTERS = 1_000
_MOST_CHOICES = 8
_CHOICE_CHARACTERS = 60
_UNMOVED_CM = 2


class TalkingRun(Run):
    """Has a method for each of `SESSION_STEPS`, and writes what comes of them into the turn."""

    methods: ClassVar[Mapping[str, Signature]] = {**Run.methods, **SESSION_STEPS}

    def __init__(
        self,
        driver: Driver,
        turn: Turn,
        conversation: Conversation,
        on_change: Callable[[], None],
        allow_sound: Callable[[str | None], bool],
    ) -> None:
        def progress(step: int) -> None:
            turn.step, turn.printed = step, self.printed
            on_change()

        super().__init__(
            driver,
            turn.steps,
            turn.kit.procedures,
            on_step=progress,
            on_print=lambda _: progress(turn.step),
            allow_sound=allow_sound,
        )
        self.turn, self._conversation, self._scene = turn, conversation, driver.scene
        self._on_change = on_change
        own = turn.kit.procedure_names
        self._referrer = Referrer(driver.scene, conversation.mentions, self.value_of, own)
        self._referrer.chosen += turn.answers.chosen if turn.answers else ()
        turn.things, turn.meant = self._referrer.mentioned, self._referrer.meant
        self._began = self._now()

    def note_moves(self) -> None:
        """Call at the end, so that "undo" and "come back" know where this post began."""
        if self._now() != self._began:
            self._conversation.moments.append(self._began)

    def perform_step(self, index: int) -> None:
        before = self._now()
        try:
            if index == 0:
                self._referrer.expect_to_exist(self.steps)
            super().perform_step(index)
        except NotOneThing as doubt:
            if not doubt.found:
                # "It" now means the missing thing, and so none that was spoken of before.
                self._conversation.mentions.clear()
                raise WorldRefusal(self._word_absence(doubt.wanted)) from None
            if self._now() != before:
                # An answer would begin this step again, and so make its moves twice.
                raise WorldRefusal(f"{_list(doubt.found)} Name one in a new order.") from None
            waiting = tuple(step for step in self.steps[index:] if step.name != "choose")
            self._ask_which(doubt.found, waiting)

    def value_of(self, value: Any) -> Any:
        answer = super().value_of(value)
        # A post's own description is something spoken of. A procedure's look round is not.
        if self._referrer.finder_of(value):
            self._referrer.mention(answer if isinstance(answer, list) else [answer])
        return answer

    def carry_out(self, name: str, arguments: Mapping[str, Any]) -> Any:
        if name in SESSION_STEPS:
            return getattr(self, name)(**arguments)
        found: dict[str, list[Thing]] = {}
        for parameter in THING_PARAMETERS:
            if parameter in arguments and not (
                name == "face" and _is_heading(arguments[parameter])
            ):
                moved = found.get("what", ())
                found[parameter] = self._referrer.refer(arguments[parameter], parameter, moved)
        if not found:
            return super().carry_out(name, arguments)
        # What is moved is spoken of last, so that it is what "it" means next.
        subject = next(iter(found))
        for things in reversed(found.values()):
            self._referrer.mention(things)
        self._on_change()
        for thing in sorted(found[subject], key=lambda thing: not thing.held):
            these = {parameter: things[0] for parameter, things in found.items()} | {subject: thing}
            lying = self._scene.things()
            now = {key: (among(lying, [one]) or [one])[0] for key, one in these.items()}
            super().carry_out(name, {**arguments, **now})
        return None

    def reply(self, text: object) -> None:
        """Answer on the page, without speech."""
        self.turn.reply = f"{self.turn.reply} {self._text(text)}".strip()[:REPLY_CHARACTERS]

    def ask(self, text: object, choices: object = (), about: object = ()) -> None:
        """Reply with a question, and end the post. Rules then read `about` as `question`."""
        self.reply(text)
        listed = choices if isinstance(choices, list | tuple) else self._text(choices).split(",")
        offered = (self._text(one).strip()[:_CHOICE_CHARACTERS] for one in listed[:_MOST_CHOICES])
        choices, question = tuple(filter(None, offered)), Question(self._for_rules(about))
        # An order that arrived while this post waited has answered the question, or dropped it.
        if self.turn.order == self._conversation.orders:
            self.turn.asks, self.turn.choices = True, choices
            self._conversation.question = question
        raise Finished

    def choose(self, what: object) -> None:
        """Answer "which one?". The steps that were waiting for it follow."""
        if self.turn.answers:
            self._referrer.choose(what, self.turn.answers.options)

    def teach(self, words: object, steps: object) -> None:
        """Add an entry to the list `<taught>`."""
        heard: list[object] = [step.arguments for step in self.steps if step.name == "teach"]
        if isinstance(words, str) and is_steps(steps) and {"words": words, "steps": steps} in heard:
            # It was learnt on arrival, and a later post may have changed it since.
            return
        name = self._text(words)
        if refusal := refuse_lesson(name, self.turn.kit):
            raise RobokitError(refusal)
        self._conversation.taught.keep(name, self._for_rules(steps))

    def remember(self, name: object, value: object) -> None:
        self._conversation.memory.keep(self._text(name), value)

    def recall(self, name: object, otherwise: object = None) -> object:
        return self._conversation.memory.get(self._text(name), otherwise)

    def trouble(self) -> str:
        """Why the latest order was not carried out; empty if it was."""
        return self._conversation.trouble

    def thing(self, **parts: object) -> Thing:
        """The one thing that fits. If several do, the robot asks which."""
        return self._referrer.one(self._referrer.describe(parts))

    def things(self, **parts: object) -> list[Thing]:
        """All the things that fit."""
        return self._referrer.every(self._referrer.describe(parts))

    def come_back(self) -> None:
        """Drive to where this post began or, if it has not moved yet, to where the last one did."""
        moments = self._conversation.moments
        has_moved = self._scene.pose != self._began.pose
        self._return_to((self._began if has_moved or not moments else moments[-1]).pose)

    def undo(self) -> None:
        """Put the blocks and the robot back as they were before the latest post that moved them."""
        moments = self._conversation.moments
        self.note_moves()
        self._began = self._now()
        # A correction takes back only the order that it corrects, which may have moved nothing.
        goes_on = any(step.name not in (*TALK, "undo") for step in self.steps[self.turn.step + 1 :])
        if goes_on and self.turn.follows > (moments[-1].order if moments else 0):
            return
        if not moments:
            raise WorldRefusal("There is no move to undo.")
        then = moments[-1]
        blocks = [thing for thing in self._scene.things() if thing.kind == "block"]
        for block in sorted(blocks, key=lambda block: not block.held):
            lay = Thing.at(*then.blocks[block.index].point)
            if block.index != then.held and (block.held or lay.gap_to(block.point) > _UNMOVED_CM):
                self.call("put", (block, lay), {})
        if then.held is not None:
            self.call("pick_up", (blocks[then.held],), {})
        self._return_to(then.pose)
        moments.pop()
        self._began = self._now()

    def _return_to(self, pose: Pose) -> None:
        self.call("go_to_pose", (*pose.point, pose.heading_degrees), {})

    def _for_rules(self, value: object) -> Steps:
        """Steps that rules will read, which hold only what a rule could have written."""
        steps = self.steps_in(value)
        for held in (held for step in steps for held in step.arguments.values()):
            if is_steps(held):
                self._for_rules(held)
            elif not isinstance(held, str | int | float):
                raise RobokitError("Steps that are kept may hold only numbers, text and steps.")
        return steps

    def _text(self, value: object) -> str:
        value = self.value_of(value)
        if isinstance(value, int) and abs(value) > 1e15:
            raise RobokitError("That number is too big to write.")
        if isinstance(value, Thing):
            return value.label
        return f"{value:.10g}" if isinstance(value, float) else "" if value is None else str(value)

    def _word_absence(self, wanted: Description) -> str:
        """A kit words this and "which one?" in its own language, with a procedure of that name."""
        if "no_such_thing" in self.turn.kit.procedure_names:
            return self._text(self._word("no_such_thing", {"words": wanted.words()}))
        return f"Nothing here fits: {' '.join(wanted.words().values()) or 'thing'}."

    def _word(self, procedure: str, arguments: Mapping[str, object]) -> object:
        try:
            return self.call_procedure(procedure, arguments)
        except NotOneThing:
            message = f'"{procedure}" used a description that does not fit just one thing.'
            raise RobokitError(Problem(message, FILE)) from None

    def _ask_which(self, options: Sequence[Thing], waiting: Steps) -> None:
        try:
            if "which_one" in self.turn.kit.procedure_names:
                self._word("which_one", {"things": list(options)})
            self.ask(_list(options))
        except Finished:
            self.turn.things = list(options)
            if self.turn.asks:
                chosen = self._referrer.chosen
                self._conversation.question = Question((Step("choose"),), options, waiting, chosen)
            raise

    def _now(self) -> Moment:
        with self._scene.lock:
            return Moment(self._scene.pose, self._scene.blocks, self._scene.held, self.turn.order)


def _list(options: Sequence[Thing]) -> str:
    labels = ", ".join(thing.label for thing in options[:_MOST_CHOICES])
    return f"{len(options)} things fit: {labels}. Which one?"


def _is_heading(value: object) -> bool:
    return (
        compass_degrees(value) is not None
        if isinstance(value, str)
        else isinstance(value, int | float)
    )
