"""Serve a room over HTTP until told to stop."""

import asyncio
import socket
from collections.abc import Callable, Iterable
from contextlib import closing, suppress

import uvicorn
from starlette.applications import Starlette

from robokit.sources.follow import X_BUDGET
from robokit.web.addresses import Addresses
from robokit.web.proxy import Proxy
from robokit.web.routes import ROUTES
from robokit.web.routing import ERROR_HANDLERS
from robokit.web.same_origin import SameOrigin
from robokit.web.site import Site
from robokit.workshop.following import Following
from robokit.workshop.room import Room
from robokit.workshop.watching import watch

_SECONDS_TO_ANSWER = 0.5


class Server(uvicorn.Server):
    """`listener` is from `addresses.listen`. `allowed` and `x_budget` are for followed accounts."""

    def __init__(
        self,
        room: Room,
        listener: socket.socket,
        host: str,
        allowed: Iterable[str] = (),
        x_budget: int = X_BUDGET,
        proxy: Proxy | None = None,
    ) -> None:
        self.room = room
        self.addresses = Addresses(host, listener.getsockname()[1], proxy)
        room.roster.require_long_codes(proxy is not None)
        self._listener, self._allowed, self._x_budget = listener, allowed, x_budget
        self._app = Starlette(routes=ROUTES, exception_handlers=ERROR_HANDLERS)
        self._ended = asyncio.Event()
        super().__init__(
            uvicorn.Config(
                SameOrigin(self._app, self.addresses),
                loop="robokit.web.process:new_loop",
                # httptools bounds no header, and drops the body of a request that offers HTTP/2.
                http="h11",
                lifespan="off",
                log_config=None,
                log_level="error",
                access_log=False,
                proxy_headers=proxy is not None,
                forwarded_allow_ips=list(proxy.senders) if proxy else [],
                server_header=False,
                ws_max_size=1024,
                ws_per_message_deflate=False,
                timeout_keep_alive=75,
            )
        )

    def run_until_stopped(self, on_ready: Callable[[Site], None]) -> None:
        """By Ctrl-C or the site's `shut_down`. `on_ready` is called on the event loop."""
        self._on_ready = on_ready
        with suppress(KeyboardInterrupt):
            self.run([self._listener])

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        room = self.room
        following = Following(room, self._allowed, self._x_budget)
        self._site = self._app.state.site = Site(room, self.addresses, following, self._ended.set)
        room.background.start(watch(room.kits(), room.background, self._ended))
        room.background.start(room.lending.keep_time())
        await super().startup(sockets)

    async def main_loop(self) -> None:
        until_ctrl_c = self.room.background.start(super().main_loop())
        until_ctrl_c.add_done_callback(lambda _: self._ended.set())
        self._on_ready(self._site)
        await self._ended.wait()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """The robots stop first, and no half-sent request keeps the process waiting."""
        self._ended.set()
        self.room.stop_all("robokit was stopped.")
        with closing(self._site.side_process), closing(self._site.following):
            for server in self.servers:
                server.close()
            for connection in list(self.server_state.connections):
                connection.shutdown()
            await self._last_answers()
            for connection in list(self.server_state.connections):
                connection.transport.abort()
            await self._last_answers()
            await self.room.close()

    async def _last_answers(self) -> None:
        if self.server_state.tasks:
            await asyncio.wait(self.server_state.tasks, timeout=_SECONDS_TO_ANSWER)
