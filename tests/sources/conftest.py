"""Stand-in services, and a collector whose waits take no time."""

import time

import pytest

from robokit.sources.collector import Collector
from robokit.sources.follow import parse_follow
from robokit.sources.live import Clock
from tests.sources.stand_in import wait_until
from tests.sources.stand_in_bluesky import StandInBluesky
from tests.sources.stand_in_mastodon import StandInMastodon
from tests.sources.stand_in_x import StandInX


class HastyClock(Clock):
    def __init__(self):
        self.waits = []
        self.ahead = 0
        self.is_paused = False
        self.services = []
        """With any, each wait moves this clock and theirs on by its length."""

    def now(self):
        return time.time() + self.ahead

    def sleep(self, seconds, unless):
        self.waits.append(seconds)
        for service in self.services:
            service.clock_error = self.ahead + seconds
        self.ahead += seconds if self.services else 0
        while not unless.wait(0 if self.services else 0.005) and self.is_paused:
            pass


class Watcher:
    """A collector, with all that it has delivered and every state that it has been in."""

    def __init__(self):
        self.clock = HastyClock()
        self.driving, self.held, self.history = [], [], []
        self.collector = None

    def start(self, *follows, allow=(), **options):
        self.collector = Collector(
            self.driving.append,
            self.held.append,
            lambda: self.history.extend(self.collector.states()),
            clock=self.clock,
            **options,
        )
        for name in allow:
            self.collector.allow(name)
        for follow in follows:
            self.collector.follow(parse_follow(follow))

    def state(self, status, index=0):
        """Wait for a source to reach that status."""
        return wait_until(lambda: (it := self.collector.states()[index])["status"] == status and it)

    def texts_until(self, last):
        """The texts that may drive, once `last` has come."""
        wait_until(lambda: any(delivery.post.text == last for delivery in self.driving))
        return [delivery.post.text for delivery in self.driving]

    def retry_messages(self):
        return [state["message"] for state in self.history if state["status"] == "retrying"]


@pytest.fixture
def x(monkeypatch):
    with StandInX() as service:
        yield service.replace_real_one(monkeypatch)


@pytest.fixture
def bluesky(monkeypatch):
    with StandInBluesky() as service:
        yield service.replace_real_one(monkeypatch)


@pytest.fixture
def mastodon():
    with StandInMastodon() as service:
        yield service


@pytest.fixture
def watcher(x, bluesky, monkeypatch):
    """Asks for the stand-ins, so that no client is ever left pointing at a real service."""
    for module in ("x.source", "bluesky"):
        monkeypatch.setattr(f"robokit.sources.{module}.GLANCE_SECONDS", 0.01)
    watcher = Watcher()
    yield watcher
    if watcher.collector:
        watcher.collector.stop()
