"""The english kit's own steps, in Python. A rule calls one by its name: `do: square(cm=50)`.

Each is given the robot first. Functions that are not, such as `name_of`, only help the others.
"""

import math
import random

# ---------------------------------------------------------------------------------------- tricks


def dance(robot):
    """Wiggle, flash the lights and finish with a spin."""
    for colour in ["red", "amber", "green"]:
        robot.lights(colour)
        wiggle(robot)
    robot.forward(5, speed="fast")
    robot.backward(5, speed="fast")
    robot.spin()
    robot.beep()
    robot.lights("off")


def wiggle(robot):
    robot.left(30)
    robot.right(60)
    robot.left(30)


def zigzag(robot, cm=15):
    """End up straight ahead, facing the same way."""
    for degrees, length in [(-45, cm), (90, 2 * cm), (-90, cm)]:
        robot.right(degrees)
        robot.forward(length)
    robot.right(45)


def moonwalk(robot):
    for _step in range(3):
        robot.wheels(left=-40, right=-10, seconds=0.3)
        robot.wheels(left=-10, right=-40, seconds=0.3)


def disco(robot):
    for colour in ["red", "amber", "green"] * 3:
        robot.lights(colour)
        robot.wait(0.25)
    robot.lights("off")


def surprise(robot):
    random.choice([dance, wiggle, moonwalk, disco, sing])(robot)


def count_to(robot, number):
    for count in range(1, int(number) + 1):
        robot.say(count)


def let_go_of(robot, what):
    if holds(robot, what):
        robot.release()
    else:
        robot.reply("I'm not holding that.")


def follow_line(robot, seconds=60):
    """Drive up to a dark line and follow it until it ends, or the time is up."""
    # The colour sensor reads about 5 over black and 90 over white. The robot steers so as to
    # keep reading 45, which holds it on the edge of the line.
    robot.steer_along_line(seconds=seconds, edge=45)


# --------------------------------------------------------------------------------------- drawing

HALF_TRACK = 5.7  # cm from the middle of the robot to a wheel

# Each side of a figure is (its length as a share of the size, the right turn after it).
FIGURES = {
    "triangle": [(1, 120)] * 3,
    "square": [(1, 90)] * 4,
    "rectangle": [(1, 90), (0.5, 90)] * 2,
    "diamond": [(0, -30), (1, 60), (1, 120), (1, 60), (1, 150)],
    "pentagon": [(0.7, 72)] * 5,
    "hexagon": [(0.6, 60)] * 6,
    "octagon": [(0.5, 45)] * 8,
    "star": [(1, 144)] * 5,
    "house": [(1, 30), (1, 120), (1, 30), (1, 90), (1, 90)],
    "spiral": [(side / 24, 60) for side in range(2, 20)],
}

# A letter is drawn through these points, and a space lifts the pen:   7 8 9
LETTERS = {  #                                                         4 5 6
    "A": "14863 46", "B": "178546 631", "C": "9713", "D": "178621",  # 1 2 3
    "E": "9713 45", "F": "971 45", "G": "971365", "H": "17 46 93", "I": "79 82 13",
    "J": "9314", "K": "17 943", "L": "713", "M": "17593", "N": "1739", "O": "17931",
    "P": "17964", "Q": "17931 53", "R": "179643", "S": "974631", "T": "79 82", "U": "7139",
    "V": "729", "W": "71539", "X": "19 73", "Y": "759 52", "Z": "7913", "0": "179319",
    "1": "482", "2": "796413", "3": "7931 46", "4": "746 93", "5": "974631", "6": "971364",
    "7": "792", "8": "17931 46", "9": "647931",
}  # fmt: skip


def square(robot, cm=30):
    """Draw a square whose sides are `cm` long."""
    draw_figure(robot, "square", cm)


def circle(robot, cm=46):
    """Draw a circle that is `cm` across, clockwise."""
    draw_figure(robot, "circle", cm)


