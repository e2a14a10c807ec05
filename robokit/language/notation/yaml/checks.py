"""Find the mistakes that show only when a kit's YAML rules are set beside its other names."""

from collections.abc import Collection, Iterator

from robokit.language.calls import Calls
from robokit.language.context import BUILT_IN_LISTS
from robokit.language.matching.patterns import Choice, Lookup, Pattern, lookups_of
from robokit.language.matching.repeats import Repeat
from robokit.language.names import COMMAND, NUMBER, UNSURE, normal_name
from robokit.language.notation.yaml.rule_files import RuleFiles
from robokit.problem import Problem, did_you_mean


def misnamed(files: RuleFiles, names: set[str], inherited: Collection[str]) -> Iterator[Problem]:
    """`names` are those of the kit's lists and of what its rules make."""
    known, told = {COMMAND, *names, *files.lost_names}, set[str]()
    for name, node in files.definitions.nodes.items():
        if name in known and name not in BUILT_IN_LISTS and node.file not in inherited:
            message = f'"{name}" is already the name of a list or of what a rule makes.'
            yield Problem(message, node.file, node.line, "Give the pattern another name.")
        if pattern := files.definitions.patterns.get(name):
            yield from _unknown_names(pattern, node.file, node.line, known)
            told.update(part.name for part in lookups_of(pattern))
    for name, node in files.finished.items():
        if name not in known and name != UNSURE:
            hint = did_you_mean(name, known)
            yield Problem(f'no rule makes "{name}".', node.file, node.line, hint)
    known |= told
    for rule in files.rules:
        yield from _unknown_names(rule.pattern, rule.file, rule.line, known)


def _unknown_names(pattern: Pattern, file: str, line: int, known: set[str]) -> Iterator[Problem]:
    for name in {part.name: None for part in lookups_of(pattern) if part.name not in known}:
        hint = did_you_mean(name, known) or f"Add gazetteers/{name}.txt."
        yield Problem(f'there is no list called "{name}".', file, line, hint)


def misused_values(files: RuleFiles, made: Collection[str], calls: Calls) -> Iterator[Problem]:
    for rule, action in files.rules.items():
        names = rule.pattern.labels
        for label in sorted(rule.labels):
            if names[label] == NUMBER and _most_captures(rule.pattern, label) > 1:
                message = (
                    f'the pattern can match "{label}" more than once, so its value is unclear.'
                )
                hint = "Name each one, as in <number as first>."
                yield Problem(message, rule.file, rule.line, hint)
        written = rule.value.source.strip() if rule.value and COMMAND in rule.makes else ""
        name = names.get(normal_name(written)) if written.isidentifier() else None
        if name and name not in (COMMAND, "taught", *made):
            hint = f"Write {written}()." if written in calls else "Write a call, like left()."
            message = f'"{written}" is the word that matched, and a step needs brackets.'
            yield Problem(message, action.file, action.line, hint)


def _most_captures(pattern: Pattern, label: str) -> int:
    if label not in pattern.labels or isinstance(pattern, Lookup):
        return label in pattern.labels
    counts = [_most_captures(child, label) for child in pattern.children]
    if isinstance(pattern, Repeat):
        return counts[0] * (2 if pattern.most is None else pattern.most)
    return max(counts) if isinstance(pattern, Choice) else sum(counts)
