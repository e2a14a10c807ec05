"""Time a class at work: a real `robokit class start`, with every page open, on loopback.

    python -m tests.benchmarks.classroom [--groups 14] [--seconds 20] [--kit english]
                                         [--nuisance | --planner] [--fetch]

Each group has three live pages and posts once a second; the desk and the projector are open too.
The pages are plain sockets in this process, which shares the computer with the server. With
--nuisance, one more group floods the server, loops for ever and saves a slow rule meanwhile.
With --planner, it asks again and again for a route that no search can find, in a huge arena.
With --fetch, every group instead posts one errand, all at once.
Memory and processor time come from /proc, so they are reported on Linux only.
"""

import argparse
import asyncio
import json
import math
import os
import random
import statistics
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from websockets.asyncio.client import connect

from robokit import Session
from robokit.editing.arena_plan import file_of, plan_of
from robokit.robots.arena import Patch
from robokit.robots.arena_file import load_arena
from robokit.robots.run import Run
from robokit.robots.simulator import Simulator
from robokit.step import Step
from robokit.workshop.class_folder import open_class
from robokit.workshop.log import Log
from robokit.workshop.roster import Roster
from tests.benchmarks.routes import largest_arena
from tests.robots.random_arenas import box
from tests.web.serving import HOST, Browser, robokit_process

MOVES = ("turn left 45 degrees", "go forward 8 cm", "turn right 45 degrees", "go back 8 cm")
ERRAND = "put the red block in the garage"
SLOW_RULE = "- when: /(a|aa)+(?!a)(a|aa)+\\d/\n  do: beep()\n- when: forever\n  do: forever()\n"
ENDLESS = "\n\ndef forever(robot):\n    while True:\n        pass\n"


class Client:
    """HTTP at its barest, so that the time measured is the server's and not a library's."""

    def __init__(self, browser):
        self.browser = browser
        self.cookie = "; ".join(f"{name}={value}" for name, value in browser.cookies.items())
        self.streams = None

    async def post(self, path, **fields):
        port = int(self.browser.url.rpartition(":")[2])
        reader, writer = self.streams = self.streams or await asyncio.open_connection(HOST, port)
        body = json.dumps(fields)
        head = f"POST {path} HTTP/1.1\r\nHost: {HOST}\r\nCookie: {self.cookie}\r\n"
        writer.write(f"{head}Content-Length: {len(body)}\r\n\r\n{body}".encode())
        answer = await reader.readuntil(b"\r\n\r\n")
        await reader.readexactly(int(answer.partition(b"content-length: ")[2].split()[0]))
        return int(answer.split()[1])

    async def listen(self, path, on_message=None):
        address = self.browser.url.replace("http", "ws") + path
        options = {"additional_headers": {"Cookie": self.cookie}, "open_timeout": 60}
        async with connect(address, proxy=None, **options) as socket:
            async for message in socket:
                if on_message:
                    on_message(json.loads(message))


class Group(Client):
    def __init__(self, browser):
        super().__init__(browser)
        self.robot = None
        self.posted_at = None
        self.first_motion = []
        self.acknowledged = 0
        self.rested_at = 0

    def see(self, message):
        if message["type"] != "robot":
            return
        before, self.robot = self.robot, message["robot"]
        if self.posted_at and self.robot["pose"] != before["pose"]:
            self.first_motion.append(time.perf_counter() - self.posted_at)
            self.posted_at = None
        if before and before["busy"] and not self.robot["busy"]:
            self.rested_at = time.perf_counter()

    async def work(self, seconds, delay):
        start = time.perf_counter() + delay
        for second in range(seconds):
            await asyncio.sleep(start + second - time.perf_counter())
            if not self.robot["busy"]:
                self.posted_at = self.posted_at or time.perf_counter()
            status = await self.post("/api/posts", text=MOVES[second % len(MOVES)])
            self.acknowledged += status == 200

    async def fetch(self):
        self.posted_at = time.perf_counter()
        self.acknowledged += await self.post("/api/posts", text=ERRAND) == 200


async def press_stop(client, waits):
    """Ten times a second, for a group that does nothing else."""
    while True:
        pressed = time.perf_counter()
        await client.post("/api/stop")
        waits.append(time.perf_counter() - pressed)
        await asyncio.sleep(0.1)


def make_a_nuisance(browser):
    procedures = browser.see("/api/files/procedures.py")["text"]
    browser.write("procedures.py", procedures + ENDLESS)
    browser.write("rules/999-slow.yaml", SLOW_RULE)
    return ("forever", "a" * 70 + "{}", "turn left and " * 300, "hello")


def make_a_planner(browser):
    """Its vault has a door, which is too narrow."""
    arena = largest_arena("clutter")
    ring = box(1_900, 1_900, 1_980, 1_980)
    door = replace(ring, points=(*ring.points[:-1], (1_900, 1_912)))
    vault = Patch(1_940, 1_940, 30, 30, "green", name="vault")
    arena = replace(arena, walls=(*arena.walls[:-1], door), patches=(vault,))
    browser.put("/api/arena/own", json={"text": file_of(plan_of(arena)).yaml}).raise_for_status()
    assert browser.finish("go to the vault")["outcome"] == "failed"
    return ("go to the vault",)


async def be_a_nuisance(browser, texts, seconds):
    async def flood(client, text):
        deadline = time.perf_counter() + seconds
        while time.perf_counter() < deadline:
            await client.post("/api/posts", text=text.format(random.random()))
            await asyncio.sleep(0.01)

    await asyncio.gather(*(flood(Client(browser), text) for text in texts))


