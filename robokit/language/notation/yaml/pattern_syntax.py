"""Read the text of a `when` into a pattern."""

import re
from collections.abc import Callable
from copy import copy

import regex

from robokit.language.matching import patterns
from robokit.language.matching.patterns import EDGES, Literal, Pattern
from robokit.language.matching.repeats import COUNT_MARKS, repeat
from robokit.language.names import KEYWORDS, normal_name
from robokit.language.notation.reading import Growth, Reading
from robokit.language.tokens import tokenise
from robokit.problem import mistake

_MOST_CHARACTERS = 2_000
_DEEPEST = 12
_MOST_PARTS = 5_000

_GAP = re.compile(r"\.\.\.(?!\.)|…")
_NAME = re.compile(r"<\s*([^\s<>()|]+)(?:\s+as\s+([^\s<>()|]+))?\s*>", re.IGNORECASE)
_LOOK = re.compile(r"<\s*(not\s+after|not|before|after)(?=\s*[(</]|\s+[^\s>])", re.IGNORECASE)
_SEVERAL_NAMES = re.compile(r"<\s*([\w-]++(?:[ |]++[\w-]++)+)\s*>")
_LOOKED_FOR_NAME = re.compile(r"[^\s<>()|/]+")
_REGEX = re.compile(r"/((?:\\.|[^/\\])+)/")
_WORD = re.compile(r"(?:\\\S|(?!\.\.)[^\s()|?*+{}<>/\\\[\]\"…])+")
_COUNT = re.compile(r"[?*+]|\{\s*(\d{1,9})?\s*(,)?\s*(\d{1,9})?\s*\}")
_ON_REPEATS = (
    "Put it straight after what it repeats, with no space; for the mark itself, write \\{}."
)
_STRAY = {
    **{mark: (f'this "{mark}" repeats nothing.', _ON_REPEATS.format(mark)) for mark in "?*+"},
    "{": ('this "{" is not a count.', "Write it like <any>{0,3}, with no space before it."),
    "}": ('this "}" closes nothing.', "Write a count like <any>{0,3}."),
    "<": ('this "<" does not hold one name.', 'Write <left> or <number as far>, with its ">".'),
    ">": ('this ">" closes nothing.', 'Add the "<" in front of the name.'),
    ")": ('this ")" closes nothing.', 'Add the "(" or remove it.'),
    "[": ("square brackets mean nothing here.", "Write a list as <left>, and an option as (the)?."),
    "]": ("square brackets mean nothing here.", "Write a list as <left>, and an option as (the)?."),
    "/": ('this "/" never closes.', "Write a choice as (a | b), or a regex as /[a-z]+/."),
    "\\": ("this backslash has no mark after it.", "Write a comma, say, as \\, with no space."),
    '"': ("words in a pattern need no quotes.", 'Remove them; for a quote itself, write \\".'),
    ".": ("a gap is exactly three dots.", "Write it as ... with a space on each side."),
}


FindNamed = Callable[[str], Pattern | None]
"""Gives the pattern that a `define` has named, if there is one. Raises RobokitError."""


def parse_pattern(text: str, find_named: FindNamed, reading: Reading) -> Pattern:
    """Raises RobokitError, with no file or line, if the text is not a pattern."""
    if len(text) > _MOST_CHARACTERS:
        raise mistake(f"a pattern may have at most {_MOST_CHARACTERS:,} characters.", "Use a list.")
    parser = _Parser(text, find_named, reading)
    pattern = parser.choice(depth=0)
    if parser.at < len(text):
        raise mistake(*_STRAY[")"])
    reading.spend(Growth.PATTERNS, 1 + len(pattern.inside))
    return pattern


