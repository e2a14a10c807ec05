import itertools

import pytest

from robokit import load_kit
from robokit.kits.files import SHIPPED_KITS, read_kit_files
from robokit.session.check import check_kit


@pytest.mark.parametrize("name", SHIPPED_KITS)
def test_a_shipped_kit_has_no_problems_and_its_examples_pass(name):
    report = check_kit(read_kit_files(name))
    assert report.problems == []
    assert report.examples
    assert [example for example in report.examples if not example.passed] == []


def test_the_starter_kit_is_the_original_workshops():
    grammar = load_kit("starter").grammar
    entries = {one.name: [entry.text for entry in one.entries] for one in grammar.word_lists}
    assert entries == {"left": ["left", "port"], "turn": ["turn", "take", "make", "move"]}
    assert [len(one.rules) for one in grammar.rule_passes] == [1]


def scan_clauses():
    verbs = {verb: [verb] for verb in ("walk", "run", "jump", "look")}
    phrases = dict(verbs)
    for (verb, act), side in itertools.product((verbs | {"turn": []}).items(), ("left", "right")):
        phrases[f"{verb} {side}"] = [side, *act]
        phrases[f"{verb} opposite {side}"] = [side, side, *act]
        phrases[f"{verb} around {side}"] = [side, *act] * 4
    counts = {"": 1, " twice": 2, " thrice": 3}
    return {text + word: acts * n for text, acts in phrases.items() for word, n in counts.items()}


def test_the_scan_kit_reads_every_command_of_scans_grammar():
    clauses = scan_clauses()
    commands = dict(clauses)
    for (one, first), (other, second) in itertools.product(clauses.items(), repeat=2):
        commands[f"{one} and {other}"] = first + second
        commands[f"{one} after {other}"] = second + first
    assert len(commands) == 20_910
    kit = load_kit("scan")
    for text, names in commands.items():
        assert [step.to_json() for step in kit.understand(text).steps] == [{"do": n} for n in names]
