"""The routes, one module for each family. A module is served once it is listed here."""

from importlib import import_module

# A request is tried against each route in turn, so posts come first.
_FAMILIES = (
    *("posts", "arenas", "files", "rules", "desk", "bricks", "course", "finale"),
    *("insights", "teaching", "comparing", "sockets", "pages"),
)

ROUTES = [route for name in _FAMILIES for route in import_module(f"{__name__}.{name}").routes]
