"""The robot's verbs and readings: what each means, whatever the driver."""

from collections.abc import Callable, Mapping
from threading import Event
from typing import Any

from robokit import limits
from robokit.problem import RobokitError, did_you_mean, mistake
from robokit.robots import chassis
from robokit.robots.catalogue import DEFAULT_DEGREES, refuse_call
from robokit.robots.courier import Courier
from robokit.robots.driver import Driver
from robokit.robots.frame import Reading
from robokit.robots.pitch import hertz
from robokit.robots.pose import COMPASS, Pose, compass_degrees
from robokit.robots.things import Thing, patch_under
from robokit.robots.wheels import Wheels


class Robot:
    """What a procedure is given as `robot`. This one, in a kit's `procedures.py`, tidies up:

        def tidy_up(robot):
            for thing in robot.things():
                if thing.kind == "block":
                    robot.put(thing, inside="garage")
            robot.go_home()
            robot.say("All tidy!")

    Lengths are cm and angles are degrees. Clockwise is positive, and heading 0 is up the page.
    Each verb returns when it is finished, with the wheels stopped. A Robot lasts for one post. The
    session turns names such as "garage" into Things before they arrive here.
    """

    def __init__(
        self, driver: Driver, stop: Event, allow_sound: Callable[[str | None], bool]
    ) -> None:
        self._driver, self._stop, self._allow_sound = driver, stop, allow_sound
        self._scene = driver.scene
        self._wheels = Wheels(driver, stop)
        self._courier = Courier(driver, self._wheels, stop)
        self.random_seed = driver.random_seed()

    @property
    def seconds(self) -> float:
        """The robot time that this post has used."""
        return self._wheels.seconds

    def call(self, name: str, arguments: Mapping[str, Any]) -> Any:
        """Check the values of a call from a rule or a procedure, and make it."""
        if reason := refuse_call(name, arguments, self._driver.most_cm):
            raise RobokitError(reason)
        self._driver.expect_able(name, arguments)
        self._wheels.time_left()
        return getattr(self, name)(**arguments)

    def forward(
        self,
        cm: float | None = None,
        seconds: float | None = None,
        until: str = "",
        speed: str = "normal",
    ) -> None:
        """Drive straight until the first of `cm`, `seconds` and `until`; with none, 20 cm."""
        self._wheels.drive(1, cm, seconds, until, speed)

    def backward(
        self,
        cm: float | None = None,
        seconds: float | None = None,
        until: str = "",
        speed: str = "normal",
    ) -> None:
        """Reverse until the first of `cm`, `seconds` and `until`; with none, 20 cm."""
        self._wheels.drive(-1, cm, seconds, until, speed)

    def left(self, degrees: float = DEFAULT_DEGREES) -> None:
        """Turn anticlockwise on the spot."""
        self._wheels.turn(-degrees)

    def right(self, degrees: float = DEFAULT_DEGREES) -> None:
        """Turn clockwise on the spot."""
        self._wheels.turn(degrees)

    def turn_around(self) -> None:
        """Turn 180 degrees clockwise."""
        self.right(180)

    def spin(self) -> None:
        """Turn 360 degrees clockwise."""
        self.right(360)

    def wheels(self, left: float, right: float, seconds: float = 1) -> None:
        """Run each wheel at a percentage of its top speed."""
        one_percent = chassis.TOP_SPEED / 100
        if speed := max(abs(left), abs(right)) * one_percent:
            self._wheels.roll(left * one_percent * seconds, right * one_percent * seconds, speed)
        else:
            self.wait(seconds)

    def steer_along_line(self, seconds: float = limits.STEP_SECONDS, edge: float = 45) -> None:
        """Drive up to a dark line, and follow it until it ends or the time is up."""
        self._wheels.follow_line(seconds, edge)

    def stop(self) -> None:
        """Every move ends with the wheels stopped, so there is nothing left to do."""

    def wait(self, seconds: float = 1) -> None:
        """Stand still."""
        self._wheels.wait(seconds)

    def go_to(self, place: Thing) -> None:
        """Drive into a patch, or up to a block, round whatever is in the way."""
        self._courier.go_to(place)

    def go_to_pose(self, x_cm: float, y_cm: float, heading: float | str | None = None) -> None:
        """Drive to a point, and turn to the heading if one is given."""
        self._courier.go_to_pose((x_cm, y_cm), None if heading is None else _degrees(heading))

    def go_home(self) -> None:
        """Drive back to the start, and face as it did there."""
        start = self._scene.arena.start
        self._courier.go_to_pose(start.point, start.heading_degrees, "the start")

    def face(self, towards: Thing | float | str) -> None:
        """Turn towards a thing, a heading in degrees, or one such as "north"."""
        self._courier.face(towards if isinstance(towards, Thing) else _degrees(towards))

    def pick_up(self, what: Thing) -> None:
        """Drive to a block and take it."""
        self._courier.pick_up(what)

    def put(
        self, what: Thing | None = None, inside: Thing | None = None, beside: Thing | None = None
    ) -> None:
        """Fetch a block, or take the one that is held, and set it down: here, if not told where."""
        self._courier.put(what, inside, beside)

    def grab(self) -> None:
        """Close the gripper on a block up to 8 cm ahead."""
        self._courier.grab()

    def release(self) -> None:
        """Open the gripper."""
        self._driver.set_part("gripper", "open", self._stop)

    def beep(self) -> None:
        """Make a short sound."""
        if self._allow_sound(None):
            self._driver.play(None, self._stop)

    def say(self, text: object) -> None:
        """Speak aloud."""
        words = f"{text:.10g}" if isinstance(text, float) else str(text)
        if words.strip() and self._allow_sound(words):
            self._driver.play(words, self._stop)

    def note(self, pitch: str | float, seconds: float = 0.5) -> None:
        """Play a note, named like "C4" or "F#5", or given in hertz."""
        if 0 < seconds <= self._wheels.time_left() and self._allow_sound(None):
            self._driver.play_note(hertz(pitch), seconds, self._stop)
        else:
            self.wait(seconds)

    def lights(self, colour: str) -> None:
        """Set the lights to a colour, or to "off"."""
        self._driver.set_part("lights", colour.lower(), self._stop)

    def pen_down(self) -> None:
        """Start drawing."""
        self._driver.set_part("pen", "down", self._stop)

    def pen_up(self) -> None:
        """Stop drawing."""
        self._driver.set_part("pen", "up", self._stop)

    def pen_colour(self, colour: str) -> None:
        """Choose the ink that the page shows. The pen stays up or down."""
        self._scene.note_ink(colour.lower())

    def clear_drawing(self) -> None:
        """Wipe the ink and the trail from the page."""
        self._scene.clear_trail()

    def distance(self) -> Reading:
        """In cm from the bumper to what is ahead; 255 if nothing is seen."""
        return self._driver.sense("distance", self._stop)

    def colour(self) -> Reading:
        """The floor's colour, 6 cm ahead of the axle."""
        return self._driver.sense("colour", self._stop)

    def reflection(self) -> Reading:
        """How bright the floor is, in percent."""
        return self._driver.sense("reflection", self._stop)

    def touching(self) -> Reading:
        """Whether the bumper is pressed."""
        return self._driver.sense("touching", self._stop)

    def heading(self) -> Reading:
        """In whole degrees, from 0 to 359: by the wheels, if there is no gyro."""
        if "heading" in self._driver.abilities:
            return self._driver.sense("heading", self._stop)
        return round(self._scene.pose.heading_degrees) % 360

    def pen(self) -> str:
        """Where the pen is: "up", "down", or "none" on a robot that has no pen."""
        return self._scene.parts["pen"] if "pen" in self._driver.abilities else "none"

    def position(self) -> Pose:
        """Where the middle of the axle is, in the arena's own cm, and the heading."""
        return self._scene.pose.rounded()

    def patch(self) -> Thing | None:
        """The patch under the middle of the axle."""
        return patch_under(self._scene.pose.point, self._scene.things())

    def holding(self) -> Thing | None:
        """The block in the gripper."""
        return self._courier.holding()

    def things(self) -> list[Thing]:
        """Every patch and block as it lies now, the nearest first."""
        here = self._scene.pose.point
        return sorted(self._scene.things(), key=lambda thing: thing.gap_to(here))


def _degrees(heading: float | str) -> float:
    degrees = compass_degrees(heading) if isinstance(heading, str) else heading % 360
    if degrees is None:
        raise mistake(f'"{heading!s:.40}" is not a heading.', did_you_mean(str(heading), COMPASS))
    return degrees
