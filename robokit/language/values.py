"""The values that lists and rules pass about, and what arithmetic means for them.

An operation that does not fit its values raises RobokitError. Whoever runs the rule adds its place.
"""

import math
import operator
from collections.abc import Callable, Iterable

from robokit import limits
from robokit.problem import mistake
from robokit.step import Step, show_steps

Value = float | str | bool | tuple[Step, ...] | None
"""None is the value of an optional part that did not match."""

AS_TYPED = "\0as typed"
"""Stands for an annotation's own words, which are cut from the text only if a rule reads them."""

_ON_STEPS = "Join steps as left() + beep(), and repeat them as beep() * 3."
_ON_TEXT = 'A list entry gets a number like this: "metre = 100".'


class Refusal(Exception):
    """A post is refused whole. The text says why."""


def tidy(number: float) -> float:
    """A number without floating-point dust, and as an int where it is whole."""
    if not abs(number) < 1e15:
        raise Refusal("That number is too big.")
    return int(number) if number == int(number) else round(number, 6)


def show(value: Value) -> str:
    """A value as a rule would write it."""
    if isinstance(value, tuple):
        return show_steps(value)
    if isinstance(value, float):
        return f"{value:.10g}"
    return "" if value is None else str(value)


def as_text(value: Value) -> str:
    """A value as JAPE would write it."""
    return str(value).lower() if isinstance(value, bool) else show(value)


def count_steps(steps: Iterable[Step]) -> int:
    """Steps inside others count too."""
    count = 0
    for step in steps:
        count += 1
        for value in step.arguments.values():
            if isinstance(value, tuple):
                count += count_steps(value)
    return count


def check_step_count(count: float) -> None:
    if count > limits.POST_STEPS:
        raise Refusal(f"That is too many steps: a post may have at most {limits.POST_STEPS}.")


def describe_kind(value: Value) -> str:
    if isinstance(value, tuple):
        return "steps"
    return f'the text "{value[:40]}"' if isinstance(value, str) else f"the number {show(value)}"


def add(left: Value, right: Value) -> Value:
    """Adds numbers, and joins steps or text."""
    if isinstance(left, tuple | None) and isinstance(right, tuple | None):
        if left is None or right is None:
            return right if left is None else left
        check_step_count(count_steps(left + right))
        return left + right
    if isinstance(left, str | None) and isinstance(right, str | None):
        if left is None or right is None:
            return None
        if len(left) + len(right) > limits.POST_CHARACTERS:
            raise Refusal(f"That text is over {limits.POST_CHARACTERS:,} characters long.")
        return left + right
    return _add_numbers(left, right)


def multiply(left: Value, right: Value) -> Value:
    """Multiplies numbers, and repeats steps."""
    steps, times = (right, left) if isinstance(right, tuple) else (left, right)
    if not isinstance(steps, tuple) or isinstance(times, str | tuple):
        return _multiply_numbers(left, right)
    if times is None or not steps:
        return steps
    check_step_count(count_steps(steps) * times)
    if times < 0 or times != math.floor(times):
        raise Refusal(f"A step cannot be done {show(times)} times.")
    return steps * int(times)


def on_numbers(
    operation: Callable[[float, float], float], sign: str
) -> Callable[[Value, Value], Value]:
    """The operation for values: missing if either side is, and a fault if either is no number."""

    def apply(left: Value, right: Value) -> Value:
        if left is None or right is None:
            return None
        if isinstance(left, str | tuple) or isinstance(right, str | tuple):
            kinds = f"{describe_kind(left)} and {describe_kind(right)}"
            hint = _ON_STEPS if isinstance(left, tuple) or isinstance(right, tuple) else _ON_TEXT
            raise mistake(f'"{sign}" does not work between {kinds}.', hint)
        try:
            # Floats overflow to infinity, where ints would grow without bound.
            return operation(float(left), right)
        except ZeroDivisionError:
            raise mistake("it divides by zero.") from None

    return apply


def equal(left: Value, right: Value) -> bool:
    if isinstance(left, str) and isinstance(right, str):
        return left.casefold() == right.casefold()
    # In a rule, "nothing" is also the way to ask whether an optional part is missing.
    return left == right or (left in (None, ()) and right in (None, ()))


_add_numbers = on_numbers(operator.add, "+")
_multiply_numbers = on_numbers(operator.mul, "*")
