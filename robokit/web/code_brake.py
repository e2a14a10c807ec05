"""Slow down the guessing of join codes, without ever locking a room out."""

import asyncio
import ipaddress
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import lru_cache

from robokit.refusals import NotAllowed, TooMuch
from robokit.workshop.worker import Allowance

_FREE_GUESSES = 10
_GUESSES_A_SECOND = 4
_LONGEST_WAIT_SECONDS = 10
_REMEMBERED_ADDRESSES = 10_000


class CodeBrake:
    """After some wrong codes, an address's tries wait their turn.

    A right short code waits too, or the wait would give it away. A right long code never does: a
    whole school may share one address, where one pupil's script would keep all the others out, and
    long codes are too many to try at any speed that the server can answer.
    """

    def __init__(self, *, long_codes: bool = False) -> None:
        self._long_codes = long_codes
        self._allowance_of = lru_cache(_REMEMBERED_ADDRESSES)(
            lambda network: Allowance(_FREE_GUESSES, _GUESSES_A_SECOND)
        )

    @asynccontextmanager
    async def attempt(self, address: str) -> AsyncIterator[None]:
        """The guess was wrong if NotAllowed is raised inside."""
        allowance = self._allowance_of(_subscriber(address))
        paid = not self._long_codes and await _wait_in_line(allowance)
        try:
            yield
        except NotAllowed:
            if not (paid or await _wait_in_line(allowance)):
                allowance.spend()
            raise


async def _wait_in_line(allowance: Allowance) -> bool:
    """False if there is no line. Raises TooMuch if it is too long."""
    wait = allowance.seconds_overdrawn()
    if wait > _LONGEST_WAIT_SECONDS:
        raise TooMuch("Too many wrong codes at once. Wait ten seconds, then check your card.")
    if wait:
        # Paid before waiting, so that tries sent together stand in line.
        allowance.spend()
        await asyncio.sleep(wait)
    return wait > 0


def _subscriber(address: str) -> str:
    """With IPv6, one home or phone may use any address of a whole /64 network."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
