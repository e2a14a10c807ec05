"""One test, sat by a kit's rules, by its nearest example, and by a chatbot."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from msgspec import Struct

from robokit import limits
from robokit.insights.cases import Case, examples_of, wording
from robokit.insights.comparing.chatbot import ARROW, read_answers, write_prompt
from robokit.insights.nearest import nearest
from robokit.kits.kit import Kit
from robokit.kits.score import Score, Verdict, read_label
from robokit.language.models.vectors import Vectors
from robokit.problem import Problem, RobokitError, mistake
from robokit.robots.arena import Arena
from robokit.session.check import with_shipped_things
from robokit.session.conversation import Conversation
from robokit.step import Step, show_steps
from robokit.textfile import straighten_quotes

MOST_CASES = 200

Reading = tuple[Sequence[Step] | None, str]
"""What an entrant made of a post, or None if its answer is unusable; and a note."""


@dataclass(frozen=True)
class Attempt:
    steps: str
    is_right: bool
    note: str
    """The example that was copied, or why the answer could not be used."""


@dataclass(frozen=True)
class Row:
    text: str
    expected: str
    is_example: bool
    """The kit has this very post as an example, which makes it no fair test."""
    attempts: list[Attempt]


@dataclass(frozen=True)
class Entrant:
    name: str
    right: int
    wrong_moves: int
    """Orders for which it did something else."""
    false_moves: int
    """Posts that were no order, and moved the robot."""
    ignored: int
    unusable: int


@dataclass(frozen=True)
class Standings:
    entrants: list[Entrant]
    rows: list[Row]
    nearest_by: str
    """ "meaning" or "spelling"."""


@dataclass(frozen=True)
class ContestView:
    test: str
    prompt: str = ""
    standings: Standings | None = None
    trouble: str = ""
    """Why this kit cannot sit the test, which may name a procedure that it lacks."""


class Contest(Struct, frozen=True):
    """One that was set in the page, as it is kept in the store."""

    test: str = ""
    """Lines such as `swing left -> left()`."""
    answers: dict[str, str] = {}
    """The chatbot's, by post rather than by number, so that they outlast a change to the test."""

    def changed(self, kit: Kit, test: str | None, reply: str | None) -> "Contest":
        """With a new test, a new reply from the chatbot, or both."""
        test = self.test if test is None else test
        cases = read_typed_test(test, kit)
        answers = self.answers if reply is None else read_answers(reply, cases)
        return Contest(test, {text: answers[text] for text, _ in cases if text in answers})

    def view(self, kit: Kit, vectors: Vectors | None, arena: Arena) -> ContestView:
        try:
            cases = read_typed_test(self.test, kit)
        except RobokitError as error:
            return ContestView(self.test, trouble=str(error))
        if not cases:
            return ContestView(self.test)
        standings = hold_contest(kit, cases, self.answers, vectors, arena)
        return ContestView(self.test, write_prompt(kit, cases), standings)


def read_typed_test(text: str, kit: Kit) -> list[Case]:
    """From lines such as `swing left -> left()`."""
    rows = []
    for number, line in enumerate(text.splitlines(), 1):
        *before, steps = ARROW.split(line)
        if (post := "->".join(before).strip()) and steps.strip():
            rows.append((number, post, steps))
        elif line.strip():
            message = "write a post, an arrow and its steps."
            raise RobokitError(Problem(message, "The test", number, "swing left -> left()"))
    return read_test(rows, kit, "The test")


def read_test(rows: Iterable[tuple[int, str, object]], kit: Kit, file: str) -> list[Case]:
    """From each line's number, post and steps.

    Raises RobokitError at a faulty one, since skipping it would renumber the chatbot's answers.
    """
    cases: list[Case] = []
    for line, text, steps in rows:
        try:
            if len(cases) == MOST_CASES:
                raise mistake(f"a contest may have at most {MOST_CASES} posts.")
            if len(text) > limits.POST_CHARACTERS:
                raise mistake(f"a post may have at most {limits.POST_CHARACTERS:,} characters.")
            cases.append(Case(text, _steps(steps, kit)))
        except RobokitError as error:
            fault = error.problems[0]
            raise RobokitError(Problem(fault.message, file, line, fault.hint)) from error
    return cases


def hold_contest(
    kit: Kit,
    cases: Sequence[Case],
    answers: Mapping[str, str],
    vectors: Vectors | None,
    arena: Arena | None = None,
) -> Standings:
    """The chatbot takes part once it has `answers`. Nothing moves."""
    examples = dict(examples_of(kit))
    context = Conversation().context(with_shipped_things(arena))

    def by_rules(text: str) -> Reading:
        understood = kit.understand(text, context)
        return understood.steps, understood.refusal

    def by_example(text: str) -> Reading:
        near = nearest(text, examples, vectors, 1)
        return (examples[near[0].text], f'Copied "{near[0].text}".') if near else ((), "")

    def by_chatbot(text: str) -> Reading:
        if not answers.get(text):
            return None, "It gave no answer."
        try:
            steps = _steps(answers[text], kit)
        except RobokitError as error:
            return None, f'It wrote "{answers[text][:100]}": {error.problems[0].message}'
        return (None, reason) if (reason := kit.refuse(steps)) else (steps, "")

    readers = {"Rules": by_rules, "Nearest example": by_example}
    readers |= {"Chatbot": by_chatbot} if answers else {}
    entrants, attempts = zip(*(_sit(*reader, cases) for reader in readers.items()), strict=True)
    known = set(map(wording, examples))
    rows = [
        Row(case.text, show_steps(case.steps), wording(case.text) in known, list(row))
        for case, *row in zip(cases, *attempts, strict=True)
    ]
    return Standings(list(entrants), rows, "meaning" if vectors else "spelling")


def _sit(
    name: str, read: Callable[[str], Reading], cases: Iterable[Case]
) -> tuple[Entrant, list[Attempt]]:
    score, attempts = Score(), []
    for case in cases:
        steps, note = read(case.text)
        if steps is None:
            attempts.append(Attempt("", False, note))
        else:
            attempts.append(Attempt(show_steps(steps), score.add(case.steps, steps).is_right, note))
    entrant = Entrant(
        name,
        right=score.count(Verdict.EXACT, Verdict.STILL),
        wrong_moves=score.count(Verdict.MISREAD),
        false_moves=score.count(Verdict.FALSE_MOVE),
        ignored=score.count(Verdict.IGNORED),
        unusable=len(attempts) - score.counts.total(),
    )
    return entrant, attempts


def _steps(written: object, kit: Kit) -> tuple[Step, ...]:
    label = straighten_quotes(written.strip()) if isinstance(written, str) else written
    return tuple(read_label(label, kit))