def draw_figure(robot, name, cm=30):
    before = robot.pen()
    set_pen(robot, "down")
    if name == "circle":
        arc(robot, cm / 2, 360)
    elif name == "eight":
        arc(robot, cm / 2, 360)
        arc(robot, cm / 2, -360)
    elif name == "heart":
        robot.left(45)
        robot.forward(cm)
        arc(robot, cm / 2, 180)
        robot.left(90)
        arc(robot, cm / 2, 180)
        robot.forward(cm)
        robot.right(135)
    elif name == "smiley":
        robot.face("north")
        arc(robot, cm / 2, 360)
        eyes = [[(0.35, 0.25), (0.35, 0.1)], [(0.65, 0.25), (0.65, 0.1)]]
        mouth = [(0.25, -0.1), (0.35, -0.25), (0.5, -0.3), (0.65, -0.25), (0.75, -0.1)]
        trace(robot, [*eyes, mouth], cm)
    else:
        for share, degrees in FIGURES[name]:
            robot.forward(share * cm)
            robot.right(degrees)
    set_pen(robot, before)


def set_pen(robot, state):
    """A robot with no pen still drives round the figure."""
    if robot.pen() not in [state, "none"]:
        robot.do([{"do": "pen_" + state}])


def arc(robot, radius, degrees):
    """Curve to the right, or to the left for negative degrees. The outer wheel goes further."""
    outer, inner = radius + HALF_TRACK, radius - HALF_TRACK
    seconds = outer * math.radians(abs(degrees)) / 25.656  # cm a second, at 50%
    slower = 50 * inner / outer
    robot.wheels(50 if degrees > 0 else slower, slower if degrees > 0 else 50, seconds)


def trace(robot, strokes, cm):
    """Draw strokes. Each is a list of (right, up) points on the page, from where the robot is."""
    start = robot.position()
    for stroke in strokes:
        for place, (right, up) in enumerate(stroke):
            set_pen(robot, "down" if place else "up")
            here = robot.position()
            across, along = start.x_cm + right * cm - here.x_cm, start.y_cm + up * cm - here.y_cm
            if math.hypot(across, along) > 0.1:
                robot.face(math.degrees(math.atan2(across, along)))
                robot.forward(math.hypot(across, along))
    set_pen(robot, "up")


