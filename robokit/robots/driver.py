"""What a robot's hardware must do, be it simulated or real."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from threading import Event
from typing import Literal, get_args

from robokit import limits
from robokit.problem import RobokitError
from robokit.robots import chassis
from robokit.robots.arena import Arena
from robokit.robots.catalogue import ability_for
from robokit.robots.frame import Reading, Readings
from robokit.robots.motion import Move
from robokit.robots.scene import LIVE_TRAIL_CORNERS, Part, Scene

Sensor = Literal["distance", "colour", "reflection", "touching", "heading"]
Ability = Literal[Sensor, Part, "beep", "speech", "notes"]
SENSORS: tuple[Sensor, ...] = get_args(Sensor)
ABILITIES: frozenset[Ability] = frozenset(get_args(Ability))

_EQUIPMENT = {
    "distance": "distance sensor",
    "colour": "colour sensor",
    "reflection": "light sensor",
    "touching": "bumper",
}
_BEEP_SECONDS = 0.3
_SECONDS_A_LETTER = 0.07


class Driver(ABC):
    """The hardware. It tells its `scene` what it has done, and everyone else looks there.

    Methods that take `stop` block until they are done, and raise Interrupted once it is set.
    They raise RobokitError if the robot cannot do the job. The others are quick, and safe to
    call from any thread.
    """

    abilities: frozenset[Ability] = ABILITIES
    """What it has besides two wheels. The page makes the sounds that it cannot, and a step that
    needs anything else is refused."""
    cures: Mapping[str, str] = {}
    """For an ability that it lacks but could have, what to say instead of a bare refusal."""
    most_cm: float = limits.STEP_CM
    """The furthest that one step may go."""
    top_speed: float = chassis.TOP_SPEED
    track_cm: float = chassis.TRACK
    is_real: bool = True
    """The scene of a real robot is a belief: nothing tells it of a block moved by hand."""

    def __init__(self, arena: Arena, trail_corners: int = LIVE_TRAIL_CORNERS) -> None:
        self.scene = Scene(arena, self.readings, trail_corners)

    def expect_able(self, verb: str, arguments: Mapping[str, object]) -> None:
        """Raises RobokitError if it lacks a part that this step needs."""
        if (need := ability_for(verb, arguments)) and need not in self.abilities:
            lack = f"This robot has no {_EQUIPMENT.get(need, need)}."
            raise RobokitError(self.cures.get(need, lack))

    @abstractmethod
    def move(self, move: Move, stop: Event) -> str:
        """Carry out a move with `motion.Pilot`, and say how it ended."""

    @abstractmethod
    def wait(self, seconds: float, stop: Event) -> None: ...

    @abstractmethod
    def sense(self, reading: str, stop: Event) -> Reading: ...

    @abstractmethod
    def set_part(self, part: Part, state: str, stop: Event) -> None: ...

    def play(self, text: str | None, stop: Event) -> None:
        """Speak the text on the page, or beep if there is none. A robot may do so itself."""
        self.scene.note_sound(text, for_page=True)
        self.wait(_BEEP_SECONDS + _SECONDS_A_LETTER * len(text or ""), stop)

    def play_note(self, hertz: float, seconds: float, stop: Event) -> None:
        """Sound a note on the page. A robot with a speaker of its own plays it there instead."""
        self.scene.note_tone(hertz, seconds, for_page=True)
        self.wait(seconds, stop)

    @abstractmethod
    def clock(self) -> float:
        """The robot's time, in seconds."""

    @abstractmethod
    def readings(self) -> Readings:
        """The latest value of each sensor, without waiting for the robot."""

    @abstractmethod
    def close(self) -> None: ...

    def random_seed(self) -> int | None:
        """Where the next post's `random` starts from, or None for anywhere."""
        return None

    def announce(self, text: str | None = None) -> None:
        """Speak or beep now, outside any run."""
        self.scene.note_sound(text)

    def reset(self, arena: Arena | None = None) -> None:
        """Make this the start again, with no trail, of another arena if one is given."""
        self.scene.reset(arena)
