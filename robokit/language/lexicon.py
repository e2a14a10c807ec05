"""Word lists, and the trie of tokens in which all their entries are looked up at once."""

from collections.abc import Collection, Sequence
from copy import copy

from msgspec import Struct

from robokit.language.languages import Language
from robokit.language.tokens import Token, chunker, tokenise
from robokit.language.values import Value

_KINDS_WITH_NAMES = ("number", "mention", "link", "mark")


class Entry(Struct, frozen=True, gc=False):
    """A word or phrase of a list, or one that a pattern spells out."""

    text: str
    value: Value
    file: str = ""
    line: int = 0


class WordList(Struct, frozen=True):
    name: str
    file: str
    entries: list[Entry]


class Node(Struct, gc=False):
    """A token, or a run of tokens, that is an entry or a part of one."""

    entries: dict[str, Entry | None] = {}
    """By the name of each list that has it. None where it has the name for its kind of token."""
    following: dict[str, "Node"] = {}


class Lexicon:
    """
    >>> lexicon = Lexicon(Language())
    >>> _ = lexicon.add("turn", Entry("Hang a", 1))
    >>> lexicon.roots["hang"].following["a"].entries["turn"].value
    1
    """

    def __init__(self, language: Language, names_in_use: Collection[str] = ()) -> None:
        self.language = language
        self.roots: dict[str, Node] = {}
        """Has every token of every entry, whether or not an entry starts with it."""
        self.kinds = {
            kind: Node({kind: None} if kind in names_in_use else {}) for kind in _KINDS_WITH_NAMES
        }
        """The node of a token that is neither a word nor in any entry."""
        self._chunks = chunker(language)
        self._forms: dict[str, list[str]] = {}

    def add(self, name: str, entry: Entry) -> Entry:
        """Add an entry to a list. Gives the one that the list now has: an earlier one stays."""
        node, nodes = None, self.roots
        for form in self.forms_of(entry.text):
            if (node := nodes.get(form)) is None:
                node = nodes[form] = Node()
            nodes = node.following
        if node:
            node.entries[name] = entry = node.entries.get(name) or entry
        return entry

    def with_entry(self, name: str, entry: Entry) -> "Lexicon":
        """Another lexicon, with one more entry. The two share every node that is not on its way."""
        other = copy(self)
        other._forms = {}
        other.roots = nodes = dict(self.roots)
        for form in other.forms_of(entry.text):
            old = nodes.get(form) or Node()
            nodes[form] = Node(dict(old.entries), dict(old.following))
            nodes = nodes[form].following
        other.add(name, entry)
        return other

    def forms_of(self, entry: str) -> list[str]:
        """The forms of an entry's tokens, each of which is known from now on."""
        forms: list[str] = []
        for chunk in self._chunks(entry):
            forms += self._forms.get(chunk) or self._learn(chunk)
        return forms

    def _learn(self, chunk: str) -> list[str]:
        self._forms[chunk] = forms = []
        is_plain = chunk.isalpha() and chunk.isascii() and chunk.islower()
        for token in [Token(chunk, "word", chunk)] if is_plain else tokenise(chunk, self.language):
            forms.append(token.form)
            if token.form not in self.roots:
                kind = self.kinds.get(token.kind)
                self.roots[token.form] = Node(dict(kind.entries) if kind else {})
        return forms


def runs_from(node: Node | None, tokens: Sequence[Token], first: int) -> list[tuple[int, Node]]:
    """Each end and node on the way through the trie, where `node` is that of the first token."""
    runs, last = [], first + 1
    while node:
        runs.append((last, node))
        node = node.following.get(tokens[last].form) if last < len(tokens) else None
        last += 1
    return runs


def entry_for(name: str, tokens: Sequence[Token]) -> Entry | None:
    """The entry of a list that is exactly these tokens."""
    node = tokens[0].listed
    for token in tokens[1:]:
        node = node and node.following.get(token.form)
    return node.entries.get(name) if node else None
