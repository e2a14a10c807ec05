"""`robokit score`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from robokit import Session, load_kit
from robokit.cli.options import JsonOption, KitOption
from robokit.cli.output import show, show_json
from robokit.cli.posts import saved_records, skipping
from robokit.kits.kit import Kit
from robokit.kits.score import Score, Verdict, read_label
from robokit.problem import Problem, RobokitError
from robokit.session.judging import judge, read_case
from robokit.sources.saved import Record
from robokit.step import show_steps


def score(
    cases: Annotated[
        str, typer.Argument(help="JSON Lines or a spreadsheet, with text and steps for each post.")
    ],
    kit: KitOption = "english",
    as_json: JsonOption = False,
) -> None:
    """Measure a kit on labelled posts or conversations, and show each miss."""
    loaded = load_kit(kit)
    posts, conversations = Score(), Counter[str]()
    with skipping() as skip, saved_records(cases, skip, ("text", "steps")) as records:
        for record in records:
            try:
                if "expect" in record.fields:
                    conversations[_judge(record, loaded, Path(cases).parent, as_json)] += 1
                else:
                    _score(record, loaded, posts, as_json)
            except RobokitError as error:
                skip(Problem(str(error), cases, record.line))
        if not (posts.counts or conversations):
            raise RobokitError(Problem("has no labelled posts.", cases))
        if posts.counts:
            _summarise(posts, as_json)
        if conversations:
            _summarise_conversations(conversations, as_json)


def _score(record: Record, kit: Kit, total: Score, as_json: bool) -> None:
    text, expected = record.post.text, read_label(record.fields.get("steps"), kit)
    got = kit.understand_post(record.post).steps
    if (verdict := total.add(expected, got)).is_right:
        return
    if as_json:
        wanted, found = ([step.to_json() for step in steps] for steps in (expected, got))
        show_json({"miss": verdict, "text": text, "expected": wanted, "got": found})
    else:
        show(f'{verdict}: "{text}": expected {show_steps(expected)}, got {show_steps(got)}')


def _judge(record: Record, kit: Kit, folder: Path, as_json: bool) -> str:
    case = read_case(record.fields)
    beside = folder / f"{case.arena}.yaml"
    judged = judge(case, Session(kit, beside if beside.is_file() else case.arena))
    turn = judged.last
    if judged.unmet and as_json:
        miss = {"miss": judged.verdict, "posts": case.posts, "unmet": judged.unmet}
        show_json(miss | {"got": [step.to_json() for step in turn.steps], "reply": turn.reply})
    elif judged.unmet:
        said = " / ".join(f'"{text}"' for text in case.posts)
        got = f"got {show_steps(turn.steps)}. {turn.reply or turn.problem}".strip()
        show(f"{judged.verdict}: {said}: expected {', '.join(judged.unmet)}, {got}")
    return judged.verdict


def _summarise_conversations(counts: Counter[str], as_json: bool) -> None:
    meanings = {
        "right": "ended as expected",
        "wrong": "ended with a wrong move",
        "missed": "ended otherwise, with no move",
    }
    if as_json:
        show_json({"conversations": counts.total(), **{key: counts[key] for key in meanings}})
        return
    for verdict, meaning in meanings.items():
        _show_row(verdict.title(), counts[verdict], counts.total(), f"conversations {meaning}")


def _show_row(heading: str, count: int, out_of: int, meaning: str) -> None:
    share = f"{count / out_of:.1%}" if out_of else "-"
    show(f"{heading:12}{share:>6}  {count} of {out_of} {meaning}")


def _summarise(total: Score, as_json: bool) -> None:
    posts = total.counts.total()
    if as_json:
        counts = {verdict.name.lower(): total.counts[verdict] for verdict in Verdict}
        show_json({"posts": posts, **counts, "precision": total.precision, "recall": total.recall})
        return
    others = posts - total.commands
    rows = [
        ("Exact", Verdict.EXACT, total.commands, "commands were obeyed exactly"),
        ("Misread", Verdict.MISREAD, total.commands, "commands became other steps"),
        ("Ignored", Verdict.IGNORED, total.commands, "commands did nothing"),
        ("False moves", Verdict.FALSE_MOVE, others, "other posts moved the robot"),
        ("Precision", Verdict.EXACT, total.moves, "moves were the right ones"),
        ("Recall", Verdict.EXACT, total.commands, "commands got the right moves"),
    ]
    for heading, verdict, out_of, meaning in rows:
        _show_row(heading, total.counts[verdict], out_of, meaning)
