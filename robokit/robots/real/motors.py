"""Which motor does which job, which way round it is, and how far it has turned."""

from collections import defaultdict
from itertools import product

from robokit.problem import RobokitError, mistake
from robokit.robots.real.hub import Report
from robokit.robots.real.settings import AUTO, Settings

WHEELS, ARMS = ("left", "right"), ("gripper", "pen")
_FASTEST = 2_000
"""In degrees a second: more than any LEGO motor can do."""


class Motors:
    """Angles are degrees, positive in the direction that is forward."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.ports = {job: getattr(settings, f"{job}_motor") for job in WHEELS + ARMS}
        """A port that was found is kept, so a pulled cable cannot make a gripper a wheel."""
        self.turned: dict[str, float] = defaultdict(float)
        """By job, and carried across unplugging."""

    def sign(self, job: str) -> int:
        is_mirrored = job == "left" and self.settings.kind.mirrored
        return -1 if is_mirrored != (self.ports[job] in tuple(self.settings.reversed)) else 1

    def note(self, before: Report | None, report: Report) -> None:
        if AUTO in self.ports.values():
            self._find(report)
        for job, port in self.ports.items():
            if before and port in before.degrees and port in report.degrees:
                degrees = report.degrees[port] - before.degrees[port]
                # A motor whose plug is loose for a moment counts from zero again.
                if abs(degrees) < _FASTEST * min(report.seconds - before.seconds + 0.05, 5):
                    self.turned[job] += self.sign(job) * degrees

    def name(self, job: str) -> str:
        port = self.ports[job]
        return f"{job} motor" if port == AUTO else f"{job} motor (port {port})"

    def require(self, job: str, report: Report) -> None:
        if self.ports[job] == AUTO and job in WHEELS:
            hint = "Plug in two motors of one size, or set left_motor and right_motor."
            raise mistake("The robot's wheels cannot be found.", hint)
        if self.ports[job] not in report.degrees:
            raise not_plugged_in(self.name(job))

    def _find(self, report: Report) -> None:
        """The wheels are the first two motors of one size. Any others are the gripper and pen."""
        sizes = {name[-1:]: size for name, size in report.ports.items()}
        free = sorted(report.degrees.keys() - self.ports.values())
        choices = [free if self.ports[job] == AUTO else [self.ports[job]] for job in WHEELS]
        for left, right in product(*choices):
            if left != right and sizes.get(left) == sizes.get(right):
                self.ports.update(left=left, right=right)
                break
        if AUTO not in (self.ports["left"], self.ports["right"]):
            spare = (port for port in free if port not in self.ports.values())
            for job in ARMS:
                if self.ports[job] == AUTO:
                    self.ports[job] = next(spare, AUTO)


def not_plugged_in(name: str) -> RobokitError:
    return mistake(f"The {name} is not plugged in.", "Check its cable.")
