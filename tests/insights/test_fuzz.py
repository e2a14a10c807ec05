"""Mangled and monstrous files give a result, or a refusal that says where, in bounded memory."""

import json
import random
import tracemalloc

import pytest

from robokit.insights.classifiers.learning import learn
from robokit.insights.comparing.chatbot import read_answers
from robokit.insights.comparing.contest import hold_contest, read_typed_test
from robokit.insights.examples import read_examples
from robokit.insights.taggers.conll import read_conll
from robokit.insights.taggers.tagging import learn_tagger
from robokit.kits.kit import build_kit
from robokit.language.models.kit_models import load_models
from robokit.language.models.model_file import model_text
from robokit.problem import RobokitError
from tests.insights.moods import MOODS
from tests.insights.tagged import TAGGED, conll
from tests.kits.test_fuzz import ROUNDS

# A reader that stalls is stopped by this, which is far more than any needs.
pytestmark = pytest.mark.timeout(60 + ROUNDS // 10)

PIECES = [
    *"\t\n\n ,;|\"'`#-.:()[]{}*\\é😀\0\u200b\u2028\ufeff",
    *("", "", "O", "B-", "I-x", "1", "1-2", "->", "1e999", "9" * 400, "NaN", "null", "nothing"),
]
KIT = build_kit({})
TEST = 'swing -> left()\non 5 -> forward(cm=5)\nhi -> nothing\ntalk -> say("a") + beep() * 2\n'
REPLY = '1. left()\n**2.** "on 5" → `forward(cm=5)`\n| 3 | hi | nothing |\n4) say("a") + beep() * 2'
THREADS = "thread,text,label\n" + "".join(
    f"{at // 3},{text},{label}\n" for at, (text, label, _) in enumerate([*MOODS, *MOODS[::2]])
)


def mangled(text, rounds=ROUNDS):
    chance = random.Random(text)
    for _ in range(rounds):
        damaged = text
        for _ in range(chance.randint(1, 6)):
            at = chance.randint(0, len(damaged))
            rest = damaged[at + chance.choice([0, 0, 1, 4, 40]) :]
            damaged = damaged[:at] + chance.choice(PIECES) + rest
        yield damaged


@pytest.fixture
def read(tmp_path):
    """Save the text and give what a reader makes of it. Each problem must name its place."""

    def run(reader, text):
        file, problems, found = tmp_path / "file", [], []
        file.write_text(text, "utf-8")
        try:
            found = reader(str(file), problems.append)
        except RobokitError as error:
            assert error.problems[0].file == str(file)
        assert all(problem.file == str(file) and problem.line for problem in problems)
        return found

    return run


def trains(trainer, examples):
    """Whether it gives a model, which a kit must then be able to load and use."""
    try:
        learnt, _ = trainer(examples)
    except RobokitError:
        return False
    [model] = load_models({"models/m.json": model_text(learnt)}, [])
    assert {found.name for found in model.find("drive to Oslo, great robot")} <= set(model.names)
    return True


def test_a_mangled_conll_file(read):
    files = [read(read_conll, text) for text in mangled(conll(TAGGED[::3]))]
    for words, spans in (sentence for sentences in files for sentence in sentences):
        assert all(words) and all(0 <= start < end <= len(words) for start, end, _ in spans)
    assert sum(trains(learn_tagger, sentences) for sentences in files[::20]) > ROUNDS / 40


def test_a_mangled_sheet_of_threads(read):
    files = [read(read_examples, text) for text in mangled(THREADS)]
    assert all(example.text and example.label for examples in files for example in examples)
    assert sum(trains(learn, examples) for examples in files[::80]) > ROUNDS / 160


def test_a_mangled_reply_from_a_chatbot():
    cases, rights = read_typed_test(TEST, KIT), set()
    for reply in mangled(REPLY):
        try:
            answers = read_answers(reply, cases)
        except RobokitError as error:
            assert "no numbered answers" in str(error)
        else:
            rights.add(hold_contest(KIT, cases, answers, None).entrants[-1].right)
    assert rights >= {1, 2, 3, 4}


def test_a_mangled_test_for_the_contest():
    for text in mangled(TEST):
        try:
            assert all(case.text for case in read_typed_test(text, KIT))
        except RobokitError as error:
            assert 0 < error.problems[0].line <= len(text.splitlines())


def with_odd_values(text):
    """Whole JSON still, so that the damage gets past the parser."""
    chance = random.Random(text)
    odd = [None, True, "", "O", 0, -1e5, 1e300, [], [0], [[]], {}, {"O": None}, ["a", "a"]]
    for _ in range(ROUNDS):
        holder = fields = json.loads(text)
        while True:
            key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not (holder[key] and isinstance(holder[key], dict | list)) or chance.random() < 0.3:
                break
            holder = holder[key]
        holder[key] = chance.choice(odd)
        yield json.dumps(fields)


@pytest.mark.parametrize(("trainer", "examples"), [(learn, MOODS), (learn_tagger, TAGGED)])
def test_a_mangled_model_file(trainer, examples):
    whole, outcomes = model_text(trainer(examples, most_bytes=7_000)[0]), set()
    for text in (*mangled(whole), *with_odd_values(whole)):
        models = load_models({"models/m.json": text}, problems := [])
        assert len(models) + len(problems) == 1
        assert all(problem.file == "models/m.json" and problem.line for problem in problems)
        for model in models:
            list(model.find("you are so great, drive to New York now"))
        outcomes.add(bool(models))
    assert outcomes == {True, False}


@pytest.mark.parametrize(
    "monster", ["a\tO\n", "a\t", '"', '""a', " ", "1.", "1. left(", "*", "->", "-", "[", "1"]
)
def test_one_piece_many_times_over_needs_memory_only_in_proportion(read, monster):
    text, cases = monster * (40_000 // len(monster)), read_typed_test(TEST, KIT)
    tracemalloc.start()
    try:
        assert not read(read_conll, text)[1:]
        read(read_examples, f"text,label,thread\n{text}")
        assert not load_models({"models/m.json": text}, [])
        standings = hold_contest(KIT, cases, read_answers(f"1. {text}", cases), None)
        assert standings.entrants[-1].right == 0
        with pytest.raises(RobokitError, match="The test, line"):
            read_typed_test(f"a -> ({text}", KIT)
        assert tracemalloc.get_traced_memory()[1] < 100 * len(text)
    finally:
        tracemalloc.stop()
