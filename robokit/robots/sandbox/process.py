"""Run students' procedures in another process, with no files, network or environment."""

import atexit
import os
import signal
import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import cache
from threading import Lock
from typing import Any

import pydantic_monty as monty

from robokit import limits
from robokit.problem import Problem, RobokitError, mistake
from robokit.robots.catalogue import READINGS
from robokit.robots.motion import Interrupted
from robokit.robots.procedures import FILE
from robokit.robots.run import Run
from robokit.robots.sandbox.errors import (
    MEMORY_BYTES,
    PRINTED_CHARACTERS,
    explain,
    line_at,
    printed_too_much,
    too_deep,
    unknown_name,
)
from robokit.robots.sandbox.program import NEXT_STEP, ROBOT, program
from robokit.robots.sandbox.values import for_sandbox, from_sandbox

_FREE_CALLS = 10
_REST_SECONDS = 0.02
_VERB = "robot."
_TOO_DEEP = "<deeply nested>"
"""What Monty passes in place of a call's values when the stack is nearly full."""

_pool_lock = Lock()


@cache
def _pool() -> monty.Monty:
    # A process serves one post and ends, which returns its memory and lets Stop simply kill it.
    pool = monty.Monty(min_processes=0, pre_warm=1, max_processes=500, max_checkouts_per_worker=1)
    atexit.register(pool.__exit__)
    return pool.__enter__()


class _RobotHandle:
    """What `robot` is inside the sandbox. Each call on it comes out to be checked here."""


