"""Places worth turning at, each linked to those round it that it has a clear lane to.

They lie on the edge of the zone in which the robot is too near something to turn. Where that zone
closes over a narrow door it has a notch on each side, in line with the middle of the door.
"""

import heapq
import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import cast

import numpy as np
import shapely
from numpy.typing import NDArray

from robokit.robots.arena import Wall
from robokit.robots.pose import Point
from robokit.robots.refusal import Tangled
from robokit.robots.routes.clearance import (
    Clearance,
    Flags,
    Layout,
    Places,
    as_places,
    as_points,
    footprint,
    grown_walls,
)

_SPACING_CM = 90
_MOST_SPACED = 400
_MOST_NOTCHES = 3_000
_NOTCH_LINKS = 4
_NOTCH_BACK_CM = 1.5
_THROUGH_A_GAP_CM = np.array([-14, -7, 0, 7, 14])


class Roadmap:
    """Unless it is thorough, it leaves out the places where the robot cannot turn right round."""

    def __init__(
        self, room: Clearance, zone: shapely.Geometry, extra: Sequence[Point], is_thorough: bool
    ) -> None:
        edge, ring = _edge_of(zone)
        notches, inward = _notches(edge, ring)
        if len(inward) > _MOST_NOTCHES:
            raise Tangled
        edge[notches] -= inward * _NOTCH_BACK_CM
        passages = _passages(edge[notches], inward)
        way_back, gaps = as_places([]), as_places([])
        if is_thorough:
            way_back = as_places([*room.layout.way_here, room.layout.pose.point])
            gaps = _through_gaps(room)
        places = np.unique(np.concatenate([edge, as_places(extra), way_back, gaps]))
        roomy = room.are_roomy(as_points(places))
        if not is_thorough:
            places, roomy = places[roomy], roomy[roomy]
            kept = np.isin(edge, places)
            edge, ring = edge[kept], ring[kept]
            passages = passages[np.isin(passages, places).all(axis=1)]
        self.places: Places = places
        self.is_roomy: list[bool] = roomy.tolist()
        cloud = shapely.linestrings(as_points(np.tile(places, 2 if len(places) == 1 else 1)))
        nearby = shapely.get_coordinates(shapely.delaunay_triangles(cloud, only_edges=True))
        links = [as_places(nearby).reshape(-1, 2), passages]
        # Drawing back from a block leaves a corner that it can no longer get to.
        links += [np.column_stack([way_back[:-skip], way_back[skip:]]) for skip in (1, 2)]
        links.append(np.column_stack([edge[:-1], edge[1:]])[ring[:-1] == ring[1:]])
        self.neighbours = self._linked(room, np.searchsorted(places, np.concatenate(links)))

    def _linked(self, room: Clearance, ends: NDArray[np.intp]) -> list[list[int]]:
        count = len(self.places)
        ones, others = np.divmod(np.unique(np.sort(ends) @ [count, 1]), count or 1)
        clear = room.have_lanes(self.places[ones], self.places[others])
        neighbours: list[list[int]] = [[] for _ in range(count)]
        for one, other in zip(ones[clear].tolist(), others[clear].tolist(), strict=True):
            neighbours[one].append(other)
            neighbours[other].append(one)
        return neighbours

    def place_at(self, point: Point) -> int | None:
        place = int(np.searchsorted(self.places, complex(*point)))
        return place if complex(*point) in self.places[place : place + 1] else None

    def spread(self, costs: list[float]) -> list[float]:
        """For each place, the least of any place's cost plus the length of the links to it."""
        best, places = list(costs), self.places.tolist()
        queue = sorted((cost, place) for place, cost in enumerate(costs) if cost < math.inf)
        while queue:
            cost, place = heapq.heappop(queue)
            for other in self.neighbours[place] if cost == best[place] else ():
                if (onward := cost + abs(places[other] - places[place])) < best[other]:
                    best[other] = onward
                    heapq.heappush(queue, (onward, other))
        return best


