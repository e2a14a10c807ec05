"""Rules, vectors and chatbots side by side: the contest, neighbours, and the next word."""

from collections.abc import Iterator
from pathlib import Path

from robokit.cli.learning.showing import show_result, table
from robokit.cli.posts import saved_posts, saved_records, skipping
from robokit.insights.cases import Case
from robokit.insights.comparing.chatbot import read_answers, write_prompt
from robokit.insights.comparing.contest import Standings, hold_contest, read_test
from robokit.insights.comparing.next_word import forecast
from robokit.insights.nearest import neighbours_of
from robokit.kits.kit import Kit
from robokit.language.models.vectors import Vectors
from robokit.problem import Problem, RobokitError
from robokit.textfile import read_text


def show_prompt(file: str, kit: Kit, as_json: bool) -> None:
    prompt = write_prompt(kit, _cases(file, kit))
    show_result({"prompt": prompt}, prompt.splitlines(), as_json)


def show_contest(
    file: str, kit: Kit, answers: Path | None, vectors: Vectors | None, as_json: bool
) -> None:
    cases = _cases(file, kit)
    given = read_answers(read_text(answers), cases) if answers else {}
    if answers and not given:
        raise RobokitError(Problem("is empty.", str(answers), hint="Save the reply in it."))
    standings = hold_contest(kit, cases, given, vectors)
    show_result(standings, _contest_lines(standings), as_json)


def _cases(file: str, kit: Kit) -> list[Case]:
    with skipping() as skip, saved_records(file, skip, ("text", "steps")) as records:
        rows = ((one.line, one.post.text, one.fields.get("steps")) for one in records)
        cases = read_test(rows, kit, file)
    if not cases:
        raise RobokitError(Problem('has no posts with a "text" and "steps".', file))
    return cases


def _contest_lines(standings: Standings) -> Iterator[str]:
    yield f"{len(standings.rows)} posts. The nearest example is found by {standings.nearest_by}."
    yield ""
    yield from table(
        ["", "right", "wrong move", "moved on chatter", "stayed still", "unusable"],
        [[str(cell) for cell in vars(entrant).values()] for entrant in standings.entrants],
    )
    for row in standings.rows:
        if not all(attempt.is_right for attempt in row.attempts):
            yield f"{row.text} -> {row.expected}"
        for entrant, attempt in zip(standings.entrants, row.attempts, strict=True):
            if not attempt.is_right:
                yield f"    {entrant.name}: {' '.join(filter(None, [attempt.steps, attempt.note]))}"


def show_neighbours(text: str, file: str | None, kit: Kit, vectors: Vectors, as_json: bool) -> None:
    near = neighbours_of(text, [kit], _texts(file) if file else [], vectors)
    show_result({"neighbours": near}, (f"{one.alike:5.2f}  {one.text}" for one in near), as_json)


def show_next_word(opening: str, file: str, as_json: bool) -> None:
    found = forecast(_texts(file), opening)
    looked_at = " ".join(word or "(start)" for word in found.looked_at) or "(any word)"
    lines = [f"{one.chance:6.1%}  {one.word or '(end)'}" for one in found.odds]
    show_result(found, [f"After {looked_at}, seen {found.seen:,} times:", *lines], as_json)


def _texts(file: str) -> list[str]:
    with saved_posts(file) as posts:
        return [post.text for post in posts if not post.is_repost]
