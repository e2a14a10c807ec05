"""The english kit on single posts: what its rules' own examples cannot show."""

from string import ascii_lowercase

import pytest

from robokit import Session, load_kit
from robokit.kits.files import extending_files
from robokit.kits.kit import build_kit
from robokit.kits.score import read_label
from robokit.robots.catalogue import RESERVED_STEPS

KIT = load_kit("english")
RULES = KIT.grammar.rules
HOP = "def hop(robot, cm=20):\n    robot.forward(cm)\n"


def assert_reads(kit, post, steps):
    understood = kit.understand(post)
    assert (understood.steps, understood.refusal) == (read_label(steps, kit), "")


def extended(files):
    return build_kit({"kit.yaml": "extends: english", "procedures.py": HOP, **files})


def entries(name):
    (word_list,) = (found for found in KIT.grammar.word_lists if found.name == name)
    return [entry.text for entry in word_list.entries]


def test_the_examples_reach_every_plain_step():
    reached = {step.name for rule in RULES for case in rule.examples for step in case.expected}
    assert reached >= {*RESERVED_STEPS, "dance", "square", "circle", "follow_line"}


def test_the_kit_stays_small_enough_to_read():
    lines = {path: text.splitlines() for path, text in KIT.files.items()}
    assert sum(len(lines[path]) for path in lines if path.startswith("gazetteers")) <= 3_500
    assert [line for file in lines.values() for line in file if len(line) > 100] == []


@pytest.mark.parametrize(
    ("name", "post", "steps"),
    [
        ("left", "turn {} 30 degrees", "left(degrees=30)"),
        ("right", "turn {} 30 degrees", "right(degrees=30)"),
        ("forward", "{} 30 cm", "forward(cm=30)"),
        ("backward", "{} 30 cm", "backward(cm=30)"),
        ("turn", "{} left 30 degrees", "left(degrees=30)"),
        ("stop", "{}", "stop()"),
        ("grab", "{}", "grab()"),
        ("release", "{}", "release()"),
        ("wait", "{} 2 seconds", "wait(seconds=2)"),
        ("filler", "{} turn left", "left()"),
        ("filler", "reverse 30 cm {}", "backward(cm=30)"),
        ("courtesy", "{} turn left", "left()"),
        ("asking", "{} turn left", "left()"),
        ("then", "beep {} turn left", "beep() + left()"),
        ("negation", "{} turn left", "nothing"),
        ("negation", "{} do a dance", "nothing"),
        ("slow", "forward 30 cm {}", 'forward(cm=30, speed="slow")'),
        ("fast", "forward 30 cm {}", 'forward(cm=30, speed="fast")'),
        ("until", "forward {} the wall", 'forward(until="wall")'),
        ("earlier", "{} spin, beep", "beep() + spin()"),
        ("later", "spin {} beeping", "beep() + spin()"),
        ("but_first", "spin {} beep", "beep() + spin()"),
        ("that", "beep then spin, {} twice", "(beep() + spin()) * 2"),
        ("filler", "{}", "nothing"),
        ("idiom", "{}", "nothing"),
        ("oops", "turn right {} turn left", "left()"),
    ],
)
def test_every_entry_of_a_list_does_the_job_of_that_list(name, post, steps):
    expected = read_label(steps, KIT)
    # "spinning" and "turned" describe a move, so they need someone to ask for it.
    described = set(entries("doing"))
    posts = (
        ("try " if entry.split()[0] in described else "") + post.format(entry)
        for entry in entries(name)
    )
    assert [text for text in posts if KIT.understand(text).steps != expected] == []


