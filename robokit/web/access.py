"""Who is asking, and what they may reach. Every route names one of these guards."""

import time
from dataclasses import dataclass
from typing import Literal

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from robokit.refusals import NotAllowed, NotJoined
from robokit.web.site import Site, site_of
from robokit.workshop.class_folder import FILTER
from robokit.workshop.group import Group
from robokit.workshop.live_kit import LiveKit
from robokit.workshop.room import Room
from robokit.workshop.roster import Device, Role

Cookie = Literal["group", "desk", "projector"]
Viewer = Literal["student", "teacher", "helper"]

_COOKIE_SECONDS = 180 * 24 * 3600


@dataclass(frozen=True, slots=True)
class Visit:
    """Somebody at a group's page."""

    site: Site
    group: Group
    viewer: Viewer
    device: Device | None = None

    @property
    def room(self) -> Room:
        return self.site.room

    @property
    def is_teacher(self) -> bool:
        return self.viewer == "teacher"

    @property
    def editor(self) -> str:
        """Their name in the history of a file."""
        if self.device:
            return self.device.name
        return "this page" if self.viewer == "student" else self.viewer

    def expect_teacher(self) -> None:
        if not (self.is_teacher or self.room.solo):
            raise NotAllowed("Only the teacher can do that.")


@dataclass(frozen=True, slots=True)
class Editor:
    """Somebody at a kit's files."""

    kit: LiveKit
    name: str


@dataclass(frozen=True, slots=True)
class Staff:
    site: Site
    role: Literal["teacher", "helper"]


def anyone(request: Request) -> Request:
    return request


def staff(request: HTTPConnection) -> Staff:
    role = role_of(request, "desk")
    if role == "teacher" or role == "helper":
        return Staff(site_of(request), role)
    if device_of(request):
        raise NotAllowed("Only your teacher can do that.")
    raise NotJoined("Open the desk with the private link that robokit printed when it started.")


def teacher(request: HTTPConnection) -> Site:
    if staff(request).role != "teacher":
        raise NotAllowed("Only the teacher can do that.")
    return site_of(request)


def projector(request: HTTPConnection) -> Site:
    return site_of(request) if role_of(request, "projector") else staff(request).site


def visit(request: HTTPConnection) -> Visit:
    """A student's request is counted against the group's share, and a flood raises TooMuch."""
    visitor = uncounted_visit(request)
    if visitor.device:
        visitor.group.count_request()
    return visitor


def uncounted_visit(request: HTTPConnection) -> Visit:
    """A student's own group, or the one that staff name with `?group=`. Helpers only look."""
    site, wanted = site_of(request), request.query_params.get("group")
    writes = request.scope.get("method", "GET") not in ("GET", "HEAD")
    if site.room.solo:
        return Visit(site, site.room.groups[1], "student")
    if wanted is not None:
        (teacher if writes else staff)(request)
        number = int(wanted) if wanted.isdecimal() and len(wanted) < 10 else 0
        return Visit(site, site.room.group(number), staff(request).role)
    if (device := device_of(request)) is None:
        raise NotJoined("Join your group first, with the code on your card.")
    group = site.room.groups[device.team]
    if writes:
        group.last_active = time.time()
    return Visit(site, group, "student", device)


def editor(request: HTTPConnection) -> Editor:
    """Of a group's kit or, with `?group=filter`, of the abuse filter."""
    abuse_filter = site_of(request).room.filter
    if abuse_filter and request.query_params.get("group") == FILTER:
        teacher(request)
        return Editor(abuse_filter, "teacher")
    visitor = visit(request)
    return Editor(visitor.group.kit, visitor.editor)


def role_of(request: HTTPConnection, cookie: Cookie) -> Role | None:
    room, key = site_of(request).room, get_cookie(request, cookie)
    return "teacher" if room.solo else room.roster.role_with_key(key) if key else None


def device_of(request: HTTPConnection) -> Device | None:
    token = get_cookie(request, "group")
    return site_of(request).room.roster.device_with_token(token) if token else None


def get_cookie(request: HTTPConnection, cookie: Cookie) -> str | None:
    return request.cookies.get(_name(request, cookie))


def set_cookie(request: HTTPConnection, response: Response, cookie: Cookie, value: str) -> None:
    """With "", it is deleted."""
    is_hosted, seconds = bool(site_of(request).addresses.proxy), _COOKIE_SECONDS if value else 0
    response.set_cookie(_name(request, cookie), value, seconds, secure=is_hosted, httponly=True)


def _name(request: HTTPConnection, cookie: Cookie) -> str:
    site = site_of(request)
    # With this prefix, no other site under the school's domain can set the cookie.
    prefix = "__Host-" if site.addresses.proxy else ""
    # Browsers share cookies between ports, so two classes on one computer need different names.
    return f"{prefix}robokit_{cookie}_{site.room.roster.identity}"
