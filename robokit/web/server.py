"""Serve a room over HTTP until told to stop."""

import asyncio
import socket
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, closing, suppress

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


class Server:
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
        app = Starlette(routes=ROUTES, exception_handlers=ERROR_HANDLERS, lifespan=self._lifespan)
        self._uvicorn = uvicorn.Server(
            uvicorn.Config(
                SameOrigin(app, self.addresses),
                loop="robokit.web.process:new_loop",
                log_config=None,
                log_level="error",
                access_log=False,
                proxy_headers=proxy is not None,
                forwarded_allow_ips=list(proxy.senders) if proxy else [],
                server_header=False,
                ws_max_size=1024,
                ws_per_message_deflate=False,
                timeout_keep_alive=75,
                timeout_graceful_shutdown=1,
            )
        )

    def run(self, on_ready: Callable[[Site], None]) -> None:
        """Blocks until Ctrl-C or `stop`. `on_ready` is called on the event loop."""
        self._on_ready = on_ready
        with suppress(KeyboardInterrupt):
            self._uvicorn.run([self._listener])

    def stop(self) -> None:
        """From any thread."""
        self._uvicorn.should_exit = True

    @asynccontextmanager
    async def _lifespan(self, app: Starlette) -> AsyncIterator[None]:
        room, ended = self.room, asyncio.Event()
        following = Following(room, self._allowed, self._x_budget)
        site = app.state.site = Site(room, self.addresses, following, self.stop)
        room.background.start(watch(room.kits(), room.background, ended))
        room.background.start(room.lending.keep_time())
        room.background.start(self._wind_down())
        with closing(site.side_process), closing(following):
            try:
                self._on_ready(site)
                yield
            finally:
                ended.set()
                await room.close()

    async def _wind_down(self) -> None:
        """On Ctrl-C the robots stop first, and no half-sent request keeps the process waiting."""
        while not self._uvicorn.should_exit:
            await asyncio.sleep(0.05)
        self.room.stop_all("robokit was stopped.")
        await asyncio.sleep(0.3)
        for connection in list(self._uvicorn.server_state.connections):
            connection.transport.abort()
