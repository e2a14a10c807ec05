"""Find a `when` pattern in posts."""

import json
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from robokit import limits
from robokit.kits.kit import Kit, build_kit
from robokit.language import pipeline
from robokit.language.matching.patterns import lookups_of
from robokit.language.stages.rules import Pass, Rules
from robokit.language.values import Refusal
from robokit.problem import RobokitError, mistake
from robokit.textfile import straighten_quotes

# The last character there is, so that this pass runs after all of the kit's.
_FILE = "rules/\U0010ffff.yaml"
_MOST_HITS = 200
_SEARCH_SECONDS = 3


@dataclass(frozen=True, slots=True)
class Hit:
    """A match, and the rest of its post on either side."""

    before: str
    match: str
    after: str


class Search:
    def __init__(self, kit: Kit, pattern: str) -> None:
        """Raises RobokitError if the pattern is faulty, or names a list that the kit lacks."""
        pattern = " ".join(straighten_quotes(pattern).split())
        rule = json.dumps([{"when": pattern, "make": "Found"}], ensure_ascii=False)
        try:
            self._grammar = build_kit({**kit.files, _FILE: rule}).grammar
        except RobokitError as error:
            raise mistake(error.problems[0].message, error.problems[0].hint) from error
        self._rules = Rules(_last_and_what_it_needs(self._grammar.rule_passes))

    def hits(self, text: str) -> list[Hit]:
        """Raises Refusal, with the reason, if this post cannot be searched."""
        if len(text) > limits.POST_CHARACTERS:
            raise Refusal(f"it has more than {limits.POST_CHARACTERS:,} characters.")
        document = pipeline.run([self._rules], self._grammar.look_up(text))
        if document.refusal:
            raise Refusal(document.refusal.removeprefix(f"{_FILE}, line 1: "))
        found = (one for one in document.history if one.origin and one.origin.file == _FILE)
        return [Hit(text[: one.start], document.words(one), text[one.end :]) for one in found]


@dataclass(frozen=True, slots=True)
class TeamsHit(Hit):
    team: str


@dataclass
class Findings:
    hits: list[TeamsHit] = field(default_factory=list)
    posts: int = 0
    matching: int = 0
    trouble: str = ""


def search_log(
    kit: Kit,
    pattern: str,
    posts: Sequence[tuple[str, str]],
    clock: Callable[[], float] = time.process_time,
) -> Findings:
    """Search the posts, each a team and a text, from the newest, for as long as is fair."""
    search, found = Search(kit, pattern), Findings()
    deadline = clock() + _SEARCH_SECONDS
    for team, text in reversed(posts):
        if clock() > deadline:
            found.trouble = "The search was slow, so it stopped early."
            break
        try:
            hits = search.hits(text)
        except Refusal as refusal:
            found.trouble = f"A post was not searched: {refusal}"
            continue
        found.posts += 1
        found.matching += bool(hits)
        found.hits += (TeamsHit(hit.before, hit.match, hit.after, team) for hit in hits)
        del found.hits[_MOST_HITS:]
    return found


def _last_and_what_it_needs(passes: Sequence[Pass]) -> list[Pass]:
    """Other passes would cost time, and what they make could hide words or block a `...`."""
    needed: list[Pass] = []
    names: set[str] = set()
    for at in reversed(range(len(passes))):
        rules = passes[at].rules
        if not needed or any(names.intersection(rule.makes) for rule in rules):
            # What a JAPE rule builds on cannot be told from names alone.
            if any(rule.is_jape for rule in rules):
                return [*passes[: at + 1], *needed]
            needed.insert(0, passes[at])
            names.update(part.name for rule in rules for part in lookups_of(rule.pattern))
    return needed
