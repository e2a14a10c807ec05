"""The finale: a mission in front of the room, with a point for each post that a kit gets right."""

import asyncio
import secrets
from collections.abc import Callable
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from robokit.course.grading import summarise_miss
from robokit.course.lessons import load_course
from robokit.course.markup import picture_address
from robokit.course.missions import (
    Heat,
    Mission,
    load_mission,
    open_heat,
    scripted_heat,
    taught_kit,
)
from robokit.course.progress import FinaleNote
from robokit.kits.kit import Kit
from robokit.problem import RobokitError
from robokit.refusals import NotFound
from robokit.workshop.room import Room
from robokit.workshop.worker import in_thread

MOST_POSTS = 30

_POSTS_OFFERED = 20
_LONGEST_OFFERED = 140


class Played(Struct, frozen=True):
    post: str
    wanted: str
    right: list[int]
    """The teams that got it right."""
    source: int = 0
    """Its number in the log, if it was one of the room's."""


class Offer(Struct, frozen=True):
    id: int
    post: str
    wanted: str


class Game(Struct, frozen=True):
    mission: str
    seed: int
    title: str
    story: str
    length: int
    """How many posts its script has."""
    picture: str
    is_ranked: bool
    played: list[Played] = []
    is_over: bool = False

    @property
    def scripted(self) -> int:
        """How many of those have been played."""
        return sum(not each.source for each in self.played)

    def points(self, team: int) -> int:
        return sum(team in each.right for each in self.played)


class Finale:
    """Kits stay open to editing, so a team can learn from one post before the next."""

    def __init__(self, room: Room, referee: Callable[[], Kit]) -> None:
        """The `referee` says what is right for the room's own posts."""
        self._room, self._referee = room, referee
        self._playing = asyncio.Lock()
        self.game: Game | None = room.store.load("finale", Game | None, None)  # type: ignore[arg-type]

    async def start(self, name: str, is_ranked: bool) -> None:
        def prepare() -> Game:
            seed = secrets.randbits(32)
            mission = load_mission(load_course(), name, seed)
            script, words = mission.script, (mission.title, mission.story)
            picture = picture_address(script.stage(0))
            return Game(name, seed, *words, len(script.lines), picture, is_ranked)

        async with self._playing:
            self._keep(await in_thread(prepare))

    async def play(self, number: int, source: int = 0) -> None:
        """Play the script's next post, or one from the log, unless that `number` has been."""
        async with self._playing:
            game = self._going()
            if number != len(game.played) + 1:
                return
            if number > MOST_POSTS:
                raise RobokitError(f"A mission has at most {MOST_POSTS} posts. Finish this one.")
            text = self._text_of(source) if source else ""
            heat = await in_thread(self._heat, game, text)
            players = self._room.teams_present()
            tries = (in_thread(_try, heat, group.kit.folder.now.kit) for group in players)
            notes = dict(zip(players, await asyncio.gather(*tries), strict=True))
            right = [group.id for group, note in notes.items() if not note.miss]
            played = [*game.played, Played(heat.post, heat.wanted, right, source)]
            game = replace(game, played=played, picture=picture_address(heat.right))
            self._keep(game)
            for group, note in notes.items():
                note = replace(note, points=game.points(group.id), posts=number)
                group.keep_progress(replace(group.progress, finale=note))

    async def offers(self) -> list[Offer]:
        """The room's latest posts that have a clear right answer. None of them was ever held."""
        game = self._going()
        feeds = (entry for group in self._room.teams_present() for entry in group.feed.values())
        entries = sorted(feeds, key=lambda entry: entry.id)
        texts = {e.text.casefold(): e for e in entries if len(e.text) <= _LONGEST_OFFERED}
        played = {each.post.casefold() for each in game.played}
        latest = [e for text, e in texts.items() if not e.held_by and text not in played][::-1]

        def find() -> list[Offer]:
            heat_of = self._open_heats(self._mission(game))
            found: list[Offer] = []
            for entry in latest[: 3 * _POSTS_OFFERED]:
                if len(found) < _POSTS_OFFERED and (heat := heat_of(entry.text)):
                    found.append(Offer(entry.id, entry.text, heat.wanted))
            return found

        return await in_thread(find)

    async def finish(self) -> None:
        async with self._playing:
            self._keep(self.game and replace(self.game, is_over=True))

    async def put_away(self) -> None:
        """The teams' points stay in their marks."""
        async with self._playing:
            self._keep(None)
            for group in self._room.groups.values():
                if note := group.progress.finale:
                    points = FinaleNote(note.points, note.posts)
                    group.keep_progress(replace(group.progress, finale=points))

    def _keep(self, game: Game | None) -> None:
        self._room.store.save("finale", game)
        self.game = game

    def _going(self) -> Game:
        if self.game is None or self.game.is_over:
            raise RobokitError("No mission is going on. Start one first.")
        return self.game

    def _text_of(self, number: int) -> str:
        entry = self._room.log.find(number)
        if entry is None or entry.held_by:
            raise NotFound("There is no such post to play.")
        return entry.text

    def _mission(self, game: Game) -> Mission:
        return load_mission(load_course(), game.mission, game.seed)

    def _open_heats(self, mission: Mission) -> Callable[[str], Heat | None]:
        taught = taught_kit(load_course(), mission)
        return partial(open_heat, mission.script.arena, referee=self._referee(), taught=taught)

    def _heat(self, game: Game, text: str) -> Heat:
        mission = self._mission(game)
        if text:
            if heat := self._open_heats(mission)(text):
                return heat
            raise RobokitError("That post has no clear right answer. Choose another.")
        if game.scripted >= len(mission.script.lines):
            raise RobokitError(
                "That was the mission's last post. Play one of the room's, or finish."
            )
        return scripted_heat(mission, game.scripted)


def _try(heat: Heat, kit: Kit) -> FinaleNote:
    miss = heat.attempt(kit)
    return FinaleNote(post=heat.post, miss=summarise_miss(miss) if miss else None)
