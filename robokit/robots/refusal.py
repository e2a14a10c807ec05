"""What the robot answers when its surroundings do not allow a step."""

from robokit.problem import RobokitError


class WorldRefusal(RobokitError):
    """No way through, nothing within reach, hands full, stuck: nobody's code is at fault."""


class Stuck(WorldRefusal):
    def __init__(self) -> None:
        super().__init__("The robot is stuck: something is in its way, or a wheel is jammed.")


class Tangled(WorldRefusal):
    def __init__(self) -> None:
        super().__init__("I cannot plan a route here: the walls cross each other too often.")
