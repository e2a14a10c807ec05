"""Real servers on loopback for tests, and clients that act as people at their pages."""

import asyncio
import json
import queue
import re
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager, suppress
from itertools import takewhile
from types import SimpleNamespace

import requests
from websockets.sync.client import connect

from robokit.kits.files import create_kit, read_kit_files
from robokit.web.addresses import listen
from robokit.web.server import Server
from robokit.workshop.room_setup import class_room, solo_room
from tests.waiting import poll_until

HOST = "127.0.0.1"

TEST_KIT = {
    "gazetteers/left.txt": "left\nport\n",
    "rules/10-moves.yaml": """\
- name: turn left
  when: <left> <number>?
  do: left(degrees=number)
  examples:
    to port: left()
    hello: nothing
- when: forward <number>
  do: forward(cm=number)
- when: wait <number>
  do: wait(seconds=number)
- when: stop
  do: stop()
- when: beep
  do: beep()
- when: say <any as word>
  do: say(text=word)
- name: gooseberry rule
  when: gooseberry
  do: gooseberry_fool()
- when: forever
  do: forever()
""",
    "procedures.py": """\
def gooseberry_fool(robot):
    print("gooseberry print")
    robot.wait(0.3)
    raise ValueError("gooseberry error")

def forever(robot):
    while True:
        pass
""",
}


@contextmanager
def serve(room, **options):
    """Gives `url`, `room`, `site`, and `call(function)` to run something on the event loop."""
    started = queue.SimpleQueue()
    with listen(HOST, 0) as listener:
        server = Server(room, listener, HOST, **options)
        thread = threading.Thread(
            target=server.run_until_stopped,
            args=[lambda site: started.put((site, asyncio.get_running_loop()))],
        )
        thread.start()
        site, loop = started.get(timeout=30)

        async def on_loop(function):
            return function()

        try:
            yield SimpleNamespace(
                url=server.addresses.for_this_computer,
                room=room,
                site=site,
                call=lambda f: asyncio.run_coroutine_threadsafe(on_loop(f), loop).result(30),
            )
        finally:
            with suppress(RuntimeError):  # A class that is deleted stops by itself.
                loop.call_soon_threadsafe(site.shut_down)
            thread.join()


@contextmanager
def serve_solo(tmp_path, kit="starter", arena=None, robot="sim", **options):
    folder = tmp_path / "my-kit"
    if not folder.exists():
        create_kit(folder, read_kit_files(kit))
    with solo_room(str(folder), robot, arena) as room, serve(room, **options) as served:
        served.folder = folder
        yield served


@contextmanager
def serve_class(tmp_path, groups=2, kit="starter"):
    folder = tmp_path / "class"
    with class_room(folder, groups, str(kit)) as room, serve(room) as served:
        keys = room.roster.keys
        served.folder = folder
        served.codes = [team.code for team in room.roster.teams()]
        served.desk_url = f"{served.url}/desk/{keys['teacher']}"
        served.helper_url = f"{served.url}/desk/{keys['helper']}"
        served.projector_url = f"{served.url}/projector/{keys['projector']}"
        yield served


@contextmanager
def robokit_process(*arguments, cwd, **options):
    """The real command on a free port. Gives the process, with its `said` and its `urls`."""
    command = [sys.executable, "-m", "robokit", *map(str, arguments), "--port", "0", "--no-browser"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, cwd=cwd, **pipes | options) as process:
        try:
            process.said = "".join(takewhile(lambda line: "Ctrl-C" not in line, process.stdout))
            process.urls = re.findall(r"http://\S+", process.said)
            assert process.urls, process.communicate()
            yield process
        finally:
            process.kill()


def eventually(condition, seconds=10):
    return poll_until(condition, seconds)


class Browser(requests.Session):
    """One device, with its own cookies. Paths are relative to the server."""

    def __init__(self, url, *, code=None, link=None):
        super().__init__()
        self.trust_env = False
        self.url = url
        self._sockets = ExitStack()
        if code:
            self.do("/api/join", code=code)
        if link:
            assert super().request("GET", link, allow_redirects=False).status_code == 303

    def request(self, method, path, **options):
        return super().request(method, self.url + path, **{"timeout": 30} | options)

    def see(self, path):
        return _answer(self.get(path))

    def do(self, path, /, **fields):
        return _answer(self.post(path, json=fields))

    def say(self, text):
        return self.do("/api/posts", text=text)

    def finish(self, text):
        """Post, wait for the robot, and give the post as it ended."""
        number = self.say(text)["id"]
        self.at_rest()
        return self.posted(number)

    def posted(self, number):
        return next(post for post in self.see("/api/posts")["posts"] if post["id"] == number)

    def at_rest(self):
        return eventually(lambda: not (robot := self.see("/api/robot"))["busy"] and robot, 30)

    def write(self, path, text, query=""):
        """Save a file over whatever is there."""
        version = self.get(f"/api/files/{path}{query}").json().get("version")
        return _answer(
            self.put(f"/api/files/{path}{query}", json={"text": text, "version": version})
        )

    def listen(self, path="/ws", **options):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        address = self.url.replace("http", "ws") + path
        socket = connect(
            address, additional_headers={"Cookie": cookies}, proxy=None, max_queue=None, **options
        )
        return Listener(self._sockets.enter_context(socket))

    def close(self):
        self._sockets.close()
        super().close()


class Listener:
    def __init__(self, socket):
        self.socket = socket
        self.heard = []

    def until(self, kind, condition=lambda message: True, seconds=10):
        deadline = time.monotonic() + seconds
        while True:
            message = json.loads(self.socket.recv(deadline - time.monotonic()))
            self.heard.append(message)
            if message["type"] == kind and condition(message):
                return message

    def everything(self, seconds=0.4):
        """All that it has been told by a moment from now, as one text."""
        try:
            self.until("", seconds=seconds)
        except TimeoutError:
            return json.dumps(self.heard, ensure_ascii=False)


def _answer(response):
    assert response.status_code == 200, response.text
    return response.json()
