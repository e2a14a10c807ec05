"""Tell what happened to a post, from where each annotation of its Document came from."""

from collections.abc import Iterator, Mapping

from robokit.language.document import Annotation, Document
from robokit.language.explanation import (
    Explanation,
    FailedCondition,
    ListEntry,
    ReadToken,
    Repair,
    RuleMatch,
    Span,
)
from robokit.language.names import NO_ANNOTATION, TOKEN, UNSURE
from robokit.language.rule import Rule
from robokit.language.values import AS_TYPED, Value, as_text, show

_MOST_MATCHES = 2_000
_MOST_QUOTED = 4


def describe(document: Document, as_gate_sees_it: bool) -> Explanation:
    """Every stage's work. The steps, and why there are none, are left to the caller."""
    made = [(one, one.origin) for one in document.history if isinstance(one.origin, Rule)]
    left = set(map(id, document.visible()))
    fired = {rule for one, rule in made if one.name != UNSURE}
    used = {name for rule in fired for names in rule.needs for name in names}
    return Explanation(
        document.text,
        tokens=list(_gate_tokens(document) if as_gate_sees_it else _tokens(document)),
        repairs=_repairs(document),
        lookups=list(_gate_lookups(document)) if as_gate_sees_it else _lookups(document, used),
        matches=[_match(document, a, rule, id(a) in left) for a, rule in made[:_MOST_MATCHES]],
        failed=[failed_condition(*failure) for failure in document.failures.items()],
        unsure=[Span(one.start, one.end) for one in doubts(document)],
        unknown=_unknown_words(document),
    )


def doubts(document: Document) -> list[Annotation]:
    """The Unsures that are left, with neighbours that have the same reason joined."""
    joined: list[Annotation] = []
    for one in document.annotations(UNSURE):
        start = one.start
        is_alike = joined and joined[-1].value == one.value
        if is_alike and not document.text[joined[-1].end : start].strip():
            start = joined.pop().start
        joined.append(Annotation(one.type, start, one.end, {}, one.value))
    return joined


def first_doubt(document: Document) -> str:
    """The first reason that an Unsure gives, or else the words of the first; "" if none is left."""
    unsure = doubts(document)
    reasons = [show(one.value) for one in unsure if one.value is not AS_TYPED]
    return next(iter(reasons or tell_doubts(document.text, unsure[:1])), "")


def tell_doubts(text: str, unsure: list[Annotation]) -> list[str]:
    told = [f"{quote(text, one)}: {show(one.value)}" for one in unsure if one.value is not AS_TYPED]
    if unknown := [quote(text, one) for one in unsure if one.value is AS_TYPED]:
        told.insert(0, f"I did not understand {some_of(unknown)}.")
    return told[:_MOST_QUOTED]


def quote(text: str, span: Span | Annotation) -> str:
    words = " ".join(text[span.start : span.end].split())
    return f'"{words}"' if len(words) <= 60 else f'"{words[:59]}…"'


def some_of(quoted: list[str]) -> str:
    return ", ".join(quoted[:_MOST_QUOTED]) + (" and more" if len(quoted) > _MOST_QUOTED else "")


def _unknown_words(document: Document) -> list[Span]:
    """Those that neither the kit nor the context has in any entry."""
    board, known = document.board, set[int]()
    for one in document.history:
        if one.value is not AS_TYPED and not (one.origin and one.origin.file):
            known.update(range(*board.touched(one.start, one.end)))
    unlisted = (at for at, token in enumerate(document.tokens) if not token.listed)
    return [Span(*board.characters(at, at + 1)) for at in unlisted if at not in known]


def _tokens(document: Document) -> Iterator[ReadToken]:
    for at, token in enumerate(document.tokens):
        kind = token.kind.replace("hashtag", "word")
        yield ReadToken(*document.board.characters(at, at + 1), token.form, kind)


def _repairs(document: Document) -> list[Repair]:
    """Repaired tokens with no space between them were typed as one word."""
    repairs: list[Repair] = []
    for at, token in enumerate(document.tokens):
        if token.is_repaired:
            (start, end), read_as = document.board.characters(at, at + 1), token.form
            if repairs and repairs[-1].end == start:
                start, read_as = repairs[-1].start, f"{repairs.pop().read_as} {read_as}"
            repairs.append(Repair(start, end, document.text[start:end], read_as))
    return repairs


def _lookups(document: Document, used: set[str]) -> list[ListEntry]:
    # A pattern's own words are entries too, under names that hold a space.
    found = [one for one in document.list_entries() if " " not in one.type]
    found += (a for a in document.history if not isinstance(a.origin, Rule) and a.name != UNSURE)
    found.sort(key=lambda one: (one.start, -one.end, one.type not in used, one.type))
    return [ListEntry(a.start, a.end, a.type, _shown(document, a), a.type in used) for a in found]


def _gate_tokens(document: Document) -> Iterator[ReadToken]:
    for one in (one for one in document.given if one.type == TOKEN):
        kind = one.features["kind"] if one.features["kind"] in ("word", "number") else "mark"
        yield ReadToken(one.start, one.end, str(one.features["string"]), str(kind))


def _gate_lookups(document: Document) -> Iterator[ListEntry]:
    for one in document.given:
        features = dict(one.features)
        if name := as_text(features.pop("majorType", None)):
            value = _show_features(features) or document.words(one).lower()
            yield ListEntry(one.start, one.end, name, value)


def _match(document: Document, one: Annotation, rule: Rule, is_left: bool) -> RuleMatch:
    return RuleMatch(
        one.start,
        one.end,
        name=one.type,
        value=_shown(document, one),
        rule=rule.name,
        file=rule.file,
        line=rule.line,
        kept=is_left or one.type == NO_ANNOTATION,
        context=_all_shown(rule.context_used(document)),
    )


def failed_condition(rule: Rule, match: Annotation) -> FailedCondition:
    place, values = (rule.name, rule.file, rule.line), _all_shown(match.features)
    return FailedCondition(match.start, match.end, *place, rule.condition, values)


def _shown(document: Document, annotation: Annotation) -> str:
    if annotation.features and not isinstance(annotation.value, tuple):
        return _show_features(annotation.features)
    return document.words(annotation) if annotation.value is AS_TYPED else show(annotation.value)


def _show_features(features: Mapping[str, Value]) -> str:
    return ", ".join(f"{name}={as_text(value)}" for name, value in features.items())


def _all_shown(values: Mapping[str, Value]) -> dict[str, str]:
    return {name: show(() if value is None else value) for name, value in values.items()}