async def until_at_rest(groups):
    async with asyncio.timeout(120):
        while not all(group.robot and not group.robot["busy"] for group in groups):
            await asyncio.sleep(0.005)


async def time_stop_all(teacher, groups):
    """From the teacher's click until the last page shows its robot at rest."""
    await asyncio.gather(*(g.post("/api/posts", text="turn left 3000 degrees") for g in groups))
    await asyncio.sleep(0.5)
    pressed = time.perf_counter()
    await teacher.post("/api/desk/stop")
    await until_at_rest(groups)
    return max(group.rested_at for group in groups) - pressed


async def pace_of_slowest(groups):
    """Robot seconds for each real second, with every robot turning at once."""

    async def turn(group):
        await group.post("/api/posts", text="turn left 600 degrees")
        return time.perf_counter()

    starts = await asyncio.gather(*map(turn, groups))
    await asyncio.sleep(1)
    await until_at_rest(groups)
    robot_seconds = Run(Simulator(load_arena("empty")), [Step("left", {"degrees": 600})]).perform()
    slowest = max(group.rested_at - start for group, start in zip(groups, starts, strict=True))
    return robot_seconds.seconds / slowest


def usage(pid):
    """Megabytes at the peak, with the sandbox's processes, and the server's processor seconds."""
    if not Path("/proc").exists():
        return float("nan"), float("nan")
    children = "".join(f.read_text() for f in Path(f"/proc/{pid}/task").glob("*/children")).split()
    statuses = (Path(f"/proc/{process}/status").read_text() for process in (pid, *children))
    kilobytes = sum(int(status.partition("VmHWM:")[2].split()[0]) for status in statuses)
    ticks = Path(f"/proc/{pid}/stat").read_text().split()[13:15]
    return kilobytes / 1024, sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def show(what, seconds):
    seconds = sorted(seconds)
    middle, worst = statistics.median(seconds), seconds[math.ceil(len(seconds) * 0.99) - 1]
    print(f"{what}: median {middle * 1e3:.0f} ms, 99th centile {worst * 1e3:.0f} ms")


async def lesson(pid, teacher, groups, bystander, nuisance, options):
    pages = [teacher.listen("/ws/desk"), teacher.listen("/ws/projector")]
    for group in groups:
        pages += [group.listen("/ws", group.see), group.listen("/ws"), group.listen("/ws")]
    listening = asyncio.gather(*pages)
    await until_at_rest(groups)
    await asyncio.sleep(2)
    delays, computed, began, waits = random.Random(1), usage(pid)[1], time.perf_counter(), []
    stopping = asyncio.create_task(press_stop(bystander, waits))
    work = [
        g.fetch() if options.fetch else g.work(options.seconds, delays.random()) for g in groups
    ]
    await asyncio.gather(*work, be_a_nuisance(*nuisance, options.seconds))
    while any(group.posted_at for group in groups):
        await asyncio.sleep(0.005)
    await until_at_rest(groups)
    stopping.cancel()
    computed, seconds = usage(pid)[1] - computed, time.perf_counter() - began
    show("post to first motion", [delay for group in groups for delay in group.first_motion])
    show("another group's Stop", waits)
    print(f"server's processor time: {computed / seconds / len(groups) * 1e3:.1f} ms/s a group")
    if options.fetch:
        alone = Session("english").post(ERRAND).seconds
        print(f"the last errand ended after {seconds:.1f} s; one takes {alone:.1f} s")
    stops = [await time_stop_all(teacher, groups) for _ in range(5)]
    print(f"Stop all, worst of 5: {max(stops) * 1e3:.0f} ms")
    print(f"slowest simulator: {await pace_of_slowest(groups):.2f}x real time")
    print(f"peak memory: {usage(pid)[0]:.0f} MB")
    listening.cancel()
    await asyncio.gather(listening, return_exceptions=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--groups", type=int, default=14)
    parser.add_argument("--seconds", type=int, default=20)
    parser.add_argument("--kit", default="english")
    parser.add_argument("--nuisance", action="store_const", const=make_a_nuisance)
    parser.add_argument("--planner", action="store_const", const=make_a_planner, dest="nuisance")
    parser.add_argument("--fetch", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch) / "class"
        size = ("--groups", options.groups + 2, "--from", options.kit)
        began = time.perf_counter()
        with robokit_process(
            "class", "start", folder, "--host", HOST, *size, cwd=scratch, stderr=None
        ) as server:
            print(f"started in {time.perf_counter() - began:.1f} s")
            url, desk, _ = server.urls
            with open_class(folder) as store:
                browsers = [Browser(url, code=team.code) for team in Roster(store).teams()]
            bystander, last = Client(browsers.pop()), browsers.pop()
            nuisance = last, options.nuisance(last) if options.nuisance else ()
            groups, teacher = list(map(Group, browsers)), Client(Browser(url, link=desk))
            asyncio.run(lesson(server.pid, teacher, groups, bystander, nuisance, options))
        with open_class(folder) as store:
            logged = sum(entry.text in (*MOVES, ERRAND) for entry in Log(store).entries())
    acknowledged = sum(group.acknowledged for group in groups)
    sent = len(groups) * (1 if options.fetch else options.seconds)
    print(f"posts: {sent} sent, {acknowledged} acknowledged, {logged} in the log after kill -9")


if __name__ == "__main__":
    main()
