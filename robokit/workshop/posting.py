"""The way of a post through the room: read, filtered, logged, and queued for a robot."""

import asyncio
import logging
import sqlite3
import time
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from robokit import limits
from robokit.kits.kit import Kit, build_kit
from robokit.language.explanation import Explanation
from robokit.problem import Problem, RobokitError
from robokit.refusals import NotAllowed, TooMuch
from robokit.session.session import Session
from robokit.session.turn import State, Turn
from robokit.step import Step
from robokit.store import to_json, well_formed
from robokit.workshop.group import Group
from robokit.workshop.job import Job
from robokit.workshop.log import Entry
from robokit.workshop.moderation import filter_in_use, why_held, without_emails
from robokit.workshop.room import Room
from robokit.workshop.station import Station

PLAN_BYTES = 25_000

_SECONDS_CHARGED_FOR_A_STOP = 0.01
_PLAIN_STOP = """
- when: <start> (<mention> | <mark> | please | robot | hey | no)* stop
  do: stop()
"""
_STOP_BUTTON = build_kit({"rules/stop.yaml": _PLAIN_STOP})


@dataclass(frozen=True, slots=True)
class _Reading:
    turn: Turn
    explanation: Explanation
    why_held: str


def new_entry(
    room: Room, group: Group, text: str, *, device: int = 0, via: str = "page", author: str = ""
) -> Entry:
    # One character past the limit is enough for the kit to refuse it.
    text = well_formed(text[: limits.POST_CHARACTERS + 1])
    if room.filter:
        too_long = len(text) > limits.POST_CHARACTERS
        text = without_emails(text).ljust(len(text) * too_long)
    return Entry(group.id, text, time.time(), group.id, device, via, author)


def stop_if_asked(room: Room, group: Group, text: str) -> bool:
    """A post that opens with a stop acts before any queue, filter or limit can refuse it."""
    budget = group.stop_reader.budget
    if budget.seconds_overdrawn():
        # Its flood leaves no time even for a quick look, and stopping is the safe guess.
        if room.station_for(group).busy or group.line.locked():
            room.stop(group)
        return False
    kits = (one.kit.folder.now.kit for one in {group, room.host_for(group)})
    if is_stop := any(budget.pay_for(_opens_with_stop, kit, text) for kit in kits):
        room.stop(group)
        budget.spend(_SECONDS_CHARGED_FOR_A_STOP)
    return is_stop


def _opens_with_stop(kit: Kit, text: str) -> bool:
    """Pupils set a robot going lessons before they write a rule for the word on the button."""
    return kit.opens_with_stop(text) or (
        _STOP_BUTTON.opens_with_stop(text) and not kit.opens_with_stop("stop")
    )


async def post(room: Room, entry: Entry) -> Entry:
    """Once this returns, the post is in the log, and its robot is busy if it asked for a move.

    A post that is in the log already has been held, and is read without the filter.
    Raises NotAllowed for a muted group, and TooMuch for a flood or a full queue.
    """
    group = room.group(entry.group)
    is_stop = stop_if_asked(room, group, entry.text)
    if group.settings.muted:
        raise NotAllowed("Your teacher has muted your group for now.")
    if entry.device and not (entry.id or is_stop):
        group.count_request()
    line, host, station = group.line, room.host_for(group), room.station_for(group)
    kit, reader = host.kit.folder.now.kit, group.stop_reader if is_stop else group.reader
    session = station.session(group.id, kit)
    async with line:
        reading = await reader.run(_read, room, entry, session, kit)
        turn = reading.turn
        is_current = station is room.station_for(group) and station.holds(group.id, session)
        is_overtaken = line is not group.line or not is_current
        if turn.stops and not (is_stop or is_overtaken):
            room.stop(group, overtakes=False)
        if reading.why_held:
            stop = [Step("stop")] * (is_stop or turn.stops)
            return room.record(replace(entry, steps=stop).held("filter", reading.why_held))
        if entry.id:
            # A second click, or a dismissal, may have come while it was read.
            expect_held(room.entry(entry.id))
        job = Job(group.id, host.id, session, turn, partial(_note, room))
        _admit(room, job, station, is_overtaken)
        entry = room.record(job.noted_on(entry), reading.explanation)
        if turn.state is State.QUEUED:
            job.post = entry.id
            job.allow_sound = partial(_allow_sound, room, asyncio.get_running_loop(), job)
            station.submit(job)
        return entry


def _read(room: Room, entry: Entry, session: Session, kit: Kit) -> _Reading:
    turn, found = session.read(entry.text, kit), ""
    if len(to_json([step.to_json() for step in turn.steps])) > PLAN_BYTES:
        turn.steps = []
        turn.fault = Problem(f"These steps hold more than the limit of {PLAN_BYTES:,} bytes.")
    if room.filter and not entry.id:
        abuse_filter = filter_in_use(room.filter.folder.now)
        found = why_held(abuse_filter, entry.text[: limits.POST_CHARACTERS])
    return _Reading(turn, turn.explain(), found and f"The filter found {found}.")


def _admit(room: Room, job: Job, station: Station, is_overtaken: bool) -> None:
    """Give a post that has been read its state."""
    turn = job.turn
    moves = any(step.name != "stop" for step in turn.steps)
    if moves and room.settings.paused:
        turn.become(State.PAUSED)
    elif is_overtaken and not turn.steps:
        turn.become(State.REFUSED if turn.fault else State.NOTHING)
    elif is_overtaken:
        turn.become(State.QUEUED)
        turn.become(State.STOPPED)
    else:
        if moves and (why := station.why_full(job)):
            raise TooMuch(f"The queue is full: {why}. Wait for the robot, or press Stop.")
        job.session.accept(turn)
        if turn.steps and not moves:
            # The stop has acted, and must not wait for its turn in a crowd.
            turn.become(State.RUNNING)
            turn.become(State.DONE)


def _allow_sound(room: Room, loop: asyncio.AbstractEventLoop, job: Job, text: str | None) -> bool:
    """Called in the robot's thread."""
    if text is None or room.solo or text in room.speech.allowed:
        return room.settings.sound
    job.unspoken = text
    loop.call_soon_threadsafe(room.speech.ask, job.kit_of, text)
    return False


def _note(room: Room, job: Job) -> None:
    """Bring a post up to date with its job. Only its end is worth a write to the log."""
    group = room.groups[job.group]
    entry = job.noted_on(group.feed.get(job.post) or room.entry(job.post))
    group.show(entry)
    if not job.is_over:
        return
    if entry.kit_of != entry.group:
        room.speech.ask(entry.kit_of, entry.answer.phrase)
    try:
        room.log.keep(replace(entry, path=job.path))
    except sqlite3.Error as error:
        # The post itself is in the log, and a full disk must not jam the queue.
        logging.getLogger("robokit").error("A post's outcome was not saved: %s.", error)


async def explanation(room: Room, entry: Entry) -> bytes:
    """As JSON, by the kit and the conversation that read the post. A held one is read afresh."""
    if kept := room.log.explanation(entry.id):
        return kept
    kit = room.groups[entry.kit_of].kit.folder.now.kit
    made = await room.groups[entry.group].reader.run(kit.explain, entry.text, refusable=False)
    if not entry.held_for:
        room.log.keep_explanation(entry.id, made)
    return to_json(made.to_json())


def expect_held(entry: Entry) -> None:
    if entry.outcome is not State.HELD:
        raise RobokitError("That post is no longer held.")
