"""Where the server listens, and the names by which browsers may call it."""

import errno
import ipaddress
import re
import socket
import time

import ifaddr

from robokit.problem import RobokitError
from robokit.web.proxy import Proxy

EVERYWHERE = "0.0.0.0"

_USUAL_PORTS = range(8000, 8020)
_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
# Adapters that only this computer, its virtual machines or its VPN can reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtual", "vmware", "tun", "tap")
_FRESH_SECONDS = 5
_HOST = re.compile(r"(?:\[(?P<v6>[0-9a-f:]+)\]|(?P<name>[a-z0-9._-]+))(?::\d+)?")


def host_and_port(
    host: str | None, port: int | None, proxy: Proxy | None
) -> tuple[str, int | None]:
    """Where a class listens, as far as the user has not said."""
    if proxy:
        # Never the next free port: the proxy would lead to whatever has the usual one.
        return host or "127.0.0.1", _USUAL_PORTS[0] if port is None else port
    return host or EVERYWHERE, port


def listen(host: str, port: int | None) -> socket.socket:
    """With no port, the first free one from 8000. Raises RobokitError if it cannot be had."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in _USUAL_PORTS if port is None else (port,):
        try:
            listener = socket.create_server((host, candidate), family=family, backlog=1024)
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                continue
            message = f"robokit cannot listen on {host}, port {candidate}: {error.strerror}."
            raise RobokitError(message) from error
        # Inherited by each connection. Without it, every answer would wait 40 ms for an ACK.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener
    raise RobokitError(
        f"Port {port or _USUAL_PORTS[0]} is in use, perhaps by another robokit. "
        "Close that program, or choose another port with --port."
    )


def network_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest to be the classroom's first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        virtual = any(clue in adapter.nice_name.lower() for clue in _VIRTUAL)
        for address in (ipaddress.IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not address.is_loopback:
                ranked.append((virtual, address.is_link_local, str(address)))
    return [address for *_, address in sorted(ranked, key=lambda found: found[:2])]


class Addresses:
    """Looked up afresh every few seconds, since laptops change network in mid-lesson.

    Behind a proxy there is only the one address, for everybody.
    """

    def __init__(self, host: str, port: int, proxy: Proxy | None = None) -> None:
        self.proxy = proxy
        self._host = host.lower()
        self._port = port
        self._everywhere = host in (EVERYWHERE, "::")
        self._found: list[str] = []
        self._found_at = float("-inf")

    def _hosts(self) -> list[str]:
        if not self._everywhere:
            return [self._host]
        if time.monotonic() - self._found_at > _FRESH_SECONDS:
            self._found, self._found_at = network_addresses(), time.monotonic()
        return self._found or ["127.0.0.1"]

    @property
    def for_students(self) -> list[str]:
        return [self.proxy.origin] if self.proxy else [self._url(host) for host in self._hosts()]

    @property
    def for_this_computer(self) -> str:
        return self.proxy.origin if self.proxy else self.listening_at

    @property
    def listening_at(self) -> str:
        return self._url("127.0.0.1" if self._everywhere else self._host)

    @property
    def local_only(self) -> bool:
        return not self.proxy and self._hosts()[0] in _LOOPBACK_NAMES

    def origin_of(self, host: str) -> str | None:
        """Our pages' Origin at this Host. None for another site's name, even one pointed here."""
        if self.proxy:
            return self.proxy.origin if self.proxy.answers_to(host) else None
        found = _HOST.fullmatch(host)
        return f"http://{host}" if found and self._is_ours(found["v6"] or found["name"]) else None

    def _is_ours(self, name: str) -> bool:
        if name in _LOOPBACK_NAMES or name in self._hosts():
            return True
        computer = socket.gethostname().lower()
        return not self.local_only and name in (computer, f"{computer.partition('.')[0]}.local")

    def _url(self, host: str) -> str:
        return f"http://[{host}]:{self._port}" if ":" in host else f"http://{host}:{self._port}"
