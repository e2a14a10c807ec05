"""Reading tagged sentences, training a tagger, and matching what it finds."""

import json
import subprocess
import sys
from itertools import pairwise, product

import pytest

from robokit.insights.taggers.conll import read_conll
from robokit.insights.taggers.tagging import learn_tagger, mark_spans
from robokit.kits.kit import build_kit
from robokit.language.models.model_file import model_text, parse_model
from robokit.language.models.tagger import Span, spans_of
from robokit.session.check import check_kit
from robokit.step import Step
from tests.insights.tagged import TAGGED, conll, sentence

RULE = "- when: to <names_place as there> now\n  do: say(there)\n"


@pytest.fixture(scope="module")
def model():
    return model_text(learn_tagger(TAGGED)[0])


@pytest.mark.parametrize(
    ("tags", "spans"),
    [
        ("B-x I-x O B-y", [(0, 2, "x"), (3, 4, "y")]),
        ("I-x I-x B-x I-y", [(0, 2, "x"), (2, 3, "x"), (3, 4, "y")]),
        ("B-x E-x S-x U-x B-x L-x", [(0, 2, "x"), (2, 3, "x"), (3, 4, "x"), (4, 6, "x")]),
        ("NN NN -LRB- I", [(0, 1, "NN"), (1, 2, "NN"), (2, 3, "-LRB-"), (3, 4, "I")]),
        ("B-geo-loc O I-geo-loc", [(0, 1, "geo-loc"), (2, 3, "geo-loc")]),
    ],
)
def test_every_usual_way_to_tag_gives_its_spans(tags, spans):
    assert spans_of(tags.split()) == spans


def test_a_span_counts_only_if_all_of_it_is_right():
    truth = [sentence("to", "New York", "place")] * 4
    found = [[Span(1, 3, "place")], [Span(1, 2, "place")], [Span(1, 3, "food")], []]
    marks = mark_spans(truth, found)
    assert (marks.precision, marks.recall, marks.f1) == (0.3333, 0.25, 0.2857)


def test_it_finds_a_name_that_no_list_could_have():
    test = [
        sentence("drive to", "Los Angeles", "place", "now"),
        sentence("eat some", "rice", "food"),
    ]
    summary = learn_tagger(TAGGED, test)[1]
    assert (summary.f1, summary.baseline.f1, summary.uses) == (1, 0, "words")


def test_the_best_tags_are_those_that_trying_every_run_would_give(model):
    tagger, words = parse_model("m.json", model), ["some", "New", "pie", "to"]
    scores = tagger._scores(words)

    def total(path):
        moves = (tagger.after[tagger.tags[to]][at] for at, to in pairwise(path))
        return sum(moves) + sum(row[at] for row, at in zip(scores, path, strict=True))

    best = max(product(range(len(tagger.tags)), repeat=len(words)), key=total)
    assert tagger.spans(words) == spans_of(tagger.tags[at] for at in best)


def test_rules_match_what_it_finds_as_they_match_a_list(model):
    kit = build_kit({"models/names.json": model, "rules/1.yaml": RULE})
    assert kit.understand("drive to Los  Angeles now").steps == [
        Step("say", {"text": "los angeles"})
    ]
    assert kit.understand("eat some toast").steps == []


def test_a_tagger_works_without_any_extra(model, write_files):
    program = (
        "import sys; sys.modules.update(sklearn=None, numpy=None, pycrfsuite=None)\n"
        "from robokit.cli import main; main(sys.argv[1:])"
    )
    kit = write_files({"models/names.json": model, "rules/1.yaml": RULE})
    command = [sys.executable, "-c", program, "read", "-", "--json", "--kit", kit]
    ran = subprocess.run(command, input=b"fly to Rome now", capture_output=True, check=True)
    assert json.loads(ran.stdout)["steps"] == [{"do": "say", "text": "rome"}]


@pytest.mark.parametrize(
    "damage",
    [
        {"tags": ["O"]},
        {"after": {"O": [0, 0, 0, 0, 0]}},
        {"features": {"word x": {"B-nowhere": 1}}},
        {"features": {"word x": [1]}},
        {"vectors": {}},
    ],
)
def test_a_damaged_tagger_is_one_problem(model, damage):
    files = {"models/names.json": json.dumps(json.loads(model) | damage), "rules/1.yaml": RULE}
    assert [problem.file for problem in check_kit(files).problems] == ["models/names.json"]


def test_a_tagger_is_kept_small_enough_for_its_kit(model):
    assert len(model_text(learn_tagger(TAGGED, most_bytes=4_800)[0])) <= 4_800 < len(model)


