"""A post, its tokens, and every annotation that has been made on it."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from typing import TYPE_CHECKING

from msgspec import Struct, field

from robokit.language.context import EMPTY, Context
from robokit.language.lexicon import Entry, entry_for, runs_from
from robokit.language.matching.board import Board
from robokit.language.names import COMMAND, NUMBER, UNSURE, normal_name
from robokit.language.tokens import Token, numeral_value
from robokit.language.values import AS_TYPED, Value, add, check_step_count, count_steps
from robokit.step import Step

if TYPE_CHECKING:
    from robokit.language.rule import Rule


class Source(Struct, frozen=True):
    """An origin that is neither an entry nor a rule: a model, the context, or robokit itself."""

    name: str
    file: str = ""


class Annotation(Struct, frozen=True, gc=False):
    """A label on the characters from `start` up to, and without, `end`."""

    type: str
    start: int
    end: int
    features: Mapping[str, Value] = {}
    """What JAPE's rules can test."""
    value: Value = AS_TYPED
    """What our own rules get from it."""
    origin: "Entry | Rule | Source | None" = None

    @property
    def name(self) -> str:
        """Its type as our own rules know it, where case does not count."""
        return normal_name(self.type)

    def __hash__(self) -> int:
        return hash((self.type, self.start, self.end))


class Document(Struct, eq=False):
    """Stages add to it, and never change its text.

    >>> from robokit import load_kit
    >>> document = load_kit("starter").grammar.read("take a left")
    >>> [(a.type, document.words(a), a.origin.file) for a in document.annotations("command")]
    [('Command', 'take a left', 'rules/10-moves.yaml')]

    An annotation's `start` and `end` count characters. `first` and `last` are positions between
    tokens, as rules count: in "turn left", "left" has `first` 1 and `last` 2.
    """

    text: str
    context: Context = EMPTY
    only_steps: bool = False
    """Whether to stop as soon as it is plain that there will be no steps."""
    board: Board = field(default_factory=Board)
    """Where each name stands now. An annotation that is not on it is hidden."""
    history: list[Annotation] = []
    """All that were added, in order and hidden or not. The lists' entries are in the tokens."""
    given: Sequence[Annotation] = ()
    """What only JAPE's rules see: GATE's Tokens and Lookups, or a caller's own annotations."""
    failures: "dict[Rule, Annotation]" = {}
    """The first match that each `if` turned down. Its features are the values that it saw."""
    opening_stop: Annotation | None = None
    refusal: str = ""
    """Why the post is refused whole, if it is."""
    _placed: dict[tuple[str, int, int], list[Annotation]] = {}

    @property
    def tokens(self) -> Sequence[Token]:
        return self.board.tokens

    def words(self, annotation: Annotation) -> str:
        return self.text[annotation.start : annotation.end]

    def add(self, annotation: Annotation) -> None:
        """Add an annotation beside any others. Rules see it on all the tokens that it touches."""
        place = (annotation.name, *self.board.touched(annotation.start, annotation.end))
        if not self.board.has(*place):
            self.board.add(*place)
            self._placed[place] = []
        self._placed.setdefault(place, []).append(annotation)
        self.history.append(annotation)

    def mark(self, name: str, first: int, last: int, value: Value, origin: Source | None) -> None:
        """Add an annotation on some tokens."""
        self.add(Annotation(name, *self.board.characters(first, last), {}, value, origin))

    def replace(self, annotations: list[Annotation], first: int, last: int, finish: bool) -> None:
        """Put what one match made on the board, and hide older ones of its name on those words.

        Only a JAPE rule makes more than one. To `finish` is to hide every other name there too.
        """
        name, board = normal_name(annotations[0].type), self.board
        if finish:
            board.finish(first, last)
        else:
            board.hide(name, first, last)
            if name == COMMAND:
                # A later rule has understood these words after all.
                board.hide(UNSURE, first, last)
        board.add(name, first, last)
        self._placed[name, first, last] = annotations
        self.history += annotations

    def spans(self, name: str) -> list[tuple[int, int]]:
        """The `first` and `last` of everything that `<name>` would match now."""
        return self.board.spans(name)

    def annotations(self, name: str) -> list[Annotation]:
        """The added annotations of a name that are not hidden, from left to right."""
        placed = self._placed
        return [one for span in self.board.spans(name) for one in placed.get((name, *span), ())]

    def visible(self) -> list[Annotation]:
        """The added annotations of every name that are not hidden."""
        return [a for place, some in self._placed.items() if self.board.has(*place) for a in some]

    def list_entries(self) -> Iterator[Annotation]:
        """The post's list entries, hidden or not. Few are looked at, so they are made only here."""
        for first, token in enumerate(self.tokens):
            for last, node in runs_from(token.listed, self.tokens, first):
                start, end = self.board.characters(first, last)
                for name, entry in node.entries.items():
                    if entry:
                        yield Annotation(name, start, end, {}, entry.value, entry)

    def value(self, name: str, first: int, last: int) -> Value:
        """The value that `<name>` gives on these tokens, which may be AS_TYPED."""
        if placed := self._placed.get((name, first, last)):
            # A JAPE rule may make several Commands as one.
            is_several = name == COMMAND and len(placed) > 1
            return reduce(add, (one.value for one in placed)) if is_several else placed[-1].value
        if entry := entry_for(name, self.tokens[first:last]):
            return entry.value
        return numeral_value(self.tokens[first].form) if name == NUMBER else AS_TYPED

    def steps(self) -> list[Step]:
        """The Commands that are left, or none if anything is Unsure. Raises Refusal."""
        if UNSURE in self.board and self.annotations(UNSURE):
            return []
        commands = self.annotations(COMMAND)
        steps = [step for one in commands if isinstance(one.value, tuple) for step in one.value]
        check_step_count(count_steps(steps))
        return steps
