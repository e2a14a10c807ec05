"""Bring a stuck team's kit up to the start of a lesson, changing only what must change.

Pieces of the model answers are added, and the team's own are turned off, one entry, rule or
function at a time. The earlier lessons' challenges judge each try.
"""

import re
import time
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from robokit.course.grading import Examiner
from robokit.course.kit_pieces import Piece, assemble, pieces_of
from robokit.course.lessons import Course, Lesson
from robokit.kits.files import PROCEDURES, KitFiles, misplacement, read_shipped_files
from robokit.kits.inheritance import inherited_files
from robokit.problem import RobokitError
from robokit.session.check import check_kit

MOST_SECONDS = 50

_MOST_RULES_OF_A_TEAM = 150

Pieces = frozenset[Piece]


@dataclass(frozen=True, slots=True)
class CaughtUp:
    files: KitFiles
    lessons: list[Lesson]
    """The earlier lessons that the kit did not pass."""
    changes: list[str]
    """What the team is told, one sentence each."""


def is_ready_made(files: KitFiles) -> bool:
    """Whether this kit extends or copies some release's `english`, which no sheet describes."""
    rules = (text for path, text in (inherited_files(files) | files).items() if "rules/" in path)
    return sum(text.count("when:") for text in rules) > _MOST_RULES_OF_A_TEAM


def catch_up(course: Course, lesson: Lesson, theirs: KitFiles) -> CaughtUp:
    """Raises RobokitError if no such change can be made."""
    if is_ready_made(theirs):
        raise RobokitError('This kit grew from "english", and the course grows from "starter".')
    # Such a file is known only by its name, so it could be neither mended nor kept.
    if problem := next(filter(None, map(misplacement, theirs)), None):
        raise RobokitError(problem)
    return _Search(course, lesson, theirs).run()


class _Search:
    def __init__(self, course: Course, lesson: Lesson, theirs: KitFiles) -> None:
        self._course, self._theirs = course, theirs
        self._earlier = course.before(lesson)
        self._start = course.starting_kit(lesson)
        self._own = pieces_of(theirs)
        self._given = pieces_of(_fitted(self._start, theirs))
        shipped = [read_shipped_files("starter"), *(other.answer for other in self._earlier)]
        self._shipped = {piece.place for files in shipped for piece in pieces_of(files)}
        self._own_examples = {one.text: one.passed for one in check_kit(theirs).examples}
        self._examiner = Examiner(course)
        self._last_to_fail = list(reversed(self._earlier))
        self._deadline = time.monotonic() + MOST_SECONDS
        self._verdicts: dict[frozenset[tuple[str, str]], bool] = {}

    def run(self) -> CaughtUp:
        if self._is_ready(self._theirs):
            return CaughtUp(self._theirs, [], [])
        lacking = [other for other in self._earlier if not self._passes(other, self._theirs)]
        off, added = self._enough(lacking)
        # A check draws its second round from the kit's text, so the least may be too little.
        for fewer_off, fewer_added in (self._least(off, added), (off, added)):
            new = self._new(fewer_off, fewer_added)
            files = self._tidied(fewer_off, new)
            checked = (other for other in self._earlier if other.has_challenge)
            if all(self._examiner.grade(other, files).passed for other in checked):
                return CaughtUp(files, lacking, self._changes(fewer_off, new, files))
        raise RobokitError("The model answers to the earlier lessons do not pass in this kit.")

    def _enough(self, lacking: Sequence[Lesson]) -> tuple[Pieces, Pieces]:
        """Pieces to turn off, and pieces to add, with which the kit is ready."""
        known = {p.place for other in self._earlier if other not in lacking for p in _of(other)}
        everything = frozenset(self._given)
        tries = (frozenset(p for p in everything if p.place not in known), everything)
        enough = []
        for added in (added for added in tries if self._works(frozenset(), added)):
            enough.append(added)
            if not self._misses(frozenset(), added):
                break
        if enough:
            return frozenset(), min(enough, key=lambda added: len(self._misses(frozenset(), added)))
        return self._fewest_off(frozenset(self._own), everything), everything

    def _least(self, off: Pieces, added: Pieces) -> tuple[Pieces, Pieces]:
        if not off and all(piece.place in self._shipped for piece in self._own):
            return off, added  # There is no work of their own for the answers to crowd.
        spare = [piece for piece in reversed(self._given) if piece in added]
        # A list's words go together, since a check tries only some of them.
        lists = _by_file(piece for piece in spare if piece.kind == "entry")
        others = [[piece] for piece in spare if piece.kind != "entry"]
        unavoidable = self._misses(off, added)

        def suffices(fewer: Pieces) -> bool:
            return self._misses(off, fewer) <= unavoidable and self._works(off, fewer)

        added = _without(added, [*others, *lists], suffices)
        return self._fewest_off(off, added), added

    def _fewest_off(self, off: Pieces, added: Pieces) -> Pieces:
        for file in _by_file(piece for piece in self._own if piece in off):
            off = _without(off, [[piece] for piece in file], lambda less: self._works(less, added))
        return off

    def _new(self, off: Pieces, added: Pieces) -> list[Piece]:
        taken = {piece.place for piece in self._own if piece not in off}
        return [piece for piece in self._given if piece in added and piece.place not in taken]

    def _works(self, off: Pieces, added: Pieces) -> bool:
        return self._is_ready(assemble(self._theirs, off, self._new(off, added)))

    def _misses(self, off: Pieces, added: Pieces) -> set[str]:
        """The examples that would come with the added rules, and fail: the team would be blamed."""
        files = assemble(self._theirs, off, self._new(off, added))
        report = check_kit(files, wanted=lambda _, post: post not in self._own_examples)
        return {example.text for example in report.examples if not example.passed}

    def _tidied(self, off: Pieces, new: Sequence[Piece]) -> KitFiles:
        """Without the course's own rules that later ones of the same name have replaced."""
        names = {(piece.path, piece.name) for piece in new if piece.kind == "rule"}
        stale = [p for p in self._own if p.place in self._shipped and (p.path, p.name) in names]
        tidy = assemble(self._theirs, off, new, stale)
        return tidy if self._is_ready(tidy) else assemble(self._theirs, off, new)

    def _is_ready(self, files: KitFiles) -> bool:
        if time.monotonic() > self._deadline:
            raise RobokitError(
                f"Catch up gave up after {MOST_SECONDS} seconds, and changed nothing. "
                "Look for a rule or a procedure that does far too much."
            )
        key = frozenset(files.items())
        if key not in self._verdicts:
            failed = next((one for one in self._last_to_fail if not self._passes(one, files)), None)
            self._last_to_fail.sort(key=lambda other: other is not failed)
            has_challenge = any(other.has_challenge for other in self._earlier)
            self._verdicts[key] = not failed and (has_challenge or _obeys(self._start, files))
        return self._verdicts[key]

    def _passes(self, lesson: Lesson, files: KitFiles) -> bool:
        if lesson.has_challenge:
            return self._examiner.would_pass(lesson, files)
        return _obeys(self._start, files, lesson.answer)

    def _changes(self, off: Pieces, new: Sequence[Piece], files: KitFiles) -> list[str]:
        told = []
        for piece in (piece for piece in self._own if piece in off):
            where = "History" if piece.kind == "file" else "its file, as a comment"
            told.append(f"Turned off {piece}. It is still in {where}.")
        for file in _by_file(new):
            names = ", ".join(f'"{piece.name}"' for piece in file if piece.kind != "file")
            told.append(f"Added {names} to {file[0].path}." if names else f"Added {file[0]}.")
        for example in (one for one in check_kit(files).examples if not one.passed):
            post, got = example.text[:60], example.got[:60]
            if self._own_examples.get(example.text):
                told.append(f'Your example "{post}" now gives {got}.')
            elif example.text not in self._own_examples:
                told.append(f'The example "{post}" gives {got} with your own rules.')
        return told