class Sandbox:
    """One post's use of a kit's procedures. `interrupt` may be called from any thread."""

    def __init__(self, source: str, names: Iterable[str], run: Run) -> None:
        self._source, self._run, self._robot = source, run, run.robot
        self._program = program(source, names)
        self._resources = ExitStack()
        self._waiting: monty.FunctionSnapshot | None = None
        self._lock = Lock()
        self._process: int | None = None
        self._interrupted = False
        self._printed_too_much = False
        self._idle_calls = 0
        self._idle_since = 0.0

    def call(self, name: str, arguments: Mapping[str, object]) -> Any:
        """Run one procedure, and give what it returns. Raises RobokitError or Interrupted."""
        try:
            waiting = self._waiting or self._serve(self._start())
            order = (name, for_sandbox(dict(arguments)))
            self._waiting = self._serve(waiting.resume({"return_value": order}))
        except monty.MontyError as error:
            if self._interrupted:
                raise Interrupted from error
            if not self._printed_too_much:
                raise RobokitError(explain(error, self._source, name)) from error
        except (OSError, RuntimeError) as error:
            raise RobokitError(f"Procedures cannot be run just now: {error}") from error
        if self._printed_too_much or not self._waiting:
            raise RobokitError(printed_too_much(self._source, name))
        # A procedure may return anything, since what it returns is mostly not used.
        with suppress(RobokitError):
            return self._received(self._waiting.args[0])

    def interrupt(self) -> None:
        self._interrupted = True
        self._kill()

    def close(self) -> None:
        with self._lock:
            self._process = None
        with suppress(monty.MontyError):
            self._resources.close()

    def _kill(self) -> None:
        with self._lock, suppress(OSError):
            process, self._process = self._process, None
            if process:
                os.kill(process, signal.SIGTERM)

    def _start(self) -> monty.SyncSnapshot:
        with _pool_lock:
            pool = _pool()
        policy: monty.OSPolicy = {"sleep": "call_host", "datetime": "call_host"}
        if (seed := self._robot.random_seed) is not None:
            policy["random_start"] = {"seed": seed}
        checkout = pool.checkout(
            script_name=FILE,
            limits={
                "max_feed_duration_secs": limits.POST_COMPUTING_SECONDS,
                "max_memory": MEMORY_BYTES,
                "max_suspensions": 1_000_000,
            },
            os_policy=policy,
        )
        session = self._resources.enter_context(checkout)
        with self._lock:
            self._process = session.worker_pid
            if self._process and sys.platform != "win32":
                # An endless loop then gets only the time that the rest of the class leaves.
                os.setpriority(os.PRIO_PROCESS, self._process, min(19, os.nice(0) + 5))
        if self._interrupted:
            raise Interrupted
        return session.feed_start(
            self._program,
            inputs={ROBOT: monty.ClassInstance(_RobotHandle()), "__name__": "procedures"},
            print_callback=self._print,
        )

    def _print(self, _stream: str, text: str) -> None:
        if room := PRINTED_CHARACTERS - len(self._run.printed):
            self._run.print(text[:room])
        if len(text) > room:
            self._printed_too_much = True
            self._kill()

    def _received(self, value: Any) -> Any:
        return from_sandbox(value, self._run.driver.scene.things)

    def _serve(self, paused: monty.SyncSnapshot) -> monty.FunctionSnapshot:
        """Answer the program's calls until it asks for the next step.

        A failure is never raised inside the program, so `try` cannot carry on after a stall.
        """
        while not isinstance(paused, monty.MontyComplete):
            asked = paused
            try:
                if isinstance(asked, monty.NameLookupSnapshot):
                    paused = asked.resume(value=self._look_up(asked))
                elif isinstance(asked, monty.FutureSnapshot):
                    raise RobokitError("A procedure cannot use await.")
                elif asked.function_name == NEXT_STEP:
                    return asked
                else:
                    paused = asked.resume({"return_value": self._answer(asked)})
            except RobokitError as error:
                # A failure inside steps that this procedure ran has its line already.
                if not (first := error.problems[0]).file:
                    line = line_at(asked.position, self._program)
                    error.problems = [replace(first, file=FILE, line=line)]
                raise
        raise RobokitError(Problem("ended before the procedure could run.", FILE))

    def _look_up(self, lookup: monty.NameLookupSnapshot) -> Callable[[], None]:
        """A verb as a value, as in `random.choice([robot.left, robot.right])`."""
        name, on_robot, at = lookup.variable_name, lookup.object_id is not None, lookup.position
        line = self._program.split("\n")[line_at(at, self._program) - 1].partition("#")[0]
        # A verb alone on its line has lost its brackets, and so has any reading.
        is_slip = name in READINGS or len(line.strip().encode()) == at.end - at.start
        if not on_robot or name not in self._run.methods or is_slip:
            raise unknown_name(name, self._source, self._run.methods, on_robot)
        self._pace(is_action=False)

        def verb() -> None:
            """Never called: the sandbox takes its name, and asks for that."""

        verb.__name__ = _VERB + name
        return verb

    def _answer(self, call: monty.FunctionSnapshot) -> Any:
        name, before = str(call.function_name), self._robot.seconds
        if _TOO_DEEP in (*call.args, *call.kwargs.values()):
            raise too_deep()
        if call.object_id is not None or name.startswith(_VERB):
            name = name.removeprefix(_VERB)
            if name not in self._run.methods:
                raise unknown_name(name, self._source, self._run.methods, on_robot=True)
            given = map(self._received, call.args)
            named = {parameter: self._received(value) for parameter, value in call.kwargs.items()}
            answer = for_sandbox(self._run.call(name, list(given), named))
        elif not call.is_os_function:
            raise unknown_name(name, self._source, self._run.methods, on_robot=False)
        elif name == "time.sleep":
            answer = self._run.call("wait", call.args, {})
        elif name == "time.time":
            answer = before
        elif name == "import":
            hint = "Procedures can import math, random and time."
            raise mistake(f'"{call.args[0]}" cannot be imported here.', hint)
        else:
            reason = "procedures cannot reach files, the network or the computer"
            raise RobokitError(f'"{name}" is not allowed: {reason}.')
        is_action = name not in READINGS and self._robot.seconds - before > _REST_SECONDS / 2
        self._pace(is_action)
        return answer

    def _pace(self, is_action: bool) -> None:
        """Slow down a loop that only watches, so that it costs little and comes to an end."""
        if is_action or not self._idle_calls:
            self._idle_since = self._robot.seconds
        self._idle_calls = 0 if is_action else self._idle_calls + 1
        if self._idle_calls > _FREE_CALLS:
            self._robot.wait(_REST_SECONDS)
        if self._robot.seconds - self._idle_since >= limits.STEP_SECONDS:
            message = f"This loop went round for {limits.STEP_SECONDS} seconds without a move."
            raise mistake(message, "Check that it can end.")
