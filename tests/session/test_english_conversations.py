"""The shipped kits in conversation, judged by how the arena ends up."""

import pytest

from robokit import Session
from robokit.session.judging import judge, read_case
from robokit.step import show_steps

STILL, ASKS = {"still": True}, {"asks": True}


def says(*words):
    return {"still": True, "reply_has": [[word] for word in words]}


def at(x, y, heading=None):
    return {"pose": [x, y, heading]}


def assert_ends(session, posts, expect):
    judged = judge(read_case({"posts": posts.split(" / "), "expect": expect}), session)
    assert judged.unmet == [], judged.last


@pytest.mark.parametrize(
    ("posts", "expect"),
    [
        ("park in the barn", {"robot_in": "barn"}),
        ("go to the lake", {"robot_in": "duck pond"}),
        ("head for the pond", {"robot_in": "duck pond"}),
        ("go to the medow", {"robot_in": "meadow"}),
        ("face the north field", {"facing": "north field", **at(0, 0)}),
        ("go to the barn / go home", at(0, 0, 0)),
        ("go left 50 cm", at(-50, 0, 270)),
        ("turn left / go up 30", at(0, 30, 0)),
        ("take the big blue one to the barn", {"blocks_in": {"1": "barn"}, "blocks_still": [2]}),
        ("put all the blue blocks in the meadow", {"blocks_in": {"1": "meadow", "2": "meadow"}}),
        ("grab the bale / put it next to the duck", {"block_near": [0, 3]}),
        ("take the block in the pond to the barn", {"blocks_in": {"3": "barn"}}),
        ("bale to the barn / now the duck", {"blocks_in": {"0": "barn", "3": "barn"}}),
        ("where is the bale / take it to the barn", {"blocks_in": {"0": "barn"}}),
        ("go to the barn / put the bale there", {"blocks_in": {"0": "barn"}}),
        ("forward 20 / again", at(0, 40, 0)),
        ("forward 10 / where are you / twice more", at(0, 30, 0)),
        ("forward 10 / stop / again", at(0, 20, 0)),
        ("back 10 / another 20", at(0, -30, 0)),
        ("turn left 30 / no, the other way", at(0, 0, 30)),
        ("turn left 30 / no, the other way / again", at(0, 0, 60)),
        ("forward 30 / turn right / undo / undo", at(0, 0, 0)),
        ("put the bale in the barn / undo", {"blocks_still": [0], **at(0, 0, 0)}),
        ("forward 70 and come back", at(0, 0)),
        ("forward 20 / go to the meadow / and come back", at(0, 20)),
        ("where are you", says("start")),
        ("grab the bale / what are you holding", says("bale")),
        ("what's in the duck pond", says("duck")),
        ("how many blue blocks are there", says("2")),
        ("is the duck in the barn?", says("no")),
        ("back 25 / what did you just do", says("25", "backward")),
        ("go to the moon / why didn't you move", says("moon")),
        ("grab the blue block", {**ASKS, "reply_has": [["big"], ["small"]]}),
        ("take the blue block to the barn / the small one", {"blocks_in": {"2": "barn"}}),
        ("take the blue block to the barn / both", {"blocks_in": {"1": "barn", "2": "barn"}}),
        ("put the bale next to the blue block / both", {**ASKS, "blocks_still": [0]}),
        ("grab the block / the one in the duck pond", {"robot_near": 3}),
        ("grab the blue block / the small 1", {"robot_near": 2}),
        ("bale to the barn / no, to the meadow", {"blocks_in": {"0": "meadow"}}),
        ("put the bale in the barn, no, next to the duck", {"block_near": [0, 3]}),
        ("put the bale next to the duck, no, the big blue one", STILL),
        ("take Dolly to the barn", STILL),
        ("take a shark to the barn", STILL),
        ("take a trip to the barn", {"robot_in": "barn"}),
        ("take the blue block to the barn / the left one", {"blocks_in": {"2": "barn"}}),
        ("take everything but the bale to the barn", STILL),
        ("put all the blocks in the barn but the duck", STILL),
        ("move 40 cm away from the barn", STILL),
        ("bale to the barn / same with the duck but to the meadow", STILL),
        ("hup means forward 20 / hup but backwards", STILL),
        ("forward 10 (x4)", at(0, 40, 0)),
        ("drive until the floor turns red", {"robot_in": "barn"}),
        ("which is further, the bale or the duck?", says("duck")),
        ("meadow then barn", {"robot_in": "barn"}),
        ("forward 50 / *30", at(0, 30, 0)),
        ("blue block to the green zone / big / meadow", {"blocks_in": {"1": "meadow"}}),
        ("grab the blue block / hello / the big one", {"robot_near": 1}),
        ("grab the blue block / beep / the big one", STILL),
        ("turn 40 degrees / left", at(0, 0, 320)),
        ("turn 40 degrees / beep / left", at(0, 0, 270)),
        ("if the duck is in the lake, turn left, otherwise turn right", at(0, 0, 270)),
        ("if you're on blue, turn left, otherwise turn right", at(0, 0, 90)),
        ("go forward until you're in the barn", {"robot_in": "barn"}),
        ("when I say hup, forward 15", STILL),
        ("when I say hup, forward 15 / hup twice", at(0, 30, 0)),
        ("hup means forward 10 / hup means hup twice / hup", at(0, 20, 0)),
        ("forward 30 / remember this place as camp / go home / go to camp", at(0, 30)),
        ("turn left then pick up the purple block", {**STILL, "replies": True}),
        ("don't take the bale to the barn", STILL),
        ("the barn is red", STILL),
    ],
)
def test_a_conversation_in_english(session, posts, expect):
    assert_ends(session, posts, expect)


