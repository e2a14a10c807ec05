"""A phase: a pass that sees annotations as GATE does, and has a control style."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from msgspec.structs import replace

from robokit.language.calls import Calls
from robokit.language.document import Annotation, Document
from robokit.language.matching.chart import Chart, fact
from robokit.language.matching.choice import Pick, choose_matches, longest
from robokit.language.matching.constraints import Scene, as_number, with_numeral_read
from robokit.language.matching.index import Index
from robokit.language.names import ANY, COMMAND, NO_ANNOTATION, NOTHING
from robokit.language.notation.jape.commands import add_commands
from robokit.language.notation.jape.routes import all_longest, every_route, soonest
from robokit.language.notation.jape.rule import JapeRule, Made
from robokit.language.rule import Match, Rule
from robokit.language.stages.rules import Pass
from robokit.language.values import AS_TYPED

CONTROL_STYLES = ("brill", "all", "appelt", "first", "once")


class Phase(Pass):
    rules: Sequence[JapeRule]
    calls = Calls({})
    """The steps that its Commands may name, once it is part of a kit."""

    def __init__(
        self,
        file: str,
        line: int,
        rules: Sequence[JapeRule],
        input_types: list[str],
        style: str,
        fires_ties: bool,
    ) -> None:
        super().__init__(file, rules)
        self.line, self.input_types = line, input_types
        self._style, self._fires_ties = style, fires_ties
        # Its rules need features, which are not on the post's board, so it has an index of its own.
        self._index = Index(
            [self.in_order() if style == "appelt" else rules], lambda r: r.pattern.needs
        )
        self._keys = {(c.type, key[0]) for r in rules for c in r.constraints if (key := c.key())}

    def board_for(self, document: Document) -> Chart:
        return Chart(document.board.budget).show(_scene(document), self.input_types)

    def fire(
        self, document: Document, *, keeps_repeats: bool
    ) -> Iterator[tuple[Match, list[Made]]]:
        """With `keeps_repeats`, two routes that bind the same fire twice, as they do in GATE."""
        scene = _scene(document)
        facts = [fact(t, (f, text)) for t, f in self._keys for text in scene.by_feature(t, f)]
        if not (rules := self._index.hopeful([*scene.by_type, *facts])):
            return
        pick: Pick = partial(every_route, keeps_repeats)
        if self._style == "appelt":
            pick = partial(all_longest, keeps_repeats) if self._fires_ties else longest
        elif self._style in ("first", "once"):
            pick = soonest
        chart = Chart(scene.budget).show(scene, self.input_types)
        matches = choose_matches(document, chart, rules, pick, overlaps=self._style == "all")
        for match in list(islice(matches, 1 if self._style == "once" else None)):
            assert isinstance(match.rule, JapeRule)
            yield match, list(match.rule.made(document, match))

    def apply(self, rules: Sequence[Rule], document: Document) -> None:
        made: list[Made] = []
        for match, some in self.fire(document, keeps_repeats=False):
            made += some
            if not match.rule.types:
                span = match.board.characters(match.start, match.end)
                document.history.append(Annotation(NO_ANNOTATION, *span, {}, "{}", match.rule))
        commands = [one for one in made if one.annotation.name == COMMAND]
        add_commands(document, commands, self.calls, finish=COMMAND in self.finished)
        # Equal annotations from different routes would only multiply the next phase's work.
        others = (one.annotation for one in made if one.annotation.name != COMMAND)
        for annotation in {(a.type, a.start, a.end, repr(a.features)): a for a in others}.values():
            self._add(document, annotation)

    def _add(self, document: Document, one: Annotation) -> None:
        """With the value that a YAML rule would expect of it."""
        if (value := with_numeral_read(one.features.get("value"))) is None:
            value = as_number(document.words(one))
        one = replace(one, value=AS_TYPED if value is None else value)
        if one.name == ANY or not document.tokens:
            document.history.append(one)
            document.given = [*document.given, one]
        elif one.name in self.finished:
            document.replace([one], *document.board.touched(one.start, one.end), finish=True)
        else:
            document.add(one)


def _scene(document: Document) -> Scene:
    """What JAPE sees: what rules have made, and all that is given outside what is finished."""
    seen = list(document.given)
    for start, end in (document.board.characters(*one) for one in document.board.finished_spans()):
        seen = [one for one in seen if end <= one.start or one.end <= start]
    for one in document.visible():
        if isinstance(one.origin, Rule):
            seen.append(one if one.origin.is_jape else _with_features(document, one))
    return Scene(document.text, seen, document.board.budget)


def _with_features(document: Document, annotation: Annotation) -> Annotation:
    """A YAML rule's annotation has only a value, which JAPE sees as features."""
    value = document.words(annotation) if annotation.value is AS_TYPED else annotation.value
    if annotation.name != COMMAND or not isinstance(value, tuple):
        return replace(annotation, features={"value": value})
    one_step = {"do": value[0].name, **value[0].arguments} if len(value) == 1 else None
    return replace(annotation, type="Command", features=one_step or {"do": value or NOTHING})
