"""The stage that finds a stop at the opening of a post, which nothing after it can take back.

No word is a stop to robokit. The opening is read alone, to see what the kit's rules make of it.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import dropwhile

from robokit.language import pipeline
from robokit.language.document import Annotation, Document
from robokit.language.lexicon import WordList
from robokit.language.matching.board import Board
from robokit.language.matching.patterns import Needs
from robokit.language.names import COMMAND
from robokit.language.stages.rules import Pass
from robokit.language.values import Refusal
from robokit.step import Step

Cues = frozenset[str] | None
"""Names of which every stop has one before any rule has run; None if there are none such."""

STOP = Step("stop")

_OPENING_CHARACTERS = 500
_MOST_WORDS_BEFORE = 5
"""Of greeting or panic. Mentions, marks and addresses are not counted."""
_MOST_TOKENS_AFTER = 3
"""Those that a rule may need after the word that gives it away."""
_MOST_READINGS = 8


def opening_of(text: str) -> str:
    """As much of a text as a stop could open, in whole words."""
    opening = text.lstrip()[: _OPENING_CHARACTERS + 1]
    return opening.rsplit(None, 1)[0] if len(opening) > _OPENING_CHARACTERS else opening


class OpeningStop:
    def __init__(
        self,
        stages: Sequence[pipeline.Stage],
        passes: Sequence[Pass],
        word_lists: Sequence[WordList],
        only_jape: bool,
    ) -> None:
        """`stages` read an opening."""
        self._stages = stages
        self._cues = _find_cues(passes, {one.name: len(one.entries) for one in word_lists})
        self._only_jape = only_jape
        self.is_possible = self._cues != frozenset()

    def annotate(self, document: Document) -> None:
        if self._cues is not None and not document.board.has_any(self._cues):
            return
        ends = self._ends_worth_trying(document)[:_MOST_READINGS]
        if ends and self._only_jape and not self._read_alone(document, ends[-1][0])[0].history:
            return  # JAPE cannot look ahead, so no shorter opening will match either.
        may_need_more = True
        for last, is_cue in ends:
            if not (is_cue or may_need_more):
                continue
            opening, steps = self._read_alone(document, last)
            if steps[:1] == [STOP]:
                document.opening_stop = next(filter(_has_stop, opening.annotations(COMMAND)))
            if steps:
                return
            # A stop that was found and then overruled, as in "don't stop", lacks no words.
            may_need_more = not any(map(_has_stop, opening.history))

    def _read_alone(self, document: Document, last: int) -> tuple[Document, list[Step]]:
        text = document.text[: document.board.characters(0, last)[1]]
        opening = Document(text, document.context, True, Board(document.board.budget))
        steps = []
        with suppress(Refusal):
            if not pipeline.run(self._stages, opening).refusal:
                steps = opening.steps()
        # A kit may answer the greeting in "hello, stop".
        return opening, list(dropwhile(lambda step: step.name == "reply", steps))

    def _ends_worth_trying(self, document: Document) -> list[tuple[int, bool]]:
        """Each place where the opening may end, and whether a cue ends there."""
        tokens = document.tokens
        words = [at for at, token in enumerate(tokens) if token.kind in ("word", "number")]
        latest = words[_MOST_WORDS_BEFORE] if words[_MOST_WORDS_BEFORE:] else len(tokens)
        if self._cues is None:
            signs = (at for at, token in enumerate(tokens) if token.kind != "mention")
            return [(at + 1, True) for at in signs if at <= latest]
        spans = (span for cue in self._cues for span in document.spans(cue))
        ends = {last for first, last in spans if first <= latest}
        later = {last + more for last in ends for more in range(1, _MOST_TOKENS_AFTER + 1)}
        return [(last, last in ends) for last in sorted(ends | later) if last <= len(tokens)]


def stop_first(document: Document, steps: list[Step]) -> list[Step]:
    """The steps of a post that opens with a stop, given those that the rules read in all of it."""
    assert document.opening_stop
    if steps[:1] == [STOP]:
        return steps
    # In "stop for 3 seconds", the rules never took those words for a stop.
    end = document.opening_stop.end
    was_a_stop = any(one.start < end and _has_stop(one) for one in document.history)
    return steps if steps and steps[0].name == "wait" and not was_a_stop else [STOP]


def _has_stop(annotation: Annotation) -> bool:
    return isinstance(annotation.value, tuple) and STOP in annotation.value


def _find_cues(passes: Sequence[Pass], sizes: dict[str, int]) -> Cues:
    """The cues of a kit's stops. `sizes` has the number of entries in each list."""
    made: dict[str, Cues] = {}

    def cues_for(needs: Needs) -> Cues:
        each = (_union([names, *(made[n] for n in names if n in made)]) for names in needs)
        # Any one need will do, and short lists rule out the most posts.
        return min(filter(None, each), key=lambda c: sum(sizes.get(n, 1) for n in c), default=None)

    found = []
    for one in passes:
        for rule, cues in [(rule, cues_for(rule.needs)) for rule in one.rules]:
            # A rule that builds on a Command comes too late to open a post.
            if rule.may_stop and not rule.builds_on_a_command:
                found.append(cues)
            for name in rule.makes:
                made[name] = _union([made.get(name, frozenset()), cues])
    return _union(found)


def _union(sets: list[Cues]) -> Cues:
    return None if None in sets else frozenset().union(*filter(None, sets))
