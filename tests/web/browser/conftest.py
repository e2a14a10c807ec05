"""A real browser. Any script error, or anything that the pages' policy blocks, fails the test."""

import pytest
from playwright.sync_api import sync_playwright

from tests.web.browser.driving import PATIENCE_MS, SIZES, find_chromium, launch
from tests.web.serving import serve_solo

# With no graphics card, 60 drawings a second of a moving robot cost more than the rest of a test.
FEW_FRAMES = "window.requestAnimationFrame = (draw) => setTimeout(draw, 150)"


# Not for the session: while Playwright is open, no other test could start an event loop.
@pytest.fixture(scope="package")
def chromium():
    program = find_chromium()
    with sync_playwright() as playwright:
        browser = launch(playwright, program)
        yield browser
        browser.close()


@pytest.fixture
def visit(chromium):
    """visit(url, size) opens a page on a new device; with `beside=page`, in that page's browser."""
    devices, faults = [], []

    def note_blocked(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(url, size="laptop", *, beside=None, prepare=lambda page: None):
        if beside is None:
            devices.append(chromium.new_context(**SIZES[size]))
            devices[-1].set_default_timeout(PATIENCE_MS)
            devices[-1].add_init_script(FEW_FRAMES)
        page = (beside.context if beside else devices[-1]).new_page()
        page.on("pageerror", lambda error: faults.append(error.stack or error.message))
        page.on("console", note_blocked)
        prepare(page)
        page.goto(url)
        return page

    yield open_page
    for device in devices:
        device.close()
    assert faults == []


@pytest.fixture
def scripts(visit, starter):
    """A page that can import the modules, and has loaded none."""
    return visit(f"{starter.url}/static/logo.svg")


@pytest.fixture
def starter(tmp_path):
    """`robokit run` on the starter kit."""
    with serve_solo(tmp_path, "starter") as served:
        yield served