def write_letters(robot, text, cm=16):
    """Write capitals and digits `cm` high, from left to right."""
    strokes = []
    for place, letter in enumerate(str(text).upper()):
        for stroke in LETTERS.get(letter, "").split():
            keys = [int(key) - 1 for key in stroke]
            strokes.append([(place * 0.85 + key % 3 * 0.3, key // 3 * 0.5) for key in keys])
    if not strokes or len(str(text)) > 12:
        robot.reply("I can write up to 12 of the letters A to Z and the digits 0 to 9.")
    else:
        # The last stroke is only a point: it is where the next letter would begin.
        trace(robot, [*strokes, [(len(str(text)) * 0.85, 0)]], cm)


# ----------------------------------------------------------------------------------------- tunes

# A note lasts one beat, and each "-" after it adds another.
TUNES = {
    "birthday": "G4 G4 A4- G4- C5- B4--- G4 G4 A4- G4- D5- C5--- "
    "G4 G4 G5- E5- C5- B4- A4- F5 F5 E5- C5- D5- C5---",
    "twinkle": "C5- C5- G5- G5- A5- A5- G5--- F5- F5- E5- E5- D5- D5- C5---",
    "joy": "E5- E5- F5- G5- G5- F5- E5- D5- C5- C5- D5- E5- E5-- D5 D5---",
    "bells": "E5 E5 E5- E5 E5 E5- E5 G5 C5 D5 E5--- F5 F5 F5 F5 F5 E5 E5 E5 E5 D5 D5 E5 D5- G5-",
    "jacques": "C5- D5- E5- C5- C5- D5- E5- C5- E5- F5- G5--- E5- F5- G5---",
}


def sing(robot, tune="twinkle"):
    for note in TUNES[tune].split():
        robot.note(note.rstrip("-"), seconds=0.2 * (1 + note.count("-")))


# ----------------------------------------------------------------------------------------- tests
# Each answers True or False. `no` is the word, such as "not", that turns the answer round.


def do_if(robot, test, then=None, otherwise=None):
    """`test`, `then` and `otherwise` are steps, which robot.do carries out."""
    if robot.do(test):
        robot.do(then or [])
    elif otherwise:
        robot.do(otherwise)
    else:
        robot.reply("I checked, and that isn't so.")


def drive_until(robot, test, way="forward"):
    for _step in range(300):
        if robot.do(test):
            return
        robot.do([{"do": way, "cm": 3}])
    robot.reply("I gave up after 9 metres.")


def senses(robot, sight, no=None):
    if sight == "wall":
        return wall_within(robot, 30, no)
    if sight == "bump":
        return robot.touching() != bool(no)
    patch = robot.patch()
    return (sight in [robot.colour(), patch and patch.colour]) != bool(no)


def wall_within(robot, cm, no=None):
    return (robot.distance() < cm) != bool(no)


def is_at(robot, place, no=None):
    return any(is_here(robot, thing) for thing in robot.do(place)) != bool(no)


def is_here(robot, thing):
    if thing.kind == "patch":
        return thing == robot.patch()
    return cm_to(robot, thing) <= (25 if thing.kind == "block" else 10)


def lies_at(robot, what, inside=None, beside=None, no=None):
    there = robot.things(inside=inside and robot.do(inside), beside=beside and robot.do(beside))
    return any(thing in there for thing in robot.do(what)) != bool(no)


def holds(robot, what=None, no=None):
    things = robot.do([what[0] | {"do": "things"}]) if what else robot.things()
    return any(thing.held for thing in things) != bool(no)


def faces(robot, degrees, no=None):
    return (abs((robot.heading() - degrees + 180) % 360 - 180) <= 22) != bool(no)


# --------------------------------------------------------------------------------------- answers
# Each gives the words of a reply.

COMPASS = ["north", "north-east", "east", "south-east"]
COMPASS += ["south", "south-west", "west", "north-west"]
HELP = (
    'Try "forward 30 cm then turn left", "go to" a place, "put" a block "in" a place, '
    '"draw a star", "again", "undo", "where are you?" or "when I say boogie, spin twice".'
)


def tell(robot, topic, last=None):
    if topic == "place":
        here, patch = robot.position(), robot.patch()
        near = [name_of(thing) for thing in robot.things(kind="block") if is_here(robot, thing)]
        where = f"on {in_full(patch)}, " if patch else f"by {listed(near)}, " if near else ""
        if not where and is_here(robot, robot.thing(which="start")):
            where = "at the start, "
        return f"I'm {where}at x {round(here.x_cm)}, y {round(here.y_cm)}, {facing(robot)}."
    if topic == "holding":
        held = robot.holding()
        return f"I'm holding {in_full(held)}." if held else "Nothing: my gripper is empty."
    if topic == "floor":
        patch = robot.patch()
        return f"I'm on {in_full(patch)}." if patch else f"The floor here is {robot.colour()}."
    if topic == "heading":
        return f"I'm {facing(robot)}, at {robot.heading()} degrees."
    if topic == "wall":
        cm = round(robot.distance())
        return f"There is something {cm} cm ahead." if cm < 255 else "I see nothing ahead."
    if topic == "sights":
        return f"I can see {listed([name_of(thing) for thing in robot.things()]) or 'nothing'}."
    if topic == "did":
        return (
            f"I was told to {listed([in_words(step) for step in last])}."
            if last
            else "Nothing yet."
        )
    if topic == "trouble":
        return robot.trouble() or "Nothing has gone wrong that I know of."
    if topic == "name" and robot.recall("name"):
        return f"I'm {robot.recall('name')}."
    if topic == "name":
        return 'I\'m a robot. Name me with "your name is ...".'
    return HELP


def tell_whether(robot, test):
    return "Yes." if robot.do(test) else "No."


def tell_number(robot, what):
    things = robot.do(what)
    if not things:
        return "There are none: 0."
    return f"There {'is' if len(things) == 1 else 'are'} {len(things)}."


def tell_sum(robot, x, sign, y):
    if sign == "/":
        return x / y if y else "Nothing can be divided by 0."
    return {"+": x + y, "-": x - y, "*": x * y}[sign]


def tell_what_lies(robot, inside=None, beside=None):
    things = robot.do([{"do": "things", "inside": inside, "beside": beside}])
    names = listed([in_full(thing) for thing in things])
    return capital(names) + "." if names else "Nothing."


def tell_about(robot, what):
    told = [f"{capital(in_full(thing))} is {lies(robot, thing)}." for thing in robot.do(what)[:5]]
    return " ".join(told) or "I can't see that here."


def tell_which(robot, one, other, which):
    one, other = robot.do(one), robot.do(other)
    thing = one if (cm_to(robot, one) <= cm_to(robot, other)) == (which == "nearest") else other
    return f"{capital(name_of(thing))}: it is {lies(robot, thing)}."


def lies(robot, thing):
    if thing.held:
        return "in my gripper"
    if thing == robot.patch():
        return "right under me"
    here = robot.position()
    degrees = math.degrees(math.atan2(thing.x_cm - here.x_cm, thing.y_cm - here.y_cm))
    away = f"{round(cm_to(robot, thing))} cm {COMPASS[round(degrees / 45) % 8]} of me"
    patch = patch_of(robot, thing)
    return f"in {name_of(patch)}, {away}" if patch else away


def which_one(robot, things):
    """robokit calls this when several things fit a description."""
    if len(things) > 5:
        robot.ask(f"Which one? I can see {len(things)}. Tell me its colour or where it is.")
    choices = [name_of(thing) for thing in things]
    for word in [size_word, nearness_word, order_word]:
        if len(set(choices)) < len(choices):
            choices = [name_of(thing, word(robot, thing, things)) for thing in things]
    robot.ask(f"Which one, {listed(choices, 'or')}?", choices)


def no_such_thing(robot, words):
    """robokit calls this when nothing fits a description."""
    noun = words.get("name") or words.get("kind") or "thing"
    said = [words[part] for part in ["size", "shape", "colour"] if part in words]
    return f"I can't see any {' '.join([*said, noun])} like that here."


def take_name(robot, words):
    robot.remember("name", words)
    robot.teach(words, [{"do": "reply", "text": "Yes?"}])
    robot.reply(f"I'm {words}. Nice to meet you!")


def name_this_place(robot, words):
    here = robot.position()
    robot.teach(words, [{"do": "go_to_pose", "x_cm": here.x_cm, "y_cm": here.y_cm}])
    robot.reply(f'Got it. Say "go to {words}" to bring me back.')


def size_word(robot, thing, things):
    sizes = [one.size_cm for one in things]
    if min(sizes) < max(sizes) - 0.5:
        return {max(sizes): "big ", min(sizes): "small "}.get(thing.size_cm, "")
    return ""


def nearness_word(robot, thing, things):
    cms = [round(cm_to(robot, one)) for one in things]
    return {max(cms): "furthest ", min(cms): "nearest "}.get(round(cm_to(robot, thing)), "")


def order_word(robot, thing, things):
    return ["first ", "second ", "third ", "fourth ", "fifth "][things.index(thing)]


def patch_of(robot, block):
    for patch in robot.things(kind="patch") if block.kind == "block" else []:
        if block in robot.things(inside=patch):
            return patch
    return None


def cm_to(robot, thing):
    here = robot.position()
    return math.hypot(thing.x_cm - here.x_cm, thing.y_cm - here.y_cm)


def facing(robot):
    return "facing " + COMPASS[round(robot.heading() / 45) % 8]


def name_of(thing, adjective=""):
    return f"the {adjective}{thing.name or thing.colour + ' ' + thing.kind}"


def in_full(thing):
    return name_of(
        thing, thing.colour + " " if thing.name and thing.colour not in thing.name else ""
    )


def in_words(step):
    """{"do": "backward", "cm": 25} gives "go backward 25 cm"."""
    if step["do"] in ["thing", "things"]:
        said = [step[part] for part in ["size", "colour"] if part in step]
        return " ".join(["the", *said, step.get("name") or step.get("kind") or "one"])
    if step["do"] == "do_if":
        return "make a check, and act on it"
    verbs = {"forward": "go ", "backward": "go ", "left": "turn ", "right": "turn "}
    forms = {"cm": "{} cm", "degrees": "{} degrees", "seconds": "for {} seconds"}
    forms |= {"until": "until {}", "inside": "in {}", "beside": "beside {}"}
    words = [verbs.get(step["do"], "") + step["do"].replace("_", " ")]
    for part, value in step.items():
        if part != "do":
            text = listed([in_words(one) for one in value]) if isinstance(value, list) else value
            words.append(forms.get(part, "{}").replace("{}", str(text)))
    return " ".join(words)


def listed(words, joiner="and"):
    return f"{', '.join(words[:-1])} {joiner} {words[-1]}" if len(words) > 1 else "".join(words)


def capital(text):
    return text[:1].upper() + text[1:]
