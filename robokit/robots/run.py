"""Carry out one post's steps on a robot."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from threading import Event
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from robokit import limits
from robokit.problem import Problem, RobokitError, did_you_mean, mistake
from robokit.robots.catalogue import METHODS, refuse_plan
from robokit.robots.driver import Driver
from robokit.robots.motion import Interrupted
from robokit.robots.procedures import find_procedures, runnable
from robokit.robots.robot import Robot
from robokit.robots.sandbox.values import is_steps
from robokit.step import Signature, Step, Steps

if TYPE_CHECKING:
    from robokit.robots.sandbox.process import Sandbox

DEEPEST_PROCEDURES = 6
MOST_STEPS_RUN = 50_000
"""Steps that move nothing take no robot time, so the limit on that does not end a loop of them."""


class Finished(Exception):
    """The post has done all that it can for now, as when the robot has asked a question."""


@dataclass(frozen=True, slots=True)
class Ending:
    status: Literal["done", "stopped", "failed"]
    steps_done: int
    error: RobokitError | None
    printed: str
    seconds: float
    """Of robot time."""

    @property
    def problem(self) -> Problem | None:
        return self.error.problems[0] if self.error else None


class Run:
    """A post's steps, to be performed once. A step that fails ends them, with the wheels off.

    `allow_sound` is asked before each beep (with None) and each speech (with its text).
    """

    methods: ClassVar[Mapping[str, Signature]] = {
        **METHODS,
        "do": Signature(("steps",), required=("steps",)),
    }
    """Everything that a procedure may ask of `robot`."""

    def __init__(
        self,
        driver: Driver,
        steps: Sequence[Step],
        procedures: str = "",
        *,
        on_step: Callable[[int], None] = lambda index: None,
        on_print: Callable[[str], None] = lambda text: None,
        allow_sound: Callable[[str | None], bool] = lambda text: True,
    ) -> None:
        self.driver, self.steps, self._procedures = driver, steps, procedures
        self._on_step, self._on_print = on_step, on_print
        self._stop = Event()
        self.robot = Robot(driver, self._stop, allow_sound)
        self.printed = ""
        # A procedure that runs steps is paused meanwhile, so each depth has a sandbox of its own.
        self._sandboxes: dict[int, Sandbox] = {}
        self._depth = self._steps_run = 0

    def perform(self) -> Ending:
        """Blocks for as long as the robot takes."""
        status: Literal["done", "stopped", "failed"] = "done"
        done, failure = 0, None
        try:
            self._expect_steps_to_be_possible()
            for done in range(len(self.steps)):
                self._expect_no_stop()
                self._on_step(done)
                self.perform_step(done)
            done = len(self.steps)
        except Finished:
            pass
        except Interrupted:
            status = "stopped"
        except RobokitError as error:
            status, failure = "failed", error
        finally:
            for sandbox in self._sandboxes.values():
                sandbox.close()
        return Ending(status, done, failure, self.printed, self.robot.seconds)

    def stop(self) -> None:
        """End the run from any thread, even before it has begun."""
        self._stop.set()
        for sandbox in list(self._sandboxes.values()):
            sandbox.interrupt()

    def perform_step(self, index: int) -> None:
        self.value_of((self.steps[index],))

    def value_of(self, value: Any) -> Any:
        """Steps are run, and stand for what the last one gives. Other values stand as they are."""
        if not is_steps(value):
            return value
        if len(value) > limits.POST_STEPS:
            raise RobokitError(f"That is too many steps: the limit is {limits.POST_STEPS}.")
        self._steps_run += len(value)
        if self._steps_run > MOST_STEPS_RUN:
            raise RobokitError(f"A post may run at most {MOST_STEPS_RUN:,} steps in all.")
        own = self._own_steps
        for step in value:
            if step.name in own:
                answer = self.call_procedure(step.name, step.arguments)
            elif step.name in self.methods and step.name != "do":
                answer = self.call(step.name, (), step.arguments)
            else:
                hint = did_you_mean(step.name, [*own, *self.methods])
                raise mistake(f'There is no procedure called "{step.name[:40]}".', hint)
        return answer

    def steps_in(self, value: Any) -> Steps:
        if is_steps(value) or not value:
            return tuple(value or ())
        raise mistake("Those are not steps.", 'Write steps as [{"do": "forward", "cm": 30}].')

    def call(self, name: str, positional: Sequence[Any], named: Mapping[str, Any]) -> Any:
        """Make a call of one of `methods`, from a rule or a procedure."""
        self._expect_no_stop()
        arguments = self.methods[name].bind(name, positional, named)
        if name == "do":
            return self.value_of(self.steps_in(arguments["steps"]))
        return self.carry_out(name, arguments)

    def carry_out(self, name: str, arguments: Mapping[str, Any]) -> Any:
        values = {parameter: self.value_of(value) for parameter, value in arguments.items()}
        return self.robot.call(name, values)

    def call_procedure(self, name: str, arguments: Mapping[str, object]) -> Any:
        # Imported here so that posts of built-in steps never pay for the sandbox.
        from robokit.robots.sandbox.process import Sandbox

        if (depth := self._depth) >= DEEPEST_PROCEDURES:
            raise RobokitError(f"Steps may run other steps at most {DEEPEST_PROCEDURES} deep.")
        if depth not in self._sandboxes:
            self._sandboxes[depth] = Sandbox(runnable(self._procedures), self._own_steps, self)
        self._expect_no_stop()
        self._depth += 1
        try:
            return self._sandboxes[depth].call(name, arguments)
        except Exception:
            # It was left in the middle of a procedure, and cannot take another.
            self._sandboxes.pop(depth).close()
            raise
        finally:
            self._depth = depth

    def print(self, text: str) -> None:
        self.printed += text
        self._on_print(text)

    def _expect_steps_to_be_possible(self) -> None:
        own = self._own_steps
        built_in = [step for step in self.steps if step.name in METHODS and step.name not in own]
        for step in built_in:
            self.driver.expect_able(step.name, step.arguments)
        if reason := refuse_plan(built_in, self.driver.most_cm):
            raise RobokitError(reason)

    def _expect_no_stop(self) -> None:
        if self._stop.is_set():
            raise Interrupted

    @property
    def _own_steps(self) -> Mapping[str, Signature]:
        """The kit's procedures. Raises RobokitError if their file is broken."""
        procedures, problems = find_procedures(self._procedures)
        if problems:
            raise RobokitError(*problems)
        return procedures
