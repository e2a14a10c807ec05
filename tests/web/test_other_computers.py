"""What macOS and Windows do differently, as far as it can be staged anywhere."""

import asyncio
import re
import socket
from contextlib import ExitStack
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from robokit.web.process import accept_next, switch_seconds
from tests.web.serving import robokit_process

ROOT = Path(__file__).parents[2]


def test_a_class_outgrows_the_256_open_files_that_macos_starts_it_with(tmp_path):
    resource = pytest.importorskip("resource")
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= soft < 500:
        pytest.skip("this process may not open enough files to play the class")
    as_on_macos = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (256, hard))}
    command = ("class", "start", "class", "--groups", 1, "--host", "127.0.0.1")
    with robokit_process(*command, cwd=tmp_path, **as_on_macos) as process, ExitStack() as held:
        for _ in range(300):
            connection = HTTPConnection(urlsplit(process.urls[0]).netloc, timeout=30)
            held.callback(connection.close)
            connection.request("GET", "/favicon.ico")
            assert connection.getresponse().status == 204


def test_a_client_that_drops_while_it_is_accepted_does_not_end_the_listening():
    clients = [OSError(22, "The network name is no longer available"), ConnectionResetError(), "ok"]

    async def accept(listener):
        if isinstance(client := clients.pop(0), OSError):
            raise client
        return client

    with socket.socket() as listener:
        assert asyncio.run(accept_next(accept, listener)) == "ok"
    clients.append(OSError(9, "Bad file descriptor"))
    with pytest.raises(OSError, match="Bad file"):
        asyncio.run(accept_next(accept, listener))


@pytest.mark.parametrize("groups", [1, 14, 140])
def test_on_windows_threads_are_switched_no_faster_than_its_waits_can_count(groups):
    assert 0.001 <= switch_seconds(groups, "win32") < 0.005


def test_a_name_that_powershell_swallowed_is_missed(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = cli("run", "no-such-kit", "--allow", "--no-browser")
    assert (result.status, "--allow ann" in result.err) == (2, True)


def test_no_command_in_the_manual_has_a_word_that_powershell_would_swallow():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("handouts/**/*.md")]
    text = "\n".join(page.read_text(encoding="utf-8") for page in pages)
    assert re.findall(r"--[a-z-]+ @\w+", text) == []


def test_the_readme_installs_ready_built_libraries_just_as_ci_does():
    readme, ci = ((ROOT / name).read_text(encoding="utf-8") for name in ("README.md", ".ci/run"))
    installs = re.findall(r"^python3 .*pip install.*", readme, re.MULTILINE)
    assert all("--prefer-binary" in line for line in installs)
    assert [line for line in installs if "pytest" in line and line in ci]
