"""The stage that gives JAPE's rules a post's tokens and list entries in the form that GATE has."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from robokit.language.document import Annotation, Document
from robokit.language.lexicon import Entry, Lexicon, WordList, runs_from
from robokit.language.names import LOOKUP
from robokit.language.notation.jape.list_files import GateList
from robokit.language.notation.jape.tokeniser import tokens_with_whole_numerals
from robokit.language.values import Value

_Meaning = tuple[str, Mapping[str, Value], Entry]
"""A Lookup's type and features, and the entry that it comes from."""


class Lookups:
    def __init__(
        self,
        word_lists: Sequence[WordList],
        gate_lists: Sequence[GateList],
        lexicon: Lexicon,
        context_lists: Collection[str],
    ) -> None:
        self.types = {LOOKUP, *(one.type for one in gate_lists)}
        self._context_lists = context_lists
        self._meanings: dict[tuple[str, ...], list[_Meaning]] = {}

        def add(entry: Entry, type_: str, features: Mapping[str, Value]) -> None:
            known = self._meanings.setdefault(tuple(lexicon.forms_of(entry.text)), [])
            # "Left" and "left" are one entry here, and must not fire a rule twice.
            if all((type_, features) != meaning[:2] for meaning in known[-20:]):
                known.append((type_, features, entry))

        for word_list in word_lists:
            for entry in word_list.entries:
                add(entry, LOOKUP, {"majorType": word_list.name, "value": entry.value})
        for one in gate_lists:
            for entry, features in one.entries:
                add(entry, one.type, {**one.features, **features})

    def feature_values(self) -> dict[str, set[Value]]:
        """Each feature that a Lookup can have, with its values."""
        values: dict[str, set[Value]] = {"majorType": {*self._context_lists}, "minorType": set()}
        if self._context_lists:
            values["value"] = set()
        for meanings in self._meanings.values():
            for _, features, _ in meanings:
                for name, value in features.items():
                    values.setdefault(name, set()).add(value)
        return values

    def annotate(self, document: Document) -> None:
        from_context = (
            Annotation(LOOKUP, one.start, one.end, {"majorType": name, "value": one.value})
            for name in self._context_lists
            for one in document.annotations(name)
        )
        document.given = [
            *tokens_with_whole_numerals(document),
            *self._find(document),
            *from_context,
        ]

    def _find(self, document: Document) -> Iterator[Annotation]:
        """The longest entry at each start, once for each list that has it."""
        tokens = document.tokens
        forms = tuple(token.form for token in tokens)
        for first, token in enumerate(tokens):
            if not token.listed:
                continue
            ends = [last for last, node in runs_from(token.listed, tokens, first) if node.entries]
            if last := next((at for at in ends[::-1] if forms[first:at] in self._meanings), 0):
                start, end = document.board.characters(first, last)
                # The "#" of a split hashtag is a Token of its own, as in GATE.
                if token.form[0].isalnum():
                    start = end - len(document.text[start:end].lstrip("#_"))
                document.board.budget.spend(len(meanings := self._meanings[forms[first:last]]))
                for type_, features, entry in meanings:
                    yield Annotation(type_, start, end, features, entry.value, entry)
