"""A kit's named patterns, which any of its files may use."""

from collections.abc import Collection, Hashable
from functools import partial

from robokit.language.matching.patterns import Pattern
from robokit.language.names import KEYWORDS, normal_name
from robokit.language.notation.reading import Reading
from robokit.language.notation.yaml.pattern_syntax import parse_pattern
from robokit.problem import RobokitError, mistake
from robokit.yamlfile import Node

_DEEPEST_NAMING = 8
_DEEPEST_PATTERN = 60
_TOO_DEEP = "named patterns stand too deep inside each other here."


class Definitions:
    def __init__(self, reading: Reading, inherited: Collection[str], own_names: set[str]) -> None:
        """`own_names` are the lists and makes of the files that are not `inherited`."""
        self._reading, self._inherited, self._own_names = reading, inherited, own_names
        self.nodes: dict[str, Node] = {}
        self.patterns: dict[str, Pattern | None] = {}
        """None for one that is faulty."""
        self._being_read: list[str] = []

    def add(self, node: Node) -> None:
        keys = node.fields("a named pattern", ("define", "as"))
        name = keys["define"].parse('"define"', read_name)
        if "as" not in keys:
            self.patterns[name] = None
            raise node.error('"define" needs an "as" with the pattern.', "For example, as: please?")
        old = self.nodes.get(name)
        if old and (old.file not in self._inherited or node.file in self._inherited):
            message = f'"{name}" is already defined in {old.file}, line {old.line}.'
            raise node.error(message, "Rename or remove one.")
        self.nodes[name] = keys["as"]

    def parse_all(self) -> Hashable:
        """Gives what is equal for two kits whose named patterns are the same."""
        for name in self.nodes:
            self._define(name)
        texts = frozenset((name, str(node.value)) for name, node in self.nodes.items())
        return texts, frozenset(self.patterns), frozenset(self._own_names & self.nodes.keys())

    def parse(self, file: str, text: str) -> Pattern:
        """A pattern that stands in one of the kit's files."""
        if self._reading.is_used_up:
            raise RobokitError()
        return parse_pattern(text, partial(self._find, file), self._reading)

    def _find(self, file: str, name: str) -> Pattern | None:
        # In a kit's own files, its own names win over the patterns that it inherits.
        is_inherited = name in self.nodes and self.nodes[name].file in self._inherited
        if is_inherited and name in self._own_names and file not in self._inherited:
            return None
        if name in self._being_read:
            ring = " uses ".join([*self._being_read[self._being_read.index(name) :], name])
            raise mistake(f"a named pattern cannot use itself: {ring}.", 'To repeat, use "+".')
        self._define(name)
        if name in self.patterns and self.patterns[name] is None:
            raise RobokitError()
        return self.patterns.get(name)

    def _define(self, name: str) -> None:
        if name in self.patterns or name not in self.nodes:
            return
        node, self.patterns[name] = self.nodes[name], None
        self._being_read.append(name)
        with self._reading.noting():
            if len(self._being_read) > _DEEPEST_NAMING:
                raise node.error(_TOO_DEEP)
            pattern = node.parse('"as"', partial(self.parse, node.file))
            if len(pattern.inside) >= _DEEPEST_PATTERN and _depth(pattern) > _DEEPEST_PATTERN:
                raise node.error(_TOO_DEEP)
            self.patterns[name] = pattern
        self._being_read.pop()


def _depth(pattern: Pattern) -> int:
    return 1 + max(map(_depth, pattern.children), default=0)


def read_name(written: str) -> str:
    name = normal_name(written.strip().removeprefix("<").removesuffix(">"))
    if not name.isidentifier() or " " in written.strip():
        raise mistake(f'"{written.strip()[:40]}" is not one name.', "Use letters, digits and _.")
    if name in KEYWORDS:
        raise mistake(f'"{name}" has its own meaning in rules.', "Choose another name.")
    return name
