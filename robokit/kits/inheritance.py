"""Put a kit's own files on top of those of the shipped kit that it extends."""

import ast
import posixpath
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from robokit.kits.files import PROCEDURES, SHIPPED_KITS, KitFiles, read_shipped_files
from robokit.kits.settings import read_settings
from robokit.problem import Problem, RobokitError

_shipped_files = cache(read_shipped_files)


def inherited_files(files: Mapping[str, str]) -> KitFiles:
    """What a kit with these files takes from the one that it extends, even if it is broken.

    Each path has that kit's name in front, as in problems and explanations.

    >>> sorted(inherited_files({"kit.yaml": "extends: starter", "rules/10-moves.yaml": ""}))
    ['starter/gazetteers/left.txt', 'starter/gazetteers/turn.txt']
    """
    base = ""
    with suppress(RobokitError):
        base = read_settings(files).extends
    if not base:
        return {}
    theirs = _shipped_files(base)
    everything = inherited_files(theirs) | {f"{base}/{path}": theirs[path] for path in theirs}
    replaced = {_stem(path) for path in files if path.startswith(("rules/", "models/"))}
    return {
        path: text for path, text in everything.items() if _stem(own_path(path)) not in replaced
    }


def own_path(path: str) -> str:
    """Where a copy of an inherited file goes: "english/rules/a.yaml" gives "rules/a.yaml"."""
    kit, slash, inside = path.partition("/")
    return inside if slash and kit in SHIPPED_KITS else path


def _stem(path: str) -> str:
    return posixpath.splitext(path.casefold())[0]


class Procedures(NamedTuple):
    """The Python of a kit and of those that it extends, as one program for the sandbox."""

    source: str = ""
    inherited_from: tuple[tuple[int, str], ...] = ()
    """Each inherited file, after the number of lines that stand before it."""

    def inheriting(self, file: str, source: str) -> "Procedures":
        """With another file added, less what is already defined. Lines keep their order."""
        try:
            defined = {name for node in ast.parse(self.source).body for name in _defines(node)}
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return self
        lines = source.split("\n")
        for node in ast.parse(source).body:
            if defined & _defines(node):
                for number in range(node.lineno - 1, node.end_lineno or 0):
                    lines[number] = ""
        place = (self.source.count("\n") + 1, file)
        return Procedures("\n".join([self.source, *lines]), (*self.inherited_from, place))

    def locate(self, problem: Problem) -> Problem:
        """A problem in `source`, with the file and line where that code really stands."""
        for before, file in reversed(self.inherited_from):
            if problem.file == PROCEDURES and problem.line > before:
                return replace(problem, file=file, line=problem.line - before)
        return problem


def _defines(node: ast.stmt) -> set[str]:
    if isinstance(node, ast.FunctionDef):
        return {node.name}
    targets = node.targets if isinstance(node, ast.Assign) else []
    return {target.id for target in targets if isinstance(target, ast.Name)}
