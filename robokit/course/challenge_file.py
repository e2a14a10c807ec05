"""Read a lesson's `challenge.yaml`."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from robokit.course.comparisons import COMPARISONS
from robokit.course.goals import GOAL_KEYS
from robokit.course.lessons import CHALLENGE, Course, Lesson
from robokit.course.wording import Words, parse_words
from robokit.problem import Problem, RobokitError, did_you_mean
from robokit.textfile import read_text
from robokit.yamlfile import Node, parse_yaml

FORMAT = "1"
SHARED_WORDS = "words.yaml"

_MOST_BYTES = 200_000
_MOST_TRIES = 500
_USUAL_TRIES = 20
_KEYS = ("format", "goal", "arena", "words", "parts", "again", "choose", "follows")
_KINDS = {
    "posts": ("tries", "need", "precision", "recall", "arena", "compare"),
    "route": ("tries", "need", "arena", "compare", *GOAL_KEYS),
    "conversations": ("tries", "need", "arena", "compare"),
    "examples": (),
}


@dataclass(frozen=True, slots=True)
class Template:
    post: Node
    answers: list[Node]
    """The steps that are right for it: any one of these."""


@dataclass(frozen=True, slots=True)
class Part:
    kind: str
    scripts: list[list[Template]]
    """Each is the posts of one try, in order. The tries take them in turn."""
    tries: int
    arena: Node | None
    compare: str
    name: str = ""
    optional: bool = False
    need: float = 1
    precision: float | None = None
    recall: float | None = None
    goals: dict[str, Node] = field(default_factory=dict)
    examples: int = 0


@dataclass(frozen=True, slots=True)
class Challenge:
    goal: str
    arena: str
    """Where students practise."""
    words: Words
    parts: list[Part]
    again: list[Lesson]
    """Earlier challenges that must still pass."""
    choose: int
    """How many of the optional parts must pass."""


def load_challenge(course: Course, lesson: Lesson) -> Challenge:
    """Raises RobokitError, with the file and line, if it is missing or faulty."""
    path = lesson.find(CHALLENGE)
    if path is None:
        hint = f'It would be the file "{CHALLENGE}" in the lesson\'s folder.'
        raise RobokitError(Problem(f'The lesson "{lesson.name}" has no challenge.', hint=hint))
    root, keys = read_course_file(path, _KEYS)
    parts = [_part(node) for node in keys["parts"].items('"parts"')] if "parts" in keys else []
    if not parts:
        raise root.error('a challenge needs "parts".', "Add one, with a name and some posts.")
    if set(lesson.follows) - {earlier.name for earlier in course.before(lesson)}:
        raise keys["follows"].error('"follows" should name lessons that come earlier.')
    optional = sum(part.optional for part in parts)
    return Challenge(
        goal=keys["goal"].text('"goal"') if "goal" in keys else "",
        arena=keys["arena"].text('"arena"') if "arena" in keys else "",
        words=words_for(course, keys),
        parts=parts,
        again=_again(keys["again"], course) if "again" in keys else [],
        choose=_whole(keys["choose"], optional) if "choose" in keys else 0,
    )


def words_for(course: Course, keys: dict[str, Node]) -> Words:
    """The course's shared words, and then a file's own."""
    shared = [folder / SHARED_WORDS for folder in reversed(course.folders)]
    sources = [read_course_file(file, ("format", "words"))[1] for file in shared if file.is_file()]
    lists = [parse_words(source["words"]) for source in (*sources, keys) if "words" in source]
    return {name: options for words in lists for name, options in words.items()}


def read_course_file(path: Path, known: tuple[str, ...]) -> tuple[Node, dict[str, Node]]:
    root = parse_yaml(read_text(path, _MOST_BYTES), str(path))
    # The format comes first, since a newer one may have keys that this release does not know.
    version = root.fields("this file").get("format")
    if version and version.text('"format"') != FORMAT:
        raise version.error(f"this robokit reads challenges of format {FORMAT}.", "Upgrade it.")
    return root, root.fields("this file", known)


def _again(node: Node, course: Course) -> list[Lesson]:
    names = [entry.text("a lesson's name") for entry in node.items('"again"')]
    try:
        return [course.lesson(name) for name in names]
    except RobokitError as error:
        raise node.error(error.problems[0].message, error.problems[0].hint) from error


def _part(node: Node) -> Part:
    kinds = [kind for kind in _KINDS if kind in node.fields("a part")]
    if len(kinds) != 1:
        names = '"posts", "conversations", "route" and "examples"'
        raise node.error(f"a part needs exactly one of {names}.")
    kind = kinds[0]
    keys = node.fields(f'a part with "{kind}"', ("name", "optional", kind, *_KINDS[kind]))
    if kind == "route" and not ("arena" in keys and keys.keys() & {"visit", "finish", "deliver"}):
        patch = 'a patch to "visit", "finish" on or "deliver" to'
        raise node.error(f'a route needs an "arena", and {patch}.')
    scripts = _scripts(kind, keys[kind])
    usual_tries = 3 if kind == "route" else max(_USUAL_TRIES, len(scripts))
    return Part(
        name=keys["name"].text('"name"') if "name" in keys else kind.capitalize(),
        optional="optional" in keys and _one_of(keys["optional"], "yes", "no") == "yes",
        kind=kind,
        scripts=scripts,
        tries=_whole(keys["tries"], _MOST_TRIES) if "tries" in keys else usual_tries,
        need=_share(keys["need"]) if "need" in keys else 1.0,
        precision=_share(keys["precision"]) if "precision" in keys else None,
        recall=_share(keys["recall"]) if "recall" in keys else None,
        arena=keys.get("arena"),
        compare=_comparison(keys),
        goals={key: keys[key] for key in GOAL_KEYS if key in keys},
        examples=_whole(keys["examples"], _MOST_TRIES) if "examples" in keys else 0,
    )


def parse_script(root: Node, keys: dict[str, Node]) -> Part:
    """A whole file's "posts", as one conversation."""
    script = _templates(keys.get("posts", Node(root.file, root.line, "")), is_route=False)
    return Part("conversations", [script], 1, keys.get("arena"), _comparison(keys))


