"""One group: its kit, its own robot, its feed, and what the teacher has set for it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

from msgspec import Struct, structs

from robokit.course.progress import Progress
from robokit.problem import RobokitError
from robokit.refusals import NotFound, TooMuch
from robokit.robots.arena import Arena
from robokit.robots.arena_file import arena_names, load_arena, parse_arena
from robokit.session.turn import State
from robokit.store import Store
from robokit.workshop.live_kit import LiveKit
from robokit.workshop.log import Entry, Log
from robokit.workshop.roster import Team
from robokit.workshop.station import Station
from robokit.workshop.worker import Worker, share

FEED_POSTS = 50
FEED_BYTES = 250_000
_BYTES_WORTH_A_REQUEST = 25_000


class GroupSettings(Struct, frozen=True):
    muted: bool = False
    help: bool = False
    show_drawing: bool = False
    """A trail can spell a word, so the projector shows none until the teacher says so."""
    arena: str = ""


class Group:
    def __init__(self, team: Team, kit: LiveKit, station: Station, store: Store, solo: bool):
        self.id, self.name, self.colour = team.id, team.name, team.colour
        self.kit = kit
        self.station = station
        """Its own robot. `Room.station_for` gives the one that its posts drive now."""
        self.arena: Arena = station.driver.scene.arena
        """Where its own robot belongs. During a swap round the robot may be in another."""
        self.arenas = store.load(f"arenas {self.id}", dict[str, str], {})
        """The text of the arena that it drew, "own", and of the one from the teacher, "class"."""
        self.settings = store.load(f"group {self.id}", GroupSettings, GroupSettings())
        self.progress = stored_progress(store, self.id)
        self.requests = share(100, 20, solo=solo)
        self.reader = Worker(share(1, 0.1, solo=solo))
        self.stop_reader = Worker(share(0.5, 0.1, solo=solo))
        """Posts that stop the robot are read apart, so that no flood can crowd them out."""
        self.line = asyncio.Lock()
        """Posts are read in the order of their arrival. A stop starts a new line."""
        self.released: set[int] = set()
        """Held posts that the teacher has let run, and that wait for a pause to end."""
        self.watchers: set[Callable[[], None]] = set()
        self.feed: dict[int, Entry] = {}
        """Its latest posts by id, oldest first."""
        for entry in Log(store).latest(self.id, FEED_POSTS):
            self.show(entry)
        self.posts = Log(store).count(self.id)
        self.last_active = max((entry.time for entry in self.feed.values()), default=None)
        self.notice = ""
        self._store = store
        kit.on_change = self.changed
        self._tell_kit_of_arenas()

    def show(self, entry: Entry) -> None:
        """Put a new or changed post in the feed, unless it is too old for it."""
        feed = self.feed
        if entry.id in feed or entry.id > max(feed, default=0):
            feed[entry.id] = entry
        while len(feed) > FEED_POSTS or (len(feed) > 1 and self._feed_bytes() > FEED_BYTES):
            del feed[min(feed)]
        self.changed()

    @property
    def last_error(self) -> str:
        """Of the latest post that ran to its end or could not."""
        ended = (State.DONE, State.FAILED, State.REFUSED)
        last = next((e for e in reversed(self.feed.values()) if e.outcome in ended), None)
        return last.message if last and last.outcome is not State.DONE else ""

    def count_request(self) -> None:
        if self.requests.seconds_overdrawn():
            raise TooMuch("Your group is sending too much at once. Wait a moment.")
        self.requests.spend()

    def count_sending_of_feed(self) -> None:
        """A feed of long posts takes as long to send as many ordinary answers."""
        self.requests.spend(self._feed_bytes() // _BYTES_WORTH_A_REQUEST)

    def _feed_bytes(self) -> int:
        return sum(entry.size for entry in self.feed.values())

    def start_new_line(self) -> None:
        """Its posts that have not reached the robot's queue will never run."""
        self.line, self.released = asyncio.Lock(), set()
        self.changed()

    def arena_named(self, name: str) -> Arena:
        """One of its `arenas`, or a shipped one. A page may never name a file."""
        if name in self.arenas:
            return drawn_arena(self.arenas[name])
        if name not in arena_names():
            raise NotFound("There is no such arena.")
        return load_arena(name)

    def keep_arena(self, name: str, text: str) -> None:
        self._store.save(f"arenas {self.id}", self.arenas | {name: text})
        self.arenas[name] = text
        self._tell_kit_of_arenas()

    def _tell_kit_of_arenas(self) -> None:
        """So that a rule's examples may name their things, whichever arena the robot is in."""
        known = [self.arena]
        for name in self.arenas:
            with suppress(RobokitError):
                known.append(self.arena_named(name))
        self.kit.know_things_in(known)

    def change_settings(self, **changes: object) -> None:
        self.settings = structs.replace(self.settings, **changes)
        self.changed()
        self._store.save(f"group {self.id}", self.settings)

    @property
    def progress_shown(self) -> Progress | dict[str, object]:
        """Empty until the team has begun the course."""
        return {} if self.progress == Progress() else self.progress

    def keep_progress(self, progress: Progress) -> None:
        self._store.save(f"progress {self.id}", progress)
        self.progress = progress
        self.changed()

    def changed(self) -> None:
        """Have its pages brought up to date now, rather than at their next tick."""
        for watcher in self.watchers:
            watcher()


def stored_progress(store: Store, group: int) -> Progress:
    return Progress.from_json(store.load(f"progress {group}", object, None))


# The teacher's arena goes to every group, and each is checked before it is kept.
@lru_cache(maxsize=4)
def drawn_arena(text: str) -> Arena:
    return parse_arena(text, "arena.yaml")
