"""What a robot keeps in mind from one post to the next."""

from collections import deque
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from robokit.language.context import Context
from robokit.problem import RobokitError
from robokit.robots.arena import Arena
from robokit.robots.pose import Pose
from robokit.robots.talk import TALK
from robokit.robots.things import Thing, things_in
from robokit.session.finding import last_word, names_of
from robokit.step import Step, Steps

MOST_TAUGHT = 1_000
MOST_REMEMBERED = 100
MOST_NAME_CHARACTERS = 60
MOST_CHARACTERS = 200_000
MOST_UNDONE = 50
_MENTIONS = 10


@dataclass(frozen=True, slots=True)
class Question:
    """What the robot asked, and is waiting to hear."""

    about: Steps = ()
    """What rules read as `question`."""
    options: Sequence[Thing] = ()
    """For "which one?": the things to choose between."""
    waiting: Steps = ()
    """The steps that go on once one is chosen."""
    chosen: Sequence[Sequence[Thing]] = ()
    """What earlier answers chose for those steps."""


@dataclass(frozen=True, slots=True)
class Moment:
    """How the arena stood, so that it can be put back."""

    pose: Pose
    blocks: Sequence[Pose]
    held: int | None
    order: int
    """The number of the order that then changed it."""


class Notes:
    """Values by name, within a limit. `values` is replaced, never changed, so it can be shared."""

    def __init__(self, what: str, most: int) -> None:
        self.values: Mapping[str, object] = {}
        self._sizes: dict[str, int] = {}
        self._what, self._most = what, most

    def keep(self, name: str, value: object) -> None:
        name = _plain(name)
        if not 0 < len(name) <= MOST_NAME_CHARACTERS:
            raise RobokitError(f"A name needs 1 to {MOST_NAME_CHARACTERS} characters.")
        sizes = self._sizes | {name: len(str(value))}
        if len(sizes) > self._most or sum(sizes.values()) > MOST_CHARACTERS:
            limit = f"{self._most:,} {self._what}, in {MOST_CHARACTERS:,} characters"
            raise RobokitError(f"The robot's memory is full: it holds {limit}. Reset clears it.")
        self.values, self._sizes = {**self.values, name: value}, sizes

    def get(self, name: str, otherwise: object = None) -> object:
        return self.values.get(_plain(name), otherwise)


def _plain(name: str) -> str:
    return " ".join(name.casefold().split())


class Conversation:
    """Words are read against it when a post arrives, and things are found when its turn comes.

    >>> conversation = Conversation()
    >>> conversation.hear([Step("left")])
    >>> conversation.context(Arena()).values["last"]
    (Step(name='left', arguments={}),)
    """

    def __init__(self) -> None:
        self.last: Steps = ()
        self.orders = 0
        """How many have been heard. The robot may be several behind."""
        self.last_order = 0
        """The number of the latest that asked for something new, or 0 after an undo."""
        self.question: Question | None = None
        self.taught = Notes("taught words", MOST_TAUGHT)
        self.memory = Notes("values", MOST_REMEMBERED)
        self.mentions: deque[Sequence[Thing]] = deque(maxlen=_MENTIONS)
        """The latest first."""
        self.moments: deque[Moment] = deque(maxlen=MOST_UNDONE)
        """From before each post that moved something."""
        self.trouble = ""
        """Why the latest order was not carried out."""

    def context(self, arena: Arena) -> Context:
        return Context(
            lists={**_names_in(arena), "taught": self.taught.values},  # type: ignore[dict-item]
            values={
                "last": self.last,
                "question": self.question.about if self.question else (),
                "talking": True,
                "has_things": bool(arena.patches or arena.blocks),
            },
        )

    def hear(self, steps: Sequence[Step], procedures: Collection[str] = ()) -> None:
        """Take in a post's steps, so that the next post can lean on them before they have run."""
        talk = TALK.keys() - procedures
        if orders := [step for step in steps if step.name not in talk]:
            self.question = None
            self.orders += 1
        for step in (step for step in steps if step.name in talk):
            words, taught = step.arguments.get("words"), step.arguments.get("steps")
            if step.name == "teach" and isinstance(words, str) and isinstance(taught, tuple):
                self.taught.keep(words, taught)
            elif step.name == "ask" and isinstance(about := step.arguments.get("about"), tuple):
                self.question = Question(about)
        # "Again" after a stop or a correction means the move, and not those.
        moves = [step for step in orders if step.name != "stop"]
        lasting = [step for step in moves if step.name != "undo" or "undo" in procedures]
        if moves:
            self.last = tuple(lasting or moves)
            self.last_order = self.orders if lasting else 0

    def hear_refused(self) -> None:
        """An order that was refused is still the one that a correction is about."""
        self.question = None
        self.last_order = self.orders = self.orders + 1


@lru_cache(maxsize=32)
def _names_in(arena: Arena) -> dict[str, dict[str, str]]:
    lists: dict[str, dict[str, str]] = {"patch_name": {}, "block_name": {}}
    for thing in things_in(arena, [Pose()] * len(arena.blocks)):
        for name in names_of(thing):
            lists[f"{thing.kind}_name"][name] = name
    # "The market" will do for "the fish market", where a kit has no other use for that word.
    parts = {last_word(name): last_word(name) for names in lists.values() for name in names}
    return lists | {"place": parts | lists["block_name"] | lists["patch_name"]}