def _comparison(keys: dict[str, Node]) -> str:
    return _one_of(keys["compare"], *COMPARISONS) if "compare" in keys else "moves"


def _scripts(kind: str, node: Node) -> list[list[Template]]:
    if kind == "conversations":
        talks = node.items('"conversations"') or [node]
        return [_templates(talk, is_route=False) for talk in talks]
    if kind == "posts":
        return [[template] for template in _templates(node, is_route=False)]
    return [_templates(node, is_route=True)] if kind == "route" else []


def _templates(node: Node, is_route: bool) -> list[Template]:
    templates = []
    for entry in node.value if isinstance(node.value, list) else [node]:
        if entry.value and is_route:
            templates.append(Template(entry, []))
        elif entry.value:
            hint = 'Write each on its own line as "veer left: left()".'
            raise entry.error("a post needs a colon, a space and its steps.", hint)
        templates += [
            Template(post, steps.value if isinstance(steps.value, list) else [steps])
            for post, steps in entry.pairs
        ]
    if not templates or not (is_route or all(template.answers for template in templates)):
        raise node.error("this needs at least one post, with its steps.")
    return templates


def _whole(node: Node, most: int) -> int:
    text = node.text("a number")
    if not re.fullmatch(r"\d{1,6}", text) or not 1 <= int(text) <= most:
        raise node.error(f'"{text[:40]}" should be a whole number from 1 to {most}.')
    return int(text)


def _share(node: Node) -> float:
    found = re.fullmatch(r"(100|\d\d?(?:\.\d+)?) *%", node.text("a share"))
    if not found:
        raise node.error("this should be a percentage.", 'Write it like "85%".')
    return float(found[1]) / 100


def _one_of(node: Node, *choices: str) -> str:
    text = node.text("this value").lower()
    text = {"true": "yes", "false": "no"}.get(text, text)
    if text not in choices:
        hint = did_you_mean(text, choices) or f"Choose from: {', '.join(choices)}."
        raise node.error(f'this cannot be "{text[:40]}".', hint)
    return text
