"""Tell in a few operations which rules could match a post, from the names that it holds."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache

from msgspec import Struct

from robokit.language.matching.board import Board, between, positions
from robokit.language.matching.patterns import Needs
from robokit.language.names import COMMAND
from robokit.language.rule import Rule

_MOST_NEEDS = 5
_GROUPS_REMEMBERED = 2_048
_PARTS_A_UNIT_OF_WORK = 8


class _Group(Struct):
    """Some rules of one pass."""

    rules: list[Rule]
    work: int
    """What it takes to try them."""
    gives: int
    """The needs that would be met if they all matched."""


class Index:
    """Rule i is bit i. Its k-th need is bit i of row k, and all the rows lie in one int."""

    def __init__(self, passes: Sequence[Sequence[Rule]], needs_of: Callable[[Rule], Needs]) -> None:
        self._rules = rules = [rule for some in passes for rule in some]
        self._pass_of = [number for number, some in enumerate(passes) for _ in some]
        self._bits = [0] * len(passes)
        """By pass, its rules."""
        for bit, number in enumerate(self._pass_of):
            self._bits[number] |= 1 << bit
        self._all = between(0, len(rules))
        self._after = [self._all & -1 << bits.bit_length() for bits in self._bits]
        """By pass, the rules of the later ones."""
        self._commands = sum(1 << bit for bit, rule in enumerate(rules) if COMMAND in rule.makes)

        needs = [sorted(set(needs_of(rule)), key=_size)[:_MOST_NEEDS] for rule in rules]
        rows = max(map(len, needs), default=0) or 1
        self._shifts = [row * len(rules) for row in range(1, rows)]
        self._met_always = between(0, rows * len(rules))
        self._met_by: dict[str, int] = {}
        for bit, sets_of_names in enumerate(needs):
            for row, names in enumerate(sets_of_names):
                need = 1 << row * len(rules) + bit
                self._met_always ^= need
                for name in names:
                    self._met_by[name] = self._met_by.get(name, 0) | need
        self._group = lru_cache(_GROUPS_REMEMBERED)(self._make_group)

    def hopeful(self, names: Iterable[str]) -> list[Rule]:
        """The rules, in order, whose needs a post with these names meets."""
        return self._group(self._open_rules(self._met(names))).rules

    def worth_trying(self, board: Board, only_steps: bool) -> Iterator[tuple[int, list[Rule]]]:
        """Each pass that might match, with its hopeful rules, by the board as it is by then.

        With `only_steps`, it ends once no Command can be made.
        """
        to_come = self._all
        while to_come:
            if (met := board.memo.get(self)) is None:
                met = board.memo[self] = self._met((*board.singles, *board.longer))
            if not (rules := self._open_rules(met) & to_come):
                return
            if only_steps and not (
                rules & self._commands or COMMAND in board or self._may_command(met, to_come)
            ):
                return
            number = self._pass_of[(rules & -rules).bit_length() - 1]
            group = self._group(rules & self._bits[number])
            board.budget.spend(group.work)
            yield number, group.rules
            to_come = self._after[number]

    def _may_command(self, met: int, to_come: int) -> bool:
        """Whether there would be a Command if every rule that might match did match."""
        while (rules := self._open_rules(met) & to_come) and not rules & self._commands:
            number = self._pass_of[(rules & -rules).bit_length() - 1]
            met |= self._group(rules & self._bits[number]).gives
            to_come = self._after[number]
        return bool(rules)

    def _met(self, names: Iterable[str]) -> int:
        met, met_by = self._met_always, self._met_by
        for name in names:
            if name in met_by:
                met |= met_by[name]
        return met

    def _open_rules(self, met: int) -> int:
        """The rules whose needs are all met, in the lowest row."""
        rules = met
        for shift in self._shifts:
            rules &= met >> shift
        return rules

    def _make_group(self, bits: int) -> _Group:
        rules = [self._rules[bit] for bit in positions(bits)]
        work = sum([len(rule.parts) for rule in rules]) // _PARTS_A_UNIT_OF_WORK
        return _Group(rules, work, self._met([name for rule in rules for name in rule.makes]))


def _size(names: frozenset[str]) -> tuple[int, list[str]]:
    return len(names), sorted(names)
