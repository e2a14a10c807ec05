"""What may leave a group: the abuse filter, allowed phrases, and plans without students' words."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import count

from robokit.editing.kit_folder import Snapshot
from robokit.kits.files import KitFiles, read_shipped_files
from robokit.kits.kit import Kit, build_kit
from robokit.refusals import NotFound
from robokit.robots.catalogue import BUILT_IN_STEPS, RESERVED_STEPS
from robokit.robots.talk import SESSION_STEPS
from robokit.step import Step
from robokit.store import Store
from robokit.workshop.disguises import readings

_PHRASES_WAITING = 5
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+")
_CALLS_HOLD = re.compile(r"^(?!\s*#).*\bhold\s*\(", re.MULTILINE)


def without_emails(text: str) -> str:
    return _EMAIL.sub("[email]", text) if "@" in text else text


def shipped_filter() -> KitFiles:
    return read_shipped_files("filter")


@cache
def _shipped_filter_kit() -> Kit:
    return build_kit(shipped_filter())


def _holds_nothing(kit: Kit) -> bool:
    rules = (text for path, text in kit.files.items() if path.startswith("rules/"))
    return not any(map(_CALLS_HOLD.search, rules))


def filter_in_use(folder: Snapshot) -> Kit:
    """A class is never left without a filter because a file was renamed or deleted."""
    return _shipped_filter_kit() if _holds_nothing(folder.kit) else folder.kit


def filter_warning(folder: Snapshot) -> str:
    """Why the filter in use is not the one in the class's folder, or ""."""
    if _holds_nothing(folder.kit):
        return "No rule in the class's filter calls hold(), so robokit's own filter is in use."
    if folder.problems:
        return f"The last filter that worked is in use, because of this: {folder.problems[0]}"
    return ""


def why_held(abuse_filter: Kit, text: str) -> str:
    """What the filter found in a post, or "". It is a kit whose only step is `hold(why)`."""
    for reading in readings(text):
        verdict = abuse_filter.understand(reading)
        if verdict.refusal:
            return "more than it can read"
        if found := [str(step.arguments.get("why", step.name)) for step in verdict.steps]:
            return ", ".join(sorted(set(found)))
    return ""


def public_step(step: Step) -> Step:
    """The step without any words that a student chose, such as a phrase or a place's name."""
    if step.name not in BUILT_IN_STEPS and step.name not in SESSION_STEPS:
        return Step("a procedure")
    if step.name == "say":
        return Step("say", {"text": "..."})
    return step if step.name in RESERVED_STEPS and not step.inner() else Step(step.name)


@dataclass(frozen=True, slots=True)
class Phrase:
    id: int
    group: int
    text: str


class Speech:
    """What robots may say aloud, or reply outside their group.

    Phrases are allowed, not posts, since a procedure can say anything after any post.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._ids = count(1)
        self.allowed = store.load("allowed speech", list[str], [])
        self.waiting: list[Phrase] = []
        self.version = 1
        """Changes whenever either list does."""

    def is_waiting(self, text: str) -> bool:
        return any(phrase.text == text for phrase in self.waiting)

    def ask(self, group: int, text: str) -> None:
        """Put a phrase before the teacher. A group's newest push out its oldest."""
        if text and text not in self.allowed and not self.is_waiting(text):
            self.waiting.append(Phrase(next(self._ids), group, text))
            self.version += 1
            theirs = [phrase for phrase in self.waiting if phrase.group == group]
            if len(theirs) > _PHRASES_WAITING:
                self.waiting.remove(theirs[0])

    def decide(self, number: int, allow: bool) -> None:
        phrase = next((phrase for phrase in self.waiting if phrase.id == number), None)
        if phrase is None:
            raise NotFound("That phrase is no longer waiting.")
        if allow:
            self._keep([*self.allowed, phrase.text])
        self.waiting.remove(phrase)
        self.version += 1

    def withdraw(self, text: str) -> None:
        self._keep([allowed for allowed in self.allowed if allowed != text])

    def _keep(self, allowed: list[str]) -> None:
        self._store.save("allowed speech", allowed)
        self.allowed = allowed
        self.version += 1
