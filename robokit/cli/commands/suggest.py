"""`robokit suggest`."""

from dataclasses import asdict
from typing import Annotated

import typer

from robokit import load_kit
from robokit.cli.options import JsonOption, KitOption, PostsFile
from robokit.cli.output import show, show_json, tell
from robokit.cli.posts import saved_posts
from robokit.insights.missing_words import suggestions
from robokit.insights.missing_words.suggestions import Suggestion
from robokit.language.models.vectors import load_vectors


def suggest(
    file: PostsFile,
    kit: KitOption = "english",
    top: Annotated[int, typer.Option(min=1, max=500, metavar="N", help="How many to show.")] = 20,
    use_vectors: Annotated[bool, typer.Option("--vectors", help="Go by meaning too.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Find words that a kit's lists lack, in the posts that it does not understand."""
    loaded, vectors = load_kit(kit), load_vectors() if use_vectors else None
    with saved_posts(file) as posts:
        texts = (post.text for post in posts if not post.is_repost)
        advice = suggestions.suggest(loaded, texts, top, vectors=vectors)
        ending = "" if advice.suggestions else " There is nothing to suggest."
        tell(f"The kit understands {advice.understood:,} of {advice.posts:,} posts.{ending}")
        for suggestion in advice.suggestions:
            if as_json:
                show_json(asdict(suggestion))
            else:
                show(_in_words(suggestion))


def _in_words(found: Suggestion) -> str:
    example = found.example if len(found.example) <= 60 else found.example[:59] + "…"
    if found.list is None:
        return f'{found.entry:18} no list fits; missed in {found.posts:,}, such as "{example}"'
    value = f", with a value as in {found.value_like}" if found.value_like else ""
    plan = "" if found.value_like else f" -> {found.steps}"
    return (
        f'{found.entry:18} add to <{found.list}>{value}? Mends {found.fixes:,}: "{example}"{plan}'
    )
