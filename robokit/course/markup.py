"""Turn the course's Markdown into HTML, for paper and for the students' page alike."""

import base64
import mimetypes
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token

from robokit.course.lessons import HINTS, SHEET, Course, Lesson
from robokit.robots.picture import draw_svg
from robokit.robots.simulator import Simulator

_FILE_ACTIONS = {
    "file": "New {kind}",
    "add": "Add to the {kind}",
    "change": "Change in the {kind}",
    "form": "The form puts this in the {kind}",
}
_KINDS = {"gazetteers": "word list", "rules": "rule file"}
_BLANK = re.compile(r"_{4,}")
_SECTION = re.compile(r"^<h2>(Challenge)?.*?(?=^<h2>|\Z)", re.DOTALL | re.MULTILINE)
_COLOURED = re.compile(r"(?P<list>&lt;.+?&gt;)|^[ -]*(?P<key>name|when|do|make|if|examples):", re.M)


@dataclass(frozen=True, slots=True)
class Block:
    """A fenced block, such as "```yaml add=rules/10-moves.yaml" or "```posts predict"."""

    language: str
    action: str
    path: str
    text: str

    @classmethod
    def of(cls, token: Token) -> "Block":
        language, _, rest = token.info.strip().partition(" ")
        action, _, path = rest.strip().partition("=")
        return cls(language, action, path, token.content)

    def posts(self) -> list[tuple[str, str]]:
        """Each line's post and steps, from "take a left -> left()"."""
        sides = (re.split(r"->|→|$", line, maxsplit=1) for line in self.text.splitlines())
        return [(post.strip(), steps.strip()) for post, steps in sides if post.strip()]


def blocks_in(markdown: str) -> Iterator[Block]:
    return (Block.of(token) for token in _MARKDOWN.parse(markdown) if token.type == "fence")


def printed_posts(lesson: Lesson) -> set[str]:
    """The posts in the tables of a lesson's sheet and hints."""
    blocks = blocks_in(f"{lesson.text(SHEET)}\n\n{lesson.text(HINTS)}")
    tables = (block.posts() for block in blocks if block.language == "posts")
    return {post.casefold() for table in tables for post, _ in table}


def render(
    markdown: str, course: Course, lesson: Lesson | None = None, *, answers: bool = False
) -> str:
    """Raw HTML stays text. Without `answers`, a table of predictions is left to be filled in."""
    # Markdown would read a run of underscores as emphasis or as a rule across the page.
    spaced = _BLANK.sub(lambda blank: "\ue000" * len(blank[0]), markdown)
    html = _MARKDOWN.render(spaced, {"course": course, "lesson": lesson, "answers": answers})
    html = _SECTION.sub(_section, html)
    return re.sub("(<p>|<li>)?(\ue000+)(</p>|</li>)?", _blank, html)


def predictions(lesson: Lesson) -> str:
    """The sheet's tables of predictions, filled in."""
    blocks = blocks_in(lesson.sheet)
    return "".join(_table(block, answers=True) for block in blocks if block.action == "predict")


def picture_address(robot: Simulator) -> str:
    """The robot in its arena, as an address for an `img`."""
    return _data_address("image/svg+xml", draw_svg(robot.scene).encode())


def _data_address(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def _section(found: re.Match[str]) -> str:
    return f'<section class="{"challenge" if found[1] else "task"}">{found[0]}</section>'


def _blank(run: re.Match[str]) -> str:
    opening, closing = run[1] or "", run[3] or ""
    length = " line" if opening and closing else " long" if len(run[2]) > 20 else ""
    return f'{opening}<span class="blank{length}"></span>{closing}'


def _fence(_: object, tokens: Sequence[Token], at: int, options: object, env: Any) -> str:
    block = Block.of(tokens[at])
    if block.language == "posts":
        return _table(block, env["answers"])
    return file_figure(block)


def file_figure(block: Block) -> str:
    code = escape(block.text.rstrip("\n"), quote=False)
    if block.language == "yaml":
        code = _COLOURED.sub(_colour, code)
    caption = ""
    if block.path:
        path = PurePosixPath(block.path)
        kind = _KINDS.get(str(path.parent), "Python file")
        action = _FILE_ACTIONS.get(block.action, "The {kind}").format(kind=kind)
        name = path.name if path.suffix == ".py" else path.stem
        caption = f"<figcaption>{action} <strong>{escape(name)}</strong></figcaption>"
    return (
        f'<figure class="listing {escape(block.action)}" data-path="{escape(block.path)}">'
        f"{caption}<pre><code>{code}</code></pre></figure>\n"
    )


def _colour(found: re.Match[str]) -> str:
    kind = "list" if found["list"] else "key"
    return found[0].replace(found[kind], f'<span class="code-{kind}">{found[kind]}</span>')


def _table(block: Block, answers: bool) -> str:
    if block.action == "predict" and not answers:
        kind, headings = "predict", ["Post", "We predict", "It did"]
        rows = [(post, "<td></td><td></td>") for post, _ in block.posts()]
    else:
        kind, gives = (
            ("known goal", "Should give") if block.action == "goal" else ("known", "Gives")
        )
        headings = ["Post", gives]
        rows = [(post, f"<td><code>{escape(steps)}</code></td>") for post, steps in block.posts()]
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    body = "".join(f'<tr><td class="said">{escape(post)}</td>{rest}</tr>' for post, rest in rows)
    table = f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody>"
    return f'<table class="posts {kind}">{table}</table>\n'


def _image(_: object, tokens: Sequence[Token], at: int, options: object, env: Any) -> str:
    """Pictures go inside the page, so that it is one file and fetches nothing."""
    source, words = unquote(str(tokens[at].attrs["src"])), escape(tokens[at].content)
    if source.startswith("arena:"):
        address = picture_address(Simulator(env["course"].arena(source.removeprefix("arena:"))))
        return f'<img class="map" src="{address}" alt="{words}">'
    path = (env["lesson"] and env["lesson"].find(source)) or env["course"].find(source)
    kind = mimetypes.guess_type(source)[0] or ""
    if not (path and kind.startswith("image/")):
        return f"[{words}: there is no picture called {escape(source)}]"
    return f'<img src="{_data_address(kind, path.read_bytes())}" alt="{words}">'


_MARKDOWN = MarkdownIt("commonmark", {"html": False, "typographer": True})
_MARKDOWN.enable(["table", "smartquotes"])
_MARKDOWN.add_render_rule("fence", _fence)
_MARKDOWN.add_render_rule("image", _image)
