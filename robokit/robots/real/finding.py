"""Look for real robots, and open the hub at an address."""

from dataclasses import dataclass
from importlib import import_module
from typing import Protocol, cast

from robokit.problem import RobokitError, mistake
from robokit.robots.real.hub import Hub
from robokit.robots.real.kinds import KINDS, Address, Kind
from robokit.robots.real.settings import Settings

VISIBLE_KINDS = tuple(kind for kind in KINDS if not kind.has_login)
"""A host on the network can be named, but not seen."""


class _KindModule(Protocol):
    """Both raise RobokitError."""

    def open_hub(self, address: Address, settings: Settings) -> Hub: ...

    def find(self) -> list[Address]: ...


@dataclass(frozen=True, slots=True)
class Search:
    found: list[Address]
    notes: list[str]
    """Why some kinds could not be looked for."""


def _module_of(kind: Kind) -> _KindModule:
    return cast(_KindModule, import_module(f"robokit.robots.{kind.module}"))


def open_hub(address: Address, settings: Settings) -> Hub:
    """Blocks until it is ready for orders. Raises RobokitError."""
    hub = _module_of(address.kind).open_hub(address, settings)
    try:
        hub.start()
    except BaseException:
        hub.close()
        raise
    return hub


def find_robots() -> Search:
    """Those on a cable, paired or within radio range. It connects to none, and takes seconds."""
    search = Search([], [])
    for kind in VISIBLE_KINDS:
        try:
            search.found.extend(_module_of(kind).find())
        except RobokitError as error:
            search.notes.append(str(error))
    return search


def the_one(wanted: Address, fitting: list[Address], in_sight: list[Address], cure: str) -> Address:
    """The only robot that fits. To guess between two would be to drive somebody else's."""
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        choices = ", ".join(map(str, fitting))
        raise mistake(f"{len(fitting)} robots fit {wanted}.", f"Name one of: {choices}.")
    others = f" In sight: {', '.join(map(str, in_sight))}." if in_sight else ""
    raise mistake(f"Cannot find {wanted}.", cure + others)
