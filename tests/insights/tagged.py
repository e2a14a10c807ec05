"""A few tagged sentences, written for these tests."""

from itertools import product

from robokit.insights.taggers.conll import Sentence
from robokit.language.models.tagger import Span, tags_of

PLACES = ["Leeds", "New York", "Paris", "Cairo", "San Diego", "Oslo"]
FOODS = ["cake", "toast", "apple pie", "soup"]


def sentence(before, name, label, after=""):
    first, words = len(before.split()), name.split()
    every = (*before.split(), *words, *after.split())
    return Sentence(every, (Span(first, first + len(words), label),))


TAGGED = [
    *(
        sentence(before, name, "place", "now")
        for before, name in product(["drive to", "fly to"], PLACES)
    ),
    *(
        sentence(before, name, "food")
        for before, name in product(["fetch some", "eat some"], FOODS)
    ),
    Sentence(("stay", "here", "now"), ()),
    Sentence(("well", "done"), ()),
]


def conll(sentences):
    tagged = (zip(words, tags_of(spans, len(words)), strict=True) for words, spans in sentences)
    return "\n".join("".join(f"{word}\t{tag}\n" for word, tag in one) for one in tagged)
