"""Say why a post gave no steps, in a way that points at the cure."""

from collections.abc import Container, Iterator
from contextlib import suppress

from msgspec.structs import replace

from robokit.language.calls import Calls
from robokit.language.document import Document
from robokit.language.explain import doubts, failed_condition, quote, some_of, tell_doubts
from robokit.language.explanation import Explanation, NearMiss, ReadToken
from robokit.language.grammar import Grammar
from robokit.language.matching.board import Budget
from robokit.language.matching.nearest import MOST_IN_A_HOLE, Hole, holes
from robokit.language.matching.patterns import Lookup
from robokit.language.names import COMMAND, NO_ANNOTATION, UNSURE
from robokit.language.values import AS_TYPED, Refusal
from robokit.problem import RobokitError

_MOST_WORDS_OF_A_NEAR_MISS = 12


def tell_why(said: Explanation, document: Document, grammar: Grammar, calls: Calls) -> None:
    """Fill in the reason, and the nearest rule if one is really near."""
    unsure, text = doubts(document), document.text
    told = tell_doubts(text, unsure)
    commands = [match for match in said.matches if match.kept and match.name.casefold() == COMMAND]
    commands = commands or [match for match in said.matches if match.name == NO_ANNOTATION]
    if any(one.value is not AS_TYPED for one in unsure) or (unsure and commands):
        pass  # Beside a rule's own reason, or a Command that is only in doubt, a guess is noise.
    elif commands:
        words = quote(text, commands[0])
        told = [f'The rule "{commands[0].rule}" read {words} as asking for nothing.']
    elif failure := _telling_failure(document):
        said.nearest, reason = failure
        told = [reason]
    elif near := _nearest(said, document, grammar, calls):
        said.nearest = near
        reason = (
            f'The nearest rule is "{near.rule}" ({near.file}, line {near.line}): '
            f"it found {quote(text, near)}, but was missing {near.missing}."
        )
        told = [reason, near.cure] if near.cure else [*told, reason]
    else:
        if not told and (unknown := dict.fromkeys(quote(text, span) for span in said.unknown)):
            told = [f"No list knows {some_of(list(unknown))}."]
        told.append("No rule does this yet.")
    said.reason = " ".join(told)


def _telling_failure(document: Document) -> tuple[NearMiss, str] | None:
    """The longest match that only an `if` stopped, if it is most of the post, and what to say."""
    lengths = {r: a.end - a.start for r, a in document.failures.items() if UNSURE not in r.makes}
    rule = max(lengths, key=lengths.__getitem__, default=None)
    if rule is None or 2 * lengths[rule] < len(document.text.strip()):
        return None
    failed = failed_condition(rule, document.failures[rule])
    source, missing = rule.pattern.source, f"its condition, {rule.condition}"
    place = (failed.start, failed.end, rule.name, rule.file, rule.line)
    values = ", ".join(f"{name} is {value}" for name, value in failed.values.items())
    return NearMiss(*place, source, source, missing), (
        f'The rule "{rule.name}" ({rule.file}, line {rule.line}) found '
        f"{quote(document.text, failed)}, but {missing}, is false{values and ': '}{values}."
    )


def _nearest(
    said: Explanation, document: Document, grammar: Grammar, calls: Calls
) -> NearMiss | None:
    misses: list[NearMiss] = []
    # The post has been read by now, so this work is counted anew, and trouble only means no hint.
    document.board.budget = Budget()
    with suppress(Refusal, RobokitError):
        misses += _near_misses(said, document, grammar, calls)
    if not misses:
        return None
    best = max(misses, key=lambda miss: (miss.end - miss.start, bool(miss.cure)))
    # Name a second rule that is as near, or a new word may be put in the wrong list.
    for other in misses if best.cure else ():
        is_as_near = (other.start, other.end, other.cure) == (best.start, best.end, best.cure)
        if is_as_near and other.rule != best.rule and other.missing != best.missing:
            rival = f'The rule "{other.rule}" is as near, and was missing {other.missing}.'
            return replace(best, cure=f"{rival} {best.cure.replace('that list', 'either list')}")
    return best


def _near_misses(
    said: Explanation, document: Document, grammar: Grammar, calls: Calls
) -> Iterator[NearMiss]:
    words = [token for token in said.tokens if token.kind in ("word", "number")]
    lists = {one.name.casefold() for one in grammar.word_lists}
    for one in grammar.rule_passes if len(words) <= _MOST_WORDS_OF_A_NEAR_MISS else ():
        board = one.board_for(document)
        for rule in one.rules:
            if COMMAND not in rule.makes or rule.builds_on_a_command or rule.condition:
                continue  # It gives no first steps, but works on others or cancels them.
            for hole in holes(board, rule.pattern):
                if (cure := _cure(said, words, hole, calls, lists)) is not None:
                    place = (hole.start, hole.end, rule.name, rule.file, rule.line)
                    matched = " ".join(part.source for part in hole.before + hole.after)
                    yield NearMiss(*place, rule.pattern.source, matched, hole.missing.source, cure)


def _cure(
    said: Explanation, words: list[ReadToken], hole: Hole, calls: Calls, lists: Container[str]
) -> str | None:
    """What would fill a hole. None if the post's other words show that the rule is not near."""
    before = [word for word in words if word.end <= hole.start]
    after = [word for word in words if word.start >= hole.end]
    within = words[len(before) : len(words) - len(after)]
    unknown_starts = {span.start for span in said.unknown}
    if is_inside := bool(hole.before and hole.after):
        instead, apart = [word for word in within if word.start in unknown_starts], before + after
    else:
        instead, apart = (after, before) if hole.before else (before, after)
    unknown = [word for word in instead if word.start in unknown_starts]
    if len(instead) > MOST_IN_A_HOLE or len(apart) > min(len(within), 2):
        return None
    if not unknown:
        return None if instead or apart or is_inside else ""
    if any(word.form in calls for word in unknown):
        return None  # "turn right" is no way to turn left, however alike they look.
    no_list = f"No list knows {some_of([quote(said.text, word) for word in unknown])}."
    if not (isinstance(hole.missing, Lookup) and hole.missing.name in lists):
        return no_list  # Nobody can add a word to what a rule makes, or to the arena's names.
    # The word that is wanted may be in another list already, as "go" often is.
    add = f"Add one of {some_of([quote(said.text, word) for word in instead])}"
    if instead == unknown:
        add = f"{no_list} Add {'it' if len(unknown) == 1 else 'one'}"
    return (
        f"{add} to that list only if it means the same as the words there. "
        "Otherwise it needs a rule of its own."
    )
