"""Read a log again with no robot, as far as may be as its conversation did."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from robokit import limits
from robokit.kits.kit import Kit, Understanding
from robokit.language.context import Context
from robokit.problem import RobokitError
from robokit.robots.arena import Arena
from robokit.session.check import with_shipped_things
from robokit.session.conversation import Conversation, Question
from robokit.step import Step


class Reading(NamedTuple):
    text: str
    copies: int
    understanding: Understanding


def reread(kit: Kit, texts: Iterable[str], arena: Arena | None) -> Iterator[Reading]:
    """Each different post, in the order of the log, since one may teach a word to the next.

    Read alone, "again" and "go to the pond" would seem missed, and "pond" a missing word.
    """
    conversation, everything = Conversation(), with_shipped_things(arena)
    conversation.last = (Step("forward"),)
    different = Counter(text for text in texts if len(text) <= limits.POST_CHARACTERS)
    for text, copies in different.items():
        # Only a running robot finds that several things fit, so any post may answer "which one?".
        conversation.question = conversation.question or Question((Step("choose"),))
        understanding = kit.understand(text, conversation.context(everything))
        with suppress(RobokitError):
            conversation.hear(understanding.steps, kit.procedure_names)
        yield Reading(text, copies, understanding)


def count_understood(kit: Kit, texts: Iterable[str], arena: Arena | None) -> int:
    return sum(one.copies for one in reread(kit, texts, arena) if one.understanding.steps)


def things_of(arena: Arena) -> Context:
    """For reading a post by itself: the names of the arena's things, and nothing that was said."""
    return Context(Conversation().context(arena).lists, {"has_things": True})