def test_vectors_tell_a_food_from_a_place_in_the_same_company(vectors):
    names = {
        "place": "london paris spain berlin india japan rome texas kenya peru sydney wales",
        "food": "cake toast soup pasta rice cheese bread pizza curry salad bacon apples",
    }
    shown = [sentence("i like", name, label) for label in names for name in names[label].split()]
    test = [sentence("i like", "brazil", "place"), sentence("i like", "noodles", "food")]
    tagger, summary = learn_tagger(shown, test, vectors)
    assert (summary.uses, summary.f1) == ("both", 1)
    assert parse_model("m.json", model_text(tagger)).spans(test[0].words) == list(test[0].spans)


@pytest.mark.parametrize(
    "text",
    [
        "New\tB-loc\nYork\tI-loc\n\xa0\tO\n#\tO\n\n\nhi\tO\n",
        "word\ttag\r\nNew\tB-loc\r\nYork\tI-loc\r\n#\tO\r\n\t\r\nhi\tO",
        "-DOCSTART- -X- O\n\n# sent_id = 1\nNew NNP I-loc\nYork NNP I-loc\n# # O\n\nhi UH O\n",
        '"Token"\t"POS"\t"Tag"\n"New"\t\t"B-loc"\n"York"\tN\tI-loc\t\n#\t#\tO\n\t\t\nhi\tU\tO',
        "```\n# Typed by us\nNew b-loc\nYork\ti-loc \n# o\n\nhi o\n```\n",
        "1-2\tNewYork\t_\n1\tNew\tB-loc\n2\tYork\tI-loc\n3\t#\tO\n\n1\thi\tO\n",
        "```\ntag\tword\tnotes\nB-loc\tNew\nI-loc\tYork\tsure?\nO\t#\n\nO\thi\n```\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_conll_files_are_read_however_they_were_saved(tmp_path, text, encoding):
    (tmp_path / "a.conll").write_bytes(text.encode(encoding))
    sentences = read_conll(str(tmp_path / "a.conll"), pytest.fail)
    assert sentences == [(("New", "York", "#"), ((0, 2, "loc"),)), (("hi",), ())]


def test_quotes_that_a_spreadsheet_added_are_dropped_and_others_are_words(tmp_path):
    (tmp_path / "a.conll").write_text('"\tO\n""""\tO\n","\tO\n""\tO\n1\tO\n')
    assert read_conll(str(tmp_path / "a.conll"), pytest.fail)[0].words == ('"', '"', ",", '""', "1")


@pytest.mark.parametrize(("line", "said"), [("b NN", "no tag"), ("b NN O unsure", "--column")])
def test_a_line_that_is_unlike_the_others_is_named(tmp_path, line, said):
    (tmp_path / "a.conll").write_text(f"a DT O\n{line}\nc NN O\n\nd NN O\n")
    assert len(read_conll(str(tmp_path / "a.conll"), (problems := []).append)) == 1
    assert [(problem.line, said in str(problem)) for problem in problems] == [(2, True)]


def test_the_command_trains_scores_and_saves(cli, write_files):
    folder = write_files({"a.conll": conll(TAGGED) + "\nbroken\n", "b.conll": conll(TAGGED[:3])})
    saved = folder / "models/names.json"
    result = cli(
        "learn", folder / "a.conll", "--test", folder / "b.conll", "--json", "--save", saved
    )
    assert (result.status, json.loads(result.out)["f1"]) == (1, 1)
    assert "has no tag" in result.err
    assert parse_model("m", saved.read_text("utf-8")).labels == ["food", "place"]


def test_parts_of_speech_are_learnt_from_any_column(cli, write_files):
    sentences = product(["the", "a"], ["dog", "cat", "robot"], ["sleeps", "turns"])
    text = "\n".join(f"{a} DT B-NP\n{b} NN I-NP\n{c} VBZ B-VP\n" for a, b, c in sentences)
    file = write_files({"a.conll": text}) / "a.conll"
    for options, labels in [((), ["NP", "VP"]), (("--column", 2), ["DT", "NN", "VBZ"])]:
        summary = json.loads(cli("learn", file, "--json", *options).out)
        assert (summary["labels"], summary["f1"]) == (labels, 1)


@pytest.mark.parametrize(("text", "words"), [("", "no tagged"), ("a\tO\n\nb\tO\n", "too few")])
def test_files_that_cannot_teach_get_a_plain_message(cli, write_files, text, words):
    result = cli("learn", write_files({"a.conll": text}) / "a.conll")
    assert result.status == 1 and words in result.err
