"""Make a rule from an example post, by choosing what each word stands for and what to do."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta, Struct

from robokit.kits.inheritance import inherited_files
from robokit.kits.kit import Kit, build_kit
from robokit.language.context import Context
from robokit.language.explanation import ListEntry
from robokit.problem import RobokitError
from robokit.robots.talk import TALK
from robokit.session.teaching import literal_pattern, rule_yaml
from robokit.step import Argument, Step, show_steps

MOST_WORDS = 30
_MOST_STEPS = 8
# The rest of a conversation's steps take steps, or give a value: they need the editor.
_NOT_OFFERED = TALK.keys() - {"reply"}
_NOT_FROM_LOOKUPS = ("number", "taught")
# An explanation shows the arena's lists only if a rule uses them, and a numeral's value likewise.
_PROBES = {
    "rules/0-form-numbers.yaml": "- {when: <number>, make: form_number = number}",
    "rules/0-form-places.yaml": "- {when: <place> | <patch_name> | <block_name>, make: nothing}",
}

Short = Annotated[str, Meta(max_length=300)]


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    start: int
    end: int
    lists: list[ListEntry]
    """The entries that begin at this word. Some go on over the next words."""


@dataclass(frozen=True, slots=True)
class OfferedStep:
    name: str
    parameters: Sequence[str]
    required: Sequence[str]


class Part(Struct, frozen=True):
    """Some of the example's words, and what the pattern is to have in their place."""

    text: Short
    role: Literal["word", "optional", "skip", "list", "new list"]
    name: Short = ""
    value: Short = ""
    """What the list gives for these words."""


class Call(Struct, frozen=True):
    name: Short
    arguments: dict[Short, int | Short] = {}
    """Each is what the pupil typed, or the index of the part that gives it."""


class RuleDraft(Struct, frozen=True):
    post: Short
    parts: Annotated[list[Part], Meta(max_length=MOST_WORDS)]
    calls: Annotated[list[Call], Meta(max_length=_MOST_STEPS)]
    path: Short = ""


def words_of(post: str, kit: Kit, context: Context) -> list[Word]:
    explanation = build_kit({**kit.files, **_PROBES}).explain(post, context)
    if len(explanation.tokens) > MOST_WORDS:
        raise RobokitError(f"An example may have at most {MOST_WORDS} words.")
    entries = [entry for entry in explanation.lookups if entry.name not in _NOT_FROM_LOOKUPS]
    numbers = (match for match in explanation.matches if match.name == "form_number")
    entries += [ListEntry(match.start, match.end, "number", match.value) for match in numbers]
    return [
        Word(
            post[token.start : token.end] or token.form,
            token.start,
            token.end,
            [entry for entry in entries if entry.start == token.start],
        )
        for token in explanation.tokens
    ]


def offered_steps(kit: Kit) -> list[OfferedStep]:
    """Less the inherited procedures that no rule calls, which are only helpers to the others."""
    rules = (text for path, text in inherited_files(kit.files).items() if "/rules/" in path)
    in_sight = set(re.findall(r"\b\w+(?= *\()", "\n".join([*kit.files.values(), *rules])))
    return [
        OfferedStep(name, signature.parameters, signature.required)
        for name, signature in kit.calls.signatures.items()
        if (name in in_sight if name in kit.procedure_names else name not in _NOT_OFFERED)
    ]


def written(draft: RuleDraft) -> str:
    """The rule's YAML.

    >>> parts = [Part("hop", "word"), Part("5", "list", "number", "5")]
    >>> print(written(RuleDraft("hop 5", parts, [Call("forward", {"cm": 1})])), end="")
    - name: hop 5
      when: hop <number>
      do: forward(cm=number)
      examples:
        hop 5: forward(cm=5)
    """
    if all(part.role in ("skip", "optional") for part in draft.parts):
        raise RobokitError("Keep at least one word, or the rule would fit every post.")
    if not draft.calls:
        raise RobokitError("Choose a step.")
    names = _capture_names(draft.parts)
    do, expected = [], []
    for call in draft.calls:
        shown, values = [], {}
        for parameter, given in call.arguments.items():
            if isinstance(given, int) and given not in names:
                raise RobokitError(f'"{parameter}" is taken from a word that is not from a list.')
            values[parameter] = _value(
                given if isinstance(given, str) else draft.parts[given].value
            )
            source = names[given] if isinstance(given, int) else repr(values[parameter])
            shown.append(f"{parameter}={source}")
        do.append(f"{call.name}({', '.join(shown)})")
        expected.append(Step(call.name, values))
    return rule_yaml(draft.post, _pattern(draft.parts, names), " + ".join(do), show_steps(expected))


def new_entries(draft: RuleDraft) -> dict[str, str]:
    """The word to put in each list that the rule brings with it, by the list's path."""
    new = (part for part in draft.parts if part.role == "new list")
    return {f"gazetteers/{part.name}.txt": f"{part.text.lower()}\n" for part in new}


def _capture_names(parts: Sequence[Part]) -> dict[int, str]:
    """By the part's index. The second use of a list needs a name of its own."""
    uses: Counter[str] = Counter()
    names = {}
    for index, part in enumerate(parts):
        if part.role in ("list", "new list"):
            uses[part.name] += 1
            names[index] = part.name + (str(uses[part.name]) if uses[part.name] > 1 else "")
    return names


def _pattern(parts: Sequence[Part], names: dict[int, str]) -> str:
    pieces: list[str] = []
    for index, part in enumerate(parts):
        if index in names:
            alias = "" if names[index] == part.name else f" as {names[index]}"
            pieces.append(f"<{part.name}{alias}>")
        elif part.role != "skip":
            pieces.append(literal_pattern(part.text.lower()) + "?" * (part.role == "optional"))
        elif pieces and pieces[-1] != "...":
            pieces.append("...")
    return " ".join(pieces).removesuffix(" ...")


def _value(text: str) -> Argument:
    """A number if it reads as one. Quotes that a pupil typed round a word are not part of it."""
    text = text.strip()
    if any(map(str.isdigit, text)):
        for number in (int, float):
            with suppress(ValueError):
                return number(text)
    return text.strip("\"'“”‘’")
