"""What the desk is told of the real robots."""

from msgspec import Struct

from robokit.robots.frame import LinkStatus
from robokit.workshop.lending import Lending


class BrickRow(Struct):
    id: int
    address: str
    name: str
    state: str
    mat: str
    connected: bool = False
    group: int | None = None
    ends: float | None = None


def brick_rows(lending: Lending) -> list[BrickRow]:
    rows = [
        BrickRow(
            brick.id,
            brick.address,
            brick.station.name,
            _state(brick.station.driver.scene.link),
            lending.mats.get(brick.address, ""),
            brick.connected,
            brick.group,
            brick.ends,
        )
        for brick in lending.bricks.values()
    ]
    absent = "Not found since robokit started. Still looking."
    return rows + [
        BrickRow(number, address, f"Brick {number}", absent, lending.mats.get(address, ""))
        for address, number in lending.absent().items()
    ]


def _state(link: LinkStatus | None) -> str:
    if link and link.state != "connected":
        return f"Reconnecting. {link.message}".strip()
    if link and link.battery_volts:
        low = ", which is low: charge it" if link.battery_low else ""
        return f"Connected. Battery {link.battery_volts:.1f} V{low}."
    return "Connected."
