"""One of our own rules, whose `if` and `make` are worked out from what a match captured."""

from robokit.language import values
from robokit.language.document import Annotation, Document
from robokit.language.matching.patterns import Lookup, Pattern, Sequence, look, words_taken
from robokit.language.names import COMMAND
from robokit.language.notation.yaml.expressions import Expression
from robokit.language.rule import Match, Rule
from robokit.language.values import AS_TYPED, Value
from robokit.problem import RobokitError, mistake


class YamlRule(Rule):
    def __init__(
        self,
        place: tuple[str, int, str],
        pattern: Pattern,
        type_: str,
        value: Expression | None,
        test: Expression | None,
        priority: float,
    ) -> None:
        """`place` is its file, line and name. With no `value`, it gives the words as typed."""
        super().__init__(*place, pattern, [type_], priority)
        self.value, self._test = value, test
        self.condition = test.source.strip() if test else ""
        self.labels = frozenset().union(*(part.labels for part in (value, test) if part))
        # For speed: if each of its parts is optional, a match must still begin with one of them.
        if not pattern.needs and (openers := words_taken(pattern)):
            self.finder = Sequence(look(Lookup(*openers)), pattern)
        self.needs = self.finder.needs

    def holds(self, document: Document, match: Match) -> bool:
        """Whether its `if` is true. The first failure is kept for the explanation."""
        if self._test is None:
            return True
        if self._test.evaluate(seen := _captures(self._test, document, match)):
            return True
        if self not in document.failures:
            seen = {name: seen.get(name) for name in sorted({*self._test.labels, *seen})}
            span = match.board.characters(match.start, match.end)
            document.failures[self] = Annotation("if", *span, seen)
        return False

    def make(self, document: Document, match: Match) -> list[Annotation]:
        """The one annotation that its `do` or `make` gives; none for `make: nothing`."""
        if not self.makes:
            return []
        try:
            value = self._evaluate(self.value, document, match) if self.value else AS_TYPED
        except RobokitError as fault:
            raise self.refusal(fault) from fault
        start, end = match.board.characters(match.start, match.end)
        return [Annotation(self.types[0], start, end, {}, value, self)]

    def _evaluate(self, expression: Expression, document: Document, match: Match) -> Value:
        value = expression.evaluate(_captures(expression, document, match))
        if isinstance(value, tuple) or COMMAND not in self.makes:
            return value
        if value is None:
            return ()
        kind = values.describe_kind(value)
        raise mistake(f'"{expression.source}" gives {kind}, not steps such as left().')

    def context_used(self, document: Document) -> dict[str, Value]:
        names = sorted(self.value.context_names) if self.value else ()
        return {name: document.context.values.get(name) for name in names}


def _captures(expression: Expression, document: Document, match: Match) -> dict[str, Value]:
    """The values that an expression reads: the context's, and those of the match's parts."""
    captures = {}
    for name in expression.context_names:
        captures[name] = document.context.values.get(name)
    # Tokens with no value of their own give their text. Neighbours are gathered into one run,
    # [first, last], so that the text between them is kept as it was typed.
    runs: dict[str, list[list[int]]] = {}
    # The trail says which tokens each <part> took. Its label is its name, or what follows "as".
    for part, first, last in match.trail().steps if expression.labels else ():
        assert isinstance(part, Lookup)
        label = part.label
        value = document.value(part.name, first, last) if label in expression.labels else None
        if value is None:
            continue
        if value is not AS_TYPED:
            captures[label] = _join(part, captures[label], value) if label in captures else value
        elif label in runs and runs[label][-1][1] == first:
            runs[label][-1][1] = last
        else:
            runs.setdefault(label, []).append([first, last])
    for label, spans in runs.items():
        captures.setdefault(label, " ".join([match.board.typed(*span) for span in spans]))
    return captures


def _join(part: Lookup, earlier: Value, later: Value) -> Value:
    """One value for a part that matched more than once, as `<Command>+` may."""
    if isinstance(earlier, str) and isinstance(later, str):
        return values.add(earlier + " ", later)
    if isinstance(earlier, tuple) and isinstance(later, tuple):
        return values.add(earlier, later)
    raise mistake(f'"{part.label}" matched twice.', f"Name each one, as in <{part.name} as first>.")
