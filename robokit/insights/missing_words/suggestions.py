"""Words that a kit's lists lack, each with the list in which it would have completed a rule."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from robokit.insights.cases import english_kit, names_of
from robokit.insights.missing_words.misses import Miss, Misses, Term
from robokit.insights.missing_words.proposer import Proposer
from robokit.insights.missing_words.referee import Referee
from robokit.insights.missing_words.vetting import Vetting
from robokit.kits.inheritance import own_path
from robokit.kits.kit import Kit
from robokit.language.lexicon import WordList
from robokit.language.models.vectors import Vectors
from robokit.language.values import show
from robokit.robots.arena import Arena
from robokit.step import show_steps

_TERMS_TRIED = 200
_EXAMPLES_TRIED = 10


@dataclass(frozen=True, slots=True)
class Suggestion:
    entry: str
    posts: int
    """How many posts that were not understood have it."""
    example: str
    list: str | None = None
    """None if no list would make any of those posts work: it needs a new rule."""
    file: str | None = None
    fixes: int = 0
    """How many of those posts would have steps, with the entry in that list."""
    steps: str = ""
    """What the example would then do."""
    value_like: str = ""
    """If the list's entries need values, one of its lines. `steps` borrowed that value."""


@dataclass(frozen=True, slots=True)
class Advice:
    posts: int
    understood: int
    suggestions: Sequence[Suggestion]


def suggest(
    kit: Kit,
    texts: Iterable[str],
    most: int = 20,
    referee: Kit | None = None,
    vectors: Vectors | None = None,
    passed: Collection[str] = (),
    arena: Arena | None = None,
) -> Advice:
    """The best first. The `referee` is the english kit, and `passed` names challenges to keep."""
    misses = Misses(kit, texts, arena)
    adviser = _Adviser(misses, Referee(referee or english_kit()), vectors, passed)
    terms = adviser.ranked(max(_TERMS_TRIED, 2 * most))
    suggestions = filter(None, (adviser.work_out(term, word_list) for term, word_list in terms))
    return Advice(
        posts=sum(one.copies for one in misses.readings),
        understood=sum(one.copies for one in misses.readings if one.understanding.steps),
        suggestions=list(islice(suggestions, most)),
    )


class _Adviser:
    def __init__(
        self, misses: Misses, referee: Referee, vectors: Vectors | None, passed: Collection[str]
    ) -> None:
        self._misses, self._referee = misses, referee
        self._proposer = Proposer(misses, referee, vectors)
        self._vetting = Vetting(misses, referee, passed)
        self._mended: set[Miss] = set()
        """Once "swerve" has mended a post, "swerve left" and "then swerve" have nothing to add."""

    def ranked(self, most: int) -> list[tuple[Term, WordList | None]]:
        """The likeliest terms with their lists, starting with the one that is worth most."""
        worths, lists = {}, {}
        for term, score in islice(self._misses.by_tf_idf(self._referee.has_entry).items(), most):
            lists[term], trust = self._proposer.propose(term)
            worths[term] = score * trust
        return sorted(lists.items(), key=lambda item: -worths[item[0]])

    def work_out(self, term: Term, word_list: WordList | None) -> Suggestion | None:
        """None if it would do harm, or would help only posts that are mended already."""
        uses = self._misses.clearest_uses(term)
        plain = Suggestion(" ".join(term), sum(use.miss.copies for use in uses), uses[0].miss.text)
        if word_list is None:
            unmended = [use for use in uses if use.miss not in self._mended][:_EXAMPLES_TRIED]
            lacked = sum(self._proposer.is_lacking(term, use) for use in unmended)
            return plain if lacked and 3 * lacked >= len(unmended) else None
        read = partial(self._proposer.trial, term, word_list.name)
        plans = {use: steps for use in uses if (steps := read(use.miss.text))}
        fresh = [use for use in plans if use.miss not in self._mended]
        if not (fresh and self._vetting.allows(term, word_list, read, plans)):
            return None
        self._mended.update(use.miss for use in fresh)
        # The best example is one that the referee reads in the same way.
        example = max(
            fresh[:_EXAMPLES_TRIED],
            key=lambda use: names_of(plans[use]) == names_of(self._referee.steps(use.miss.text)),
        )
        borrowed = self._proposer.borrowed.get(word_list.name)
        return replace(
            plain,
            example=example.miss.text,
            list=word_list.name,
            file=own_path(word_list.file),
            fixes=sum(use.miss.copies for use in plans),
            steps=show_steps(plans[example]),
            value_like=f"{borrowed[0]} = {show(borrowed[1])}" if borrowed else "",
        )
