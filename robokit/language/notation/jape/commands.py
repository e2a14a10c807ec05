"""Check `Command` annotations against the kit's steps, and make their steps."""

from msgspec.structs import replace

from robokit.language.calls import Calls
from robokit.language.document import Annotation, Document
from robokit.language.matching.constraints import with_numeral_read
from robokit.language.names import NOTHING, normal_name
from robokit.language.notation.jape.list_files import LIST_FEATURES
from robokit.language.notation.jape.rule import Action, Made
from robokit.language.notation.jape.tokeniser import TOKEN_FEATURES
from robokit.language.values import Refusal, Value, as_text
from robokit.problem import Problem, RobokitError, mistake
from robokit.step import Steps

_DO = "do"
# GATE's grammars note `rule = "Name"` on all that they make.
_NEVER_ARGUMENTS = (_DO, "rule")
# What comes along when a Lookup's or a Token's features are copied, by the one that gives it away.
_COPIED_ALONG = {"majorType": LIST_FEATURES, "string": TOKEN_FEATURES}
_HOW = 'Write {do = "left"}, or {do = "nothing"} for no step.'


def check_command(action: Action, calls: Calls) -> Steps:
    """Raises what is wrong whatever the post says. Gives the steps if they never vary."""
    named = {feature.name: feature for feature in action.features}
    if None in named or (_DO in named and named[_DO].source):
        return ()
    if _DO not in named:
        raise mistake('a Command needs a "do" that names its step.', _HOW)
    try:
        steps = _steps({str(name): feature.literal for name, feature in named.items()}, calls)
    except Refusal as error:
        raise mistake("this step cannot work:", str(error)) from error
    except RobokitError as error:
        if error.problems[0].hint.endswith("=...)."):
            raise mistake(error.problems[0].message, "Add it as a feature.") from error
        raise
    return () if any(feature.source for feature in named.values()) else steps


def add_commands(document: Document, commands: list[Made], calls: Calls, finish: bool) -> None:
    """Add those of a phase that win. Raises Refusal if the features of one are no step."""
    groups = _winners(commands, document) if document.tokens else []
    winners = {id(one) for group in groups for one in group}
    document.history += (one.annotation for one in commands if id(one) not in winners)
    for group in groups:
        made = [_with_steps(one.annotation, one.action, calls) for one in group]
        first, last = document.board.touched(made[0].start, max(one.end for one in made))
        document.replace(made, first, last, finish)


def _winners(commands: list[Made], document: Document) -> list[list[Made]]:
    """A phase's Commands with no overlaps left, so that no words move the robot twice.

    The earliest wins, then the longest, then that of the longer match, the higher priority and the
    earlier rule. Those that one match made together, or that share a token, are in one group:
    GATE cuts "don't" and "@bob" in two.
    """

    def rank(one: Made) -> tuple[float, ...]:
        made, match = one.annotation, one.match
        return made.start, -made.end, match.start - match.end, -match.rule.priority, match.rule.line

    groups: list[list[Made]] = []
    winner, end, last = None, 0, 0
    for one in sorted(commands, key=rank):
        tokens = document.board.touched(one.annotation.start, one.annotation.end)
        if one.annotation.start >= end:
            winner = one.match
            if tokens[0] >= last:
                groups.append([])
        if one.match is winner:
            groups[-1].append(one)
            end, last = max(end, one.annotation.end), max(last, tokens[1])
    return groups


def _with_steps(command: Annotation, action: Action, calls: Calls) -> Annotation:
    named = {feature.name for feature in action.features}
    copied = command.features.keys() - named
    along = {name for mark in copied for name in _COPIED_ALONG.get(mark, ())} - named
    given = {name: value for name, value in command.features.items() if name not in along}
    try:
        return replace(command, value=_steps(given, calls))
    except RobokitError as error:
        raise Refusal(str(Problem(str(error), action.file, action.line))) from error


def _steps(features: dict[str, Value], calls: Calls) -> Steps:
    if _DO not in features:
        raise mistake('this Command found no value for its "do".')
    do = features[_DO]
    arguments = {k: with_numeral_read(v) for k, v in features.items() if k not in _NEVER_ARGUMENTS}
    if isinstance(do, tuple):
        return calls.amend(do, arguments) if arguments else do
    if normal_name(written := as_text(do)) == NOTHING:
        return ()
    if "(" in written:
        hint = 'Give each argument as a feature: {do = "left", degrees = 45}.'
        raise mistake('"do" is only the name of a step, with no brackets.', hint)
    return calls.call(written, arguments)
