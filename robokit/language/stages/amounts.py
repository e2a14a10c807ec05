"""The last stage: doubt an amount that is mistyped, since rules would read only a part of it."""

import re

from robokit.language.document import Annotation, Document, Source
from robokit.language.names import COMMAND
from robokit.language.rule import Rule

_ROBOKIT = Source("a mistyped number")
_REASON = "I cannot tell which number this is. Write it again in plain figures."
# A quick test, which all that _GARBLED finds will pass.
_SUSPECT = re.compile(
    r"""[0-9٠-٩۰-۹]
    (?: [*×^+÷_;'’`´eE.,·] [ .,]? \d | [oO] | \ [\d.,·*×] | (?<=[.,·lI].) | (?<=[.·]\ .) )""",
    re.VERBOSE,
)
_GARBLED = re.compile(
    r"""
      (?P<apart>  # These may also be two numbers, each with a job.
          (?<!\d) \d++ (?: [*×] | \ [*×]\  ) \d+                                    # 3*10
        | (?<!\d) [1-9]\d*+ (?: (?: \ [.,·]\ ? | [.,·]\  ) (?: \d | [27]5 | 0\d+ )  # 1. 5
                              | \ (?: 0+ | \d{3} ) ) (?![.,]?\d)                    # 1 500
        | (?<=\ ) [.·]\ \d+ )                                                       # . 5
    | (?<!\d) \d++ (?: (?: [\^+÷_;'’`´eE] | [.,]{1,2} ) \d+ )+                      # 1,5  2+3
    | (?<!\d) 0 (?: \ [.,·]?\ ? | [.,·]\  ) \d+                                     # 0. 5
    | (?<!\w) \d++ [oO]++ (?: \d+ | (?![^\W\d]) | (?=[cm]?m\b) )                    # 5o  1o0
    | \b (?: [oO][.,·]\d+ | [lI]\d+ (?=\ ?[cm]?m\b) )                               # o.5  l0 cm
    | (?: (?<=[^\W\d]) \. | (?<!\S) , ) \d+                                         # go.5  ,5
    """,
    re.VERBOSE,
)


class MistypedAmounts:
    """
    >>> from robokit.kits.kit import build_kit
    >>> kit = build_kit({"rules/1.yaml": "- {when: go <number>, do: forward(number)}"})
    >>> kit.understand("go 5o").steps
    []
    """

    def annotate(self, document: Document) -> None:
        text = document.text
        suspect = document.history and COMMAND in document.board and _SUSPECT.search(text)
        if not suspect:
            return
        others = [*document.list_entries(), *document.history]
        for found in _GARBLED.finditer(text, text.rfind(" ", 0, max(suspect.start() - 2, 0)) + 1):
            document.board.budget.spend(len(others) // 8)
            doubt = Annotation("Unsure", *found.span(), {}, _REASON, _ROBOKIT)
            at_its_end = [one for one in others if one.start < doubt.end <= one.end]
            if found["apart"] and _are_two(doubt, at_its_end):
                continue
            if not _is_understood(document, doubt, at_its_end):
                document.replace([doubt], *document.board.touched(*found.span()), finish=False)
                return


def _is_understood(document: Document, doubt: Annotation, others: list[Annotation]) -> bool:
    """Whether it is one token or entry, a rule works it out, or it is only text to be passed on."""
    first, last = document.board.touched(doubt.start, doubt.end)
    if last == first + 1 and document.tokens[first].kind != "word":
        return True
    words = document.words(doubt)
    return any(one.start <= doubt.start and _accounts_for(one, words) for one in others)


def _accounts_for(annotation: Annotation, words: str) -> bool:
    if isinstance(annotation.origin, Source):
        # A model's verdict covers the post without reading its numbers.
        return not annotation.origin.file
    if not isinstance(annotation.origin, Rule) or annotation.origin.numbers_read > 1:
        return True
    steps = annotation.value if isinstance(annotation.value, tuple) else ()
    texts = (value for step in steps for value in step.arguments.values())
    return any(isinstance(text, str) and words in text for text in texts)


def _are_two(doubt: Annotation, others: list[Annotation]) -> bool:
    """Whether the second number has a job of its own: "left 9, 5 cm back" or "back 9, 2 times"."""
    commands = [one for one in others if one.name == COMMAND]
    own = min(commands, key=lambda command: command.end - command.start, default=None)
    if own is None:
        return False
    return own.start > doubt.start or (isinstance(own.value, tuple) and len(own.value) > 1)
