"""The one WebSocket that each page keeps open. Pages only listen on it."""

import asyncio
from collections.abc import Callable, Hashable
from contextlib import suppress

from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from robokit.problem import RobokitError
from robokit.refusals import TooMuch
from robokit.web import access
from robokit.web.channels import NO_ACCESS, TOO_SLOW, Channel, Page, View
from robokit.web.site import Site
from robokit.web.views.desk import DeskView
from robokit.web.views.group import GroupView
from robokit.web.views.projector import ProjectorView

_MOST_PAGES_ON_A_CHANNEL = 60


def _group(socket: WebSocket, page: Page) -> Channel:
    visit = access.visit(socket)
    visit.group.count_sending_of_feed()
    page.device = visit.device.id if visit.device else None
    channel = _join(visit.site, (visit.group.id, visit.viewer), GroupView(visit), page)
    visit.group.watchers.add(channel.look_in)
    return channel


def _desk(socket: WebSocket, page: Page) -> Channel:
    staff = access.staff(socket)
    return _join(staff.site, staff.role, DeskView(staff), page)


def _projector(socket: WebSocket, page: Page) -> Channel:
    site = access.projector(socket)
    return _join(site, "projector", ProjectorView(site), page)


def _join(site: Site, key: Hashable, view: View, page: Page) -> Channel:
    channel = site.channels.setdefault(key, Channel(view))
    if len(channel.pages) >= _MOST_PAGES_ON_A_CHANNEL:
        raise TooMuch("Too many pages are open.")
    channel.join(page, view)
    return channel


def _route(path: str, join: Callable[[WebSocket, Page], Channel]) -> WebSocketRoute:
    async def endpoint(socket: WebSocket) -> None:
        # Accepted first, since browsers hide why a socket was turned away but not why it closed.
        await socket.accept()
        try:
            channel = join(socket, page := Page())
        except RobokitError as refusal:
            page.close(TOO_SLOW if isinstance(refusal, TooMuch) else NO_ACCESS)
            return await _send(socket, page)
        sending = asyncio.create_task(_send(socket, page))
        try:
            # Whatever comes ends it: a page that speaks is not one of ours.
            await socket.receive()
        finally:
            channel.pages.discard(page)
            sending.cancel()

    return WebSocketRoute(path, endpoint)


async def _send(socket: WebSocket, page: Page) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        while message := await page.next_message():
            await socket.send_text(message)
        await socket.close(page.close_code)


routes = [_route("/ws", _group), _route("/ws/desk", _desk), _route("/ws/projector", _projector)]
