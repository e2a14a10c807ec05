import json

import pytest

from robokit import Session, load_kit
from robokit.kits.kit import build_kit
from robokit.language.context import Context
from robokit.step import Step
from tests.language.kits import kit_of, rule


def test_every_stage_points_at_the_text():
    text = "😀 Trun  to PORT"
    explanation = load_kit("starter").explain(text)

    def words(spans):
        return [text[span.start : span.end] for span in spans]

    assert words(explanation.tokens) == ["😀", "Trun", "to", "PORT"]
    assert [(repair.typed, repair.read_as) for repair in explanation.repairs] == [("Trun", "turn")]
    assert words(explanation.lookups) == ["Trun", "PORT"]
    assert words(explanation.matches) == ["Trun  to PORT"]
    assert json.loads(json.dumps(explanation.to_json()))["steps"] == [{"do": "left"}]


def test_a_near_miss_names_the_missing_part_at_either_end_or_in_the_middle():
    starter = load_kit("starter")
    assert starter.explain("turn west").nearest.missing == "<left>"
    assert starter.explain("swerve left").nearest.missing == "<turn>"
    assert 'nearest rule is "turn left"' in starter.explain("turn west").reason
    assert '"west". Add it to that list only if' in starter.explain("turn west").reason
    kit = kit_of(rule("go <far> cm"), far="ten")
    assert kit.explain("go umpteen cm").nearest.missing == "<far>"


@pytest.mark.parametrize(
    ("post", "reason"),
    [
        ("turn right", 'No list knows "right". No rule does this yet.'),
        ("hello", 'No list knows "hello". No rule does this yet.'),
        (
            "we all left the party",
            'No list knows "we", "all", "the", "party". No rule does this yet.',
        ),
        ("left turn", "No rule does this yet."),
    ],
)
def test_a_rule_that_is_not_really_near_is_not_named(post, reason):
    explanation = load_kit("starter").explain(post)
    assert (explanation.nearest, explanation.reason) == (None, reason)


def test_a_word_that_another_list_has_is_offered_for_the_missing_list():
    rules = rule("<turn> left") + rule("<visit> ... pond", name="visit")
    reason = kit_of(rules, turn="go", visit="visit").explain("go to the pond").reason
    assert 'missing <visit>. Add one of "go", "to", "the" to that list only if' in reason


@pytest.mark.parametrize("missing", ["<place>", "<Thing>", "<number>"])
def test_nobody_is_told_to_add_a_word_to_a_list_that_has_no_file(missing):
    things = "- when: ball\n  make: Thing = 1\n"
    kit = build_kit({"rules/1.yaml": things, "rules/2.yaml": rule(f"visit {missing}")})
    assert kit.explain("visit mars").reason.endswith(f'missing {missing}. No list knows "mars".')


def test_two_rules_that_are_as_near_are_both_named():
    rules = rule("<visit> ... ball", name="visit") + rule("<fetch> ... ball", name="fetch")
    reason = kit_of(rules, visit="visit", fetch="fetch").explain("get the ball").reason
    assert 'missing <visit>. The rule "fetch" is as near, and was missing <fetch>.' in reason
    assert "Add one to either list only if" in reason


def test_a_rule_that_only_reworks_commands_is_never_the_nearest():
    kit = kit_of(rule("go far"), rule("please go <Command>", "Command"))
    assert kit.explain("go yonder").nearest.missing == "far"
    assert kit.explain("please go").nearest is None


def test_a_failed_condition_is_shown_with_its_values():
    explanation = kit_of(rule("go <number> <x>?", if_="number < 5 or x"), x="x").explain("go 9")
    assert (
        "its condition, number < 5 or x, is false: number is 9, x is nothing." in explanation.reason
    )
    assert explanation.to_json()["failed"][0]["values"] == {"number": "9", "x": "nothing"}


def test_a_match_shows_the_context_that_it_used():
    context = Context(values={"last": (Step("spin"),)})
    [match] = kit_of(rule("again", "last")).explain("again", context).matches
    assert match.context == {"last": "spin()"}


def test_a_cancelled_command_shows_the_rule_that_cancelled_it():
    explanation = kit_of(rule("honk"), rule("never <Command>", "nothing", name="no")).explain(
        "never honk"
    )
    assert [(match.value, match.kept) for match in explanation.matches] == [
        ("beep()", False),
        ("nothing", True),
    ]
    assert 'The rule "no" read "never honk"' in explanation.reason


def test_words_that_were_not_understood_are_quoted():
    doubts = (
        rule("<Command>", make="Fine")
        + rule("<number>", make='Unsure = "How far?"')
        + rule("<any>", make="Unsure")
    )
    reason = kit_of(rule("honk"), doubts).explain("honk 5 Big Ben").reason
    assert reason == 'I did not understand "Big Ben". "5": How far?'


def test_a_turn_is_explained_from_its_one_reading_however_often_it_is_asked(monkeypatch):
    session = Session("starter", "empty")
    turn, expected = session.post("turn portside"), session.kit.explain("turn portside")
    monkeypatch.setattr(session.kit.grammar, "read", None)
    assert expected.nearest
    assert [turn.explain(), turn.explain()] == [expected, expected]
