"""The steps that a kit's rules may call: check a call's arguments, and make its step."""

from collections.abc import Collection, Hashable, Iterable, Mapping

from robokit import limits
from robokit.language.names import normal_name
from robokit.language.values import (
    Refusal,
    Value,
    check_step_count,
    count_steps,
    describe_kind,
    equal,
    tidy,
)
from robokit.problem import did_you_mean, mistake
from robokit.step import Argument, Signature, Step, Steps, every_step


class Calls:
    def __init__(
        self,
        signatures: Mapping[str, Signature],
        readings: Collection[str] = (),
        *,
        lacks_names: bool = False,
    ) -> None:
        """`lacks_names` says that procedures.py is faulty. Calls that may be its own then pass."""
        self.signatures = signatures
        self._readings = readings
        self._lacks_names = lacks_names
        self._names = {normal_name(name): name for name in signatures}

    def key(self) -> Hashable:
        """Equal for two kits whose rules may make the same calls."""
        return frozenset(self.signatures.items()), self._lacks_names

    def __contains__(self, name: str) -> bool:
        return normal_name(name) in self._names

    def find(self, written: str) -> str | None:
        """A step's own name. Raises RobokitError if there is none, unless it `lacks_names`."""
        name = written if written in self.signatures else self._names.get(normal_name(written))
        if name or self._lacks_names:
            return name
        if (name := normal_name(written)) in self._readings:
            hint = f"Use robot.{name}() in a function of procedures.py, and call that."
            raise mistake(f"{name}() reads a sensor, but rules run before the robot moves.", hint)
        hint = did_you_mean(written, self.signatures) or "Define it in procedures.py."
        raise mistake(f'there is no step or procedure called "{written}".', hint)

    def check(
        self, written: str, unnamed: int, named: Iterable[str | None]
    ) -> tuple[str, list[str]]:
        """The step's own name and the parameter that each argument fills. Raises RobokitError."""
        if (name := self.find(written)) is None:
            return written, list(map(str, [*range(unnamed), *named]))
        signature = self.signatures[name]
        takes = f"It takes {', '.join(signature.parameters) or 'no arguments'}."
        if unnamed > len(signature.parameters):
            raise mistake(f"{name}() is given too many arguments.", takes)
        spellings = {normal_name(parameter): parameter for parameter in signature.parameters}
        filled = list(signature.parameters[:unnamed])
        for keyword in named:
            parameter = spellings.get(normal_name(keyword or ""))
            if signature.takes_any_name and keyword != "do":
                parameter = parameter or keyword
            if parameter is None:
                hint = did_you_mean(keyword or "", signature.parameters) or takes
                raise mistake(f'{name}() has no argument called "{keyword or "**"}".', hint)
            if parameter in filled:
                raise mistake(f'{name}() is given "{parameter}" twice.', "Remove one.")
            filled.append(parameter)
        for needed in signature.required:
            if needed not in filled:
                raise mistake(f'{name}() needs "{needed}".', f"Write {name}({needed}=...).")
        return name, filled

    @staticmethod
    def make(name: str, given: Mapping[str, Value]) -> Steps:
        """One step. An argument with no value is left out, so that its default applies."""
        arguments: dict[str, Argument] = {}
        for parameter, value in given.items():
            if isinstance(value, str | bool):
                arguments[parameter] = value
            elif isinstance(value, tuple):
                if value:
                    arguments[parameter] = value
                    _check_nesting(Step(name, arguments))
            elif value is not None:
                arguments[parameter] = tidy(value)
        return (Step(name, arguments),)

    def amend(self, steps: Value, changes: Mapping[str, Value]) -> Steps:
        """`steps.but(cm=30)`: the same steps, with the last one's arguments changed."""
        if not (known := _as_steps(steps)):
            return ()
        last = known[-1]
        given = {**last.arguments, **{k: v for k, v in changes.items() if v is not None}}
        amended = known[:-1] + self.call(str(given.pop("do", None) or last.name), given)
        check_step_count(count_steps(amended))
        return amended

    def call(self, written: str, given: Mapping[str, Value]) -> Steps:
        """Check and make a step whose name is known only once a post is read."""
        given = {name: value for name, value in given.items() if value != ()}
        name, parameters = self.check(written, 0, given)
        return self.make(name, dict(zip(parameters, given.values(), strict=True)))

    def swap(self, steps: Value, one: str, other: str) -> Steps:
        """`steps.swap("left", "right")`: each of the two steps becomes the other, at any depth."""
        swapped: Steps = ()
        for step in _as_steps(steps):
            given = {
                name: self.swap(value, one, other) if isinstance(value, tuple) else value
                for name, value in step.arguments.items()
            }
            name = {one: other, other: one}.get(step.name)
            swapped += self.call(name, given) if name else (Step(step.name, given),)
        return swapped

    @staticmethod
    def has(steps: Value, name: Value) -> bool:
        """`steps.has("left")`: whether there is a step of that name, at any depth."""
        return any(equal(step.name, name) for step in every_step(_as_steps(steps)))

    @staticmethod
    def argument(steps: Value, name: str) -> Value:
        """`steps.cm`: an argument of the last step. `steps.do` is that step's name."""
        if not (known := _as_steps(steps)):
            return None
        return known[-1].name if name == "do" else known[-1].arguments.get(name)


def _check_nesting(step: Step) -> None:
    check_step_count(count_steps([step]))
    level = [step]
    for _ in range(limits.STEP_DEPTH):
        level = [inner for outer in level for inner in outer.inner()]
    if level:
        raise Refusal(f"Steps may stand inside each other at most {limits.STEP_DEPTH} deep.")


def _as_steps(value: Value) -> Steps:
    if not isinstance(value, tuple | None):
        raise mistake(f'a "." works only after steps, not after {describe_kind(value)}.')
    return value or ()
