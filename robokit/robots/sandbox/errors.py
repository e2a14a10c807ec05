"""Tell a student why a procedure failed, and on which of their lines."""

import ast
import re
from collections.abc import Collection

import pydantic_monty as monty

from robokit import limits
from robokit.problem import Problem, RobokitError, did_you_mean, mistake
from robokit.robots.catalogue import METHODS
from robokit.robots.procedures import FILE, names_used
from robokit.robots.sandbox.program import MISSING_DEL, MISSING_YIELD

MEMORY_BYTES = 24_000_000
PRINTED_CHARACTERS = 10_000

_ENDLESS_LOOP = "Look for a loop that never ends."
_ENDLESS_RECURSION = "Look for a procedure that keeps calling itself."
_METHOD_AS_VALUE = re.compile(r"'(\w+)' object has no attribute '(\w+)'")
_CALL_FROM_BUILT_IN = re.compile(r"(.*) '([\w.]+)' cannot suspend")
_BUILT_IN_TYPES = {kind.__name__: kind for kind in (dict, list, set, str, tuple, int, float)}
_MISSING = {
    MISSING_DEL: Problem('A procedure cannot use "del".', hint="Use pop() instead."),
    MISSING_YIELD: Problem('A procedure cannot use "yield".', hint="Return a list instead."),
    "super": Problem(
        'A procedure cannot use "super()".', hint="Name the class: Base.__init__(self)."
    ),
    "input": Problem(
        'A procedure cannot use "input()", since it has no keyboard.',
        hint="Take the value from the post, as an argument, or use robot.ask().",
    ),
}


def unknown_name(name: str, source: str, methods: Collection[str], on_robot: bool) -> RobokitError:
    """For `name`, or `robot.name`, where the sandbox has no value for it."""
    if name in _MISSING and not on_robot:
        return RobokitError(_MISSING[name])
    if on_robot and name not in methods:
        if name in _functions(ast.parse(source)):
            return RobokitError(f'"{name}" is a function of your own. Write: {name}(robot)')
        return mistake(f'The robot has nothing called "{name[:40]}".', did_you_mean(name, methods))
    if on_robot:
        return RobokitError(f'"{name}" needs brackets after it. Write: robot.{name}()')
    if name == "robot":
        hint = "Use it inside a procedure: def my_move(robot):"
    elif name in methods:
        hint = f'Did you mean "robot.{name}"?'
    else:
        hint = did_you_mean(name, {*_names_in(source), "range", "print"})
    return mistake(f'There is nothing called "{name[:40]}" here.', hint)


def _names_in(source: str) -> set[str]:
    nodes = list(ast.walk(ast.parse(source)))
    return {
        *(n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)),
        *(n.arg for n in nodes if isinstance(n, ast.arg)),
        *(n.name for n in nodes if isinstance(n, ast.FunctionDef)),
    }


def too_deep() -> RobokitError:
    return mistake("This went too deep.", _ENDLESS_RECURSION)


def printed_too_much(source: str, procedure: str) -> Problem:
    message = f"printed more than the limit of {PRINTED_CHARACTERS:,} characters a post."
    return Problem(f'"{procedure}" {message}', FILE, _likely_line(source, procedure), _ENDLESS_LOOP)


def explain(error: monty.MontyError, source: str, procedure: str) -> Problem:
    frames, cause = [], None
    if isinstance(error, monty.MontyRuntimeError | monty.MontySyntaxError):
        frames, cause = error.traceback(), error.exception()
    last_line = source.count("\n") + 1
    lines = [f.line for f in frames if f.filename != "<string>" and f.line <= last_line]
    line, hint = lines[-1] if lines else _likely_line(source, procedure), _ENDLESS_LOOP
    if isinstance(cause, TimeoutError) or getattr(error, "timed_out", False):
        message = f"was still computing after {limits.POST_COMPUTING_SECONDS} seconds."
    elif isinstance(cause, RecursionError):
        message, hint = "went too deep.", _ENDLESS_RECURSION
    elif isinstance(cause, MemoryError):
        message = f"needed more than the limit of {MEMORY_BYTES // 10**6} MB of memory."
        hint = "Use smaller lists and numbers."
    elif call := _CALL_FROM_BUILT_IN.match(str(cause)):
        name = f"robot.{call[2]}" if call[1] == "method call" else call[2]
        message = f'cannot call {name}() inside a "key", map, filter or __str__.'
        hint = f'Call it first and keep its answer, as in "answer = {name}()", or use a for loop.'
        if "." not in name:
            return unknown_name(name, source, METHODS, on_robot=False).at(FILE, line).problems[0]
    elif method := _method_used_as_value(cause):
        message = f'uses ".{method}" with no brackets, which robokit\'s Python cannot do.'
        hint = f"Wrap it in a function, as in: lambda x: things.{method}(x)"
    else:
        said = str(error)[:300].replace("The monty syntax parser", "robokit's Python")
        message, hint = f"failed with {said.rstrip('.')}.", ""
    return Problem(f'"{procedure}" {message}', FILE, line, hint)


def _method_used_as_value(cause: BaseException | None) -> str:
    """Monty can call `d.get(...)`, but says that `d.get` alone does not exist."""
    found = _METHOD_AS_VALUE.fullmatch(str(cause)) if isinstance(cause, AttributeError) else None
    return found[2] if found and hasattr(_BUILT_IN_TYPES.get(found[1]), found[2]) else ""


def _likely_line(source: str, procedure: str) -> int:
    """The sandbox does not say where a limit was reached: point at the loop likeliest to blame."""
    tree = ast.parse(source)
    unreached = _functions(tree)
    function = unreached.pop(procedure)
    reached = [function, *(node for node in tree.body if not isinstance(node, ast.FunctionDef))]
    for code in reached:
        reached += [unreached.pop(name) for name in sorted(names_used(code) & unreached.keys())]
    loops = [n for code in reached for n in ast.walk(code) if isinstance(n, ast.While | ast.For)]
    return max(loops, key=_suspicion, default=function).lineno


def _suspicion(loop: ast.stmt) -> tuple[bool, bool]:
    is_while = isinstance(loop, ast.While)
    return is_while, not any(isinstance(node, ast.Break | ast.Return) for node in ast.walk(loop))


def _functions(tree: ast.Module) -> dict[str, ast.FunctionDef]:
    return {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}


def line_at(position: monty.SourceRange, program: str) -> int:
    """The student's line. Text that is given to `eval` has none, so the `eval` stands for it."""
    if position.filename == "<string>":
        before = re.split(r"\b(?:eval|exec)\b", program, maxsplit=1)[0]
        return before.count("\n") + 1
    return program.encode()[: position.start].count(b"\n") + 1
