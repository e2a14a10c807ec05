"""What a kit is told about the world and the conversation, beside the post itself."""

from collections.abc import Mapping

from msgspec import Struct

from robokit.language.names import CAPITAL, UNKNOWN
from robokit.language.values import Value

CONTEXT_LISTS = frozenset({"place", "patch_name", "block_name", "taught"})
"""Any pattern may use these, unless its kit has a list or a `make` of the same name."""
BUILT_IN_LISTS = CONTEXT_LISTS | {UNKNOWN, CAPITAL}
CONTEXT_VALUES = frozenset({"last", "question", "talking", "has_things"})
"""Any expression may read these, unless its pattern captures a value of the same name."""


class Context(Struct, frozen=True):
    """Word lists and values that change from post to post. Making one costs nothing.

    >>> from robokit.kits.kit import build_kit
    >>> kit = build_kit({"rules/1.yaml": "- {when: find <place>, do: say(place)}"})
    >>> kit.understand("find marnia", Context(lists={"place": {"marina": "the marina"}})).steps
    [Step(name='say', arguments={'text': 'the marina'})]
    """

    lists: Mapping[str, Mapping[str, Value]] = {}
    """By name, each list's entries with their values."""
    values: Mapping[str, Value] = {}


EMPTY = Context()
