"""`robokit replay`: drive the simulator with a file of posts, at full speed."""

from pathlib import Path
from typing import Annotated

import typer

from robokit import Session
from robokit.cli.options import JsonOption, KitOption, PostsFile
from robokit.cli.output import show, show_json, tell
from robokit.cli.posts import saved_posts
from robokit.post import Post
from robokit.robots.catalogue import describe
from robokit.robots.picture import draw_svg
from robokit.textfile import write_text

ArenaOption = Annotated[str, typer.Option("--arena", help="A shipped arena's name, or a file.")]
PictureOption = Annotated[
    Path | None,
    typer.Option("--picture", metavar="F.svg", dir_okay=False, help="Draw the robot's path."),
]


def replay(
    file: PostsFile,
    kit: KitOption = "english",
    arena: ArenaOption = "playground",
    picture: PictureOption = None,
    as_json: JsonOption = False,
) -> None:
    """Simulate a file of posts at full speed, and say where the robot ends."""
    if picture and picture.suffix.lower() != ".svg":
        raise typer.BadParameter("the picture's name should end in .svg", param_hint="--picture")
    session = Session(kit, arena)
    number = 0
    with saved_posts(file) as posts:
        for number, post in enumerate(posts, 1):
            _replay_post(number, post, session, as_json)
        pose = session.pose.to_json()
        if as_json:
            show_json(pose)
        else:
            show(f"Posts: {number:,}. Robot time: {session.driver.clock():,.1f} s.")
            place = "x {x_cm:g} cm, y {y_cm:g} cm, heading {heading_degrees:g}°".format_map(pose)
            show(f"The robot is at {place}.")
        if picture:
            write_text(picture, draw_svg(session.driver.scene))


def _replay_post(number: int, post: Post, session: Session, as_json: bool) -> None:
    # A retweet never gives an order.
    turn = session.post("" if post.is_repost else post.text)
    # Why chatter was passed over is left out: a file of tweets would give little else.
    reply = turn.reply if turn.steps and turn.reply != turn.problem else ""
    if as_json:
        line = {"text": post.text, "steps": [step.to_json() for step in turn.steps]}
        told = {"reply": reply, "problem": turn.problem}
        show_json(line | {key: text for key, text in told.items() if text})
    elif turn.steps:
        show(f"{post.text}  ->  {reply or ', '.join(map(describe, turn.steps))}")
    for printed in turn.printed.splitlines():
        (tell if as_json else show)(f"    {printed}")
    if turn.problem:
        tell(f"Post {number}: {turn.problem}")
