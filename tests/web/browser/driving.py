"""Start a real browser that reaches only loopback, and act as a person at the pages."""

import os
import re
import shutil

import pytest
from playwright.sync_api import expect

SIZES = {
    "laptop": {"viewport": {"width": 1366, "height": 650}},
    "projector": {"viewport": {"width": 1280, "height": 720}, "reduced_motion": "reduce"},
    "phone": {
        "viewport": {"width": 360, "height": 700},
        "is_mobile": True,
        "has_touch": True,
        "reduced_motion": "reduce",
    },
    "zoomed": {"viewport": {"width": 683, "height": 340}, "reduced_motion": "reduce"},
}

# The shell comes first: with no window to build for each page, it needs half the computing.
_PROGRAMS = (
    *("chromium-headless-shell", "chromium", "chromium-browser"),
    *("google-chrome", "google-chrome-stable", "chrome"),
)
_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
# With no graphics card, imitating one costs more than all the rest of a test.
_NO_GPU = ["--disable-gpu", "--disable-software-rasterizer"]
_FEWER_PROCESSES = ["--in-process-gpu", "--enable-features=NetworkServiceInProcess2"]

# Only a failing test waits this long, and a busy computer must not fail a sound one.
PATIENCE_MS = 60_000

expect.set_options(timeout=PATIENCE_MS)


def find_chromium():
    if program := next(filter(None, map(shutil.which, _PROGRAMS)), None):
        return program
    give_up = pytest.fail if os.environ.get("ROBOKIT_REQUIRE_PROGRAMS") else pytest.skip
    return give_up("no Chromium or Chrome on PATH")


def launch(playwright, program):
    return playwright.chromium.launch(
        executable_path=program, args=[*_OFFLINE, *_NO_GPU, *_FEWER_PROCESSES]
    )


def join(visit, served, group, size="laptop"):
    page = visit(f"{served.url}/join#{served.codes[group - 1]}", size)
    expect(page.get_by_role("tab", name="Posts")).to_be_visible()
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def tab_to(page, target, most=60, key="Tab"):
    expect(target).to_be_visible()
    for _ in range(most + 1):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press(key)
    pytest.fail(f"{most} presses of {key} did not reach {target}")


def show_tab(page, name):
    page.get_by_role("tab", name=name).click()


def post(page, text):
    box = page.get_by_label("Your post")
    box.fill(text)
    box.press("Enter")


def newest_post(page):
    return page.locator(".post").last


def open_file(page, path):
    """Show a file in the student's editor, and give its textarea."""
    show_tab(page, "Lists & rules")
    page.get_by_role("navigation", name="Files").get_by_title(path, exact=True).click()
    box = page.get_by_label(f"Text of {path}")
    expect(box).to_be_editable()
    return box


def type_at_end(box, text):
    box.press("ControlOrMeta+End")
    box.press_sequentially(text)


def expect_saved(page):
    expect(page.locator(".editor-state")).to_contain_text("Saved")


class Line:
    """A page's connection to the server, which can be cut as failing Wi-Fi cuts it."""

    def __init__(self):
        self._up = True
        self._sockets = []

    def attach(self, page):
        page.route("**/api/**", lambda route: route.fallback() if self._up else route.abort())
        page.route_web_socket("**/ws*", self._connect)

    def _connect(self, socket):
        self._sockets.append(socket)
        if self._up:
            socket.connect_to_server()

    def cut(self):
        self._up = False
        self._hang_up()

    def mend(self):
        self._up = True
        self._hang_up()

    def _hang_up(self):
        while self._sockets:
            self._sockets.pop().close()


def teach_moods(page, labels):
    """Start a classifier called mood, and give each waiting post its label."""
    show_tab(page, "Learn")
    press(page, "Teach")
    press(page, "New classifier")
    page.get_by_role("dialog").get_by_label("Name").fill("mood")
    page.get_by_label("Labels").fill("happy, grumpy")
    press(page, "Start labelling")
    for waiting in range(len(labels), 0, -1):
        expect(page.locator(".question")).to_contain_text(re.compile(rf"{waiting} posts? wait"))
        press(page, labels[page.locator(".asked").text_content()])
