"""A post as each kind of reader may see it."""

from collections.abc import Mapping, Sequence

from msgspec import structs

from robokit.robots.catalogue import describe
from robokit.session.turn import State
from robokit.workshop.job import QUIET
from robokit.workshop.log import Answer, Entry
from robokit.workshop.moderation import Speech, public_step
from robokit.workshop.room import Room

_BRIEF_CHARACTERS = 300
_BRIEF_BYTES = 2_000
_HELD = {
    State.HELD: "This post waits for your teacher.",
    State.DISMISSED: "Your teacher set this aside.",
}
_HIDDEN_REPLY = "Their robot replied, in words that your teacher has not allowed."


class FeedPost(Answer, frozen=True, kw_only=True, omit_defaults=False):
    id: int
    group: int
    time: float
    text: str
    via: str
    author: str
    outcome: State
    message: str
    held_for: str
    approved: bool
    device: str
    steps: Sequence[Mapping[str, object]]
    words: Sequence[str]
    read_by: str = ""
    """The other team whose kit read it, in a swap round."""
    clipped: bool = False


def whole_post(entry: Entry) -> FeedPost:
    as_logged = ("id", "group", "time", "text", "via", "author", "outcome", "message", "approved")
    return FeedPost(
        **{name: getattr(entry, name) for name in as_logged},
        **structs.asdict(entry.answer),
        held_for=entry.held_for,
        device=entry.writer,
        steps=[step.to_json() for step in entry.steps],
        words=list(map(describe, entry.steps)),
    )


def brief_post(entry: Entry) -> FeedPost:
    """For lists of the whole room's posts, which no one group may swell."""
    if entry.size <= _BRIEF_BYTES:
        return whole_post(entry)
    text, message = entry.text[:_BRIEF_CHARACTERS], entry.message[:_BRIEF_CHARACTERS]
    brief = structs.replace(entry, text=text, message=message, steps=(), answer=Answer())
    return structs.replace(whole_post(brief), clipped=True)


def post_for_group(entry: Entry, room: Room) -> FeedPost:
    """Less what is held for the teacher, and the words of another group's kit."""
    if entry.held_for and room.filter:
        return whole_post(structs.replace(entry, text="", author="", message=_HELD[entry.outcome]))
    message = _why_quiet(entry.unspoken, room.speech) if entry.message == QUIET else entry.message
    entry, read_by = structs.replace(entry, message=message), ""
    if entry.kit_of != entry.group:
        entry, read_by = _as_a_guest_sees(entry, room.speech), room.groups[entry.kit_of].name
    is_open = entry.id == room.station_for(room.groups[entry.group]).open_question(entry.group)
    post = whole_post(entry)
    return structs.replace(post, read_by=read_by, choices=post.choices if is_open else ())


def post_for_projector(entry: Entry, speech: Speech) -> FeedPost:
    """Of an approved post: not what it printed or how it failed, which nobody has approved."""
    answer = _allowed_part(entry.answer, speech)
    return whole_post(structs.replace(entry, author="", device=0, message="", answer=answer))


def _as_a_guest_sees(entry: Entry, speech: Speech) -> Entry:
    answer, message = _allowed_part(entry.answer, speech), entry.message
    if entry.outcome in (State.FAILED, State.REFUSED):
        message = "The other group's kit could not do this."
    elif entry.answer.reply and not answer.reply:
        message = message or _HIDDEN_REPLY
    steps = list(map(public_step, entry.steps))
    return structs.replace(entry, steps=steps, answer=answer, message=message)


def _allowed_part(answer: Answer, speech: Speech) -> Answer:
    if answer.phrase in speech.allowed:
        return structs.replace(answer, meant=(), printed="", problem=None)
    return Answer(answer.step, things=answer.things)


def _why_quiet(unspoken: str, speech: Speech) -> str:
    if unspoken in speech.allowed:
        return "Your teacher has now allowed what the robot wanted to say. Post it again!"
    if speech.is_waiting(unspoken):
        return "The robot stays quiet until your teacher allows what it wants to say."
    return "The robot stayed quiet: your teacher did not allow those words."
