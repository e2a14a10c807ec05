"""A kit as the editor sees it: saves, checks and examples, all kept off the event loop."""

import asyncio
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache, partial
from itertools import chain, zip_longest

from msgspec import Struct, structs

from robokit.editing.history import Replaced
from robokit.editing.kit_folder import KitFolder, Snapshot, version_of
from robokit.kits.files import natural_order
from robokit.kits.inheritance import inherited_files
from robokit.kits.settings import read_settings
from robokit.problem import Problem
from robokit.robots.arena import Arena
from robokit.session.check import ExampleResult, Report, check_kit
from robokit.workshop.worker import Arguments, Background, T, Worker, share

_SUGGESTIONS = 24
_SUGGESTION_CHARACTERS = 50


class ListedFile(Struct, frozen=True):
    path: str
    version: str | None


class Tally(Struct, frozen=True):
    passed: int = 0
    total: int = 0


class KitSummary(Struct, frozen=True, tag="kit"):
    folder: str
    """Empty in a class, whose pupils have no business with the teacher's disk."""
    revision: int = 0
    """Higher in a later summary, after a restart too. Answers and live news can cross."""
    files: Sequence[ListedFile] = ()
    inherited: Sequence[ListedFile] = ()
    live: bool = True
    """False while the robot runs the last kit that worked."""
    problems: Sequence[Problem] = ()
    replaced: Sequence[Replaced] = ()
    examples: Tally = Tally()
    first_miss: ExampleResult | None = None
    suggestions: Sequence[str] = ()


class LiveKit:
    def __init__(self, folder: KitFolder, background: Background, *, solo: bool) -> None:
        self.folder = folder
        self.on_change: Callable[[], None] = lambda: None
        self.things = Arena()
        """What its examples may name, as well as the things of the shipped arenas."""
        # Three workers, so that neither a save nor a check waits for slow examples.
        self.checker = Worker(share(5, 0.2, solo=solo))
        self._saver = Worker(share(10, 0.3, solo=solo))
        self._examiner = Worker(share(3, 0.1, solo=solo))
        self._background = background
        self._summarised: Snapshot | None = None
        self._summary = KitSummary(str(folder.path) if solo else "")
        self._examining: asyncio.Task[None] | None = None

    async def change(
        self, job: Callable[[*Arguments], T], *arguments: *Arguments, refusable: bool = True
    ) -> T:
        """Run one of the folder's methods. The change is live when this returns."""
        before = self.folder.now
        try:
            return await self._saver.run(job, *arguments, refusable=refusable)
        finally:
            if self.folder.now is not before:
                self.on_change()

    def know_things_in(self, arenas: Sequence[Arena]) -> None:
        patches = tuple(patch for arena in arenas for patch in arena.patches)
        blocks = tuple(block for arena in arenas for block in arena.blocks)
        self.things, self._summarised = Arena(patches=patches, blocks=blocks), None

    def summary(self) -> KitSummary:
        """The same object until something changes. Examples catch up a moment after a save."""
        now = self.folder.now
        if now is not self._summarised:
            self._summarised = now
            self._revise(
                files=_listing(now.files),
                inherited=_listing(now.inherited),
                live=not now.problems,
                problems=now.problems,
                replaced=now.replaced,
            )
            if self._examining is None or self._examining.done():
                self._examining = self._background.start(self._examine())
        return self._summary

    async def examined(self) -> KitSummary:
        """The summary, once the examples have caught up."""
        self.summary()
        if self._examining:
            await asyncio.shield(self._examining)
        return self.summary()

    def _revise(self, **changes: object) -> None:
        revision = max(self._summary.revision + 1, time.time_ns() // 1_000_000)
        self._summary = structs.replace(self._summary, revision=revision, **changes)

    async def _examine(self) -> None:
        now, things = None, None
        while self.folder.now is not now or self.things is not things:
            # Nobody waits for this, so it is put off rather than refused.
            await asyncio.sleep(self._examiner.budget.seconds_overdrawn())
            now, things = self.folder.now, self.things
            report = await self._examiner.run(report_on, now.kit.files, things, refusable=False)
            passed = [example for example in report.examples if example.passed]
            # A report also has the faults that do not stop a kit, such as a rule that never fires.
            is_current = now is self._summarised and not now.problems
            self._revise(
                examples=Tally(len(passed), len(report.examples)),
                first_miss=next((one for one in report.examples if not one.passed), None),
                suggestions=_suggestions(now.kit.files, passed),
                problems=report.problems if is_current else self._summary.problems,
            )
            self.on_change()


def _listing(files: Mapping[str, str]) -> list[ListedFile]:
    return [ListedFile(path, version_of(files[path])) for path in sorted(files, key=natural_order)]


def report_on(files: Mapping[str, str], things: Arena | None = None) -> Report:
    """With every example. Groups start alike, so most are repeats."""
    lock, report = _reporter(tuple(sorted(files.items())), things)
    # When a whole class opens its pages at once, one group works it out and the rest wait.
    with lock:
        return report()


@lru_cache(maxsize=4)
def _reporter(
    files: tuple[tuple[str, str], ...], things: Arena | None
) -> tuple[threading.Lock, Callable[[], Report]]:
    return threading.Lock(), cache(partial(check_kit, dict(files), things))


def _suggestions(files: Mapping[str, str], passed: Sequence[ExampleResult]) -> list[str]:
    """The posts that kit.yaml lists to try, then some of the examples in the kit's own files."""
    listed = read_settings(files, read_settings(inherited_files(files))).posts_to_try
    examples = _varied([example for example in passed if example.file in files or not listed])
    posts = (post for post in [*listed, *examples] if len(post) < _SUGGESTION_CHARACTERS)
    return list(dict.fromkeys(posts))[:_SUGGESTIONS]


def _varied(examples: Sequence[ExampleResult]) -> list[str]:
    """One example of each first step comes before a second of any, to show the kit's range."""
    alone = (example for example in examples if not example.before and example.got != "nothing")
    by_step: dict[str, list[str]] = {}
    for example in sorted(alone, key=lambda example: " + " in example.got):
        by_step.setdefault(example.got.partition("(")[0], []).append(example.text)
    return list(filter(None, chain(*zip_longest(*by_step.values()))))
