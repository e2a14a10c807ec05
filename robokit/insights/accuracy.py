"""Mark guessed labels against the true ones, whether a classifier or a kit's rules guessed."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from robokit.kits.kit import Kit
from robokit.language.names import normal_name

NOTHING = "nothing"
MISTAKES_SHOWN = 10


@dataclass(frozen=True)
class Marks:
    macro_f1: float
    """The mean of each label's F1, so that a rare label counts as much as a common one."""
    accuracy: float
    confusion: dict[str, dict[str, int]]
    """How many posts there were, by true label and then by guess."""


@dataclass(frozen=True)
class Training:
    """What a classifier or a tagger learnt from, and how it was tested."""

    labels: Sequence[str]
    trained_on: int
    tested_on: int
    held_back: bool
    """There was no test set, so each post was guessed by a model that had not seen it."""
    uses: str
    """ "words", "vectors" or "both"."""
    choices: dict[str, float]
    """The score of each of those, on held-back posts."""


def mark(truths: Iterable[str], guesses: Iterable[str]) -> Marks:
    counts = Counter(zip(truths, guesses, strict=True))
    labels = sorted({label for pair in counts for label in pair})

    def f1(label: str) -> float:
        true_or_guessed = sum(pair.count(label) * count for pair, count in counts.items())
        return 2 * counts[label, label] / true_or_guessed

    return Marks(
        macro_f1=round(sum(map(f1, labels)) / len(labels), 4),
        accuracy=round(sum(counts[label, label] for label in labels) / counts.total(), 4),
        confusion={truth: {guess: counts[truth, guess] for guess in labels} for truth in labels},
    )


def label_by_rules(kit: Kit, text: str, labels: Sequence[str]) -> str:
    """The label that a kit gives a post, so that rules can sit the same test as a classifier.

    A label is either the name of a step, which the post must start with, or of a list or a
    `make`, of which the post's commonest wins. A label that the kit has no name for takes the rest.
    """
    explanation = kit.explain(text)
    by_name = {normal_name(label): label for label in labels}
    if explanation.steps and (first := normal_name(explanation.steps[0].name)) in by_name:
        return by_name[first]
    names = [entry.name for entry in explanation.lookups]
    names += [normal_name(match.name) for match in explanation.matches if match.kept]
    # The last one breaks a tie, so a rule that reads "not good" overrules the list with "good".
    found = Counter(name for name in reversed(names) if name in by_name and name not in kit.calls)
    if found:
        return by_name[found.most_common(1)[0][0]]
    known = kit.grammar.names_made() | {word_list.name for word_list in kit.grammar.word_lists}
    spare = [
        label for name, label in by_name.items() if name not in known and name not in kit.calls
    ]
    return spare[0] if len(spare) == 1 else NOTHING
