"""The measurements of the EV3 Education driving base, in cm from the middle of its axle."""

import math

WHEEL_DIAMETER = 5.6
TRACK = 11.4
"""From the middle of one tyre to the middle of the other."""
TOP_SPEED = 1050 / 360 * math.pi * WHEEL_DIAMETER
"""In cm a second: a large motor turns 1,050 degrees a second at most."""

WIDTH = 14.2
FRONT = 8.0
"""The bumper and the distance sensor are here."""
BACK = 8.0
CORNER = 3.0
"""The radius to which the body's corners are rounded."""
COLOUR_SENSOR = 6.0
"""How far ahead of the axle the colour sensor looks down."""
REACH = 8.0
"""How far beyond the bumper the gripper can take a block."""
FARTHEST_ECHO = 255.0
"""What the distance sensor reads when it sees nothing."""
