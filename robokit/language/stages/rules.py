"""The stage that runs the rule files, one pass after another."""

from collections.abc import Sequence

from robokit.language.document import Document
from robokit.language.matching.board import Board
from robokit.language.matching.choice import choose_matches
from robokit.language.matching.index import Index
from robokit.language.rule import Rule


class Pass:
    """The rules of one file. They see what earlier passes made, but not what they make."""

    finished: frozenset[str] = frozenset()
    """The names that hide all else on their words when they are made here."""
    gap_stoppers: frozenset[str] = frozenset()
    """The names that a `...` here does not skip."""

    def __init__(self, file: str, rules: Sequence[Rule]) -> None:
        self.file, self.rules = file, rules

    def in_order(self) -> list[Rule]:
        """Its rules, with the one that wins a tie first. Equals keep the file's order."""
        return sorted(self.rules, key=lambda rule: -rule.priority)

    def board_for(self, document: Document) -> Board:
        """The post as this pass sees it."""
        if self.gap_stoppers:
            document.board.keep_gaps_out_of(self.gap_stoppers)
        return document.board

    def apply(self, rules: Sequence[Rule], document: Document) -> None:
        """Let these of its rules compete for the post's words, and add what the winners make."""
        # All are worked out before any is added, since a pass does not see what it makes.
        results = []
        for match in choose_matches(document, self.board_for(document), rules):
            if made := match.rule.make(document, match):
                results.append((match, made))
        for match, made in results:
            finish = match.rule.makes[0] in self.finished
            document.replace(made, match.start, match.end, finish)


class Rules:
    """Every pass in turn. The index only saves time, by leaving out rules that cannot match."""

    def __init__(self, passes: Sequence[Pass]) -> None:
        self._passes = passes
        self._index = Index([one.in_order() for one in passes], lambda rule: rule.needs)

    def annotate(self, document: Document) -> None:
        for pass_index, rules in self._index.worth_trying(document.board, document.only_steps):
            self._passes[pass_index].apply(rules, document)
