"""Mangled kits and posts give a result or a located problem, never an exception."""

import json
import os
import random
import subprocess
import sys
from pathlib import Path

import pytest

from robokit.session.check import check_kit

ROUNDS = int(os.environ.get("ROBOKIT_FUZZ_ROUNDS", "400"))
KIT = {
    "gazetteers/length.txt": "cm = 1\n# note\nlego studs = 0.8\n#go = 1/2\n'x' = \"y\"\n",
    "rules/1.yaml": "- when: <number> <length>\n  make: Far = number * length\n"
    "- when: (go | \\,){1,2} ... <not (a b)> <any as w>+ /[a-z]+ing/?\n  make: Words = w\n",
    "rules/2.yaml": "- name: go\n  when: <start>? (<Far> | <Words>) <hashtag>*\n  priority: 2\n"
    "  if: not Far or 0 < Far and Words in ('a', 'b')\n"
    "  do: forward(cm=Far / 2).but(speed='slow') * 2 + say(Words or 'hi')\n"
    "  examples:\n    2 cm: forward(1) + nothing\n",
    "rules/3.yaml": "- when: <Command> <number>?\n"
    "  do: Command * number if Command.cm else nothing\n",
    "kit.yaml": "format: 1\ntypos: on\n",
}
PIECES = [
    *"()<>|?*+{}[]/\\.,:#=-'\"“’ \t\n0_é½😀\0\u200b\u2028\ud800ßﬃ",
    *[
        "...",
        "1e999",
        "9" * 400,
        " as ",
        "not ",
        "nothing",
        "Command",
        "go ",
        "2 cm ",
        "#A_b",
        "None",
    ],
]


def mangle(text, rng):
    for _ in range(rng.randint(1, 3)):
        at = rng.randint(0, len(text))
        text = text[:at] + rng.choice(["", *PIECES]) + text[at + rng.choice([0, 0, 1, 4]) :]
    return text


@pytest.mark.parametrize("file", KIT)
def test_a_mangled_file_loads_or_has_a_located_problem(file):
    rng = random.Random(file)
    for _ in range(ROUNDS):
        report = check_kit(KIT | {file: mangle(KIT[file], rng)})
        assert report.kit or report.problems
        assert all(problem.file and problem.line for problem in report.problems)
        if report.kit:
            post = mangle("go on, 3 lego studs #go 2", rng)
            assert report.kit.explain(post).steps == report.kit.understand(post).steps


def test_any_text_is_understood_or_refused_the_same_way_when_explained():
    rng = random.Random(0)
    kit = check_kit(KIT).kit
    for _ in range(ROUNDS * 5):
        post = "".join(rng.choices(PIECES, k=rng.randint(0, 12)))
        explanation = kit.explain(post)
        assert explanation.steps == kit.understand(post).steps
        assert explanation.steps or explanation.reason


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's cap on a process's memory")
@pytest.mark.parametrize("kind", ["choices", "named_patterns", "extensions"])
def test_forms_that_multiply_or_loop_load_or_are_refused_within_the_caps(kind):
    command = [sys.executable, "-m", "tests.kits.growing", kind, str(ROUNDS // 10)]
    run = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    assert json.loads(run.stdout).keys() == {"loaded", "refused"}
