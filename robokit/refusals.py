"""The ways in which a server says no. Each carries one sentence for the person who asked."""

from robokit.problem import RobokitError


class NotJoined(RobokitError):
    """The visitor has shown no code or key."""


class NotAllowed(RobokitError):
    """The visitor is known, but may not do this."""


class NotFound(RobokitError):
    """There is no such group, post, file or brick, as far as this visitor may know."""


class TooMuch(RobokitError):
    """A flood or a full queue: the same request may work in a moment."""


class Conflict(RobokitError):
    """Somebody else changed the file first. `text` is theirs, or None if they deleted it."""

    def __init__(self, message: str, text: str | None) -> None:
        super().__init__(message)
        self.text = text
