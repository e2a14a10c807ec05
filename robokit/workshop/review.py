"""The teacher's word on posts: those that are held, and the one on the projector."""

from contextlib import suppress

from msgspec.structs import replace

from robokit.problem import RobokitError
from robokit.refusals import NotAllowed
from robokit.session.turn import State
from robokit.workshop.log import Entry
from robokit.workshop.posting import expect_held, explanation, post
from robokit.workshop.room import Room


async def release(room: Room, entry: Entry) -> None:
    """Run a held post after all: now, or else when the pause ends. Until then it stays held."""
    expect_held(entry)
    group = room.groups[entry.group]
    if group.settings.muted:
        raise NotAllowed("That team is muted, so this post stays held. Unmute it first.")
    if room.settings.paused:
        group.released.add(entry.id)
    else:
        await post(room, entry)


async def run_released(room: Room) -> None:
    """For the end of a pause. A post that cannot run after all stays held."""
    for group in room.groups.values():
        while group.released and not room.settings.paused:
            group.released.remove(oldest := min(group.released))
            with suppress(RobokitError):
                await release(room, room.entry(oldest))


def dismiss(room: Room, entry: Entry) -> None:
    expect_held(entry)
    room.record(replace(entry, outcome=entry.outcome.to(State.DISMISSED)))


async def approve(room: Room, entry: Entry) -> None:
    """Put a post on the projector, in place of the last, and let reports quote it."""
    if entry.held_for:
        raise RobokitError("A held post cannot be shown. Release it first.")
    await explanation(room, entry)
    entry = room.record(replace(room.entry(entry.id), approved=True))
    room.speech.ask(entry.kit_of, entry.answer.phrase)
    room.shown = entry.id


def withdraw(room: Room, entry: Entry) -> None:
    if room.shown == entry.id:
        room.shown = None
    room.record(replace(entry, approved=False))
