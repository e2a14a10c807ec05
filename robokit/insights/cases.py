"""What the tools compare a post with: its copies, a kit's examples, and the english kit."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from robokit.kits.files import read_shipped_files
from robokit.kits.kit import Kit, build_kit
from robokit.step import Step

_MOST_EXAMPLES = 1_000


class Case(NamedTuple):
    """A post, and the steps that it should give."""

    text: str
    steps: tuple[Step, ...]


def examples_of(kit: Kit) -> list[Case]:
    """Those of its rules' examples that stand alone, rather than in a conversation."""
    rules = kit.grammar.rules
    cases = {one.text: one.expected for rule in rules for one in rule.examples if not one.before}
    return [Case(text, tuple(steps)) for text, steps in cases.items()][:_MOST_EXAMPLES]


@cache
def english_kit() -> Kit:
    return build_kit(read_shipped_files("english"))


def wording(text: str) -> str:
    """The same for every copy of a post."""
    return " ".join(text.casefold().split())


def names_of(steps: Iterable[Step]) -> tuple[str, ...]:
    return tuple(step.name for step in steps)
