"""Read a kit's YAML files of rules."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache, partial

from robokit.language.calls import Calls
from robokit.language.lexicon import WordList
from robokit.language.matching.patterns import Pattern
from robokit.language.names import COMMAND, KEYWORDS, NOTHING, NUMBER, normal_name
from robokit.language.notation.reading import Growth, Reading
from robokit.language.notation.yaml.definitions import Definitions, read_name
from robokit.language.notation.yaml.expressions import Expression, compile_expression
from robokit.language.notation.yaml.rule import YamlRule
from robokit.language.rule import Example, FixedSteps
from robokit.language.stages.rules import Pass
from robokit.language.values import Refusal
from robokit.problem import RobokitError, mistake
from robokit.step import Steps
from robokit.yamlfile import Node, parse_yaml

_KEYS = ("name", "when", "do", "make", "if", "priority", "examples")
_MAKE = re.compile(r"\s*([^\W\d][\w-]*)\s*(?:=(?!=)(.*))?", re.DOTALL)
_MAKE_LINE = re.compile(r"""make\s*:[\s"'“‘|>-]*([\w-]+)""", re.IGNORECASE)
_STOP = re.compile(r"""\bstop *\(|do *= *["']stop""", re.IGNORECASE)
_MOST_RULES = 2_000
_ON_WHEN = "Write a list as <left>, and a choice as (left | port)."
_ON_DO = "Join steps on one line: left() + beep()."

Sound = dict[YamlRule, Node]
"""The rules that have no mistake of their own, each with its `do` or `make`."""


class RuleFiles:
    def __init__(
        self,
        files: Mapping[str, str],
        calls: Calls,
        reading: Reading,
        inherited: Collection[str],
        lists: Iterable[WordList],
    ) -> None:
        self._calls, self._reading = calls, reading
        before, entries = len(reading.problems), {file: list[Node]() for file in files}
        for file, text in files.items():
            with reading.noting():
                entries[file] = _entries(file, text)
        own = _names_in_makes(text for file, text in files.items() if file not in inherited)
        own |= {one.name for one in lists if one.file not in inherited}
        self.definitions = Definitions(reading, inherited, own)
        # A kit's own definition takes the place of an inherited one.
        for file in sorted(files, key=lambda file: file not in inherited):
            for node in (node for node in entries[file] if node.has("define")):
                with reading.noting():
                    self.definitions.add(node)
        surroundings = calls.key(), self.definitions.parse_all()

        self.passes: dict[str, Pass] = {}
        self.rules: Sound = {}
        self.finished: dict[str, Node] = {}
        for file, text in files.items():
            finished = self._read_finished(entries[file])
            rules = reading.once(text, (file, surroundings), partial(self._read, entries[file]))
            self.passes[file] = Pass(file, list(rules))
            self.passes[file].finished = frozenset(finished)
            self.rules |= rules
            self.finished |= finished
        self.lost_names = _names_in_makes(files.values() if reading.problems[before:] else ())
        """What faulty rules seem to make, so that the rules which use it are not blamed."""

    def _read_finished(self, nodes: list[Node]) -> dict[str, Node]:
        finished: dict[str, Node] = {}
        for node in (node for node in nodes if node.has("finished")):
            with self._reading.noting():
                value = node.fields('a "finished" entry', ("finished",))["finished"]
                for part in value.value if isinstance(value.value, list) else [value]:
                    names = part.parse('"finished"', lambda t: [*map(read_name, t.split(","))])
                    finished |= dict.fromkeys(names, value)
        return finished

    def _read(self, nodes: list[Node]) -> Sound:
        rules = {}
        for node in (node for node in nodes if not (node.has("define") or node.has("finished"))):
            with self._reading.noting(node.file, node.line):
                keys = _keys_of_a_rule(node)
                rules[self._read_rule(keys)] = keys.get("do") or keys["make"]
        return rules

    def _read_pattern(self, file: str, text: str) -> Pattern:
        pattern = self.definitions.parse(file, text)
        self._reading.spend(Growth.RULES, 1)
        return pattern

    def _read_rule(self, keys: dict[str, Node]) -> YamlRule:
        when, calls = keys["when"], self._calls
        pattern = when.parse('"when"', partial(self._read_pattern, when.file), _ON_WHEN)
        labels, test = pattern.labels, None
        value: Expression | None
        if action := keys.get("do"):
            type_, value = "Command", action.parse('"do"', partial(_steps, labels, calls), _ON_DO)
        else:
            type_, value = (action := keys["make"]).parse('"make"', partial(_make, labels, calls))
        if "if" in keys:
            test = keys["if"].parse('"if"', partial(compile_expression, labels, calls))
        name = keys["name"].text('"name"') if "name" in keys else pattern.source
        priority = keys["priority"].parse('"priority"', _number) if "priority" in keys else 0
        rule = YamlRule((when.file, when.line, name), pattern, type_, value, test, priority)
        rule.examples = list(_examples(keys["examples"], calls)) if "examples" in keys else ()
        if value:
            names_read = [labels[label] for label in value.labels]
            rule.numbers_read = names_read.count(NUMBER)
            # A taught word may mean stop.
            rule.may_stop = bool(_STOP.search(value.source)) or "taught" in names_read
            if value.is_constant and COMMAND in rule.makes:
                rule.fixed = [FixedSteps(_constant_steps(value), action.file, action.line)]
        return rule


