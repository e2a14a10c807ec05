"""Rules, the nearest example and a chatbot; guesses; neighbours; and the next word."""

import json

import pytest

from robokit.insights.comparing.chatbot import read_answers, write_prompt
from robokit.insights.comparing.contest import hold_contest, read_typed_test
from robokit.insights.comparing.guessing import add_wording, guesses
from robokit.insights.comparing.next_word import forecast
from robokit.kits.files import extending_files, read_shipped_files
from robokit.kits.kit import build_kit
from robokit.problem import RobokitError
from robokit.robots.arena import Arena
from robokit.robots.arena_file import load_arena, parse_arena
from robokit.step import Step

FILES = {
    "rules/10-moves.yaml": """\
- when: turn left
  do: left()
  examples:
    turn left: left()
    i left my bag: nothing
- when: turn right
  do: right()
  examples:
    turn right: right()
- when: forward <number> cm
  do: forward(cm=number)
  examples:
    go forward 30 cm: forward(cm=30)
"""
}
KIT = build_kit(FILES)
CASES = read_typed_test(
    "swing left -> left()\n\nforward 5 cm → forward(cm=5)\nturn it up -> nothing", KIT
)


def test_three_entrants_are_scored_side_by_side():
    answers = read_answers("1. left()\n2. forward(cm=50)\n3. fly()", CASES)
    standings = hold_contest(KIT, CASES, answers, None)
    assert [tuple(vars(entrant).values()) for entrant in standings.entrants] == [
        ("Rules", 2, 0, 0, 1, 0),
        ("Nearest example", 1, 1, 1, 0, 0),
        ("Chatbot", 1, 1, 0, 0, 1),
    ]
    assert standings.rows[1].attempts[1].note == 'Copied "go forward 30 cm".'


@pytest.mark.parametrize(
    "reply",
    [
        "1. left()\n2. forward(cm=5)\n3. nothing",
        "Sure! Here you go:\n```python\n1) left()\n2) forward(5)\n3) Nothing.\n```\nMore?",
        '**1.** "veer" → `left()`\r\n**2.** forward 5 cm -> **forward(cm=5)**\r\n- 3: nothing',
        "| # | Post | Steps |\n|---|---|---|\n| 3 | up | nothing |\n| 1 | a | left() |\n"
        "| 2 | b | forward(cm=5) |\n| 9 | c | beep() |",
        "1. “Swing left”: left()\n2. forward 5 cm – forward(cm=5)\n3 — turn it up --> nothing",
        '### 1. "swing left"\n\nSteps: `left()`\n2. "forward 5 cm"\n   - forward(cm=5)\n'
        "3\\. nothing\nI could use spin() too.",
        "1. left()\n2. forward(cm\\=5)\n3. nothing\n\nNotes:\n1. I took swing for turn.",
        '1. "swing left"\n2. "forward 5 cm"\n3. "turn it up"\nAnswer with one line for each.\n'
        "1. left()\n2. forward(cm=5)\n3. nothing",
    ],
)
def test_a_reply_is_read_however_the_chatbot_dressed_it(reply):
    assert hold_contest(KIT, CASES, read_answers(reply, CASES), None).entrants[2].right == 3


@pytest.mark.parametrize(
    "answer", ["forward(cm=99999)", "__import__('os')", "left(", "I can't", ""]
)
def test_answers_are_checked_as_any_steps_are(answer):
    standings = hold_contest(KIT, CASES[2:], {"turn it up": answer}, None)
    assert (standings.entrants[2].right, standings.entrants[2].unusable) == (0, 1)


def test_an_arrow_or_a_bar_inside_an_answer_is_a_part_of_it():
    assert read_answers('1. say("a -> b | c")', CASES) == {"swing left": 'say("a -> b | c")'}


@pytest.mark.parametrize("arrow", ["->", "-->", "–>", "=>", "→", "⟶"])
def test_any_arrow_will_do_in_a_typed_test(arrow):
    assert read_typed_test(f"swing left {arrow} left()", KIT) == CASES[:1]


def test_the_prompt_has_the_steps_and_examples_but_gives_no_answer_away():
    prompt = write_prompt(KIT, read_typed_test('turn left -> left()\nsay "hi" -> say("hi")', KIT))
    for words in (
        '1. "turn left"',
        '2. "say \\"hi\\""',
        '"turn right" -> right()',
        "say(text=...)",
    ):
        assert words in prompt
    assert '"turn left" ->' not in prompt


@pytest.mark.parametrize("line", ["just words", "-> left()", "go ->", "go -> fly()"])
def test_a_faulty_test_names_its_line(line):
    with pytest.raises(RobokitError, match="line 2"):
        read_typed_test(f"turn left -> left()\n{line}", KIT)


def test_the_command_writes_the_prompt_and_marks_the_reply(cli, write_files):
    test = "text,steps\nswing left,left()\nhello,nothing\n"
    folder = write_files(
        FILES | {"test.csv": test, "reply.txt": "1. left()\n2. right()".encode("utf-16")}
    )
    command = ["learn", folder / "test.csv", "--kit", folder]
    assert '2. "hello"' in cli(*command, "--prompt").out
    assert len(json.loads(cli(*command, "--contest", "--json").out)["entrants"]) == 2
    assert "hello -> nothing\n" in (out := cli(*command, "--answers", folder / "reply.txt").out)
    assert "    Chatbot: right()" in out
    (folder / "reply.txt").write_text("")
    assert "reply.txt: is empty" in cli(*command, "--answers", folder / "reply.txt").err
    assert cli(*command, "--contest", "--curve").status == 2


