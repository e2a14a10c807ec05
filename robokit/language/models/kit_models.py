"""A kit's models, and what they find in a post for its rules to match."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import PurePosixPath
from typing import NamedTuple

from robokit.language.models.classifier import Classifier
from robokit.language.models.model_file import parse_model
from robokit.language.models.tagger import Tagger
from robokit.language.models.vectors import load_vectors
from robokit.language.names import COMMAND, KEYWORDS, TOKEN_NAMES, UNSURE, normal_name
from robokit.language.tokens import fold, locate, tokenise
from robokit.problem import Problem, RobokitError


class Finding(NamedTuple):
    name: str
    start: int
    end: int
    """Counted in the post's characters."""
    value: str | float


@dataclass(frozen=True, eq=False)
class Model:
    """`models/mood.json` gives rules `<mood>`, and for each label a name such as `<mood_happy>`."""

    file: str
    name: str
    learnt: Classifier | Tagger

    @cached_property
    def names(self) -> list[str]:
        return [self.name, *(label_name(self.name, label) for label in self.learnt.labels)]

    def find(self, text: str) -> Iterator[Finding]:
        """The model's own name has the label as its value.

        A label's name has a classifier's chance or, as a list would, the words that a tagger found.
        """
        if isinstance(self.learnt, Tagger):
            tokens = tokenise(text)
            starts, ends = locate(text, tokens)
            for first, last, label in self.learnt.spans([token.typed for token in tokens]):
                start, end = starts[first], ends[last - 1]
                yield Finding(self.name, start, end, label)
                value = " ".join(fold(text[start:end]).split())
                yield Finding(label_name(self.name, label), start, end, value)
        # Without grounds a verdict would be a guess, and a guess moves no robot.
        elif self.learnt.has_grounds(text):
            label, chance = self.learnt.verdict(text)
            yield Finding(self.name, 0, len(text), label)
            yield Finding(label_name(self.name, label), 0, len(text), round(chance, 2))


def words_of(text: str) -> list[str]:
    """A post's tokens as typed, which is how a tagger reads it."""
    return [token.typed for token in tokenise(text)]


def label_name(model: str, label: str) -> str:
    return f"{model}_{normal_name(label)}"


def model_name(file: str) -> str:
    """Raises RobokitError if the language has its own use for the file's name."""
    name = normal_name(PurePosixPath(file).stem)
    if name in {*KEYWORDS, *TOKEN_NAMES, COMMAND, UNSURE}:
        message = f'a model cannot be called "{name}", which has its own meaning in rules.'
        raise RobokitError(Problem(message, file, 1, f'Rename it, say to "{name}_model.json".'))
    return name


def load_models(files: Mapping[str, str], problems: list[Problem]) -> list[Model]:
    """The sound models. The faults of the other files are added to `problems`."""
    models = []
    for file, text in files.items():
        try:
            models.append(_load_model(file, text))
        except RobokitError as error:
            problems += error.problems
    return models


# A kit is built again at each keystroke in its editor, and its models seldom change.
@lru_cache(maxsize=32)
def _load_model(file: str, text: str) -> Model:
    learnt = parse_model(file, text)
    try:
        if learnt.vectors:
            load_vectors().of("")  # So that the first post neither waits for them nor fails.
    except RobokitError as error:
        lack = error.problems[0]
        message = f"this model reads posts by their meaning. {lack.message}"
        raise RobokitError(Problem(message, file, 1, lack.hint)) from error
    return Model(file, model_name(file), learnt)