class _Parser:
    def __init__(self, text: str, find_named: FindNamed, reading: Reading) -> None:
        self.text = text
        self.find_named = find_named
        self.reading = reading
        self.named_parts = 0
        self.at = 0

    def take(self, form: re.Pattern[str]) -> re.Match[str] | None:
        if found := form.match(self.text, self.at):
            self.at = found.end()
        return found

    def peek(self) -> str:
        """The next character that is not a space, or "" at the end."""
        while (character := self.text[self.at : self.at + 1]).isspace():
            self.at += 1
        return character

    def choice(self, depth: int) -> Pattern:
        began = self.at
        options = [self.sequence(depth)]
        while self.peek() == "|":
            self.at += 1
            options.append(self.sequence(depth))
        if len(options) == 1:
            return options[0]
        words = [w for option in options if isinstance(option, Literal) for w in option.entries]
        # One lookup is quicker than many, and the same if no word is longer than another.
        if all(isinstance(option, Literal) for option in options) and all(map(_is_plain, words)):
            return self.written(Literal(*words), began)
        return self.written(patterns.Choice(*options), began)

    def sequence(self, depth: int) -> Pattern:
        began = self.at
        parts = []
        while self.peek() not in ("", "|", ")"):
            parts.append(self.repeated(depth))
        if not parts and self.peek() == ")" and not depth:
            raise mistake(*_STRAY[")"])
        if not parts:
            hint = 'Write words or a <list> there. To make something optional, put "?" after it.'
            raise mistake("the pattern, or one side of a choice in it, is empty.", hint)
        return parts[0] if len(parts) == 1 else self.written(patterns.Sequence(*parts), began)

    def repeated(self, depth: int) -> Pattern:
        began = self.at
        pattern = self.written(self.item(depth), began)
        if not (count := self.take(_COUNT)):
            return pattern
        if count[0] in COUNT_MARKS:
            least, most = COUNT_MARKS[count[0]]
        elif not (count[1] or count[3]) or (count[3] and not count[2]):
            raise mistake(*_STRAY["{"])
        else:
            least = int(count[1] or 0)
            most = int(count[3]) if count[3] else None if count[2] else least
        return self.written(repeat(pattern, least, most, count[0]), began)

    def item(self, depth: int) -> Pattern:
        if depth > _DEEPEST:
            raise mistake(f"brackets may be nested at most {_DEEPEST} deep.")
        if self.peek() == "(":
            self.at += 1
            inner = self.choice(depth + 1)
            self.close(")")
            return inner
        if self.take(_GAP):
            return patterns.Gap()
        if found := self.take(_NAME):
            return self.named(found[1], found[2])
        if found := self.take(_LOOK):
            return self.look(found[1].lower().split(), depth)
        if found := self.take(_REGEX):
            try:
                return patterns.TokenRegex(found[0], self.reading.regex(found[1], regex.IGNORECASE))
            except ValueError as error:
                hint = "Close each bracket, or put a backslash before a mark that is just a mark."
                raise mistake(f"the regex {found[0]} does not work: {error}.", hint) from error
        if found := self.take(_WORD):
            return Literal(re.sub(r"\\(.)", r"\1", found[0]))
        if (found := self.take(_SEVERAL_NAMES)) and not {"as", "not"} & set(found[1].split()):
            raise mistake(_STRAY["<"][0], f"Write {_one_name_each(found[1])}.")
        raise mistake(*_STRAY.get("<" if found else self.peek(), _STRAY["<"]))

    def look(self, words: list[str], depth: int) -> Pattern:
        self.peek()
        name = self.take(_LOOKED_FOR_NAME)
        target = self.written(self.named(name[0]), name.start()) if name else self.item(depth + 1)
        self.close(">")
        return patterns.look(target, is_behind=words[-1] == "after", is_negated=words[0] == "not")

    def named(self, written: str, written_label: str | None = None) -> Pattern:
        if (defined := self.find_named(normal_name(written))) is None:
            return _named(written, written_label)
        if written_label:
            message = f"<{written}> is a named pattern, so it has no value to call {written_label}."
            raise mistake(message, 'Name the parts inside it, or use a rule with "make".')
        self.named_parts += 1 + len(defined.inside)
        if self.named_parts > _MOST_PARTS:
            message = f"with its named patterns written out, this has over {_MOST_PARTS:,} parts."
            raise mistake(message, 'Turn one of them into a rule with "make".')
        # Every use shares the parts, but has its own `source`.
        return copy(defined)

    def close(self, bracket: str) -> None:
        if self.peek() != bracket:
            raise mistake(f'a "{bracket}" is missing.', "Every bracket that opens must close.")
        self.at += 1

    def written(self, pattern: Pattern, began: int) -> Pattern:
        pattern.source = self.text[began : self.at].strip()
        return pattern


def _one_name_each(written: str) -> str:
    names = [f"<{normal_name(name)}>" for name in re.split(r"\|| or ", written)]
    return names[0] if len(names) == 1 else f"({' | '.join(names)})"


def _is_plain(word: str) -> bool:
    return (word.isascii() and word.isalpha()) or len(tokenise(word)) == 1


def _named(written: str, written_label: str | None = None) -> Pattern:
    name = normal_name(written)
    label = normal_name(written_label or written)
    if written_label and (name in EDGES or label in KEYWORDS or not label.isidentifier()):
        raise mistake(f'<{written}> cannot be named "{written_label}".', "Choose another word.")
    return patterns.Check(EDGES[name]) if name in EDGES else patterns.Lookup(name, label=label)
