"""Mark a kit against a lesson's challenge. The same kit always gets the same result."""

import hashlib
import json
import math
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from random import Random

from msgspec import Struct

from robokit.course.challenge_file import Challenge, Part, load_challenge
from robokit.course.lessons import Course, Lesson
from robokit.course.markup import printed_posts
from robokit.course.trials import Drawer, Miss, Trial
from robokit.kits.files import KitFiles
from robokit.kits.kit import Kit, build_kit
from robokit.kits.score import Score, Verdict
from robokit.problem import RobokitError

MOST_SECONDS = 30


@dataclass(frozen=True, slots=True)
class Mark:
    """How one part of a challenge went."""

    name: str
    passed: bool
    score: str
    optional: bool = False
    miss: Miss | None = None
    right: float = 0
    """The share of its tries that went well."""


class PartSummary(Struct):
    name: str
    passed: bool
    score: str
    optional: bool


class MissSummary(Struct):
    post: str
    wanted: str
    did: str
    why: str
    before: tuple[str, ...]


class Summary(Struct):
    """A result as the page and `--json` give it."""

    passed: bool
    optional_to_go: int = 0
    parts: list[PartSummary] = []
    miss: MissSummary | None = None


@dataclass(frozen=True, slots=True)
class Result:
    marks: list[Mark]
    choose: int

    @property
    def optional_to_go(self) -> int:
        return max(0, self.choose - sum(mark.passed for mark in self.marks if mark.optional))

    @property
    def passed(self) -> bool:
        return not self.optional_to_go and all(m.passed or m.optional for m in self.marks)

    @property
    def miss(self) -> Miss | None:
        """One failing post, from the first part that stands in the way of a pass.

        Among optional parts, that is the one nearest to passing: the one that they are working on.
        """
        failed = (m for m in self.marks if not m.passed and (self.optional_to_go or not m.optional))
        ranked = sorted(failed, key=lambda mark: (mark.optional, -mark.right * mark.optional))
        return next((mark.miss for mark in ranked if mark.miss), None)

    def summary(self) -> Summary:
        parts = [PartSummary(m.name, m.passed, m.score, m.optional) for m in self.marks]
        miss = summarise_miss(self.miss) if self.miss else None
        return Summary(self.passed, self.optional_to_go, parts, miss)


def summarise_miss(miss: Miss) -> MissSummary:
    return MissSummary(miss.post, miss.wanted, miss.did, miss.why(), miss.before)


def mark_kit(course: Course, lesson: Lesson, files: KitFiles) -> Result:
    """Raises RobokitError if the kit or the challenge is faulty, or the kit is far too slow."""
    return Examiner(course).grade(lesson, files)