@pytest.fixture
def guess(vectors):
    def run(kit, text, worked=(), arena=None):
        return guesses(kit, text, vectors, worked, arena or Arena())

    return run


def test_guesses_offer_both_sides_and_keep_the_posts_own_amount(guess):
    assert guess(KIT, "swing left")[0].steps == "left()"
    assert {one.steps for one in guess(KIT, "turn sideways")} == {"left()", "right()"}
    assert guess(KIT, "move ahead 45 cm")[0].text == "go forward 45 cm"


@pytest.mark.parametrize(
    "post", ["turn left", "i love pizza", "i forgot my bag", "forward 9999 cm"]
)
def test_nothing_is_guessed_for_orders_chatter_or_refusals(guess, post):
    assert guess(KIT, post) == []


@pytest.mark.parametrize("files", [FILES, extending_files("english")], ids=["small", "english"])
@pytest.mark.parametrize("wording", ["yeet widdershins", "Yeet: (florp), *now*? 🙃", "yeet 90"])
def test_a_wording_is_added_for_that_whole_post_only(files, wording):
    files = files | add_wording(files, wording, "turn left", Arena())
    assert build_kit(files).understand(wording).steps == [Step("left")]
    assert build_kit(files).understand(f"never {wording}").steps == []
    assert add_wording(files, wording, "turn left", Arena()) == {}


def test_the_page_is_offered_no_guess_that_is_known_to_be_wrong(guess):
    starter = build_kit(read_shipped_files("starter"))
    assert guess(starter, "turn somewhere")
    assert guess(starter, "turn right") == []
    assert [one.steps for one in guess(KIT, "rotate right")] == ["right()"]


def test_a_guess_names_the_posts_own_place_and_its_wording_can_be_added(guess):
    rule = "- when: go to the <place>\n  do: go_to(place)\n"
    files = {"rules/1.yaml": rule + "  examples:\n    go to the pond: go_to('pond')\n"}
    kit, there = build_kit(files), [Step("go_to", {"place": "petting zoo"})]
    zoo = parse_arena("patches: [{name: petting zoo, colour: red, at: [0, 60], size: 20}]", "zoo")
    [found] = guess(kit, "drive to the petting zoo", ["go to the petting zoo"], zoo)
    assert (found.text, found.steps) == ("go to the petting zoo", str(there[0]))
    assert guess(kit, "drive to the pond", arena=zoo) == []
    [found] = guess(kit, "drive to the garage", ["go to the depot"], load_arena("playground"))
    assert found.text == "go to the garage"
    files |= add_wording(files, "zoo time", "go to the petting zoo", zoo)
    assert build_kit(files).understand("zoo time").steps == there


def test_nothing_is_guessed_for_what_the_rules_refuse_on_purpose(guess):
    assert guess(build_kit(extending_files("english")), "dont go forward") == []


def test_a_wording_that_breaks_an_example_is_refused():
    with pytest.raises(RobokitError, match="would not get on"):
        add_wording(FILES, "i left my bag", "turn left", Arena())


def test_right_is_among_the_nearest_neighbours_of_left(vectors, cli, write_files):
    found = json.loads(cli("learn", "--near", "left", "--kit", write_files(FILES), "--json").out)
    assert "right" in [one["text"] for one in found["neighbours"][:2]]


POSTS = ["turn left", "Turn left", "turn left now @ann", "please turn right", "turn round"]


@pytest.mark.parametrize(
    ("opening", "looked_at", "odds"),
    [
        ("", [""], [("turn", 0.75), ("please", 0.25)]),
        ("TURN", ["", "turn"], [("left", 0.667), ("round", 0.333)]),
        ("now turn", ["turn"], [("left", 0.5), ("right", 0.25), ("round", 0.25)]),
        ("left now", ["left", "now"], [("", 1)]),
    ],
)
def test_the_next_words_odds_are_counts_after_the_last_two(opening, looked_at, odds):
    found = forecast(POSTS, opening)
    assert (found.looked_at, [(one.word, one.chance) for one in found.odds]) == (looked_at, odds)


def test_the_command_shows_the_odds(cli, write_files):
    file = write_files({"posts.txt": "\n".join(POSTS)}) / "posts.txt"
    assert "66.7%  left" in cli("learn", file, "--after", "turn").out


def test_the_rules_know_the_things_of_the_arenas_as_they_do_in_a_post():
    kit = build_kit({"rules/10-go.yaml": "- when: visit <place>\n  do: go_to(place)\n"})
    cases = read_typed_test('visit pond -> go_to("pond")\nvisit zoo -> go_to("zoo")', kit)
    zoo = parse_arena("patches:\n  - {name: zoo, colour: red, at: [0, 60], size: 20}\n", "zoo")
    assert hold_contest(kit, cases, {}, None).entrants[0].right == 1
    assert hold_contest(kit, cases, {}, None, zoo).entrants[0].right == 2
