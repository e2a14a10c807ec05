"""`robokit read`: the steps of every post in a file."""

import sys

from robokit import load_kit
from robokit.cli.options import JsonOption, KitOption, PostsFile
from robokit.cli.output import show, show_json
from robokit.cli.posts import saved_posts


def read(file: PostsFile, kit: KitOption = "english", as_json: JsonOption = False) -> None:
    """Show the steps of every post in a file, without moving a robot."""
    understand = load_kit(kit).understand_post
    # On a terminal the results scroll past, which shows progress better than a bar would.
    with saved_posts(file, progress=not sys.stdout.isatty()) as posts:
        for post in posts:
            understanding = understand(post)
            steps = understanding.steps
            if as_json:
                show_json({"text": post.text, "steps": [step.to_json() for step in steps]})
            else:
                why_not = "a retweet" if post.is_repost else understanding.refusal
                outcome = " + ".join(map(str, steps)) or "nothing"
                show(f"{post.text}  ->  {outcome}" + (f" ({why_not})" if why_not else ""))
            if file == "-":
                # The posts may be live ones, piped from `collect`.
                sys.stdout.flush()
