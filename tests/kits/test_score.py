"""A label that cannot be meant is refused, rather than counted against the kit."""

import pytest

from robokit import RobokitError, Step
from robokit.kits.kit import build_kit
from robokit.kits.score import read_label

KIT = build_kit({"procedures.py": "def hop(robot, cm):\n    robot.beep()\n"})


@pytest.mark.parametrize("amount", ['"30"', '"n/a"', "NaN", "true"])
def test_an_amount_in_a_json_label_must_be_a_number(amount):
    with pytest.raises(RobokitError, match=r'"cm" .* is not a number'):
        read_label(f'[{{"do": "backward", "cm": {amount}}}]', KIT)


def test_a_kits_own_procedure_may_take_text_for_an_amount():
    assert read_label('{"do": "hop", "cm": "far"}', KIT) == [Step("hop", {"cm": "far"})]
