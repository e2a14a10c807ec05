"""The live picture of a robot in its arena: its driver writes it, and pages and planners read."""

from collections import deque
from collections.abc import Callable, Sequence
from threading import RLock
from typing import Literal

from robokit.robots import gripper
from robokit.robots.arena import Arena
from robokit.robots.frame import Cursor, Frame, LinkStatus, Readings, Sound, Tone, TrailNews
from robokit.robots.pose import Point, Pose
from robokit.robots.things import Thing, things_in
from robokit.robots.trail import INKS, Trail

Part = Literal["gripper", "pen", "lights"]
LIVE_TRAIL_CORNERS = 5_000
AT_REST: dict[Part, str] = {"gripper": "open", "pen": "up", "lights": "off"}


class Scene:
    """Safe to share between threads. Hold `lock` to read or change several things as one."""

    def __init__(self, arena: Arena, read: Callable[[], Readings], trail_corners: int) -> None:
        self.lock = RLock()
        self.catch_up: Callable[[], None] | None = None
        """Set by a driver that notes its pose only now and then, unless it is asked to."""
        self._version = 0
        self.parts = dict(AT_REST)
        self.link: LinkStatus | None = None
        self._read, self._trail_corners = read, trail_corners
        self._restarts = 0
        self._sounds = deque([Sound(0, None)], maxlen=10)
        self.reset(arena)

    def reset(self, arena: Arena | None = None) -> None:
        """Put everything where the arena starts it. A real robot's parts stay as they are."""
        with self.lock:
            self.arena: Arena = arena or self.arena
            self.pose = self.arena.start
            self.blocks = [Pose(block.x_cm, block.y_cm) for block in self.arena.blocks]
            """Where each of the arena's blocks is now. The list is replaced, never changed."""
            self._shown = [(block, block.rounded()) for block in self.blocks]
            self.held: int | None = None
            self.route: Sequence[Point] = ()
            self._ink = 1
            self.clear_trail()

    @property
    def version(self) -> int:
        """Changes whenever the frame does."""
        if catch_up := self.catch_up:
            with self.lock:
                catch_up()
        return self._version

    def things(self) -> list[Thing]:
        """Every patch, then every block as it lies now."""
        with self.lock:
            return things_in(self.arena, self.blocks, self.held)

    def frame(self, since: Cursor | None = None) -> Frame:
        """What a page draws. `since` is the cursor of the last frame that it was sent."""
        with self.lock:
            if catch_up := self.catch_up:
                catch_up()
            # Only the blocks that have moved are rounded again.
            self._shown = [
                shown if shown[0] is block else (block, block.rounded())
                for block, shown in zip(self.blocks, self._shown, strict=True)
            ]
            cursor = Cursor(self._restarts, self.trail.count, self._sounds[-1].id)
            since = since or Cursor(-1, 0, cursor.sounds)
            restart = since.restarts != cursor.restarts
            return Frame(
                pose=self.pose.rounded(),
                blocks=[rounded for _, rounded in self._shown],
                held=self.held,
                gripper=self.parts["gripper"],
                pen=self.parts["pen"],
                ink=self._ink,
                lights=self.parts["lights"],
                readings=self._read(),
                route=[(round(x, 1), round(y, 1)) for x, y in self.route],
                sounds=[sound for sound in self._sounds if sound.id > since.sounds],
                trail=TrailNews(restart, self.trail.since(0 if restart else since.corners)),
                cursor=cursor,
                link=self.link,
            )

    def note_pose(self, pose: Pose, blocks: list[Pose] | None = None) -> None:
        """Without `blocks`, the held one is believed to come along, and the rest to lie still."""
        with self.lock:
            self.pose, self.blocks = pose, blocks or self.blocks
            if blocks is None and self.held is not None:
                self.blocks = list(self.blocks)
                size = self.arena.blocks[self.held].size_cm
                self.blocks[self.held] = gripper.carried(pose, size)
            self.trail.extend(pose.x_cm, pose.y_cm)
            self._version += 1

    def note_part(self, part: Part, state: str) -> None:
        with self.lock:
            is_new, self.parts[part] = state != self.parts[part], state
            if is_new and part == "pen":
                self._mark_trail()
            elif is_new and part == "gripper":
                self.held = self.within_reach() if state == "closed" else None
            self.note_pose(self.pose)

    def within_reach(self) -> int | None:
        """The index of the block that the gripper would take."""
        return gripper.within_reach(self.pose, self.arena, self.blocks)

    def note_ink(self, colour: str) -> None:
        with self.lock:
            self._ink = list(INKS).index(colour) + 1
            self._mark_trail()

    def clear_trail(self) -> None:
        with self.lock:
            self.trail = Trail(self._trail_corners, self.pose.point)
            self._restarts += 1
            self._version += 1
            if self.parts["pen"] == "down":
                self._mark_trail()

    def note_route(self, corners: Sequence[Point]) -> None:
        with self.lock:
            self.route = corners
            self._version += 1

    def note_link(self, link: LinkStatus) -> None:
        """Call it also when only the driver's readings have changed."""
        with self.lock:
            self.link = link
            self._version += 1

    def note_sound(self, text: str | None, for_page: bool = False) -> None:
        with self.lock:
            self._sounds.append(Sound(self._sounds[-1].id + 1, text, for_page=for_page))
            self._version += 1

    def note_tone(self, hertz: float, seconds: float, for_page: bool = False) -> None:
        with self.lock:
            self._sounds.append(
                Tone(self._sounds[-1].id + 1, None, hertz, seconds, for_page=for_page)
            )
            self._version += 1

    def _mark_trail(self) -> None:
        self.trail.mark(self._ink if self.parts["pen"] == "down" else 0)
        self._version += 1
