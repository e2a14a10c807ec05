"""Make the program that the sandbox runs, out of a student's `procedures.py`."""

import ast
from collections.abc import Iterable
from functools import lru_cache

NEXT_STEP = "_robokit_next_step"
ROBOT = "_robokit_robot"
MISSING_DEL = "_robokit_del"
MISSING_YIELD = "_robokit_yield"

_MISSING = {ast.Delete: MISSING_DEL, ast.Yield: MISSING_YIELD, ast.YieldFrom: MISSING_YIELD}


def program(source: str, procedures: Iterable[str]) -> str:
    """One program serves all of a post's steps, so they share one allowance of computing time.

    The student's code comes first, and so keeps its own line numbers.
    """
    by_name = ", ".join(f"{name!r}: {name}" for name in procedures)
    return f"""{_without_missing_syntax(source)}

_robokit_answer = None
while True:
    _robokit_name, _robokit_arguments = {NEXT_STEP}(_robokit_answer)
    _robokit_answer = {{{by_name}}}[_robokit_name]({ROBOT}, **_robokit_arguments)
"""


@lru_cache(maxsize=64)
def _without_missing_syntax(source: str) -> str:
    """Monty refuses a whole file for one `del` or `yield`. As a call, it fails only if reached."""
    lines = source.encode().splitlines(keepends=True)
    for node in reversed(_outermost_missing(ast.parse(source))):
        first, last = node.lineno - 1, (node.end_lineno or node.lineno) - 1
        call = f"{_MISSING[type(node)]}(" + "\n" * (last - first) + ")"
        mended = (
            lines[first][: node.col_offset] + call.encode() + lines[last][node.end_col_offset :]
        )
        lines[first : last + 1] = mended.splitlines(keepends=True)
    return b"".join(lines).decode()


def _outermost_missing(tree: ast.AST) -> list[ast.Delete | ast.Yield | ast.YieldFrom]:
    """In the order in which they stand in the file."""
    found, waiting = [], [tree]
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.Delete | ast.Yield | ast.YieldFrom):
            found.append(node)
        else:
            waiting += ast.iter_child_nodes(node)
    return sorted(found, key=lambda node: (node.lineno, node.col_offset))
