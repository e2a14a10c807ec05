"""Read YAML as plain strings that remember their lines, and explain its errors to beginners.

Loading YAML the usual way turns `no` and `010` into other types and drops repeated keys.
"""

import re
from collections.abc import Callable, Collection
from typing import TypeVar

import yaml
from msgspec import Struct

from robokit.problem import Problem, RobokitError, did_you_mean
from robokit.textfile import CODE_FENCE, straighten_quotes

T = TypeVar("T")

_DEEPEST = 20
_BULLET = re.compile(r"^( *)[–—•](?= )", re.MULTILINE)
_SQUASHED = re.compile(r" *(?:-(?=[A-Za-z])|(?:- )?\w+:(?=\S))")
_LOST_HASHTAG = re.compile(r"[ \t]+(#[^\s#]+)")


class Node(Struct):
    """A piece of a YAML file: text, a list of nodes, or (key, value) pairs of nodes."""

    file: str
    line: int
    value: "str | list[Node] | None"
    """None for a mapping, whose content is `pairs`."""
    pairs: "list[tuple[Node, Node]]" = []

    def error(self, message: str, hint: str = "") -> RobokitError:
        return RobokitError(Problem(message, self.file, self.line, hint))

    def text(self, what: str, hint: str = "Put it in quotes.") -> str:
        if not isinstance(self.value, str):
            raise self.error(f"{what} should be one piece of text.", hint)
        return self.value

    def parse(self, what: str, read: Callable[[str], T], hint: str = "Put it in quotes.") -> T:
        """What `read` makes of its text. A mistake that it raises is given this place."""
        if not (text := self.text(what, hint)).strip():
            hint = "Fill it in; text that starts with # needs quotes."
            raise self.error(f"{what} is empty.", hint)
        try:
            return read(text)
        except RobokitError as error:
            raise error.at(self.file, self.line) from error

    def has(self, key: str) -> bool:
        return any(str(one.value).lower() == key for one, _ in self.pairs)

    def expect_format(self, what: str, number: int) -> None:
        """Call it before `fields`, since a newer format may have keys that are not known yet."""
        found = self.fields(what).get("format")
        if found and found.text('"format"').removesuffix(".0") != str(number):
            hint = f"This robokit reads format {number}; a higher one needs a newer robokit."
            raise found.error(f'{what} has the format "{str(found.value)[:40]}".', hint)

    def items(self, what: str) -> "list[Node]":
        """The entries of a list. An empty value counts as an empty list."""
        if self.value == "":
            return []
        if not isinstance(self.value, list):
            raise self.error(f"{what} should be a list.", 'Start each entry with "- ".')
        return self.value

    def fields(self, what: str, known: Collection[str] | None = None) -> "dict[str, Node]":
        """The values of a mapping by lower-case key, with no key repeated or outside `known`."""
        if self.value:
            hint = 'Write each as "key: value", with a space after the colon.'
            raise self.error(f"{what} should be made of keys and values.", hint)
        found: dict[str, Node] = {}
        for key, value in self.pairs:
            name = key.text("a key").lower()
            if known is not None and name not in known:
                unused = set(known) - {str(other.value).lower() for other, _ in self.pairs}
                hint = did_you_mean(name, unused) or f"The keys are: {', '.join(known)}."
                raise key.error(f'{what} has no key called "{key.value}".', hint)
            if name in found:
                hint = 'Remove one, or put "- " in front if a new entry starts here.'
                raise key.error(f'{what} has "{name}" twice.', hint)
            found[name] = value
        return found


def parse_yaml(text: str, file: str) -> Node:
    """Parse one YAML document. Raises RobokitError with the line and the likely fix."""
    # Word processors turn "-" into a bullet.
    text = _BULLET.sub(r"\1-", CODE_FENCE.sub("", straighten_quotes(text)))
    try:
        return _build_tree(text, file)
    except yaml.MarkedYAMLError as error:
        raise RobokitError(_explain(error, text.split("\n"), file)) from error
    except (yaml.YAMLError, UnicodeError) as error:
        odd = (n for n, line in enumerate(text.split("\n"), 1) if not line.strip().isprintable())
        message = "there is an invisible character here that YAML does not allow."
        raise RobokitError(Problem(message, file, next(odd, 1), "Retype the line.")) from error


