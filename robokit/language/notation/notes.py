"""Find what loads, but will not match as its writer meant."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from robokit.language.lexicon import WordList
from robokit.language.matching.patterns import lookups_of
from robokit.language.names import normal_name
from robokit.language.rule import Rule
from robokit.language.stages.rules import Pass
from robokit.problem import Problem

if TYPE_CHECKING:
    from robokit.language.models.kit_models import Model

_ROW_OF_WORDS = re.compile(r"[^\W\d] *[,;\t] *[^\W\d]")
_ROW_OF_THREE = re.compile(r"(?:[^\W\d][\w ]*[,;/] *){2}[^\W\d]")
_WORDED_CHOICE = re.compile(r"(\w+)( or |, )(\w+)", re.IGNORECASE)
_DECORATED = re.compile(r"(?:[-–*•]|\d+[.)])\s+\w.*|.*\w *[,;]+")


def notes_on(
    lists: Iterable[WordList], passes: Sequence[Pass], ready: Collection[str], found: list[Problem]
) -> list[Problem]:
    """With those that were `found` while the kit was read."""
    rules = (rule for one in passes for rule in one.rules)
    return [*_misread_lists(lists), *_worded_choices(rules), *_early_rules(passes, ready), *found]


def overruled_models(models: "Iterable[Model]", taken: Collection[str]) -> Iterator[Problem]:
    for model, name in ((one, name) for one in models for name in one.names if name in taken):
        message = f'a list or a rule has the name "{name}" too, so rules do not see this model\'s.'
        yield Problem(message, model.file, 1, "Rename one of the two.")


def _early_rules(passes: Sequence[Pass], ready: Collection[str]) -> Iterator[Problem]:
    """Rules that wait for a name which is not `ready`, and which only a later pass makes."""
    rules = [rule for one in passes for rule in one.rules]
    later = {normal_name(t): (t, rule.file) for rule in reversed(rules) for t in rule.types}
    for one in passes:
        for rule in one.rules:
            for name in dict.fromkeys(part.name for part in lookups_of(rule.pattern)):
                if name in later and name not in ready:
                    yield made_later(*later[name], rule.file, rule.line)
        ready = {*ready, *(name for rule in one.rules for name in rule.makes)}


def _worded_choices(rules: Iterable[Rule]) -> Iterator[Problem]:
    """Patterns such as `stop or halt`, which match only those three words in a row."""
    for rule in rules:
        if found := _WORDED_CHOICE.fullmatch(rule.pattern.source):
            hint = (
                f'For a choice, write "{found[1]} | {found[3]}"; otherwise "({found[2].strip()})".'
            )
            yield Problem("this matches all of these words in a row.", rule.file, rule.line, hint)


def made_later(name: str, made_in: str, file: str, line: int) -> Problem:
    message = f'"{name}" is made in {made_in}, and only later files see it.'
    return Problem(message, file, line, "Move this rule to a file that runs after that one.")


def _misread_lists(word_lists: Iterable[WordList]) -> Iterator[Problem]:
    """An entry may hold any marks, so only the shape of a whole list gives these away."""
    for word_list in word_lists:
        texts = [entry.text for entry in word_list.entries]
        line = word_list.entries[0].line if texts else 0
        if len(texts) == 1 and _ROW_OF_WORDS.search(texts[0]):
            told = "this whole line is one entry.", "Put each entry on a line of its own."
        elif len(texts) > 1 and all(map(_DECORATED.fullmatch, texts[:-1])):
            told = "the bullets or commas here are read as part of each entry.", "Remove them."
        elif rows := [one.line for one in word_list.entries if _ROW_OF_THREE.match(one.text)]:
            line, told = rows[0], ("this whole line is one entry.", "Give each a line of its own.")
        else:
            continue
        yield Problem(told[0], word_list.file, line, told[1])