@pytest.mark.parametrize(
    ("post", "steps"),
    [
        ("forward 20 left 90 back 5", "forward(cm=20) + left(degrees=90) + backward(cm=5)"),
        ("20cm forward 10cm back", "forward(cm=20) + backward(cm=10)"),
        ("forward 20 spin", "forward(cm=20) + spin()"),
        ("forward 2 s wait 1 s", "forward(seconds=2) + wait(seconds=1)"),
        ("forward fast beep", 'forward(speed="fast") + beep()'),
        ("turn around turn left", "turn_around() + left()"),
        ("left turn right turn", "left() + right()"),
        ("1. back 5cm\n2. left\n3. honk", "backward(cm=5) + left() + beep()"),
        ("reverse, keep going till you see red", 'backward(until="red")'),
        ("forward 0 cm", "forward(cm=0)"),
        ("forward one thousand five hundred mm", "forward(cm=150)"),
        ("forward 3 ft to the wall", "forward(cm=91.44)"),
        ("dance once you've turned around", "turn_around() + dance()"),
        ("pen down, repeat 2 times: back, left", "pen_down() + (backward() + left()) * 2"),
        ("left i mean right i mean left", "left()"),
        ("say Don't turn LEFT!", 'say(text="Don\'t turn LEFT!")'),
        ("say no, then spin", 'say(text="no") + spin()'),
        ("uh can you uh tur turn ten more degrees to to your right", "right(degrees=10)"),
        ("gooo bakcwards 10cm 😂 #robots", "backward(cm=10)"),
    ],
)
def test_words_go_to_the_order_that_they_belong_to(post, steps):
    assert_reads(KIT, post, steps)


@pytest.mark.parametrize(
    "post",
    [
        "no no no STOP",
        "omg stop ur gonna hit the wall",
        "stop stop its going left",
        "wall! stop!",
        "somebody stop this thing",
        "for the love of god stoooop",
        "stop spinning",
        "🛑🛑🛑",
    ],
)
def test_an_urgent_stop_is_one_stop(post):
    assert_reads(KIT, post, "stop()")


@pytest.mark.parametrize(
    ("post", "doubted"),
    [
        ("go forward and juggle", "juggle"),
        ("forward 1,5 m", "1,5"),
        ("forward -20", "-20"),
        ("forward two or three feet", "or"),
        ("back in 10", "10"),
        ("she said turn left", "said"),
        ("should it turn left", "should"),
        ("turn left doesnt work", "doesnt"),
        ("anything but left", "anything"),
        ("dont, like, spin", "dont"),
        ("back up your files", "files"),
        ("go forward the length of the table", "table"),
        ("forward 20 cm in a wave", "in"),
    ],
)
def test_a_post_that_is_partly_understood_moves_nothing_and_says_which_words(post, doubted):
    explanation = KIT.explain(post)
    assert KIT.understand(post).steps == explanation.steps == []
    assert doubted in " ".join(post[span.start : span.end] for span in explanation.unsure)


@pytest.mark.parametrize(
    "post",
    [
        "forward 99999 m",
        "go back a million miles",
        "beep 999999999 times",
        "5000 spins",
        "wait two hours",
        "turn left 99999 degrees",
        'say "' + "la " * 200 + '"',
    ],
)
def test_an_oversized_order_is_refused(post):
    understood = KIT.understand(post)
    assert understood.steps == []
    assert "limit" in understood.refusal or "too many" in understood.refusal


def test_the_longest_plan_is_read_whole():
    assert_reads(KIT, "go back 1 cm, then turn left. " * 100, "(backward(cm=1) + left()) * 100")


def test_no_single_letter_moves_the_robot():
    assert [letter for letter in ascii_lowercase if KIT.understand(letter).steps] == []


@pytest.mark.parametrize(
    ("name", "post", "steps"),
    [
        ("turn", "blorp to the left", "left()"),
        ("left", "turn blorp 45 degrees", "left(degrees=45)"),
        ("right", "don't go left, go blorp twice", "right() * 2"),
        ("forward", "go blorp 30 cm", "forward(cm=30)"),
        ("go", "blorp 1 m back", "backward(cm=100)"),
        ("filler", "blorp turn blorp left blorp", "left()"),
        ("grab", "blorp it", "grab()"),
    ],
)
def test_a_word_added_to_a_list_just_works(name, post, steps):
    assert KIT.understand(post).steps == []
    assert_reads(extended({f"gazetteers/{name}.txt": "blorp"}), post, steps)


