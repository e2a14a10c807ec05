"""Draw a robot's arena and journey as an SVG picture."""

import math
from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, tostring

from robokit.robots import chassis
from robokit.robots.arena import Arena, bounds
from robokit.robots.pose import Point, Pose
from robokit.robots.scene import Scene
from robokit.robots.things import patch_under
from robokit.robots.trail import INKS

_PAINT = {
    "black": "#23272f",
    "blue": "#4a90e2",
    "green": "#4cb96b",
    "yellow": "#f7d046",
    "red": "#ec5f55",
    "white": "#fbfaf7",
    "brown": "#9c6b43",
}
_WALL, _TRAIL = "#566074", "#f08c28"
_MARGIN_CM = 15
_PIXELS = 800
_NAME_PIXELS = 36
"""About 9 points, where a sheet prints the picture 70 mm wide."""


def draw_svg(scene: Scene) -> str:
    """One unit is a cm. SVG's y runs down the page, so each y is negated."""
    arena, path = scene.arena, scene.trail.path()
    box = bounds([*arena.outline(), *path])
    left, top = box["left"] - _MARGIN_CM, -box["top"] - _MARGIN_CM
    width = box["right"] - box["left"] + 2 * _MARGIN_CM
    height = box["top"] - box["bottom"] + 2 * _MARGIN_CM
    pixel = max(width, height) / _PIXELS
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img")
    svg.set("viewBox", f"{left:.2f} {top:.2f} {width:.2f} {height:.2f}")
    svg.attrib.update(width=f"{width / pixel:.0f}", height=f"{height / pixel:.0f}")
    _add(svg, "title").text = _printable(f"The robot's path. Arena: {arena.title}")
    _add(svg, "rect", x=left, y=top, width=width, height=height, fill=_PAINT[arena.floor])
    _draw_floor(svg, arena)
    _polyline(svg, path, _TRAIL, 3 * pixel)
    for stroke in scene.trail.inked():
        _polyline(svg, stroke.points, list(INKS.values())[stroke.ink - 1], 4 * pixel)
    _add(svg, "circle", cx=arena.start.x_cm, cy=-arena.start.y_cm, r=5 * pixel, fill=_TRAIL)
    for wall in arena.walls:
        _polyline(svg, wall.points, _WALL, wall.width_cm)
    for block, pose in zip(arena.blocks, scene.blocks, strict=True):
        cube = _box(_placed(svg, pose), 0, 0, block.size_cm, block.size_cm, _PAINT[block.colour])
        cube.attrib.update({"stroke": _PAINT["black"], "stroke-width": "0.4"})
    _draw_robot(_placed(svg, scene.pose))
    _draw_names(svg, scene, _NAME_PIXELS * pixel, left, left + width)
    return tostring(svg, encoding="unicode") + "\n"


def _draw_floor(svg: Element, arena: Arena) -> None:
    for patch in arena.patches:
        x, y, paint = patch.x_cm, -patch.y_cm, _PAINT[patch.colour]
        if patch.round:
            _add(svg, "circle", cx=x, cy=y, r=patch.width_cm / 2, fill=paint)
        else:
            _box(svg, x, y, patch.width_cm, patch.height_cm, paint)
    for line in arena.lines:
        _polyline(svg, line.points, _PAINT[line.colour], line.width_cm)


def _draw_names(svg: Element, scene: Scene, size: float, left: float, right: float) -> None:
    """A name stands on its patch, but below a block, or below a patch that the robot covers."""
    style = {"font_family": "Arial, sans-serif", "font_weight": "bold", "text_anchor": "middle"}
    halo = {"stroke": "#fff", "stroke_width": size / 4, "stroke_linejoin": "round"}
    names = _add(svg, "g", font_size=size, paint_order="stroke", **style, **halo)
    named = [thing for thing in scene.things() if thing.name]
    for thing in named:
        y = -thing.y_cm + size / 3
        if thing.kind == "block":
            if patch_under(thing.point, named):
                continue  # Its name would cover the patch's.
            y += (thing.height_cm + size) / 2
        elif math.dist(thing.point, scene.pose.point) < chassis.FRONT + size:
            y = -scene.pose.y_cm + chassis.FRONT + size
        half = min(0.3 * size * len(thing.name), (right - left) / 2)
        x = min(max(thing.x_cm, left + half), right - half)
        _add(names, "text", x=x, y=y, fill=_PAINT["black"]).text = _printable(thing.name)


def _draw_robot(robot: Element) -> None:
    for side in (-1, 1):
        _box(robot, side * chassis.TRACK / 2, 0, 2.8, chassis.WHEEL_DIAMETER, _PAINT["black"])
    _box(robot, 0, 0, 8.6, chassis.FRONT + chassis.BACK, "#c9cfda").set("rx", "2")
    _add(robot, "polygon", points="0,-7 3,-1 -3,-1", fill=_PAINT["red"])


def _add(parent: Element, tag: str, **attributes: object) -> Element:
    written = {
        name.replace("_", "-"): f"{value:.2f}" if isinstance(value, float) else str(value)
        for name, value in attributes.items()
    }
    return SubElement(parent, tag, written)


def _box(parent: Element, x: float, y: float, width: float, height: float, fill: str) -> Element:
    left, top = x - width / 2, y - height / 2
    return _add(parent, "rect", x=left, y=top, width=width, height=height, fill=fill)


def _placed(parent: Element, pose: Pose) -> Element:
    place = f"translate({pose.x_cm:.2f} {-pose.y_cm:.2f}) rotate({pose.heading_degrees:.2f})"
    return _add(parent, "g", transform=place)


def _polyline(parent: Element, points: Iterable[Point], paint: str, width: float) -> None:
    corners = " ".join(f"{x:.2f},{-y:.2f}" for x, y in points)
    style = {"fill": "none", "stroke_linecap": "round", "stroke_linejoin": "round"}
    _add(parent, "polyline", points=corners, stroke=paint, stroke_width=width, **style)


def _printable(text: str) -> str:
    """XML has no way to write a control character."""
    return "".join(filter(str.isprintable, text))
