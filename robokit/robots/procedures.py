"""Find the procedures in a kit's `procedures.py`, without running any of it."""

import ast
import re
import warnings
from collections.abc import Callable
from functools import cache, lru_cache, partial

from robokit.problem import Problem
from robokit.robots.catalogue import BUILT_IN_STEPS, READINGS, RESERVED_STEPS
from robokit.step import Signature
from robokit.textfile import CODE_FENCE, STRAIGHT_QUOTES

FILE = "procedures.py"
MOST_CHARACTERS = 200_000

_Function = ast.FunctionDef | ast.AsyncFunctionDef

# Python's own strings and comments come first, so that what is inside them is left alone.
_PIECE = re.compile(
    r"""(?P<sound> \#.* | "{3}(?s:.*?)"{3} | '{3}(?s:.*?)'{3} | "(?:\\.|[^"\\\n])*"
                  | '(?:\\.|[^'\\\n])*' | \\. | (?<=\w)’(?=\w) )
      | [“”„"](?P<double>[^“”„"\n]*)[“”"]
      | [^\x00-\x7f]""",
    re.VERBOSE,
)
_AS_TYPED = STRAIGHT_QUOTES | str.maketrans("–−", "--")

_HINTS = {
    "expected ':'": "Put a colon at the end of the line.",
    "was never closed": "Add the closing bracket.",
    "unmatched": "Remove it, or add the opening bracket.",
    "unterminated": "Add the closing quote.",
    "expected an indented block": "Start the lines that belong inside it with four more spaces.",
    "tabs": "Indent with spaces only.",
    "indent": "Line it up with the other lines of its block.",
}


# A kit asks as it loads, and each of its posts asks again. So callers must not change the answer.
@lru_cache(maxsize=256)
def find_procedures(source: str) -> tuple[dict[str, Signature], list[Problem]]:
    """The functions that rules may call, by name, and the mistakes that stop the file loading.

    A function that does not take the robot first is a helper for the others.
    """
    if isinstance(tree := _parse(source), Problem):
        tree = _parse(runnable(source))
    if isinstance(tree, Problem):
        return {}, [tree]
    procedures: dict[str, Signature] = {}
    problems: list[Problem] = []
    used_in_file = cache(partial(names_used, tree))
    for node in tree.body:
        if isinstance(node, _Function):
            if told := _mistake(node, procedures, used_in_file):
                problems.append(Problem(told[0], FILE, node.lineno, told[1]))
            elif _takes_robot_first(node):
                procedures[node.name] = _signature(node)
    return procedures, problems


@lru_cache(maxsize=64)
def runnable(source: str) -> str:
    """The source without the marks that a tablet or a chat adds, unless it is right as it is."""
    source = source.removeprefix("\ufeff")
    mended = _PIECE.sub(_mended, CODE_FENCE.sub("", source))
    if mended != source and isinstance(_parse(source), Problem):
        return mended
    return source


def _mended(piece: re.Match[str]) -> str:
    if piece["double"] is not None:
        return f'"{piece["double"]}"'
    return piece["sound"] or piece[0].translate(_AS_TYPED)


def names_used(code: ast.AST) -> set[str]:
    return {node.id for node in ast.walk(code) if isinstance(node, ast.Name)}


def _parse(source: str) -> ast.Module | Problem:
    if len(source) > MOST_CHARACTERS:
        return Problem(f"is over the limit of {MOST_CHARACTERS:,} characters.", FILE)
    try:
        with warnings.catch_warnings(action="ignore"):
            # Only compiling finds a stray `return` or a repeated parameter. Nothing is run.
            compile(source, FILE, "exec", dont_inherit=True)
            return ast.parse(source)
    except SyntaxError as error:
        hints = (hint for clue, hint in _HINTS.items() if clue in error.msg)
        hint = next(hints, "Check its brackets, quotes, commas and spelling.")
        message = f"Python cannot read this line: {error.msg.rstrip('.?')}."
        return Problem(message, FILE, error.lineno or 1, hint)
    except (RecursionError, MemoryError):
        return Problem("is nested too deeply for Python.", FILE, 1, "Use shorter lines.")
    except ValueError:
        return Problem("holds a character that Python cannot read.", FILE, 1, "Save it as UTF-8.")


def _parameters(function: _Function) -> list[str]:
    given = function.args
    return [parameter.arg for parameter in (*given.posonlyargs, *given.args, *given.kwonlyargs)]


def _takes_robot_first(function: _Function) -> bool:
    """It may go by another name, as in `def hop(bot): bot.forward()`."""
    first = next(iter(_parameters(function)), "")
    return first == "robot" or any(
        isinstance(node, ast.Attribute)
        and getattr(node.value, "id", None) == first
        and (node.attr in BUILT_IN_STEPS or node.attr in READINGS)
        for node in ast.walk(function)
    )


def _mistake(
    function: _Function, earlier: dict[str, Signature], used_in_file: Callable[[], set[str]]
) -> tuple[str, str] | None:
    name, parameters = function.name, _parameters(function)
    if name.lower() in RESERVED_STEPS:
        return f'"{name}" is already a built-in step.', f'Use another name, such as "my_{name}".'
    if name in earlier:
        return f'there are two procedures called "{name}".', "Rename or remove one."
    if isinstance(function, ast.AsyncFunctionDef):
        return "a procedure cannot be async.", 'Remove the word "async".'
    if _takes_robot_first(function):
        if "do" in parameters:
            return 'a parameter cannot be called "do".', "Use another name."
        return None
    # A function that the file itself uses may be given the robot in any way.
    if "robot" in names_used(function) and name not in used_in_file():
        fixed = ", ".join(["robot", *(each for each in parameters if each != "robot")])
        return f'"{name}" should take "robot" first.', f"Write: def {name}({fixed}):"
    return None


def _signature(function: _Function) -> Signature:
    given, parameters = function.args, _parameters(function)
    required = parameters[: len(given.posonlyargs) + len(given.args) - len(given.defaults)]
    keywords = zip(given.kwonlyargs, given.kw_defaults, strict=True)
    required += [parameter.arg for parameter, default in keywords if default is None]
    return Signature(tuple(parameters[1:]), tuple(required[1:]), given.kwarg is not None)
