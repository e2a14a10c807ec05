"""Find a term's list, by reading its posts again as if it were in each likely one."""

from collections.abc import Mapping
from statistics import fmean

import regex

from robokit.insights.cases import examples_of, names_of
from robokit.insights.missing_words.likeness import Likeness
from robokit.insights.missing_words.misses import MOST_OTHER_UNKNOWNS, Misses, Term, Use
from robokit.insights.missing_words.referee import Referee
from robokit.language.lexicon import WordList
from robokit.language.matching.patterns import lookups_of
from robokit.language.models.vectors import Vectors
from robokit.language.names import UNKNOWN
from robokit.language.tokens import fold
from robokit.language.values import Refusal, Value
from robokit.robots.catalogue import BUILT_IN_STEPS, refuse_plan
from robokit.step import Step

_POSTS_TRIED = 6
_UNCONFIRMED = 0.5
_PASSED_OVER = 0.2
_MEANT_AS_AN_ORDER = 5
_CONTRADICTED = -0.5
_LEAST_TRUST = 0.04
_WITHOUT_A_LIST = 0.001
_SURELY_ALIKE = 0.7

Plans = Mapping[str, list[Step]]
"""What a post would do with a term in each list."""


class Proposer:
    def __init__(self, misses: Misses, referee: Referee, vectors: Vectors | None = None) -> None:
        self._misses, self._referee = misses, referee
        self._grammar = grammar = misses.kit.grammar
        self._lists = {word_list.name: word_list for word_list in grammar.word_lists}
        orders = [*(text for text, steps in examples_of(misses.kit) if steps), *misses.worked]
        self._likeness = Likeness(grammar.word_lists, map(misses.look_up, orders), vectors)
        read = {
            part.name
            for rule in grammar.rules
            for part in lookups_of(rule.pattern)
            if part.label in rule.labels
        }
        self.borrowed = {name: _valued_entry(self._lists[name]) for name in read & {*self._lists}}
        """For each list whose values matter, an entry and the value that trials borrow from it."""
        self._acts_alone = {name for name in self._lists if self.trial(("q",), name, "q")}
        """The lists in which any word would be an order by itself."""

    def propose(self, term: Term) -> tuple[WordList | None, float]:
        """The best list, if any helps, and how much the proposal is worth, from 0 to 1."""
        words, uses = " ".join(term), self._misses.clearest_uses(term)[:_POSTS_TRIED]
        chances = self._likely_lists(words, uses)
        trusts = dict.fromkeys(chances, 0.0)
        for use in uses:
            plans = {name: self.trial(term, name, use.miss.text) for name in chances}
            for name, chance in chances.items():
                trusts[name] += chance * self._support(words, name, use, plans) / len(uses)
        best = max(trusts, key=trusts.__getitem__, default="")
        if trusts.get(best, 0) >= _LEAST_TRUST:
            return self._lists[best], trusts[best]
        is_an_order = bool(self._referee.steps(words))
        return None, _WITHOUT_A_LIST * len(uses) * (_MEANT_AS_AN_ORDER if is_an_order else 1)

    def _likely_lists(self, words: str, uses: list[Use]) -> dict[str, float]:
        """Those that could be trusted if their trials, which are slow, went as well as they can."""
        most_support = fmean(
            1 if self._referee.steps(use.miss.text) else _unconfirmed(use) for use in uses
        )
        if most_support < _LEAST_TRUST:
            return {}
        places = [(self._misses.look_up(miss.text), start, end) for miss, start, end in uses]
        document, start, end = places[0]
        return {
            name: chance
            for name, chance in self._likeness.chances(words, places).items()
            if chance * most_support >= _LEAST_TRUST
            and (start, end) not in document.spans(name)
            and self._may_join(words, name)
        }

    def _may_join(self, words: str, name: str) -> bool:
        referee, word_list = self._referee, self._lists[name]
        if not any(referee.known_entries(word_list)):
            return True
        if referee.knows(words):
            return any(referee.takes_alike(words, one) for one in referee.known_entries(word_list))
        # Any word at all would complete the rule, and then move the robot wherever it stood.
        is_risky = name in self._acts_alone
        return not is_risky or self._likeness.by_meaning(words, name) >= _SURELY_ALIKE

    def _support(self, words: str, name: str, use: Use, plans: Plans) -> float:
        """What one post says for a list: up to 1, if the list is surely right."""
        referee, acts_alone = self._referee, name in self._acts_alone
        ruling, is_familiar = referee.steps(use.miss.text), referee.knows(words)
        ours, theirs = names_of(plans[name]), names_of(ruling)
        if not ours or (not is_familiar and referee.has_longer_entry(use)):
            return 0
        if ours == theirs and acts_alone:
            return float(any(step.name in ours for step in referee.steps(words)))
        if ours == theirs:
            return float(bool(self.borrowed.get(name)) or plans[name] == ruling)
        if theirs and {*ours} <= BUILT_IN_STEPS.keys():
            return 0 if {*ours} < {*theirs} else _CONTRADICTED
        # The referee is silent. Completing a rule shows little where any word would have done so.
        if acts_alone and (use.other_unknowns or not _has_company(use)):
            return 0
        rivals = len({*map(names_of, plans.values())} - {()}) if acts_alone else 1
        return _unconfirmed(use) * (_PASSED_OVER if is_familiar else 1) / rivals**2

    def is_lacking(self, term: Term, use: Use) -> bool:
        """Whether this is a new word that a post needed, rather than chatter or padding."""
        referee, word = self._referee, term[0]
        if len(term) > 1 or not use.is_unknown:
            return False
        # The speller may have cut it out of a longer word.
        if not regex.search(rf"(?<!\p{{L}}){regex.escape(word)}(?!\p{{L}})", fold(use.miss.text)):
            return False
        if referee.takes_for_a_slip(word):
            return False  # The speller will repair it once the right word is known.
        if referee.knows(word):
            if ruling := referee.steps(use.miss.text):
                return ruling != referee.steps(" ".join(use.other_forms))
            if not referee.steps(word) and (_has_company(use) or referee.passes_over(word)):
                return False
        return use.other_unknowns <= MOST_OTHER_UNKNOWNS

    def trial(self, term: Term, name: str, text: str) -> list[Step]:
        """The post's steps, were the term in the list of this name."""
        document, size = self._misses.look_up(text), len(term)
        forms = tuple(token.form for token in document.tokens)
        borrowed = self.borrowed.get(name)
        for start in range(len(document.tokens)):
            if forms[start : start + size] == term:
                value = borrowed[1] if borrowed else " ".join(term)
                document.board.hide(UNKNOWN, start, start + size)
                document.mark(name, start, start + size, value, None)
        document.only_steps = True
        try:
            steps = [] if self._grammar.apply_rules(document).refusal else document.steps()
        except Refusal:
            return []
        return [] if refuse_plan(steps) else steps


def _unconfirmed(use: Use) -> float:
    """The most that a post can say for a list with no word from the referee."""
    return _UNCONFIRMED / (1 + use.other_unknowns) ** 2


def _has_company(use: Use) -> bool:
    return any(form.isalnum() for form in use.other_forms)


def _valued_entry(word_list: WordList) -> tuple[str, Value] | None:
    """The first entry whose value is not just itself."""
    valued = ((e.text, e.value) for e in word_list.entries if e.value != e.text.strip().lower())
    return next(valued, None)
