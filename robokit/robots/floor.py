"""What the colour sensor sees on an arena's floor."""

from collections.abc import Iterable
from itertools import pairwise

import pymunk

from robokit.robots.arena import Arena, Patch
from robokit.robots.pose import Point

_SPOT_CM = 0.6
"""The radius of the sensor's spot of light."""
_EVERYTHING = pymunk.ShapeFilter()

# The sensor shines red light, so red looks bright and green looks dark.
_REFLECTION = {
    "black": 5,
    "blue": 12,
    "green": 18,
    "brown": 28,
    "red": 80,
    "yellow": 85,
    "white": 90,
}


class Floor:
    def __init__(self, arena: Arena) -> None:
        self._colour = arena.floor
        self._space = pymunk.Space()
        ground = self._space.static_body
        marks = [(_patch_shape(ground, patch), patch.colour) for patch in arena.patches]
        marks += [
            (pymunk.Segment(ground, start, end, line.width_cm / 2), line.colour)
            for line in arena.lines
            for start, end in pairwise(line.points)
        ]
        self._marks = {shape: (layer, colour) for layer, (shape, colour) in enumerate(marks)}
        self._space.add(*self._marks)
        # The colour and the reflection are mostly asked for together.
        self._spot: Point | None = None
        self._shares: dict[str, float] = {}

    def _under(self, point: Point) -> Iterable[tuple[str, float]]:
        """Each colour in the spot, from the bottom up, with the share of the spot it covers."""
        if point != self._spot:
            hits = self._space.point_query(point, _SPOT_CM, _EVERYTHING)
            self._spot, self._shares = point, {}
            for (_, colour), cm in sorted([(self._marks[hit.shape], hit.distance) for hit in hits]):
                share = min(1.0, 0.5 - cm / _SPOT_CM / 2)
                self._shares[colour] = max(share, self._shares.pop(colour, 0.0))
        return self._shares.items()

    def colour(self, point: Point) -> str:
        seen = [colour for colour, share in self._under(point) if share >= 0.5]
        return seen[-1] if seen else self._colour

    def reflection(self, point: Point) -> float:
        """In percent."""
        light = float(_REFLECTION[self._colour])
        for colour, share in self._under(point):
            light += (_REFLECTION[colour] - light) * share
        return light


def _patch_shape(ground: pymunk.Body, patch: Patch) -> pymunk.Shape:
    x, y, across, along = patch.x_cm, patch.y_cm, patch.width_cm / 2, patch.height_cm / 2
    if patch.round:
        return pymunk.Circle(ground, across, (x, y))
    return pymunk.Poly.create_box_bb(
        ground, pymunk.BB(x - across, y - along, x + across, y + along)
    )
