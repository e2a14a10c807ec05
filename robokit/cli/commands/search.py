"""`robokit search`."""

import sys
from dataclasses import asdict
from typing import Annotated

import typer

from robokit import load_kit
from robokit.cli.options import JsonOption, KitOption, PostsFile, as_a_wrong_call
from robokit.cli.output import show, show_json, tell
from robokit.cli.posts import saved_records, skipping
from robokit.insights.search import Hit, Search
from robokit.language.values import Refusal
from robokit.problem import Problem

_CONTEXT = 40


def search(
    pattern: Annotated[str, typer.Argument(help='As in a rule\'s "when". Put it in quotes.')],
    file: PostsFile,
    kit: KitOption = "english",
    as_json: JsonOption = False,
) -> None:
    """Find a pattern in a file of posts, and show each match in its context."""
    loaded = load_kit(kit)
    with as_a_wrong_call("PATTERN"):
        wanted = Search(loaded, pattern)
    posts = matching = 0
    with skipping() as skip, saved_records(file, skip, progress=not sys.stdout.isatty()) as records:
        for record in records:
            try:
                hits = wanted.hits(record.post.text)
            except Refusal as refusal:
                skip(Problem(f"this post was not searched: {refusal}", file, record.line))
                continue
            posts += 1
            matching += bool(hits)
            if hits and as_json:
                show_json({"text": record.post.text, "matches": list(map(asdict, hits))})
            else:
                for hit in hits:
                    show(_in_context(hit))
        tell(f"{matching:,} of {posts:,} posts match.")


def _in_context(hit: Hit) -> str:
    """One line, with every match starting in the same column."""
    before = hit.before if len(hit.before) <= _CONTEXT else "…" + hit.before[1 - _CONTEXT :]
    after = hit.after if len(hit.after) <= _CONTEXT else hit.after[: _CONTEXT - 1] + "…"
    return f"{before:>{_CONTEXT}}[{hit.match}]{after}".replace("\n", " ")
