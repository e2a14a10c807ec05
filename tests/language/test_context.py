import pytest

from robokit.kits.kit import build_kit
from robokit.language.context import Context
from robokit.step import Step
from tests.language.kits import kit_of, plan, rule

SPIN = (Step("spin"), Step("beep"))
WORLD = Context(
    lists={"place": {"Marina": "marina", "the lefte bank": "bank"}, "taught": {"boogie": SPIN}},
    values={"last": SPIN},
)
KEEP = "def keep(robot, what):\n    pass\n"


def test_context_lists_match_with_their_values_and_leave_no_trace():
    kit = kit_of(rule("go to <place>", "say(place)") + rule("<taught>", "taught"))
    assert plan(kit, "go to marina, BOOGIE", WORLD) == "say(text='marina') + spin() + beep()"
    assert plan(kit, "go to marina, boogie") == plan(kit, "go to marnia", Context()) == ""


def test_typos_are_repaired_towards_a_contexts_words_and_never_away_from_them():
    kit = kit_of(rule("<place>", "say(place)") + rule("left", "left()"))
    assert plan(kit, "lefte") == "left()"
    assert plan(kit, "marnia! the lefte bank", WORLD) == "say(text='marina') + say(text='bank')"
    assert plan(kit, "lefte lfet", WORLD) == "left()"


def test_context_values_are_nothing_when_absent():
    kit = kit_of(rule("again", "last") + rule("yes", "beep()", if_="question == nothing"))
    assert (plan(kit, "again", WORLD), plan(kit, "again yes")) == ("spin() + beep()", "beep()")


def test_a_kits_own_list_make_or_capture_wins():
    listed = kit_of(rule("<place>", "say(place)"), place="marine")
    assert plan(listed, "marina marinx", WORLD) == "say(text='marine')"
    made = kit_of(rule("here", make="Place"), rule("<place>", "say(place)"))
    assert plan(made, "marina here", WORLD) == "say(text='here')"
    captured = kit_of(rule("say <any as last>?", "say(text=last or 'no')"))
    assert plan(captured, "say", WORLD) == "say(text='no')"


def test_the_first_doubt_with_a_reason_is_given():
    kit = kit_of(rule("<number>", make='Unsure = "How far?"') + rule("<unknown>", make="Unsure"))
    doubts = [kit.understand(text, WORLD).doubt for text in ("big 5", "Big Ben", "!")]
    assert doubts == ["How far?", 'I did not understand "Big Ben".', ""]


def test_unknown_words_are_in_no_list_pattern_or_context():
    kit = kit_of(rule("<unknown>", "say(unknown)") + rule("pick up <place>"), turn="turn")
    assert plan(kit, "trun up 5 @me Zork, marina", WORLD) == "say(text='Zork')"
    assert plan(kit_of(rule("<unknown>"), unknown="what"), "zork what") == "beep()"


def test_capitals_are_words_with_one_capital():
    kit = kit_of(rule("<capital>", "say(capital)"))
    assert plan(kit, "I SAW Émile and iPhone") == "say(text='Émile')"


def test_steps_may_stand_inside_steps():
    kit = kit_of(rule("keep", "keep(last)") + rule("open", "last.what"), procedures=KEEP)
    [step] = kit.understand("keep", WORLD).steps
    assert str(step) == "keep(what=spin() + beep())"
    assert step.to_json() == {"do": "keep", "what": [{"do": "spin"}, {"do": "beep"}]}
    assert Step.from_json(step.to_json()) == step
    assert plan(kit, "open", Context(values={"last": (step,)})) == "spin() + beep()"


@pytest.mark.parametrize(
    ("do", "refusal"),
    [
        ("keep(last * 50) * 2", "too many steps"),
        ("keep(last * 100)", "too many steps"),
        ("keep(" * 8 + "last" + ")" * 8, "at most 8 deep"),
    ],
)
def test_steps_inside_steps_are_limited(do, refusal):
    assert refusal in kit_of(rule("go", do), procedures=KEEP).understand("go", WORLD).refusal


@pytest.mark.parametrize(
    "test, is_true",
    [
        ('(left() + forward()).has("Left")', True),
        ('keep(right()).has("right")', True),
        ("(left() + forward()).has(forward().do)", True),
        ('(left() + forward()).has("right")', False),
        ('nothing.has("left")', False),
    ],
)
def test_a_rule_can_ask_whether_there_is_some_step(test, is_true):
    kit = kit_of(rule("go", f"beep() if {test} else stop()"), procedures=KEEP)
    assert plan(kit, "go") == ("beep()" if is_true else "stop()")


def test_steps_can_be_swapped_and_renamed():
    steps = "(left(30) + keep(right()) + forward(5))"
    rules = rule("mirror", steps + '.swap("left", "Right")') + rule(
        "back", steps + '.but(do="backward")'
    )
    kit = kit_of(rules + rule("bad", 'last.but(do="say")'), procedures=KEEP)
    assert plan(kit, "mirror") == "right(degrees=30) + keep(what=left()) + forward(cm=5)"
    assert plan(kit, "back").endswith("+ backward(cm=5)")
    assert 'say() needs "text"' in kit.understand("bad", WORLD).refusal


def test_a_name_may_lose_or_gain_a_space():
    kit = kit_of(rule("<place>", "say(place)") + rule("<unknown>"))
    world = Context(lists={"place": {"launch pad": "pad", "greenhouse": "glass"}})
    assert plan(kit, "launchpad green house", world) == "say(text='pad') + say(text='glass')"


def test_an_absent_value_gives_way_to_the_next():
    assert plan(kit_of(rule("again", "last or beep()")), "again", Context()) == "beep()"


def test_jape_sees_a_contexts_lists_as_lookups_if_it_names_them():
    go = "Rule: A ({Lookup.majorType == place}):p --> :p.Command = {do=say, text=:p.Lookup.value}"
    kit = build_kit({"rules/a.jape": f"Phase: P Input: Lookup\n{go}"})
    assert plan(kit, "to the marnia", WORLD) == "say(text='marina')"
