"""The names and literals of a JAPE tree, with the templates and macros that they may stand for."""

import re
from typing import NamedTuple

from lark import Token

from robokit.language.matching.constraints import META_PROPERTIES, as_number
from robokit.language.matching.patterns import Pattern
from robokit.language.notation.jape.rule import Action
from robokit.language.notation.jape.syntax import Node, fault_at
from robokit.language.notation.reading import Reading
from robokit.language.values import as_text
from robokit.problem import RobokitError, did_you_mean

Literal = float | str | bool

_MOST_PARTS = 50_000
_LONGEST_TEXT = 10_000
_DEEPEST_TEMPLATE = 20
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)")
_ESCAPED = dict(zip("nrtbf\"'\\", "\n\r\t\b\f\"'\\", strict=True))
_PARAMETER = re.compile(r"\$\{([^${}]+)\}")


def read_name(token: Token) -> str:
    """A bare word, or the text inside quotes."""
    if token.type != "STRING":
        return str(token)

    def unescape(found: re.Match[str]) -> str:
        if len(found[1]) > 1:
            return chr(int(found[1][1:], 16))
        if found[1] not in _ESCAPED:
            hint = f'For a regex, double the backslash: "\\{found[0]}".'
            raise fault_at(token, f'"{found[0]}" means nothing inside quotes.', hint)
        return _ESCAPED[found[1]]

    # Java writes an emoji as two \u halves, which a trip through UTF-16 joins.
    text = _ESCAPE.sub(unescape, token[1:-1])
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def read_meta(token: Token) -> str:
    if token not in META_PROPERTIES:
        hint = "Choose from: @" + ", @".join(META_PROPERTIES) + "."
        raise fault_at(token, f'the meta-property "@{token}" is not supported.', hint)
    return str(token)


def read_whole_number(token: Token, what: str) -> int:
    if not re.fullmatch(r"[-+]?\d{1,10}", token):
        raise fault_at(token, f'{what} should be a whole number, not "{token[:40]}".')
    return int(token)


class PatternMacro(NamedTuple):
    pattern: Pattern
    depth: int


class Scope:
    """Templates and macros carry from each file into the later ones."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self.templates: dict[str, Literal] = {}
        self.macros: dict[str, PatternMacro | list[Action]] = {}
        self.lost_macros: set[str] = set()
        """Any of these that is not defined has a mistake, for which its users are not to blame."""
        self._parts = 0

    def count_part(self, node: Node) -> None:
        self._parts += 1
        if self._parts > _MOST_PARTS:
            self.reading.is_used_up = True
            message = f"with its macros written out, the grammar has over {_MOST_PARTS:,} parts."
            raise fault_at(node, message, "Move its words to a list.")

    def macro(self, name: Token) -> PatternMacro | list[Action]:
        if name in self.macros:
            return self.macros[name]
        if name in self.lost_macros:
            raise RobokitError()
        hint = (
            f'Put "Macro: {name}" above this line, or write a word as {{Token.string == "{name}"}}.'
        )
        hint = did_you_mean(name, self.macros) or hint
        raise fault_at(name, f'there is no macro called "{name}".', hint)

    def literal(self, node: Node | Token, depth: int = 0) -> Literal:
        if not isinstance(node, Token):
            return self._fill_template(node, depth)
        if node.type == "NUMBER":
            return as_number(node.rstrip("fFdD")) or 0
        if node.type == "NAME" and node in ("true", "false"):
            return str(node) == "true"
        return read_name(node)

    def _fill_template(self, node: Node, depth: int) -> Literal:
        name, *given = node.children
        if name not in self.templates:
            hint = (
                did_you_mean(name, self.templates)
                or f'Put "Template: {name} = ..." above this line.'
            )
            raise fault_at(name, f'there is no template called "{name}".', hint)
        if depth > _DEEPEST_TEMPLATE:
            raise fault_at(name, f"templates may be nested at most {_DEEPEST_TEMPLATE} deep.")
        template = self.templates[name]
        parameters = _PARAMETER.findall(template) if isinstance(template, str) else []
        values = {}
        for parameter, value in zip(given[::2], given[1::2], strict=True):
            if parameter not in parameters:
                message = f'the template "{name}" has no parameter called "{parameter}".'
                raise fault_at(parameter, message, did_you_mean(parameter, parameters))
            values[str(parameter)] = as_text(self.literal(value, depth + 1))
        if not isinstance(template, str):
            return template
        if sum(len(values.get(parameter, "")) for parameter in parameters) > _LONGEST_TEXT:
            message = f"a template may be filled with at most {_LONGEST_TEXT:,} characters."
            raise fault_at(name, message)
        return _PARAMETER.sub(lambda found: values.get(found[1], found[0]), template)
