"""Sentence vectors: getting them, learning with them, and doing without."""

import json
import os
import shutil
import subprocess
import sys
from itertools import cycle

import pytest

from robokit.extras import has_modules
from robokit.insights.classifiers.learner import Learner
from robokit.insights.classifiers.learning import learn
from robokit.insights.classifiers.mixing import Mix
from robokit.insights.examples import Example
from robokit.kits.kit import build_kit
from robokit.language.models.model_file import model_text, parse_model
from robokit.language.models.vectors import MODULES, NETWORK, SIZE, vectors_folder, why_no_vectors
from robokit.session.check import check_kit
from robokit.step import Step
from tests.insights.moods import MOODS, sheet

NEEDY_MODEL = json.dumps(
    {"format": 2, "labels": ["a", "b"], "bias": [0, 0], "words": {}, "letters": {}}
    | {"vectors_from": "all-MiniLM-L6-v2", "vectors": {"a": [0] * SIZE, "b": [0] * SIZE}}
)
KINDS = {
    "animal": "dog cat horse rabbit tiger sheep mouse goat wolf zebra",
    "vehicle": "car bus lorry train tram van bicycle boat taxi scooter",
}
THINGS = [Example(word, label) for label, words in KINDS.items() for word in words.split()]


def require_the_extra():
    if not has_modules(*MODULES):
        pytest.skip("the extra called vectors is not installed")


def test_left_is_next_to_right(vectors):
    def alike(one, other):
        return vectors.of(one) @ vectors.of(other)

    assert alike("turn left", "turn right") == pytest.approx(0.89, abs=0.02)
    assert alike("turn left", "i love pizza") < 0.2
    assert alike("😢", "crying") > alike("😀", "crying") + 0.2
    assert alike("#BestDayEver @ann", "best day ever") == pytest.approx(1)


@pytest.mark.parametrize("text", ["", "\ud83d", "@ann", "word " * 20_000], ids=len)
def test_any_text_has_a_vector(vectors, text):
    assert vectors.of(text) @ vectors.of(text) == pytest.approx(1, abs=1e-5)


def test_a_saved_model_knows_words_that_it_was_never_shown(vectors):
    classifier, _ = learn(THINGS, vectors=vectors)
    rule = "- when: <kind_animal as sure>\n  if: sure > 0.6\n  do: beep()\n"
    kit = build_kit({"models/kind.json": model_text(classifier), "rules/1.yaml": rule})
    posts = ["giraffe", "puppy", "truck", "aeroplane", "?!"]
    assert [kit.understand(post).steps for post in posts] == [[Step("beep")]] * 2 + [[]] * 3


def test_the_saved_model_gives_the_chances_that_training_did(vectors):
    learner = Learner([*MOODS, Example("SO grrreat 😀", "")], vectors)
    fit, mix = learner.fit(range(len(MOODS))), Mix(words=2, vectors=5)
    saved = parse_model("m.json", model_text(fit.classifier(mix)))
    expected = list(fit.chances(mix, [len(MOODS)])[0])
    assert saved.chances("SO grrreat 😀") == pytest.approx(expected, abs=0.002)


def test_words_are_chosen_where_vectors_cannot_see_the_difference(vectors):
    posts = [f"{a} and the {b}" for a in KINDS["animal"].split() for b in KINDS["vehicle"].split()]
    signed = [
        Example(f"{post} @{name}", name)
        for post, name in zip(posts * 3, cycle(["ann", "bo", "cy"]))
    ]
    _, summary = learn(signed, vectors=vectors)
    assert summary.choices["vectors"] < 0.6 < summary.choices[summary.uses] == 1


def test_a_kit_whose_model_needs_vectors_says_what_is_missing(monkeypatch):
    require_the_extra()
    [problem] = check_kit({"models/mood.json": NEEDY_MODEL}).problems
    assert problem.file == "models/mood.json" and "robokit learn --vectors" in problem.hint
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    [problem] = check_kit({"models/mood.json": NEEDY_MODEL}).problems
    assert 'extra called "vectors"' in problem.message and '[vectors]"' in problem.hint


def test_they_are_taken_from_a_folder_once_and_checked(vectors, cli, tmp_path, monkeypatch):
    source = shutil.copytree(vectors_folder(), tmp_path / "stick")
    monkeypatch.setenv("ROBOKIT_VECTORS", str(tmp_path / "ours"))
    whole = (source / NETWORK).read_bytes()
    (source / NETWORK).write_bytes(whole[:1000])
    assert "is damaged" in cli("learn", "--vectors-from", source).err
    assert "There is no" in cli("learn", "--vectors-from", tmp_path).err
    assert why_no_vectors()
    (source / NETWORK).write_bytes(whole)
    assert cli("learn", "--vectors-from", source).status == 0
    shutil.rmtree(source)
    (tmp_path / "things.csv").write_text(sheet(THINGS))
    summary = json.loads(cli("learn", tmp_path / "things.csv", "--vectors", "--json").out)
    assert summary["uses"] != "words" and summary["macro_f1"] > 0.9 > summary["choices"]["words"]


def test_with_no_hub_in_reach_the_way_by_hand_is_given(tmp_path):
    require_the_extra()
    offline = {
        "HF_HUB_OFFLINE": "1",
        "HF_HUB_CACHE": str(tmp_path),
        "HF_ENDPOINT": "http://127.0.0.1:9",
    }
    command = [sys.executable, "-m", "robokit", "learn", "--vectors"]
    ran = subprocess.run(command, env=os.environ | offline, capture_output=True, text=True)
    assert ran.returncode == 1 and "--vectors-from" in ran.stderr and "Traceback" not in ran.stderr


def test_onnxruntime_is_told_to_report_nothing(vectors):
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"


def test_a_kit_with_no_such_model_loads_nothing_heavy(vectors):
    program = (
        "import sys, robokit; robokit.load_kit('english').understand('left'); print(*sys.modules)"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, check=True, text=True
    )
    assert not {"numpy", "onnxruntime", "tokenizers", "sklearn"} & set(loaded.stdout.split())
