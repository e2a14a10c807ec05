"""The names of lists and annotations, and those that the language itself provides."""

import re
import unicodedata
from functools import lru_cache

COMMAND = "command"
UNSURE = "unsure"
NUMBER = "number"
NOTHING = "nothing"
ANY = "any"
HASHTAG = "hashtag"
UNKNOWN = "unknown"
CAPITAL = "capital"
NO_ANNOTATION = "(no annotation)"
"""Stands in a post's history for a JAPE rule that only used words up."""

TOKEN, SPACE_TOKEN, LOOKUP = "Token", "SpaceToken", "Lookup"
"""The types that GATE gives to tokens and list entries."""

TOKEN_NAMES = frozenset({ANY, HASHTAG, NUMBER, "link", "mark", "mention"})
"""What the tokeniser finds with no list. A list of the same name adds to it."""

KEYWORDS = frozenset({ANY, "as", "end", "newline", "not", NOTHING, "or", "start"})


@lru_cache(maxsize=4_096)
def normal_name(name: str) -> str:
    """Names ignore case, and a space or hyphen reads as `_`."""
    return re.sub(r"[\s-]", "_", unicodedata.normalize("NFKC", name.strip()).casefold())
