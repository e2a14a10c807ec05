"""Read JAPE files into phases, finding every mistake on the way."""

import posixpath
import re
from collections.abc import Callable

from lark import Token

from robokit.language.notation.jape.pattern_reader import PatternReader
from robokit.language.notation.jape.phase import CONTROL_STYLES, Phase
from robokit.language.notation.jape.rule import Action, Extent, Feature, First, JapeRule
from robokit.language.notation.jape.scope import (
    PatternMacro,
    Scope,
    read_meta,
    read_name,
    read_whole_number,
)
from robokit.language.notation.jape.syntax import Node, fault_at, parse
from robokit.language.notation.reading import Growth, Reading
from robokit.problem import did_you_mean, mistake
from robokit.textfile import straighten_quotes

_DEEPEST_LISTING = 20
_MACRO_NAME = re.compile(r"^[ \t]*macro[ \t]*:\s*([\w-]+)", re.IGNORECASE | re.MULTILINE)
_YES, _NO = ("true", "yes", "y"), ("false", "no", "n")
_OPTIONS = {
    "control": CONTROL_STYLES,
    "debug": _YES + _NO,
    "matchGroup": _YES + _NO,
    "negationGrouping": _YES + _NO,
}

FindFile = Callable[[str], tuple[str, str]]
"""Gives the path and the text of the file that `Phases:` means by a path. Raises RobokitError."""


def listed_paths(file: str, text: str) -> list[tuple[str, Token]]:
    """The paths that a file's `Phases:` names, each with its place. Raises RobokitError."""
    listings = [node for node in _sections(text) if node.data == "listing"]
    paths = []
    for name in listings[0].children if listings else ():
        path = posixpath.normpath(posixpath.join(posixpath.dirname(file), name.replace("\\", "/")))
        paths.append((path if path.lower().endswith(".jape") else path + ".jape", name))
    return paths


def _sections(text: str) -> list[Node]:
    tree = parse(straighten_quotes(text))
    return [node for node in tree.children if not isinstance(node, Token)]


class Reader:
    def __init__(self, find_file: FindFile, reading: Reading) -> None:
        self._find_file, self._reading, self._scope = find_file, reading, Scope(reading)
        self.files_read: set[str] = set()

    def read(self, file: str, text: str, listed_by: tuple[str, ...] = ()) -> list[Phase]:
        """The phases of a file, or of the files that it lists and that have not been read yet."""
        self.files_read.add(file)
        phases, straight = [], straighten_quotes(text)
        with self._reading.noting(file, 1):
            for path, name in listed_paths(file, text):
                with self._reading.noting(file, name.line or 1):
                    phases += self._read_listed(path, name, (*listed_by, file))
            phases += [self._phase(n, file, straight) for n in _sections(text) if n.data == "phase"]
        self._scope.lost_macros.update(_MACRO_NAME.findall(text))
        return phases

    def _read_listed(self, path: str, name: Token, listed_by: tuple[str, ...]) -> list[Phase]:
        file, text = self._find_file(path)
        if file in listed_by:
            raise mistake(f'"{name}" leads back to this file.', "Remove it from the list.")
        if len(listed_by) > _DEEPEST_LISTING:
            raise mistake(f"files may list each other at most {_DEEPEST_LISTING} deep.")
        return [] if file in self.files_read else self.read(file, text, listed_by)

    def _phase(self, node: Node, file: str, text: str) -> Phase:
        input_types: list[str] = []
        options = {"control": "brill", "matchGroup": "false", "negationGrouping": "true"}
        rules = []
        for part in node.children[1:]:
            patterns = PatternReader(self._scope, file, text, options["negationGrouping"] in _YES)
            with self._reading.noting(file, 1):
                if part.data == "input":
                    input_types += map(read_name, part.children)
                elif part.data == "options":
                    options.update(map(_option, part.children))
                elif part.data == "template":
                    name, value = part.children
                    self._scope.templates[str(name)] = self._scope.literal(value)
                elif part.data == "macro":
                    self._define_macro(part, file, patterns)
                else:
                    rules.append(self._rule(part, file, patterns))
            if self._reading.is_used_up:
                break
        line = next((part for part in node.children[1:] if part.data == "input"), node).meta.line
        return Phase(
            file, line, rules, input_types, options["control"], options["matchGroup"] in _YES
        )

    def _define_macro(self, node: Node, file: str, patterns: PatternReader) -> None:
        (name, body), macros = node.children, self._scope.macros
        try:
            if body.data != "choice":
                macros[name] = self._actions(body, file)
            elif (alias := patterns.source(body)) in macros:
                macros[name] = macros[alias]
            else:
                macros[name] = PatternMacro(patterns.read(body), patterns.depth + 1)
        finally:
            self._scope.lost_macros.add(name)

    def _rule(self, node: Node, file: str, patterns: PatternReader) -> JapeRule:
        name, priority, left, right = node.children
        self._reading.spend(Growth.RULES, 1)
        pattern, actions = patterns.read(left), []
        for part in right.children:
            some = self._actions(part, file)
            labels = [source.label for action in some for source in action.sources()]
            for label in filter(None, part.children) if part.data == "block" else labels:
                if label not in pattern.labels:
                    hint = (
                        did_you_mean(label, pattern.labels) or f"Label a part of it: (...):{label}"
                    )
                    raise fault_at(part, f'the pattern has no label called "{label}".', hint)
            actions += some
        rank = read_whole_number(priority, "a priority") if priority else 0
        return JapeRule(file, name.line, str(name), pattern, actions, rank)

    def _actions(self, node: Node, file: str) -> list[Action]:
        if node.data == "block":
            return []
        if node.data == "assignment":
            label, _, type_, *features = node.children
            read = list(map(self._feature, features))
            return [Action(file, label.line, Extent(str(label)), read_name(type_), read)]
        if isinstance(macro := self._scope.macro(name := node.children[0]), PatternMacro):
            raise fault_at(node, f'the macro "{name}" is a pattern, not a right-hand side.')
        return macro

    def _feature(self, node: Node) -> Feature:
        if node.data == "copy_all":
            label, *rest = node.children
            type_ = read_name(rest[1]) if rest else None
            return Feature(None, source=First(str(label), type_, needs_features=True))
        name, value = read_name(node.children[0]), node.children[1]
        if isinstance(value, Token) or value.data != "copy":
            return Feature(name, self._scope.literal(value))
        label, *typed, mark, last = value.children
        if not typed:
            return Feature(name, source=Extent(str(label)), meta=read_meta(last))
        if mark == "@":
            return Feature(
                name, source=First(str(label), read_name(typed[1])), meta=read_meta(last)
            )
        return Feature(name, source=First(str(label), read_name(typed[1]), read_name(last)))


def _option(node: Node) -> tuple[str, str]:
    written, value = node.children
    name = next((known for known in _OPTIONS if known.lower() == written.lower()), None)
    if name is None:
        hint = did_you_mean(written, _OPTIONS) or f"Choose from: {', '.join(_OPTIONS)}."
        raise fault_at(written, f'the option "{written}" is not supported.', hint)
    if value.lower() not in _OPTIONS[name]:
        hint = did_you_mean(value, _OPTIONS[name]) or f"Choose from: {', '.join(_OPTIONS[name])}."
        raise fault_at(value, f'"{name}" cannot be "{value}".', hint)
    return name, value.lower()
