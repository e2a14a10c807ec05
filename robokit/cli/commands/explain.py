"""`robokit explain`."""

from typing import Annotated

import typer

from robokit import load_kit
from robokit.cli.options import JsonOption, KitOption
from robokit.cli.output import show, show_json
from robokit.language.explanation import Explanation, Span
from robokit.robots.arena_file import load_arena
from robokit.robots.catalogue import describe
from robokit.session.conversation import Conversation


def explain(
    text: Annotated[list[str], typer.Argument(help="The post.")],
    kit: KitOption = "english",
    arena: Annotated[
        str, typer.Option("--arena", metavar="ARENA", help="The one whose things it may name.")
    ] = "playground",
    after: Annotated[
        list[str] | None,
        typer.Option(metavar="POST", help="A post that came before it. Give one for each."),
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """Show every stage of understanding one post, or why nothing happened."""
    loaded, mat, conversation = load_kit(kit), load_arena(arena), Conversation()
    for earlier in after or ():
        steps = loaded.understand(earlier, conversation.context(mat)).steps
        conversation.hear(steps, loaded.procedure_names)
    explanation = loaded.explain(" ".join(text), conversation.context(mat))
    if as_json:
        show_json(explanation.to_json())
        return
    for heading, lines in _stages(explanation).items():
        for line in lines:
            show(f"{heading:9}{line}")
            heading = ""


def _stages(explanation: Explanation) -> dict[str, list[str]]:
    def words(span: Span) -> str:
        return f'"{explanation.text[span.start : span.end]}"'

    lists: dict[str, list[str]] = {}
    # A big kit has a word in many lists; those that played no part only hide the others.
    for entry in [e for e in explanation.lookups if e.used or not explanation.steps]:
        is_plain = f'"{entry.value}"' == words(entry).lower()
        found = f"<{entry.name}>" if is_plain else f"<{entry.name}> = {entry.value}"
        lists.setdefault(words(entry), []).append(found)
    return {
        "Words": [" | ".join(token.form for token in explanation.tokens) or "none"],
        "Repairs": [f"read {repair.typed} as {repair.read_as}" for repair in explanation.repairs],
        "Lists": [f"{entry}: {', '.join(dict.fromkeys(found))}" for entry, found in lists.items()]
        or ["none"],
        "Rules": [
            f"{words(match)}: {match.name} = {match.value}   "
            f"[{match.rule}; {match.file}, line {match.line}]"
            + (f"   where {_values(match.context)}" if match.context else "")
            for match in explanation.matches
        ]
        or ["none"],
        "Failed": [
            f"{words(one)}: if {' '.join(one.condition.split())}, where {_values(one.values)}   "
            f"[{one.rule}; {one.file}, line {one.line}]"
            for one in ([] if explanation.steps or explanation.unsure else explanation.failed)
        ],
        "Steps": [f"{step}   {describe(step)}" for step in explanation.steps] or ["nothing"],
        "Why": [said for said in (explanation.reason, explanation.note) if said],
    }


def _values(values: dict[str, str]) -> str:
    return ", ".join(f"{name} is {value}" for name, value in values.items())
