"""Find the mistakes that show only when a kit's JAPE rules are set beside its lists and steps."""

from collections.abc import Collection, Sequence

from robokit.language.matching.constraints import Comparison, Constraint, as_number
from robokit.language.names import COMMAND, LOOKUP, SPACE_TOKEN, TOKEN
from robokit.language.notation.jape.lookups import Lookups
from robokit.language.notation.jape.phase import Phase
from robokit.language.notation.jape.rule import Action, First, JapeRule
from robokit.language.notation.jape.tokeniser import ORTHS, TOKEN_FEATURES, TOKEN_KINDS, gate_tokens
from robokit.language.notation.notes import made_later
from robokit.language.stages.rules import Pass
from robokit.language.values import Value
from robokit.problem import Problem, did_you_mean

_FROM_A_TAGGER = ("category", "root", "affix", "stem", "lemma")
_ONLY_IN_ANNIE = "robokit has no sentence splitter or tagger, so make it in an earlier phase."

_Place = Constraint | Action | JapeRule | Phase
_Found = dict[Problem, None]
"""In order, and each once: a macro's mistake is met at each of its uses."""


class Checker:
    def __init__(self, passes: Sequence[Pass], lookups: Lookups) -> None:
        self.faults: _Found = {}
        """What stops the kit."""
        self.doubts: _Found = {}
        """What can never match."""
        self._made_in = {type_: one.file for one in reversed(passes) for type_ in _types_made(one)}
        self._available = {TOKEN, SPACE_TOKEN, *lookups.types}
        """The types that the stages so far provide."""
        self._types = {"Command", *self._available, *self._made_in}
        listed = lookups.feature_values()
        self._features: dict[str, Collection[str]] = {TOKEN: TOKEN_FEATURES, LOOKUP: listed}
        self._values: dict[tuple[str, str], Collection[Value]] = {
            (TOKEN, "kind"): TOKEN_KINDS,
            (TOKEN, "orth"): ORTHS,
            (LOOKUP, "majorType"): listed["majorType"],
            (LOOKUP, "minorType"): listed["minorType"],
        }
        for one in passes:
            if isinstance(one, Phase):
                self._check_phase(one)
            self._available.update(_types_made(one))

    def _check_phase(self, phase: Phase) -> None:
        for rule in phase.rules:
            for outer in rule.constraints:
                if phase.input_types and outer.type not in phase.input_types:
                    message = f'this phase cannot see "{outer.type}".'
                    _note(self.doubts, rule, message, 'Add it to the "Input:" line.')
                for constraint in outer.with_inner():
                    self._check_constraint(constraint)
            for action in rule.actions:
                for source in action.sources():
                    if isinstance(source, First) and source.type:
                        self._check_copy(rule, action, source.label, source.type, source.feature)
        for type_ in phase.input_types:
            self._check_type(self.doubts, phase, type_)

    def _check_constraint(self, place: Constraint) -> None:
        type_ = place.type
        self._check_type(self.faults, place, type_)
        if type_ in self._made_in and type_ not in self._available:
            self.doubts[made_later(type_, self._made_in[type_], place.file, place.line)] = None
        for test in place.comparisons() if type_ not in self._made_in else ():
            if not test.is_meta and self._has_feature(place, type_, test.feature):
                self._check_text(place, test)

    def _check_copy(
        self, rule: JapeRule, place: Action, label: str, type_: str, feature: str | None
    ) -> None:
        self._check_type(self.faults, place, type_)
        # Negations alone match any type.
        inside = (element.wanted for element in rule.elements if label in element.labels)
        if not any(not wanted or type_ in (one.type for one in wanted) for wanted in inside):
            hint = f"Use a type that is matched inside (...):{label}."
            _note(self.doubts, place, f'the label "{label}" holds no {type_} to copy from.', hint)
        elif feature and type_ not in self._made_in:
            self._has_feature(place, type_, feature)

    def _check_type(self, found: _Found, place: _Place, type_: str) -> None:
        if type_ not in self._types:
            is_annies = type_ in ("Sentence", "Split")
            hint = _ONLY_IN_ANNIE if is_annies else did_you_mean(type_, self._types)
            _note(found, place, f'nothing makes an annotation called "{type_}".', hint)

    def _has_feature(self, place: _Place, type_: str, feature: str) -> bool:
        if feature in (known := self._features.get(type_, [feature])):
            return True
        if type_ == TOKEN and feature in _FROM_A_TAGGER:
            hint = "robokit has no tagger, so put the words in a list."
            _note(self.faults, place, f'"Token.{feature}" is not supported.', hint)
        message = f'no {type_} has a feature called "{feature}".'
        _note(self.doubts, place, message, did_you_mean(feature, known))
        return False

    def _check_text(self, place: Constraint, test: Comparison) -> None:
        if test.operator != "==" or not isinstance(text := test.literal, str):
            return
        if text not in (values := self._values.get((place.type, test.feature), [text])):
            message = f'no {place.type} has the {test.feature} "{text}".'
            _note(self.doubts, place, message, did_you_mean(text, map(str, values)))
        elif (place.type, test.feature) == (TOKEN, "string"):
            strings = [
                str(one.features["string"]) for one in gate_tokens(text) if one.type == TOKEN
            ]
            if len(strings) > 1 and not text.startswith("'") and as_number(text) is None:
                message = f'"{text}" is not one Token but {" | ".join(strings)}.'
                _note(self.doubts, place, message, "Match each of them, or put it in a list.")


def _note(found: _Found, place: _Place, message: str, hint: str) -> None:
    found[Problem(message, place.file, place.line, hint)] = None


def _types_made(one: Pass) -> list[str]:
    types = [type_ for rule in one.rules for type_ in rule.types]
    return types + ["Command"] * any(COMMAND in rule.makes for rule in one.rules)