def _without(
    pieces: Pieces, groups: Sequence[Sequence[Piece]], works: Callable[[Pieces], bool]
) -> Pieces:
    """Take away as many groups as can be spared: all at once, or else half at a time."""
    fewer = pieces.difference(*groups)
    if fewer == pieces or works(fewer):
        return fewer
    if len(groups) == 1:
        return pieces
    half = len(groups) // 2
    return _without(_without(pieces, groups[:half], works), groups[half:], works)


def _by_file(pieces: Iterable[Piece]) -> list[list[Piece]]:
    return [list(same) for _, same in groupby(pieces, key=lambda piece: piece.path)]


def _of(lesson: Lesson) -> list[Piece]:
    return pieces_of(lesson.answer)


def _fitted(given: KitFiles, theirs: KitFiles) -> KitFiles:
    """With the team's spelling of each path, and no function under a name that the team uses."""
    spelt = {path.casefold(): path for path in theirs}
    files = {spelt.get(path.casefold(), path): text for path, text in given.items()}
    python = spelt.get(PROCEDURES, PROCEDURES)
    own, model = (pieces_of({python: kit.get(python, "")}) for kit in (theirs, files))
    clashes = {piece.name for piece in own} & {piece.name for piece in model}
    if {p.place for p in model if p.name in clashes} - {piece.place for piece in own}:
        call = re.compile(rf"\b({'|'.join(map(re.escape, clashes))})(?=\()")
        files = {path: call.sub(r"model_\1", text) for path, text in files.items()}
    return files


def _obeys(model: KitFiles, files: KitFiles, paths: Collection[str] | None = None) -> bool:
    """With no challenge to go by, the examples in the model's rule files say what must work."""
    ours, theirs = check_kit(model), check_kit(files).kit
    if not (ours.kit and theirs):
        return False
    posts = (e.text for e in ours.examples if paths is None or e.file in paths)
    return all(theirs.understand(post).steps == ours.kit.understand(post).steps for post in posts)
