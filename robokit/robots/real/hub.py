"""What a kind of robot must do: obey one short order, and report.

    hub.send(Order(number=7, speeds={"B": 400, "C": 400}))
    report = hub.receive(0.01)      # None until it comes

No order makes the hub wait, and each one expires. So a Stop is never held up, and wheels that
hear nothing more stop by themselves.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from robokit.problem import RobokitError, mistake
from robokit.robots.driver import Ability
from robokit.robots.frame import Reading
from robokit.robots.real.kinds import Address

LONGEST_ORDER_SECONDS = 0.4
LATE_SECONDS = 0.45
"""An order that comes this long after the hub's last report was held up, and starts no motor."""
MOST_LINES_BEFORE_READY = 1_000


@dataclass(frozen=True, slots=True)
class Note:
    hertz: float
    seconds: float


HUSH = Note(0, 0)


@dataclass(frozen=True, slots=True)
class Order:
    number: int = 0
    """From 0 to 255. Its report repeats it."""
    speeds: Mapping[str, float] = field(default_factory=dict)
    """Degrees a second for at most two motors, by port letter. Zero brakes."""
    seconds: float = LONGEST_ORDER_SECONDS
    """How long the motors run, unless another order comes."""
    lights: str = ""
    sound: Note | str | None = None
    """A note, or words. Either cuts short the sound before it."""
    watch: str = ""
    """A reading that the report must have, if the sensor can give it yet."""
    survey: bool = False
    """Whether the report must also be up to date on every port, reading and the battery."""


@dataclass(frozen=True, slots=True)
class Report:
    number: int
    seconds: float
    """On the hub's own clock."""
    degrees: Mapping[str, float]
    """How far each motor that is plugged in has turned, by port letter."""
    readings: Mapping[str, Reading]
    """The heading counts clockwise from anywhere."""
    ports: Mapping[str, str]
    """What is plugged in, such as {"outB": "large motor"}. A name ends in the port's label."""
    volts: float | None = None
    sounding: bool = False
    """Whether a sound of unknown length is still going."""
    trouble: str = ""
    """Why the order's lights or sound failed."""


class Hub(ABC):
    """One connection, used by one thread at a time. A broken one raises OSError."""

    address: Address
    """Leads to this very hub again, even if the address that found it fits others too."""
    lights: Collection[str]
    lacks: tuple[Ability, ...] = ("speech",)
    """The sounds that it cannot make."""
    cannot_see: tuple[str, ...] = ()
    """The floor colours that it cannot tell."""

    def start(self) -> None:  # noqa: B027
        """Run robokit's program on the hub, if it needs one. Raises RobokitError."""

    def did_not_start(self, said: str, hint: str) -> RobokitError:
        message = f"robokit's program did not start on {self.address}."
        return mistake(f"{message} It said: {said[:300] or 'nothing'}.", hint)

    @abstractmethod
    def send(self, order: Order) -> None: ...

    @abstractmethod
    def receive(self, seconds: float) -> Report | None:
        """The next report, or None if nothing that makes sense comes in this time."""

    @abstractmethod
    def close(self) -> None:
        """Let go of the hub, with its motors off. It never raises."""


class Lines:
    """Whole lines, out of bytes that come in any pieces."""

    _LONGEST = 4096

    def __init__(self) -> None:
        self._waiting = b""

    def add(self, piece: bytes) -> list[bytes]:
        *lines, rest = (self._waiting + piece).split(b"\n")
        self._waiting = rest[-self._LONGEST :]
        return lines