@pytest.mark.parametrize("file", ["01-mine", "10-mine", "50-mine", "99-mine"])
def test_a_students_rule_works_in_any_file(file):
    kit = extended({f"rules/{file}.yaml": "- when: hop\n  do: hop()"})
    assert_reads(kit, "hop", "hop()")
    assert_reads(kit, "@robot can you do a hop please?", "hop()")
    assert_reads(kit, "turn left then hop and beep", "left() + hop() + beep()")
    assert_reads(kit, "don't hop", "nothing")
    assert_reads(kit, "my hop is broken", "nothing")


@pytest.mark.parametrize("file", ["21-mine", "50-mine", "99-mine"])
def test_a_students_rule_can_use_the_kits_amounts(file):
    rule = "- when: <blorp> <Distance>?\n  do: hop(cm=Distance)"
    kit = extended({"gazetteers/blorp.txt": "blorp", f"rules/{file}.yaml": rule})
    assert_reads(kit, "blorp", "hop()")
    assert_reads(kit, "blorp half a metre then stop", "hop(cm=50) + stop()")


@pytest.mark.parametrize("file", ["01-mine", "50-mine"])
def test_an_early_rule_gets_repeats_negation_and_order(file):
    kit = extended({f"rules/{file}.yaml": "- when: hop\n  do: hop()"})
    assert_reads(kit, "hop 3 times", "hop() * 3")
    assert_reads(kit, "don't hop, just beep", "beep()")
    assert_reads(kit, "hop after you spin", "spin() + hop()")


def test_an_early_rule_keeps_words_that_the_kit_also_knows():
    kit = extended({"rules/01-mine.yaml": "- when: go left right left\n  do: hop()"})
    assert_reads(kit, "go left right left", "hop()")


@pytest.mark.parametrize(
    "post",
    [
        *("too far left", "nice spin", "what if you turn left", "get ready to turn left"),
        *("go forward 1 m later", "turn left, that was wrong", "do bot turn left"),
        *("go forward 20 cm right?", "turn left 90 degrees clockwise", "go right through"),
        *("forward 20 cm in reverse", "Good morning! #ScreamKings", "shout out team 4"),
        *("you say that now", "go back 2 m/s", "forward at speed 50", "forward 10-20 cm"),
        *("you're going to crash", "we need to turn left tomorrow", "turn left is broken"),
    ],
)
def test_a_post_that_only_looks_like_an_order_moves_nothing(post):
    assert_reads(KIT, post, "nothing")


@pytest.mark.parametrize(
    ("post", "cm"),
    [
        *((f"forward {typed} m", 50) for typed in ("0. 5", "0, 5", "0·5", "o.5", "0 . 5", ".5")),
        ("go forward.5m", 50),
        ("forward thirty-four hundred mm", 340),
        ("forward 3*10 cm", 30),
        ("forward 5o cm", 50),
        ("forward 1 000 mm", 100),
        ("forward 2 point 05 m", 205),
        ("forward 1k mm", 100),
    ],
)
def test_an_oddly_typed_distance_is_right_or_moves_nothing(post, cm):
    assert KIT.understand(post).steps in ([], read_label(f"forward(cm={cm})", KIT))


@pytest.mark.parametrize("name", ["Jack", "Priya", "Oluwaseun", "Mei", "Rose", "Siobhán"])
def test_every_name_is_treated_alike(name):
    for post in (f"turn left {name}", f"turn left, {name.lower()}", f"{name}, turn left"):
        assert_reads(KIT, post, "left()")
    assert_reads(KIT, f"{name} turn left", "nothing")


def test_the_kit_that_pupils_start_with_keeps_all_of_english():
    kit = build_kit(extending_files("english"))
    assert_reads(kit, "please abracadabra twice then back 5 cm", "magic_trick() * 2 + backward(5)")


@pytest.mark.parametrize(
    ("answer", "block"),
    [("use the green one", "green block"), ("choose the nearest", "brown parcel")],
)
def test_an_answer_to_which_one_may_have_a_verb_of_choosing(answer, block):
    session = Session(KIT, "playground")
    assert session.post("put the block in the pond").asks
    session.post(answer)
    assert session.post("what is in the pond?").reply == f"The {block}."
