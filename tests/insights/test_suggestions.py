"""Words that a kit's lists lack."""

import pytest

from robokit import load_kit
from robokit.insights.cases import english_kit
from robokit.insights.missing_words.suggestions import suggest
from robokit.kits.files import extending_files
from robokit.kits.kit import build_kit
from robokit.robots.arena_file import parse_arena

KIT = build_kit(
    {
        "gazetteers/turn.txt": "turn\nsteer",
        "gazetteers/left.txt": "left",
        "gazetteers/length.txt": "cm = 1\nmetre = 100",
        "rules/10-moves.yaml": """\
- when: <turn> <left>
  do: left()
- when: forward <number> <length> <end>
  do: forward(cm=number * length)
""",
    }
)


NO_REFEREE = build_kit({})


def by_entry(kit, posts, referee=NO_REFEREE, **options):
    advice = suggest(kit, posts, referee=referee, **options)
    return {found.entry: found for found in advice.suggestions}


def test_a_word_is_proposed_for_the_list_that_would_complete_a_rule():
    posts = ["swerve left"] * 3 + ["please swerve left", "turn port", "turn left", "lunch time"]
    advice = suggest(KIT, posts, referee=NO_REFEREE)
    assert (advice.posts, advice.understood) == (7, 1)
    first, second = advice.suggestions[:2]
    assert (first.entry, first.list, first.fixes, first.steps) == ("swerve", "turn", 4, "left()")
    assert (second.entry, second.file) == ("port", "gazetteers/left.txt")
    assert all(found.list is None for found in advice.suggestions[2:])


def test_a_unit_is_proposed_with_a_call_for_its_value():
    found = by_entry(KIT, ["forward 3 yards"])["yards"]
    assert (found.list, found.value_like) == ("length", "cm = 1")


def test_words_that_only_work_together_are_proposed_as_a_phrase():
    posts = ["forward 3 lego studs", "forward 9 lego studs", "go forward 20 lego studs"]
    first = suggest(KIT, posts, referee=NO_REFEREE).suggestions[0]
    assert (first.entry, first.list, first.fixes) == ("lego studs", "length", 3)


def test_right_is_not_proposed_as_a_word_for_left():
    posts = ["turn right", "take a right", "turn leftwards"]
    found = by_entry(load_kit("starter"), posts, referee=english_kit())
    assert (found["right"].list, found["right"].posts) == (None, 2)
    assert found["leftwards"].list == "left"


@pytest.mark.parametrize("posts", [[], ["turn left"], ["", "?!", "12 @ann"], ["x " * 5_000]])
def test_there_may_be_nothing_to_suggest(posts):
    assert suggest(KIT, posts, referee=NO_REFEREE).suggestions == []


def test_a_kit_with_no_lists_is_told_its_commonest_unknown_words():
    assert next(iter(by_entry(build_kit({}), ["go home", "go away", "go"]))) == "go"


def test_chatter_is_not_proposed_for_a_list_that_is_an_order_by_itself():
    rule = "- when: <ahead>\n  do: forward()"
    kit = build_kit({"gazetteers/ahead.txt": "ahead", "rules/1.yaml": rule})
    posts = ["great robot", "robot is slow", "hello", "forwards please", "please, forwards"]
    found = by_entry(kit, posts, referee=english_kit())
    assert {entry for entry in found if found[entry].list} == {"forwards"}


def test_padding_slips_and_chatter_are_not_offered_as_missing_words():
    chatter = "our cousins visited seventeen museums yesterday"
    posts = ["follow the line", "turn to the right", "turn rihgt", "photo", chatter]
    found = by_entry(load_kit("starter"), posts, referee=english_kit())
    assert {"right", "photo"} <= found.keys()
    assert not found.keys() & {"the", "to", "rihgt", "cousins", "museums"}


LESSON_2 = [
    *("veer left", "swing to the left", "steer left a bit", "rotate anticlockwise"),
    *("pivot to port", "turn leftwards", "move counter clockwise", "rotate clockwise"),
]


def placed(kit, posts, **options):
    found = by_entry(kit, posts, referee=english_kit(), **options)
    return {entry: one.list for entry, one in found.items() if one.list}


@pytest.mark.parametrize("by_meaning", [False, True])
def test_lesson_2s_table_gives_its_verbs_and_never_its_small_words(by_meaning, request):
    vectors = request.getfixturevalue("vectors") if by_meaning else None
    found = placed(load_kit("starter"), LESSON_2, vectors=vectors)
    verbs = dict.fromkeys(["veer", "swing", "steer", "pivot"], "turn")
    assert found.items() >= {**verbs, "leftwards": "left", "counter clockwise": "left"}.items()
    assert not found.keys() & {"clockwise", "to", "the", "a", "bit", "counter"}


def test_please_is_no_word_for_right():
    files = load_kit("starter").files | {
        "gazetteers/right.txt": "right",
        "rules/20-right.yaml": "- when: <turn> ... <right>\n  do: right()",
    }
    posts = ["turn please", "turn starboard please", "move please", "make a circle please"]
    assert placed(build_kit(files), posts) == {"starboard": "right"}


def test_nothing_is_offered_that_breaks_an_example():
    starter = load_kit("starter").files
    rules = starter["rules/10-moves.yaml"] + "    the swing i left behind: nothing\n"
    assert placed(build_kit(starter), ["swing left"]) == {"swing": "turn"}
    assert placed(build_kit(starter | {"rules/10-moves.yaml": rules}), ["swing left"]) == {}


def test_nothing_is_offered_that_would_obey_the_logs_chatter():
    posts = ["swing left", "who fell off the swing when we left school"]
    assert placed(load_kit("starter"), posts) == {}


def test_nothing_is_offered_that_loses_a_challenge_which_was_passed(write_files, monkeypatch):
    challenge = """\
format: 1
goal: Stay still.
parts:
  - name: Chatter
    posts:
      the swing was left there: nothing
"""
    lesson = {
        "lessons/20-still/challenge.yaml": challenge,
        "lessons/20-still/sheet.md": "# Still\n",
    }
    monkeypatch.setenv("ROBOKIT_COURSE", str(write_files(lesson, "course")))
    assert placed(load_kit("starter"), ["swing left", "veer left"], passed=["still"]) == {
        "veer": "turn"
    }


def test_a_kit_that_extends_another_gets_the_word_in_a_list_of_its_own():
    found = by_entry(build_kit(extending_files("starter")), ["swing left"], referee=english_kit())
    assert found["swing"].file == "gazetteers/turn.txt"


def test_posts_that_work_only_in_their_conversation_are_not_missed():
    posts = ["go to the pond", "again", "put the block in the garage", "the red one"]
    posts += ["where are you", "when I say flibble, spin twice", "flibble"]
    advice = suggest(english_kit(), posts, referee=english_kit())
    assert (advice.understood, list(advice.suggestions)) == (len(posts), [])


def test_the_names_in_a_teams_own_arena_are_not_missing_words():
    kit = build_kit(
        {
            "gazetteers/visit.txt": "go to\nvisit",
            "rules/10-go.yaml": "- {when: <visit> the <place>, do: go_to(place)}",
        }
    )
    arena = parse_arena("patches: [{name: lagoon, colour: blue, at: [0, 50], size: 20}]", "a")
    advice = suggest(
        kit, ["visit the lagoon", "explore the lagoon"], referee=NO_REFEREE, arena=arena
    )
    assert advice.understood == 1
    assert [(one.entry, one.list) for one in advice.suggestions] == [("explore", "visit")]
