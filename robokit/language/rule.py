"""A rule, in whichever notation it was written: a pattern, and what to make of its matches."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct

from robokit.language.document import Annotation, Document
from robokit.language.matching.board import Board
from robokit.language.matching.patterns import BACKWARD, Gap, Needs, Pattern, Trail
from robokit.language.names import COMMAND, NOTHING, normal_name
from robokit.language.values import Refusal, Value
from robokit.problem import Problem, RobokitError
from robokit.step import Steps


class Example(Struct, frozen=True):
    line: int
    text: str
    expected: Steps
    before: tuple[str, ...] = ()
    """The posts that come first, in order, if the example is a conversation."""


class FixedSteps(NamedTuple):
    """Steps that a rule gives whatever the post says, and where they are written."""

    steps: Steps
    file: str
    line: int


class Match(Struct, gc=False):
    """A rule that fits from one position of a board to another."""

    rule: "Rule"
    board: Board
    start: int
    end: int
    _trail: Trail | None = None

    def trail(self) -> Trail:
        """The parts that the rule reads, on the preferred way through its pattern."""
        if self._trail is None:
            self._trail = Trail(self.rule.labels)
            self.rule.pattern.walk(self.board, self.start, 1 << self.end, self._trail)
            self.board.budget.spend(5 + len(self._trail.steps))
        return self._trail


class Rule:
    """
    >>> from robokit import load_kit
    >>> [rule] = load_kit("starter").grammar.rules
    >>> rule.name, rule.pattern.source, rule.makes
    ('turn left', '<turn> ... <left>', ('command',))
    """

    is_jape = False
    labels: frozenset[str] = frozenset()
    """The labels of its pattern that it reads."""
    needs: Needs = ()
    """The names that a post must have for it to be worth trying."""
    condition = ""
    """Its `if`, as it was written."""
    examples: Sequence[Example] = ()
    fixed: Sequence[FixedSteps] = ()
    may_stop = False
    """Whether a stop may start here, rather than come from an earlier Command."""
    numbers_read = 0
    """How many numbers it works its value out from."""

    def __init__(
        self, file: str, line: int, name: str, pattern: Pattern, types: list[str], priority: float
    ) -> None:
        self.file, self.line, self.name = file, line, name
        self.pattern, self.priority = pattern, priority
        self.finder = pattern
        """What finds its starts: the pattern, perhaps with a test that rules out needless ones."""
        self.types = types
        """The annotations that it makes, spelt as in the rule."""
        self.makes = tuple(name for name in map(normal_name, types) if name != NOTHING)
        self.parts = (pattern, *pattern.inside)
        self.has_gap = Gap in map(type, self.parts)

    @property
    def builds_on_a_command(self) -> bool:
        return any(COMMAND in names for names in self.needs)

    def starts(self, board: Board) -> int:
        """The positions where its pattern starts, found by going back from every possible end."""
        try:
            return self.finder.move(board, board.may_end, BACKWARD) & board.may_start
        except RobokitError as fault:
            raise self.refusal(fault) from fault

    def holds(self, document: Document, match: Match) -> bool:
        """Whether its `if` lets this match compete."""
        return True

    def make(self, document: Document, match: Match) -> list[Annotation]:
        raise NotImplementedError

    def context_used(self, document: Document) -> Mapping[str, Value]:
        return {}

    def refusal(self, fault: RobokitError) -> Refusal:
        """For a post on which this rule cannot be worked out."""
        return Refusal(str(Problem(str(fault), self.file, self.line)))
