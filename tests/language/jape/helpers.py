"""Short ways to write a grammar, place annotations by hand and read what was made."""

from robokit.kits.kit import build_kit
from robokit.language.jape import Annotation, Transducer
from robokit.language.notation.jape.reader import Reader
from robokit.language.notation.reading import Reading
from robokit.problem import RobokitError

LISTS = {
    "gazetteers/lists.def": "turn.lst:turn\nleft.lst:direction:left\nright.lst:direction:right\n",
    "gazetteers/turn.lst": "turn\ntake\nmake\nmove\n",
    "gazetteers/left.lst": "left\nport\n",
    "gazetteers/right.lst": "right\nstarboard\n",
}


def at(type_, start, end, **features):
    return Annotation(type_, start, end, features)


def phase(rules, control="appelt", header=""):
    return f"Phase: P\n{header}\nOptions: control = {control}\n{rules}\n"


def annotate(grammar, text="x" * 40, annotations=None):
    reading = Reading()
    phases = Reader(None, reading).read("g.jape", grammar)
    if reading.problems:
        raise RobokitError(*reading.problems)
    return Transducer(phases).annotate(text, annotations)


def spans(pattern, annotations, control="all", header="", text="x" * 40):
    """Where one pattern matches."""
    grammar = phase(f"Rule: R ({pattern}):m --> :m.M = {{}}", control, header)
    return [(made.start, made.end) for made in annotate(grammar, text, annotations)]


def kit_of(rules, control="appelt", header="Input: Token Lookup", **files):
    """A kit with the three lists and one phase, whose rules start on line 4."""
    return LISTS | {"rules/moves.jape": phase(rules, control, header)} | files


def steps(files, text):
    return [str(step) for step in build_kit(files).understand(text).steps]
