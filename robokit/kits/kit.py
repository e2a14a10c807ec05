"""A loaded kit: its lists, rules and procedures, ready to understand posts."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from msgspec import Struct

from robokit import limits
from robokit.kits.compiling import compile_kit
from robokit.kits.files import natural_order
from robokit.language.context import EMPTY, Context
from robokit.language.document import Document
from robokit.language.explain import describe, first_doubt
from robokit.language.explanation import Explanation
from robokit.language.matching.board import Budget
from robokit.language.stages.stops import STOP, stop_first
from robokit.language.values import Refusal
from robokit.post import Post
from robokit.robots.catalogue import refuse_plan
from robokit.step import Step

_TOO_LONG = f"That post is too long: it may have at most {limits.POST_CHARACTERS:,} characters."
_STOP_WINS = "The post opens with a stop, and nothing after that can take it back."
_WORK_OF_A_QUICK_LOOK = 4_000
_REGEX_SECONDS_OF_A_QUICK_LOOK = 0.001


class Understanding(Struct):
    steps: list[Step]
    refusal: str = ""
    """Why the post was refused whole: it is over a limit, or a rule failed on it."""
    doubt: str = ""
    """The reason of the first Unsure that is left. It is looked for only if there is a context."""
    stops: bool = False
    """Whether the post opens with a stop."""
    as_read: list[Step] | None = None
    """What the rules made of the whole post, if a stop at its opening has overruled that."""


class Kit:
    """
    >>> kit = build_kit({"rules/1.yaml": "- {when: go <number>, do: forward(cm=number)}"})
    >>> kit.understand("go 30").steps
    [Step(name='forward', arguments={'cm': 30})]
    """

    def __init__(self, files: Mapping[str, str]) -> None:
        self.files = files
        """Its own, without those that it inherits."""
        self.grammar, self.calls, procedures, self.procedure_names = compile_kit(files)
        self.procedures = procedures.source
        """The source of `procedures.py`, inherited functions too. It runs only in the sandbox."""
        self.locate = procedures.locate
        # Most steps are the very ones that a rule always gives, and those need checking only once.
        fixed = (step for one in self.grammar.fixed_steps() for step in one.steps)
        self._harmless = {id(s) for s in fixed if not (s.amount("seconds") or self.refuse([s]))}

    def understand(self, text: str, context: Context = EMPTY) -> Understanding:
        """The steps that a post asks for. Nothing moves."""
        # With no conversation to answer in, there is no need to find out why there are none.
        return self.conclude(self.read(text, context, only_steps=context is EMPTY))

    def understand_post(self, post: Post) -> Understanding:
        """As `understand`, except that a retweet never gives an order."""
        return Understanding([]) if post.is_repost else self.understand(post.text)

    def read(self, text: str, context: Context = EMPTY, only_steps: bool = False) -> Document:
        """A post with all that the kit makes of it, to `conclude` or to `explain_reading`."""
        if len(text) <= limits.POST_CHARACTERS:
            return self.grammar.read(text, context, only_steps)
        # Too long to obey, but a stop at its opening still counts.
        stop = self.grammar.read_opening(text, context, Budget()).opening_stop
        return Document(text, context, opening_stop=stop, refusal=_TOO_LONG)

    def conclude(self, document: Document) -> Understanding:
        """The steps of a post that has been read, or why there are none."""
        steps: list[Step] = []
        refusal = document.refusal
        if document.history and not refusal:
            steps, refusal = self._within_limits(document)
        if document.opening_stop:
            safe = stop_first(document, steps)
            return Understanding(safe, stops=True, as_read=None if safe is steps else steps)
        if steps:
            return Understanding(steps, stops=steps[0].name == STOP.name)
        return Understanding([], refusal, "" if document.only_steps else first_doubt(document))

    def _within_limits(self, document: Document) -> tuple[list[Step], str]:
        try:
            steps = document.steps()
        except Refusal as error:
            return [], str(error)
        refusal = "" if self._harmless.issuperset(map(id, steps)) else self.refuse(steps)
        return [] if refusal else steps, refusal

    def refuse(self, steps: Iterable[Step]) -> str:
        """Why these steps must not be started, or "". The kit's own procedures take any values."""
        return refuse_plan([step for step in steps if step.name not in self.procedure_names])

    def opens_with_stop(self, text: str, context: Context = EMPTY) -> bool:
        """A quick look, with a small limit on its work whatever the kit and the text."""
        budget = Budget(_WORK_OF_A_QUICK_LOOK, _REGEX_SECONDS_OF_A_QUICK_LOOK)
        return self.grammar.read_opening(text, context, budget).opening_stop is not None

    def explain(self, text: str, context: Context = EMPTY) -> Explanation:
        """Every stage of understanding a post, or why nothing came of it."""
        return self.explain_reading(self.read(text, context))

    def explain_reading(self, document: Document) -> Explanation:
        """As `explain`, for a post that has been read without `only_steps`."""
        understood = self.conclude(document)
        explanation = describe(document, self.grammar.is_only_jape)
        explanation.steps, explanation.reason = understood.steps, understood.refusal
        explanation.note = "" if understood.as_read is None else _STOP_WINS
        if not (understood.steps or understood.refusal):
            # Imported here, so that a post which works does not wait for it.
            from robokit.language.reasons import tell_why

            tell_why(explanation, document, self.grammar, self.calls)
        return explanation


def build_kit(files: Mapping[str, str]) -> Kit:
    """Raises RobokitError with every problem that the files have."""
    return _build(tuple(sorted(files.items())))


# A class's groups start with the same kit, and an editor checks a text before it saves it.
@lru_cache(maxsize=8)
def _build(files: tuple[tuple[str, str], ...]) -> Kit:
    return Kit(dict(sorted(files, key=lambda file: natural_order(file[0]))))
