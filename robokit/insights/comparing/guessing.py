"""Did you mean? Guesses at a post that no rule fits, for a person to choose from."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from robokit.insights.cases import Case, english_kit, examples_of, names_of
from robokit.insights.nearest import Neighbour, nearest
from robokit.insights.rereading import things_of
from robokit.kits.kit import Kit, build_kit
from robokit.language.context import CONTEXT_LISTS
from robokit.language.document import Document
from robokit.language.models.vectors import Vectors
from robokit.language.tokens import tokenise
from robokit.problem import mistake
from robokit.robots.arena import Arena
from robokit.session.check import check_kit, with_shipped_things
from robokit.session.teaching import literal_pattern, rule_yaml
from robokit.step import Steps, show_steps

Stretch = tuple[int, int]
"""The start and end of some characters."""

# After the kit's own rules; or before them, if they leave no words for a later rule to match.
_WORDINGS = ("rules/99-wordings.yaml", "rules/00-wordings.yaml")
_LEAST_ALIKE = 0.5
_NEARLY_AS_ALIKE = 0.15
_CONSIDERED = 12
_MOST_GUESSES = 3
_LONGEST_WORDING = 200


@dataclass(frozen=True)
class Guess:
    text: str
    """A post that the kit understands."""
    steps: str
    alike: float


def guesses(
    kit: Kit, text: str, vectors: Vectors, worked: Sequence[str], arena: Arena
) -> list[Guess]:
    """The nearest among the kit's examples and the posts that have `worked`.

    There are several, since vectors often swap left and right. There are none for a post that the
    rules refuse on purpose, and none that the english kit knows to be wrong.
    """
    if len(text) > _LONGEST_WORDING:
        return []
    here, anywhere = things_of(arena), things_of(with_shipped_things(arena))
    reading = kit.explain(text, here)
    if reading.steps or (reading.matches and not reading.unknown):
        return []
    meant = set(names_of(english_kit().understand(text, here).steps))
    known = [Case(post, tuple(kit.understand(post, here).steps)) for post in worked]
    post = kit.grammar.look_up(text, here)
    examples = {
        _adapted(kit.grammar.look_up(case.text, anywhere), post): case.steps
        for case in (*known, *examples_of(kit))
    }
    found: dict[str, Guess] = {}
    for near in _nearest_orders(text, examples, vectors):
        steps = kit.understand(near.text, here).steps
        if steps and (not meant or set(names_of(steps)) - kit.procedure_names <= meant):
            found.setdefault(show_steps(steps), Guess(near.text, show_steps(steps), near.alike))
    return list(found.values())[:_MOST_GUESSES]


def _nearest_orders(text: str, examples: Mapping[str, Steps], vectors: Vectors) -> list[Neighbour]:
    """None if the post is much more like an example of what not to obey."""
    near = nearest(text, examples, vectors, _CONSIDERED)
    orders = [one for one in near if examples[one.text]]
    if not orders or orders[0].alike < near[0].alike - _NEARLY_AS_ALIKE:
        return []
    least = max(_LEAST_ALIKE, orders[0].alike - _NEARLY_AS_ALIKE)
    return [one for one in orders if one.alike >= least]


def _adapted(example: Document, post: Document) -> str:
    """With the post's own numbers and things: for "scoot 40 cm", "go 30 cm" becomes "go 40 cm"."""
    swaps: list[tuple[Stretch, Stretch]] = []
    for find in (_numbers, _things):
        if len(theirs := find(example)) == len(ours := find(post)):
            swaps += zip(theirs, ours, strict=True)
    text = example.text
    for (start, end), (first, last) in sorted(swaps, reverse=True):
        text = text[:start] + post.text[first:last] + text[end:]
    return text


def _numbers(post: Document) -> list[Stretch]:
    tokens = enumerate(post.tokens)
    return [post.board.characters(at, at + 1) for at, token in tokens if token.kind == "number"]


def _things(post: Document) -> list[Stretch]:
    """Of names that overlap, such as "red zone" and "zone", the first and longest."""
    names = (one for one in post.history if one.name in CONTEXT_LISTS)
    found: list[Stretch] = []
    for name in sorted(names, key=lambda one: (one.start, -one.end)):
        if not found or found[-1][1] <= name.start:
            found.append((name.start, name.end))
    return found


def add_wording(files: Mapping[str, str], wording: str, meant: str, arena: Arena) -> dict[str, str]:
    """The file to save so that this whole post does what `meant` does; none if it does already.

    Raises RobokitError if no such rule would work without breaking one of the kit's examples.
    """
    kit, here = build_kit(files), things_of(arena)
    steps = kit.understand(meant, here).steps
    if not steps or len(wording) > _LONGEST_WORDING or not tokenise(wording):
        raise mistake("That wording cannot be added.")
    if kit.understand(wording, here).steps == steps:
        return {}
    # The whole post, so that "don't" and the like in front of it still keep the robot still.
    pattern, written = f"<start> {literal_pattern(wording)} <end>", show_steps(steps)
    rule, failing = rule_yaml(wording, pattern, written, written), _failing_examples(files, arena)
    for path in _WORDINGS:
        added = {path: f"{files.get(path, '').rstrip()}\n\n{rule}".lstrip()}
        if _failing_examples({**files, **added}, arena) <= failing:
            return added
    hint = "Try adding its new word to a list instead."
    raise mistake("A rule for that wording would not get on with your other rules.", hint)


def _failing_examples(files: Mapping[str, str], arena: Arena) -> float:
    report = check_kit(files, arena)
    return sum(not example.passed for example in report.examples) if report.kit else math.inf