def _build_tree(text: str, file: str) -> Node:
    # Built from events, so that aliases and deep nesting are refused before they cost anything.
    documents: list[Node] = []
    open_nodes: list[tuple[Node, list[Node]]] = [(Node(file, 1, documents), documents)]
    for event in yaml.parse(text, Loader=yaml.CBaseLoader):
        if isinstance(event, yaml.CollectionEndEvent):
            node, children = open_nodes.pop()
            if isinstance(event, yaml.MappingEndEvent):
                node.pairs = list(zip(children[::2], children[1::2], strict=True))
            else:
                node.value = children
        elif isinstance(event, yaml.NodeEvent) and event.start_mark and event.end_mark:
            node = Node(file, event.start_mark.line + 1, None)
            open_nodes[-1][1].append(node)
            if event.anchor or getattr(event, "tag", None):
                message = 'text that starts with "*", "&" or "!" means something else in YAML.'
                raise node.error(message, "Put the text in quotes.")
            if isinstance(event, yaml.ScalarEvent):
                node.value = event.value
                if lost := _LOST_HASHTAG.match(text, event.end_mark.index):
                    hint = 'Put the whole value in quotes, or start a comment with "# ".'
                    raise node.error(f'YAML would drop "{lost[1]}" as a comment.', hint)
            elif len(open_nodes) > _DEEPEST:
                raise node.error(f"this is nested more than {_DEEPEST} deep.")
            else:
                open_nodes.append((node, []))
    if len(documents) > 1:
        raise documents[1].error('a "---" line starts a second document.', "Remove that line.")
    return documents[0] if documents else Node(file, 1, "")


def _explain(error: yaml.MarkedYAMLError, lines: list[str], file: str) -> Problem:
    said = f"{error.context} {error.problem}"
    # These are noticed only at a later line; the mistake is where the piece began.
    noticed_late = any(clue in said for clue in ("quoted scalar", "simple key", "flow"))
    mark = error.context_mark if noticed_late and error.context_mark else error.problem_mark
    number = min(mark.line + 1, len(lines)) if mark else 1
    line = lines[number - 1]
    if "mapping values" in said and (squashed := _SQUASHED.match(lines[max(number - 2, 0)])):
        fixed = f"{squashed[0]} {squashed.string[squashed.end() :]}".strip()
        return Problem("a space is missing.", file, max(number - 1, 1), f'Write "{fixed}".')
    if "\t" in line[: len(line) - len(line.lstrip()) + 2]:
        told = "this line is indented with a tab.", "Use spaces instead."
    elif "quoted scalar" in said and "escape" in said:
        told = "a backslash is special inside double quotes.", "Use single quotes instead."
    elif "quoted scalar" in said:
        told = "a quote opens here and never closes.", "Add the closing quote."
    elif "flow" in said:
        told = "a [ or { opens here and does not close.", "Close it, or put the text in quotes."
    elif "simple key" in said or "unexpected ':'" in said:
        told = "a colon, or the space after it, is missing.", 'Write it as "key: value".'
    elif "mapping values" in said and re.search(r'^[ -]*\w+: +\w+\(.*".*: .*"', line):
        key, _, value = line.strip().partition(":")
        told = "YAML sees the colon inside these quotes.", f"Write {key}: '{value.strip()}'"
    elif "mapping values" in said and line.count(": ") + line.endswith(":") > 1:
        told = "this line has a second colon.", "Put quotes round the whole text that holds it."
    elif "mapping values" in said:
        told = "this line does not fit with the one above.", "Line its key up with the other keys."
    elif "cannot start any token" in said or "alias" in said or "anchor" in said:
        told = "YAML does not let text start with this character.", "Put the text in quotes."
    elif re.search(r"""(^\s*|[:-] +)(["']).*\2 *[^\s:]""", line):
        told = "text goes on after its closing quote.", "Put quotes round all of it, or none."
    else:
        told = (
            "this line does not line up with the others.",
            'Each entry starts with "- ", and its keys stand exactly under one another.',
        )
    return Problem(told[0], file, number, told[1])