class Examiner:
    """It remembers the posts that it has made up, so marking many kits costs little more."""

    def __init__(self, course: Course) -> None:
        self._course = course
        self._challenge = cache(self._load)
        self._trials = cache(self._draw)
        self._attempts: dict[object, Miss | None] = {}
        self._deadline = 0.0

    def grade(self, lesson: Lesson, files: KitFiles) -> Result:
        """The first round's posts never change, so that a score rises as the kit improves.

        A kit that passes it gets a second round drawn from its own text, which cannot be learnt
        by heart.
        """
        self._challenge(lesson)
        kit, self._deadline = build_kit(files), time.monotonic() + MOST_SECONDS
        self._attempts.clear()
        first = self._round(lesson, kit, "first")
        if not first.passed:
            return first
        seed = hashlib.sha256(json.dumps(sorted(files.items())).encode()).hexdigest()
        second = self._round(lesson, kit, seed)
        return first if second.passed else second

    def would_pass(self, lesson: Lesson, files: KitFiles) -> bool:
        """As `grade`, but without `again`, and on the same posts for every kit."""
        self._challenge(lesson)
        try:
            kit, self._deadline = build_kit(files), time.monotonic() + MOST_SECONDS
            return all(self._scrapes_through(lesson, kit, seed) for seed in ("first", "second"))
        except RobokitError:
            return False

    def _load(self, lesson: Lesson) -> Challenge:
        return load_challenge(self._course, lesson)

    def _draw(self, lesson: Lesson, seed: str) -> list[list[Trial]]:
        challenge = self._challenge(lesson)
        drawer = Drawer(self._course, challenge.words, printed_posts(lesson))
        return [drawer.trials(part, Random(f"{seed} {part.name}")) for part in challenge.parts]

    def _scrapes_through(self, lesson: Lesson, kit: Kit, seed: str) -> bool:
        marks = []
        for mark in self._marks(lesson, kit, seed, hurry=True):
            if not (mark.passed or mark.optional):
                return False
            marks.append(mark)
        return Result(marks, self._challenge(lesson).choose).passed

    def _marks(self, lesson: Lesson, kit: Kit, seed: str, *, hurry: bool) -> Iterator[Mark]:
        """In a `hurry`, a part that allows no miss ends at its first."""
        parts = self._challenge(lesson).parts
        for part, trials in zip(parts, self._trials(lesson, seed), strict=True):
            if part.examples:
                mark = self._own_examples(lesson, part, kit)
            else:
                mark = _mark(part, self._verdicts(trials, kit), hurry)
            yield replace(mark, optional=part.optional)

    def _round(self, lesson: Lesson, kit: Kit, seed: str, *, again: bool = True) -> Result:
        challenge = self._challenge(lesson)
        marks = list(self._marks(lesson, kit, seed, hurry=False))
        for earlier in challenge.again if again else ():
            result = self._round(earlier, kit, seed, again=False)
            score = "still passes" if result.passed else "does not pass"
            marks.append(Mark(earlier.title, result.passed, score, miss=result.miss))
        return Result(marks, challenge.choose)

    def _verdicts(self, trials: list[Trial], kit: Kit) -> Iterator[Miss | Verdict]:
        for trial in trials:
            # Kits that read the posts alike drive alike, and simulating is the slow part.
            key = trial, trial.reading(kit)
            if key not in self._attempts:
                self._attempts[key] = trial.attempt(kit)
            yield self._attempts[key] or (Verdict.EXACT if trial.is_an_order else Verdict.STILL)
            if time.monotonic() > self._deadline:
                raise RobokitError(
                    f"The challenge gave up after {MOST_SECONDS} seconds. "
                    "Look for a rule or a procedure that does far too much."
                )

    def _own_examples(self, lesson: Lesson, part: Part, kit: Kit) -> Mark:
        given = _examples_in(build_kit(self._course.starting_kit(lesson))) | printed_posts(lesson)
        own = len(_examples_in(kit) - given)
        return Mark(part.name, own >= part.examples, f"{own} written (need {part.examples})")


def _mark(part: Part, results: Iterator[Miss | Verdict], hurry: bool) -> Mark:
    score, misses = Score(), []
    has_shares = part.precision is not None or part.recall is not None
    for result in results:
        score.counts[result.verdict if isinstance(result, Miss) else result] += 1
        if isinstance(result, Miss):
            misses.append(result)
            if (fault := result.journey.turn.fault) and fault.file:
                # A procedure that fails or hangs once will do so every time.
                return Mark(part.name, False, "stopped at a mistake in your Python", miss=result)
            if hurry and part.need == 1 and not has_shares:
                break
    if has_shares:
        return _mark_shares(part, score, misses)
    right, need = part.tries - len(misses), math.ceil(round(part.need * part.tries, 6))
    told = f"{right} of {part.tries}" + (f" (need {need})" if need < part.tries else "")
    return Mark(
        part.name, right >= need, told, miss=next(iter(misses), None), right=right / part.tries
    )


def _mark_shares(part: Part, score: Score, misses: list[Miss]) -> Mark:
    shares = {
        "precision": (score.precision, part.precision, score.moves),
        "recall": (score.recall, part.recall, score.commands),
    }
    told, short = [], []
    for name, (share, need, out_of) in shares.items():
        if need is not None:
            right = score.counts[Verdict.EXACT]
            told.append(f"{name} {right}/{out_of} = {int(share * 100)}% (need {need:.0%})")
            short += [name] if share < need else []
    # Ignoring a command does not lower precision, and a false move does not lower recall.
    harmless = Verdict.FALSE_MOVE if "recall" in short else Verdict.IGNORED
    miss = min(misses, key=lambda miss: miss.verdict == harmless, default=None)
    return Mark(part.name, not short, ", ".join(told), miss=miss)


def _examples_in(kit: Kit) -> set[str]:
    return {example.text.casefold() for rule in kit.grammar.rules for example in rule.examples}
