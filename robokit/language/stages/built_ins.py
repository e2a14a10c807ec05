"""The stages that find what a pattern can name with no list."""

from robokit.language.document import Document, Source
from robokit.language.names import CAPITAL, HASHTAG, UNKNOWN
from robokit.language.values import AS_TYPED

_TOKENISER = Source("tokens")


class Hashtags:
    """`<hashtag>`: all the tokens that one hashtag was cut into."""

    def annotate(self, document: Document) -> None:
        tokens = document.tokens
        for first, token in enumerate(tokens) if "#" in document.text else ():
            if token.typed.startswith("#") and token.form != "#":
                last = first + 1
                while last < len(tokens) and _goes_on_from_a_hashtag(document, last):
                    last += 1
                document.mark(HASHTAG, first, last, AS_TYPED, _TOKENISER)


def _goes_on_from_a_hashtag(document: Document, at: int) -> bool:
    board = document.board
    is_joined = board.characters(at - 1, at)[1] == board.characters(at, at + 1)[0]
    return is_joined and document.tokens[at].typed.lstrip("_")[:1].isalnum()


class UnknownWords:
    """`<unknown>`: a word that is in no entry of any list or pattern."""

    def annotate(self, document: Document) -> None:
        tokens = enumerate(document.tokens)
        document.board.add_each(UNKNOWN, [at for at, token in tokens if token.listed is None])


class Capitals:
    """`<capital>`: a word typed with a capital first letter, and then lower case."""

    def annotate(self, document: Document) -> None:
        # Most tokens are typed just as they are read, which rules them out quickly.
        capitals = [
            at
            for at, token in enumerate(document.tokens)
            if (typed := token.typed) != token.form
            if typed[:2].istitle() and typed[1:2].islower() and typed[1:].islower()
        ]
        document.board.add_each(CAPITAL, capitals)