# An edit changes one file, and the kit is built again at every save.
@lru_cache(maxsize=128)
def _entries(file: str, text: str) -> list[Node]:
    nodes = parse_yaml(text, file).items("a file of rules")
    if len(nodes) > _MOST_RULES:
        raise nodes[_MOST_RULES].error(f"a file may have at most {_MOST_RULES:,} rules.")
    return nodes


def _names_in_makes(texts: Iterable[str]) -> set[str]:
    """What files seem to make, before they are parsed or when they cannot be."""
    return {normal_name(name) for text in texts for name in _MAKE_LINE.findall(text)}


def _keys_of_a_rule(node: Node) -> dict[str, Node]:
    keys = node.fields("a rule", _KEYS)
    if "when" not in keys:
        raise mistake('this rule has no "when".', 'Add one, or remove the "- " that starts it.')
    if "do" in keys and "make" in keys:
        raise mistake('this rule has both "do" and "make".', "Give each a rule of its own.")
    if "do" not in keys and "make" not in keys:
        raise mistake('a rule needs either "do" or "make".', "For example, do: left()")
    return keys


def _number(text: str) -> float:
    if not re.fullmatch(r"[-+]?\d{1,9}(\.\d+)?", text.strip()):
        raise mistake(f'"priority" should be a number, not "{text}".', "Try priority: 10")
    return float(text)


def _make(labels: Collection[str], calls: Calls, text: str) -> tuple[str, Expression | None]:
    found = _MAKE.fullmatch(text)
    if not found or found[2] == "":
        raise mistake('"make" needs a name and a value.', "For example, make: Distance = number")
    name = normal_name(found[1])
    if name in KEYWORDS and (name != NOTHING or found[2]):
        raise mistake(f'"{found[1]}" has its own meaning in rules.', "Make another name.")
    if name == COMMAND:
        return found[1], _steps(labels, calls, found[2] or NOTHING)
    return found[1], compile_expression(labels, calls, found[2]) if found[2] else None


def _steps(labels: Collection[str], calls: Calls, text: str) -> Expression:
    """An expression that should give steps."""
    expression = compile_expression(labels, calls, text)
    if expression.is_constant:
        _constant_steps(expression)
    return expression


def _constant_steps(expression: Expression) -> Steps:
    try:
        steps = expression.evaluate({})
    except (Refusal, RobokitError) as error:
        raise mistake(f"{expression.source} cannot work:", str(error)) from error
    if not isinstance(steps, tuple):
        hint = 'Write a call, like left() or say(text="hi").'
        raise mistake(f"{expression.source} is not a step.", hint)
    return steps


def parse_steps(text: str, calls: Calls) -> Steps:
    """The steps in text such as `left() + beep() * 2`. Raises RobokitError with no place."""
    expression = compile_expression((), calls, text)
    for name in expression.context_names:
        raise mistake(f'"{name}" has no value here.', "Write out the steps that it stands for.")
    return _constant_steps(expression)


def _examples(node: Node, calls: Calls, before: tuple[str, ...] = ()) -> Iterator[Example]:
    for group in node.value if isinstance(node.value, list) else [node]:
        if group.value:
            hint = 'Write each on its own line as "take a left: left()".'
            raise group.error("an example needs a post, a colon, a space and its steps.", hint)
        for post, steps in group.pairs:
            text = post.text("an example's post")
            if steps.pairs or (isinstance(steps.value, list) and any(s.pairs for s in steps.value)):
                yield from _examples(steps, calls, (*before, text))
            else:
                expected = steps.parse("an example's answer", partial(parse_steps, calls=calls))
                yield Example(post.line, text, expected, before)