def zone_round(layout: Layout, cm: float, area: shapely.Geometry | None = None) -> shapely.Geometry:
    """The floor within `cm` of a wall or a loose block: all of it, or that in an area."""
    walls, blocks = _wall_zone(layout.arena.walls, cm), layout.loose_blocks
    if area:
        walls = shapely.intersection(walls, area).buffer(0)
        blocks = blocks[shapely.intersects(area, blocks)]
    return shapely.union(walls, shapely.union_all(shapely.buffer(blocks, cm, quad_segs=2)))


def _edge_of(zone: shapely.Geometry) -> tuple[Places, NDArray[np.intp]]:
    """Its corners, with the zone on their left, and the number of the ring that each is in."""
    zone = shapely.segmentize(zone, max(_SPACING_CM, shapely.length(zone) / _MOST_SPACED))
    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(zone)))
    corners, ring = shapely.get_coordinates(rings, return_index=True)
    is_new = np.append(ring[:-1] == ring[1:], False)[: len(ring)]
    return as_places(corners)[is_new], ring[is_new]


@lru_cache(maxsize=64)
def _wall_zone(walls: tuple[Wall, ...], cm: float) -> shapely.Geometry:
    return shapely.simplify(shapely.union_all(grown_walls(walls, cm, is_rough=True)), 0.2)


def _notches(edge: Places, ring: NDArray[np.intp]) -> tuple[Flags, Places]:
    """Which corners point into the zone, and the direction of each of those."""
    firsts, at = np.searchsorted(ring, ring), np.arange(len(ring))
    sizes = np.searchsorted(ring, ring, "right") - firsts
    before, after = (edge[firsts + (at - firsts + step) % sizes] for step in (-1, 1))
    arrives, leaves = np.sign(edge - before), np.sign(after - edge)
    is_notch = (leaves * arrives.conj()).imag < -0.05
    return is_notch, np.sign(arrives - leaves)[is_notch]


def _passages(notches: Places, inward: Places) -> Places:
    """Pairs of notches that point at each other, as the two ends of a narrow passage do."""
    # There may be millions of pairs, so this is done in small numbers and with no square roots.
    x, y, to_x, to_y = np.hstack([as_points(notches), as_points(inward)]).T.astype(np.float32)
    across, along = x - x[:, None], y - y[:, None]
    squares, ahead = across**2 + along**2, across * to_x[:, None] + along * to_y[:, None]
    points_at = ahead * np.abs(ahead) > squares / 2
    ones, others = np.nonzero(points_at & points_at.T)
    order = np.lexsort((squares[ones, others], ones))
    nearest = order[np.arange(len(ones)) - np.searchsorted(ones, ones) < _NOTCH_LINKS]
    return np.column_stack([notches[ones[nearest]], notches[others[nearest]]])


def _through_gaps(room: Clearance) -> Places:
    """Along the middle of each gap too narrow to turn in. Something else may hide its notches."""
    layout, half_width = room.layout, room.footprint.half_width_cm
    stretches = (
        Wall(ends, wall.width_cm) for wall in layout.arena.walls for ends in pairwise(wall.points)
    )
    pieces = np.append(grown_walls(tuple(stretches), 0), layout.loose_blocks)
    ones, others = shapely.STRtree(pieces).query(pieces, "dwithin", 2 * room.footprint.radius_cm)
    spans = shapely.shortest_line(pieces[ones[ones < others]], pieces[others[ones < others]])
    spans = spans[shapely.length(spans) > 2 * half_width]
    starts, ends = as_places(shapely.get_coordinates(spans)).reshape(-1, 2, 1).swapaxes(0, 1)
    places: Places = ((starts + ends) / 2 + np.sign(ends - starts) * 1j * _THROUGH_A_GAP_CM).ravel()
    return places[layout.are_clear(as_points(places), half_width)]


def floor_in_reach(layout: Layout) -> shapely.Geometry:
    """Where the axle might get to: beyond it, every gap is narrower than the robot."""
    blocked = zone_round(layout, footprint(0, 0).half_width_cm)
    pieces = shapely.get_parts(shapely.box(-1e6, -1e6, 1e6, 1e6).difference(blocked))
    nearest = shapely.distance(pieces, shapely.points(layout.pose.point)).argmin()
    return cast(shapely.Geometry, pieces[nearest])
