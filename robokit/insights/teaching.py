"""The Teach tool's slow work: choose the next question, and train. It uses vectors if it can."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import asdict, dataclass

from robokit.insights.examples import FEWEST_OF_A_LABEL
from robokit.insights.labelling import Labelling, Posts
from robokit.kits.kit import Kit
from robokit.language.models.kit_models import label_name, words_of
from robokit.language.models.model_file import model_text
from robokit.language.models.vectors import vectors_if_any
from robokit.problem import mistake


@dataclass(frozen=True)
class Asked:
    id: int
    text: str
    words: list[str]
    chances: dict[str, float] | None


@dataclass(frozen=True)
class LabelCount:
    label: str
    posts: int


@dataclass(frozen=True)
class Question:
    post: Asked | None
    waiting: int
    labels: list[LabelCount]
    tests: int
    can_undo: bool
    is_tagger: bool
    is_testing: bool


def next_question(work: Labelling, posts: Posts, unlikely: Collection[int]) -> Question:
    """Test posts come newest first: a test made of the hardest posts would not be a fair one."""
    batches = work.waiting(posts, () if work.is_testing else unlikely)
    examples = work.examples(posts, is_test=False)
    counts = Counter(example.label for example in examples)
    asked = None
    if batches:
        at, chances = 0, None
        if len(counts) > 1 and len(examples) >= FEWEST_OF_A_LABEL and not work.is_testing:
            from robokit.insights.classifiers.asking import least_certain

            texts = [posts[post] for post in batches[0]]
            at, chances = least_certain(examples, texts, vectors_if_any())
        post = batches[0][at]
        asked = Asked(post, posts[post], words_of(posts[post]), chances)
    if work.is_tagger:
        sentences = work.sentences(posts, is_test=False)
        counts = Counter(span.label for sentence in sentences for span in sentence.spans)
    return Question(
        post=asked,
        waiting=sum(map(len, batches)),
        labels=[LabelCount(label, counts[label]) for label in work.labels],
        tests=len(work.examples(posts, is_test=True)),
        can_undo=bool(work.answers),
        is_tagger=work.is_tagger,
        is_testing=work.is_testing,
    )


def train(
    work: Labelling, posts: Posts, kit: Kit, most_bytes: int
) -> tuple[dict[str, object], str]:
    """The marks as JSON, so that the server need not import what made them; and the model."""
    vectors = vectors_if_any()
    if work.is_tagger:
        from robokit.insights.taggers.tagging import learn_tagger

        shown, test = work.sentences(posts, is_test=False), work.sentences(posts, is_test=True)
        tagger, marks = learn_tagger(shown, test, vectors, most_bytes)
        return asdict(marks), model_text(tagger)
    from robokit.insights.classifiers.learning import learn

    examples, unseen = work.examples(posts, is_test=False), work.examples(posts, is_test=True)
    classifier, summary = learn(examples, unseen, vectors, most_bytes, rival=kit, with_curve=True)
    return asdict(summary), model_text(classifier)


def check_names_are_free(name: str, labels: Iterable[str], kit: Kit) -> None:
    """Raises RobokitError if a model of this name would share a name with a list or a `make`."""
    taken = kit.grammar.names_made() | {word_list.name for word_list in kit.grammar.word_lists}
    for wanted in (name, *(label_name(name, label) for label in labels)):
        if wanted in taken:
            hint = f"Choose another name, such as my_{name}."
            raise mistake(f"<{wanted}> already means something in this kit.", hint)
