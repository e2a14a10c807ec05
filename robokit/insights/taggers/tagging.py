"""Train a tagger on sentences with marked spans, and mark it fairly."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from robokit import limits
from robokit.insights.accuracy import MISTAKES_SHOWN, Training
from robokit.insights.cases import wording
from robokit.insights.examples import FEWEST_OF_A_LABEL, Example, check_shared_labels, folds
from robokit.insights.taggers.conll import Sentence
from robokit.insights.taggers.crf import Meanings, eager, train_crf
from robokit.language.models.tagger import MOST_TAGS, Span, Tagger, tags_of
from robokit.language.models.vectors import Vectors
from robokit.problem import mistake

_ENOUGH_HELD_BACK = 200
# A few hundred held-back sentences cannot tell finer steps apart.
_EAGERNESS = (0, 1)
# New posts hold more unheard-of names than held-back ones do, so missing one is the greater risk.
_RECALL_WEIGHT = 1.5

Found = list[list[Span]]
"""The spans that were found in each sentence."""


@dataclass(frozen=True)
class SpanMarks:
    """A span is right only if its first word, its last word and its label all are."""

    f1: float
    precision: float
    recall: float
    spans: int


@dataclass(frozen=True)
class TagMistake:
    text: str
    missed: list[str]
    wrong: list[str]


@dataclass(frozen=True)
class TagSummary(Training, SpanMarks):
    by_label: dict[str, SpanMarks]
    baseline: SpanMarks
    """A word list of every span that was learnt from."""
    mistakes: list[TagMistake]


def learn_tagger(
    sentences: Sequence[Sentence],
    test: Sequence[Sentence] = (),
    vectors: Vectors | None = None,
    most_bytes: int = limits.KIT_FILE_BYTES,
) -> tuple[Tagger, TagSummary]:
    """Held-back sentences choose whether vectors are used, and how eager it is to find a span."""
    _check_teachable(sentences, test)
    trial = _Trial(sentences, vectors, most_bytes)
    uses, eagerness = trial.choice(range(len(trial.sentences)))
    tagger = eager(train_crf(sentences, trial.kinds[uses], most_bytes), eagerness)
    tested = test or trial.sentences
    found = [tagger.spans(one.words) for one in test] or trial.fair_guesses()
    listed = _by_list(sentences, test) or trial.by_list
    return tagger, TagSummary(
        **vars(mark_spans(tested, found)),
        labels=tagger.labels,
        by_label={label: mark_spans(tested, found, label) for label in tagger.labels},
        baseline=mark_spans(tested, listed),
        trained_on=len(sentences),
        tested_on=len(tested),
        held_back=not test,
        uses=uses,
        choices={
            kind: mark_spans(trial.sentences, trial.found[kind, eagerness]).f1
            for kind in trial.kinds
        },
        mistakes=list(filter(None, map(_mistake, tested, found)))[:MISTAKES_SHOWN],
    )


class _Trial:
    """Sentences, each tagged in every way by taggers that had not seen it."""

    def __init__(self, every: Sequence[Sentence], vectors: Vectors | None, most_bytes: int) -> None:
        self.kinds: dict[str, Meanings] = {"words": {}}
        if vectors:
            self.kinds["both"] = {words: vectors.of_words(words) for words, _ in every}
        self.sentences: list[Sentence] = []
        self.by_list: Found = []
        self.found: dict[tuple[str, float], Found] = {}
        # Copies of a sentence are held back together, as those of a post are.
        for shown, held_back in folds([Example(" ".join(words), "") for words, _ in every]):
            if len(self.sentences) < _ENOUGH_HELD_BACK:
                self._add([every[at] for at in shown], [every[at] for at in held_back], most_bytes)

    def _add(self, shown: list[Sentence], held_back: list[Sentence], most_bytes: int) -> None:
        self.sentences += held_back
        self.by_list += _by_list(shown, held_back)
        for kind, meanings in self.kinds.items():
            tagger = train_crf(shown, meanings, most_bytes)
            for eagerness in _EAGERNESS:
                found = map(eager(tagger, eagerness).spans, (one.words for one in held_back))
                self.found.setdefault((kind, eagerness), []).extend(found)

    def choice(self, rows: Sequence[int]) -> tuple[str, float]:
        def worth(way: tuple[str, float]) -> float:
            marks = mark_spans(
                [self.sentences[at] for at in rows], [self.found[way][at] for at in rows]
            )
            both = marks.precision * marks.recall
            return both and both / (_RECALL_WEIGHT**2 * marks.precision + marks.recall)

        return max(self.found, key=worth)

    def fair_guesses(self) -> Found:
        """Each half is tagged in the way that the other half chooses."""
        rows = range(len(self.sentences))
        ways = [self.choice(rows[1::2]), self.choice(rows[::2])]
        return [self.found[ways[at % 2]][at] for at in rows]


def mark_spans(sentences: Sequence[Sentence], found: Found, label: str | None = None) -> SpanMarks:
    right = guessed = true = 0
    for sentence, guesses in zip(sentences, found, strict=True):
        ours, theirs = (
            {span for span in spans if label in (None, span.label)}
            for spans in (guesses, sentence.spans)
        )
        right, guessed, true = right + len(ours & theirs), guessed + len(ours), true + len(theirs)
    shares = 2 * right / (guessed + true or 1), right / (guessed or 1), right / (true or 1)
    f1, precision, recall = (round(share, 4) for share in shares)
    return SpanMarks(f1, precision, recall, true)


def _by_list(shown: Sequence[Sentence], others: Sequence[Sentence]) -> Found:
    """What word lists of the shown spans would find: the longest entry, with its usual label."""
    seen = Counter(
        (one.words[start:end], label) for one in shown for start, end, label in one.spans
    )
    entries = {words: label for (words, label), _ in reversed(seen.most_common())}
    sizes = sorted({*map(len, entries)}, reverse=True)
    found: Found = [[] for _ in others]
    for spans, (words, _) in zip(found, others, strict=True):
        for start in range(len(words)):
            for end in (start + size for size in sizes if start + size <= len(words)):
                if words[start:end] in entries and not (spans and spans[-1].end > start):
                    spans.append(Span(start, end, entries[words[start:end]]))
    return found


def _mistake(sentence: Sentence, found: list[Span]) -> TagMistake | None:
    def only_in(these: Sequence[Span], others: Sequence[Span]) -> list[str]:
        apart = (span for span in these if span not in others)
        return [f"{' '.join(sentence.words[start:end])} ({label})" for start, end, label in apart]

    missed, wrong = only_in(sentence.spans, found), only_in(found, sentence.spans)
    return TagMistake(" ".join(sentence.words), missed, wrong) if missed or wrong else None


def _check_teachable(sentences: Sequence[Sentence], test: Sequence[Sentence]) -> None:
    marked = len({wording(" ".join(words)) for words, spans in sentences if spans})
    if marked < FEWEST_OF_A_LABEL:
        hint = f"Mark some words in at least {FEWEST_OF_A_LABEL} different posts."
        raise mistake(f"There are too few to learn from: {marked} with marked words.", hint)
    tags = {tag for words, spans in sentences for tag in tags_of(spans, len(words))}
    if not 2 <= len(tags) <= MOST_TAGS:
        hint = "Does the last column hold the tags? If not, name the one that does with --column."
        raise mistake(f"There should be 2 to {MOST_TAGS} tags, and there are {len(tags):,}.", hint)
    check_shared_labels(_labels(sentences), _labels(test))


def _labels(sentences: Sequence[Sentence]) -> set[str]:
    return {span.label for sentence in sentences for span in sentence.spans}
