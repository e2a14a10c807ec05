"""Choices in lists, named patterns, finished annotations and examples that span posts."""

import pytest

from robokit.language.notation.choices import expand_choices
from robokit.problem import RobokitError
from tests.language.kits import kit_of, plan, rule


def problems(*passes, **lists):
    with pytest.raises(RobokitError) as caught:
        kit_of(*passes, **lists)
    return [str(problem) for problem in caught.value.problems]


def define(name, pattern):
    return f"- define: {name}\n  as: {pattern}\n"


@pytest.mark.parametrize(
    ("line", "entries"),
    [
        ("(metre | meter)(s |)", "metres,metre,meters,meter"),
        ("go (on | (straight |) ahead)", "go on,go straight ahead,go ahead"),
        ("(a | a |)", "a"),
        (":( (x) :-|", ":( (x) :-|"),
        ("((a | b)", "(a,(b"),
    ],
)
def test_a_line_stands_for_each_of_its_choices(line, entries):
    assert expand_choices(line) == entries.split(",")


def test_choices_share_a_value_or_else_are_their_own():
    kit = kit_of(
        rule("<unit>", "say(unit)"), unit='(metre | meter)(s |) = 100\n(Yard | foot)\n"(a|b)"'
    )
    assert plan(kit, "meters yard a") == "say(text=100) + say(text='yard')"


def test_too_many_choices_are_refused_at_their_line():
    assert problems(x="a\n" + "(a|b)" * 60)[0].startswith("gazetteers/x.txt, line 2: the choices")
    assert "this kit's lists" in problems(x=("(aaaa|bbbb)" * 10 + "\n") * 5000)[0]


def test_a_named_pattern_works_in_any_file_with_its_captures():
    kit = kit_of(
        rule("<polite> go <far> <not polite2>", "forward(number)"),
        define("polite", "(<polite2> | <mention>)*") + define("polite2", "please"),
        define("Far", "<number> cm"),
    )
    assert (plan(kit, "@bot please go 5 cm"), plan(kit, "go 5 cm please")) == ("forward(cm=5)", "")


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        (define("a", "x <b>") + define("b", "<a>"), "line 4: a named pattern cannot use itself"),
        (define("a", "(x"), 'line 2: a ")" is missing'),
        (define("a", "<colur>"), 'line 2: there is no list called "colur"'),
        (define("a", "x") + define("a", "y"), 'line 3: "a" is already defined'),
        (define("a", "x") + define("number", "y"), 'line 4: "number" is already the name'),
        ("- define: a\n", 'line 1: "define" needs an "as"'),
        (
            define("a", "<b> " * 99) + define("b", "<c> " * 99) + define("c", "x " * 99),
            "line 4: with its named patterns written out",
        ),
        (define("a", "x") + "- finished: Comand\n", 'line 3: no rule makes "comand"'),
    ],
)
def test_a_faulty_definition_is_told_once_at_its_place(rules, said):
    [problem] = problems(rules, rule("<a>", make="Thing"), rule("<Thing>"))
    assert problem.startswith(f"rules/1.yaml, {said}")


def test_regexes_are_bounded_for_the_whole_kit():
    [problem] = problems(*[rule(f"/a{{49000}}{n}/") for n in range(200)])
    assert problem.startswith("rules/3.yaml, line 1: with their counts written out")


FIRST = "- finished: Command\n" + rule("turn <left> <number>", "left(number)")


@pytest.mark.parametrize("when", ["<left>", "turn", "<number>", "/le.t/", "<any> <any> <end>"])
def test_later_rules_do_not_see_inside_what_is_finished(when):
    assert plan(kit_of(FIRST, rule(when), left="left"), "turn left 5") == "left(degrees=5)"


def test_later_rules_build_on_what_is_finished():
    later = rule("<Command> twice", "Command * 2") + rule("say <any>+", "say(any)")
    kit = kit_of(FIRST, later + rule("<left>"), left="left")
    assert plan(kit, "left turn left 5 twice") == "beep() + left(degrees=5) + left(degrees=5)"
    assert plan(kit, "say Turn  left 5") == "say(text='Turn  left 5')"


def test_finishing_starts_at_its_file_and_works_for_doubts():
    doubt = "- finished: Unsure, Command\n" + rule("my <any>+", make="Unsure")
    kit = kit_of(rule("honk"), doubt, rule("honk", "spin()"))
    assert (plan(kit, "honk"), plan(kit, "my honk")) == ("spin()", "")


def test_examples_nest_to_make_a_conversation():
    examples = "  examples: {go: {again: beep(), stop: {again: nothing}}, hi: nothing}\n"
    [only] = kit_of(rule("go") + examples).grammar.rules
    found = [(*example.before, example.text) for example in only.examples]
    assert found == [("go", "again"), ("go", "stop", "again"), ("hi",)]


def test_named_patterns_are_bounded_for_the_whole_kit():
    [problem] = problems(define("a", "x " * 900), rule("<a> <a> <a>") * 2_000)
    assert problem.startswith("rules/2.yaml, line 29")
    assert "this kit's rules have over 200,000 parts" in problem


def test_a_file_that_was_read_before_follows_a_changed_definition():
    for word, other in ("ab", "ba"):
        kit = kit_of(define("it", word), rule("<it>"))
        assert (plan(kit, word), plan(kit, other)) == ("beep()", "")
