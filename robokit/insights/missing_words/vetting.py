"""Try a kit with a new entry in it, and see whether that does any harm."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import cache
from itertools import islice

from robokit.course.grading import Examiner
from robokit.course.lessons import load_course
from robokit.insights.cases import examples_of, names_of, wording
from robokit.insights.missing_words.misses import Misses, Term, Use
from robokit.insights.missing_words.referee import Referee
from robokit.kits.inheritance import own_path
from robokit.language.lexicon import WordList
from robokit.language.tokens import fold
from robokit.problem import RobokitError
from robokit.robots.catalogue import BUILT_IN_STEPS
from robokit.step import Step
from robokit.textfile import read_text

_POSTS_TRIED = 200
_UNKNOWNS_OF_CHATTER = 2

Reader = Callable[[str], list[Step]]
"""Gives a post's steps with the new entry in its list."""


class Vetting:
    """An entry can change only posts that hold it, so no others are read again."""

    def __init__(self, misses: Misses, referee: Referee, passed: Collection[str]) -> None:
        """`passed` names lessons whose challenges are won."""
        self._misses, self._referee = misses, referee
        self._examples = examples_of(misses.kit)
        self._challenges = None
        # The Lesson tab reports a faulty course, and then there is no challenge to lose.
        with suppress(RobokitError):
            self._challenges = _Challenges(dict(misses.kit.files), passed) if passed else None

    def allows(self, term: Term, word_list: WordList, read: Reader, moved: Iterable[Use]) -> bool:
        """`moved` are the term's uses in posts that would then have steps."""
        return not (
            self._breaks_an_example(term, read)
            or self._changes_a_working_post(term, read)
            or any(self._obeys_chatter(word_list, read, use) for use in islice(moved, _POSTS_TRIED))
            or (self._challenges and self._challenges.are_lost(term, word_list))
        )

    def _read_now(self, text: str) -> list[Step]:
        return self._misses.kit.understand(text, self._misses.things).steps

    def _breaks_an_example(self, term: Term, read: Reader) -> bool:
        holding = (case for case in self._examples if term[0] in fold(case.text))
        return any(self._read_now(text) == list(steps) != read(text) for text, steps in holding)

    def _changes_a_working_post(self, term: Term, read: Reader) -> bool:
        """A change to what the referee makes of it is a gain."""
        holding = (text for text in self._misses.worked if term[0] in fold(text))
        return any(
            names_of(read(text))
            not in (names_of(self._read_now(text)), names_of(self._referee.steps(text)))
            for text in islice(holding, _POSTS_TRIED)
        )

    def _obeys_chatter(self, word_list: WordList, read: Reader, use: Use) -> bool:
        """Chatter is full of other unknown words, and no order even in words that are known."""
        miss, start, end = use
        usual = next(self._referee.known_entries(word_list), None)
        if not usual or use.other_unknowns < _UNKNOWNS_OF_CHATTER:
            return False
        reworded = wording(miss.text).replace(" ".join(miss.forms[start:end]), usual)
        is_an_order = self._referee.steps(miss.text) or self._referee.steps(reworded)
        return not is_an_order and any(step.name in BUILT_IN_STEPS for step in read(miss.text))


class _Challenges:
    """Those that a team has passed."""

    def __init__(self, files: dict[str, str], passed: Collection[str]) -> None:
        course = load_course()
        self._files, self._course, self._examiner = files, course, Examiner(course)
        shared = read_text(path) if (path := course.find("words.yaml")) else ""
        self._words = {
            lesson.name: fold(shared + lesson.text("challenge.yaml"))
            for lesson in course.lessons
            if lesson.name in passed and lesson.has_challenge
        }
        self._passes_now = cache(lambda name: self._passes(name, files))

    def are_lost(self, term: Term, word_list: WordList) -> bool:
        # Any value will do for a trial, but a list of numbers takes nothing else.
        numbers = [one.value for one in word_list.entries if type(one.value) is float]
        line = " ".join(term) + (f" = {numbers[0]}" if numbers else "")
        path = own_path(word_list.file)
        files = self._files | {path: f"{self._files.get(path, '')}\n{line}\n"}
        return any(
            term[0] in words and self._passes_now(name) and not self._passes(name, files)
            for name, words in self._words.items()
        )

    def _passes(self, name: str, files: dict[str, str]) -> bool:
        return self._examiner.would_pass(self._course.lesson(name), files)
