"""Turn the left-hand side of a JAPE rule into robokit's pattern nodes."""

import re
from collections.abc import Iterable
from copy import copy
from dataclasses import replace

import regex
from lark import Token

from robokit.language.matching.chart import Element
from robokit.language.matching.constraints import ORDERINGS, Comparison, Constraint, Surrounding
from robokit.language.matching.patterns import Choice, Pattern, Sequence
from robokit.language.matching.repeats import COUNT_MARKS, Repeat, repeat
from robokit.language.notation.jape.scope import (
    PatternMacro,
    Scope,
    read_meta,
    read_name,
    read_whole_number,
)
from robokit.language.notation.jape.syntax import Node, fault_at, located
from robokit.language.values import as_text
from robokit.problem import did_you_mean

_DEEPEST = 40
_SURROUNDINGS = ("contains", "notContains", "within", "notWithin")
_ESCAPE_IN_REGEX = re.compile(r"\\Q(.*?)(?:\\E|$)|\\x\{(\w{1,6})\}|\\[pP]\{\w+|\\.", re.DOTALL)
_JAVA_SPELLINGS = {"{java": "{", "{Punct": "{posix_punct", "\\k": "\\g"}


class PatternReader:
    """Reads one rule's or one macro's pattern."""

    def __init__(self, scope: Scope, file: str, text: str, groups_negations: bool) -> None:
        self._scope, self._file, self._text = scope, file, text
        self._groups_negations = groups_negations
        self.depth = 0
        """The deepest that it has gone."""

    def read(self, node: Node, around: tuple[str, ...] = (), depth: int = 0) -> Pattern:
        """`around` holds the labels of the brackets that the node is in."""
        self._reach(node, depth)
        if node.data == "macro_use":
            name = node.children[0]
            if not isinstance(macro := self._scope.macro(name), PatternMacro):
                raise fault_at(name, f'the macro "{name}" is a right-hand side, not a pattern.')
            self._reach(node, depth + macro.depth)
            return self._copy(macro.pattern, around, node)
        if node.data == "group":
            return self._group(node, around, depth)
        if node.data == "element":
            self._scope.count_part(node)
            element = self._element(node)
            element.labels = dict.fromkeys(around, "")
            return self._written(element, node)
        parts = [self.read(child, around, depth) for child in node.children]
        if len(parts) == 1:
            return parts[0]
        if node.data == "choice":
            return self._written(Choice(*parts), node)
        # One flat sequence lets an explanation name the very element that was missing.
        flat = [p for part in parts for p in (part.children if type(part) is Sequence else [part])]
        return self._written(Sequence(*flat), node)

    def source(self, node: Node) -> str:
        return " ".join(self._text[node.meta.start_pos : node.meta.end_pos].split())

    def _written(self, pattern: Pattern, node: Node) -> Pattern:
        pattern.source = self.source(node)
        return pattern

    def _reach(self, node: Node, depth: int) -> None:
        self.depth = max(self.depth, depth)
        if depth > _DEEPEST:
            raise fault_at(node, f"brackets may be nested at most {_DEEPEST} deep, macros too.")

    def _group(self, node: Node, around: tuple[str, ...], depth: int) -> Pattern:
        inner, quantifier, label = node.children
        pattern = self.read(inner, around if label is None else (*around, str(label)), depth + 1)
        if quantifier is None:
            return pattern
        counts = COUNT_MARKS[quantifier] if isinstance(quantifier, Token) else _range(quantifier)
        with located(quantifier):
            return self._written(repeat(pattern, *counts, "this range"), node)

    def _copy(self, pattern: Pattern, around: tuple[str, ...], use: Node) -> Pattern:
        """A macro's pattern, under the labels of the place where it is used."""
        self._scope.count_part(use)
        children = [self._copy(child, around, use) for child in pattern.children]
        if isinstance(pattern, Repeat):
            new: Pattern = Repeat(children[0], pattern.least, pattern.most)
        elif children:
            new = type(pattern)(*children)
        else:
            new = copy(pattern)
            new.labels = dict.fromkeys((*pattern.labels, *around), "")
        new.source = pattern.source
        return new

    def _element(self, node: Node) -> Element:
        wanted: list[Constraint] = []
        forbidden: list[Constraint] = []
        for child in node.children:
            (forbidden if child.children[0] else wanted).append(self._constraint(child, 0))
        return Element(
            _grouped(wanted), _grouped(forbidden) if self._groups_negations else forbidden
        )

    def _constraint(self, node: Node, depth: int) -> Constraint:
        _, type_, test = node.children
        if depth > _DEEPEST // 4:
            raise fault_at(node, f'"contains" and "within" may go at most {_DEEPEST // 4} deep.')
        tests: tuple[Comparison | Surrounding, ...] = ()
        if test is not None:
            tests = (self._context(test, depth) if test.data == "context" else self._compare(test),)
        return Constraint(read_name(type_), tests, self._file, type_.line)

    def _context(self, node: Node, depth: int) -> Surrounding:
        operator, other = node.children
        if operator not in _SURROUNDINGS:
            hint = did_you_mean(operator, _SURROUNDINGS) or "Put a comma between two constraints."
            raise fault_at(operator, f'the operator "{operator}" is not supported.', hint)
        if other.children[0]:
            hint = 'Write "notContains" or "notWithin".'
            raise fault_at(other, f'a "!" after "{operator}" is not supported.', hint)
        return Surrounding(str(operator), self._constraint(other, depth + 1))

    def _compare(self, node: Node) -> Comparison:
        mark, name, operator, value = node.children
        feature = read_meta(name) if mark == "@" else read_name(name)
        literal = self._scope.literal(value)
        if operator in ORDERINGS and isinstance(literal, bool):
            raise fault_at(operator, f'"{operator}" compares numbers or text, not true and false.')
        expression = self._regex(as_text(literal), node) if "~" in operator else None
        return Comparison(feature, mark == "@", str(operator), literal, expression)

    def _regex(self, source: str, node: Node) -> regex.Pattern[str]:
        try:
            with located(node):
                # Version 1 reads sets as Java does: [a-z&&[^aeiou]].
                return self._scope.reading.regex(_ESCAPE_IN_REGEX.sub(_from_java, source), regex.V1)
        except ValueError as error:
            raise fault_at(node, f'the regex "{source[:60]}" does not work: {error}.') from error


def _range(node: Node) -> tuple[int, int]:
    first, last = node.children
    least, most = (read_whole_number(end, "a count") for end in (first, last or first))
    if least < 0:
        raise fault_at(node, f"[{least},{most}] is not a range.", "Write one like [0,3].")
    return least, most


def _grouped(constraints: Iterable[Constraint]) -> list[Constraint]:
    """Tests on one type must all hold for a single annotation."""
    by_type: dict[str, list[Constraint]] = {}
    for constraint in constraints:
        by_type.setdefault(constraint.type, []).append(constraint)
    return [
        replace(same[0], tests=tuple(test for one in same for test in one.tests))
        for same in by_type.values()
    ]


def _from_java(escape: re.Match[str]) -> str:
    if escape[1] is not None:
        return regex.escape(escape[1])
    if escape[2]:
        return f"\\U{escape[2]:0>8}"
    return re.sub(r"\{java|\{Punct$|\\k", lambda java: _JAVA_SPELLINGS[java[0]], escape[0])