@pytest.mark.parametrize(
    ("posts", "expect"),
    [
        ("avanza 20 cm / otra vez", at(0, 40, 0)),
        ("lleva el bloque amarillo a la zona roja", {"blocks_in": {"0": "barn"}}),
        ("coge el cubo azul", {**ASKS, "reply_has": [["cuál"], ["grande"]]}),
        ("coge el cubo azul / el pequeño / llévalo al barn", {"blocks_in": {"2": "barn"}}),
        ("pon el bloque amarillo en el barn / ahora el blanco", {"blocks_in": {"3": "barn"}}),
        ("coge el bloque negro", says("no veo")),
    ],
)
def test_a_conversation_in_spanish(farm, posts, expect):
    assert_ends(Session("spanish", farm), posts, expect)


def test_each_choice_that_a_question_offers_answers_it(farm):
    for order in ("grab the blue block", "go to the green zone", "grab the block", "turn 30"):
        choices = Session("english", farm).post(order).choices
        ends = set()
        for choice in choices:
            session = Session("english", farm)
            session.post(order)
            turn = session.post(choice)
            assert (turn.asks, turn.problem) == (False, "")
            ends.add(session.pose)
        assert len(ends) == len(choices) > 1


@pytest.mark.parametrize(
    "post", ["draw a square", "draw a circle", "draw a star", "draw a heart", "write HI"]
)
def test_a_drawing_leaves_ink_and_lifts_the_pen(post):
    session = Session("english", "empty")
    assert session.post(post).problem == ""
    frame = session.driver.scene.frame()
    assert any(ink for _, _, ink in frame.trail.points)
    assert frame.pen == "up"


def test_every_procedure_that_an_example_calls_runs():
    session = Session("english", "playground")
    examples = (e for rule in session.kit.grammar.rules for e in rule.examples)
    for example in examples:
        if any(f"{name}(" in show_steps(example.expected) for name in session.kit.procedure_names):
            session.reset()
            fault = session.post(example.text).fault
            assert not (fault and fault.file), example.text
