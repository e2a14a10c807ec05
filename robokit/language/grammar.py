"""A kit's lists and rules, set out as the stages that a post goes through."""

from collections.abc import Callable, Iterator, Sequence

from robokit.language import pipeline
from robokit.language.context import EMPTY, Context
from robokit.language.document import Document
from robokit.language.lexicon import WordList
from robokit.language.matching.board import Board, Budget
from robokit.language.pipeline import Stage
from robokit.language.rule import FixedSteps
from robokit.language.stages.amounts import MistypedAmounts
from robokit.language.stages.rules import Pass, Rules
from robokit.language.stages.stops import OpeningStop, opening_of
from robokit.problem import Problem


class Grammar:
    """A pure function from a post to a Document.

    >>> from robokit import load_kit
    >>> load_kit("starter").grammar.read("trun left").steps()
    [Step(name='left', arguments={})]
    """

    def __init__(
        self,
        word_lists: Sequence[WordList],
        passes: Sequence[Pass],
        words: Sequence[Stage],
        models: Sequence[Stage],
        for_jape: Sequence[Stage],
        notes: Callable[[], list[Problem]],
    ) -> None:
        """`words` find the tokens and entries. `notes` gives what loads, but will not match."""
        self.word_lists, self.rule_passes, self.notes = word_lists, passes, notes
        self.rules = [rule for one in passes for rule in one.rules]
        self.is_only_jape = bool(for_jape) and all(rule.is_jape for rule in self.rules)

        # A stage that this kit does not need is left out.
        rules = Rules(passes)
        stop = OpeningStop([*words, *for_jape, rules], passes, word_lists, self.is_only_jape)
        # A kit that takes no amounts cannot misread one, and "5o" must not silence a filter.
        takes_amounts = for_jape or any(rule.numbers_read for rule in self.rules)
        self._to_opening = [*words, stop] if stop.is_possible else [*words]
        self._before_rules = [*words, *models, *for_jape]
        self._from_rules: list[Stage] = [rules, MistypedAmounts()] if takes_amounts else [rules]
        self.stages = [*self._to_opening, *models, *for_jape, *self._from_rules]

    def read(self, text: str, context: Context = EMPTY, only_steps: bool = False) -> Document:
        """Run every stage. With `only_steps`, rules stop once it is plain that none will come."""
        return pipeline.run(self.stages, Document(text, context, only_steps))

    def read_opening(self, text: str, context: Context, budget: Budget) -> Document:
        """Only as much as it takes to find the `opening_stop`."""
        opening = Document(opening_of(text), context, board=Board(budget))
        return pipeline.run(self._to_opening, opening)

    def look_up(self, text: str, context: Context = EMPTY) -> Document:
        """The post as the first rules see it."""
        return pipeline.run(self._before_rules, Document(text, context))

    def apply_rules(self, document: Document) -> Document:
        """Go on from `look_up`."""
        return pipeline.run(self._from_rules, document)

    def names_made(self) -> set[str]:
        """The annotations that its rules make, in normal form."""
        return {name for rule in self.rules for name in rule.makes}

    def fixed_steps(self) -> Iterator[FixedSteps]:
        """Each once, though JAPE's rules may share some through a macro."""
        return iter({id(one): one for rule in self.rules for one in rule.fixed}.values())
