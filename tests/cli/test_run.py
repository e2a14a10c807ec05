"""`robokit run`, as a real process."""

import signal
import socket
import sys

import pytest

from robokit.kits.files import read_kit_files
from tests.web.serving import HOST, Browser, eventually, robokit_process, serve_solo


def test_with_no_kit_it_makes_my_kit_once_and_a_post_moves_the_robot(tmp_path):
    with robokit_process("run", cwd=tmp_path) as process, Browser(process.urls[0]) as page:
        assert page.say("turn left")["steps"] == [{"do": "left"}]
        assert page.at_rest()["heading_degrees"] == pytest.approx(270, abs=1)
        page.write("gazetteers/mine.txt", "mine\n")
    with robokit_process("run", cwd=tmp_path) as process, Browser(process.urls[0]) as page:
        assert page.see("/api/files/gazetteers/mine.txt")["text"] == "mine\n"


def test_a_shipped_kit_is_copied_and_the_same_command_carries_on_with_the_copy(tmp_path):
    shipped = read_kit_files("starter")
    with robokit_process("run", "starter", cwd=tmp_path) as run, Browser(run.urls[0]) as page:
        page.write("gazetteers/left.txt", "west\n")
        page.finish("turn west")
        page.write("rules/99-half-typed.yaml", "- when: (")
        history = page.see("/api/history?path=gazetteers/left.txt")
    with robokit_process("run", "starter", cwd=tmp_path) as run, Browser(run.urls[0]) as page:
        assert [post["text"] for post in page.see("/api/posts")["posts"]] == ["turn west"]
        assert page.see("/api/history?path=gazetteers/left.txt") == history
        assert page.say("turn west")["steps"] == [{"do": "left"}], "by the last working kit"
    assert [path.name for path in tmp_path.iterdir()] == ["my-starter"]
    assert read_kit_files("starter") == shipped


def test_a_folder_that_only_has_the_copys_name_is_left_alone(tmp_path):
    (tmp_path / "my-starter").mkdir()
    with robokit_process("run", "starter", cwd=tmp_path) as run:
        assert "my-starter-2" in run.said


def test_what_was_followed_or_paused_does_not_outlast_the_run(tmp_path):
    with serve_solo(tmp_path) as served, Browser(served.url) as page:
        page.do("/api/desk/room", paused=True)
        served.room.store.save("ties", {"x:@ann": 1})
    with serve_solo(tmp_path) as served, Browser(served.url) as page:
        desk = page.see("/api/desk")
        assert (desk["paused"], desk["ties"]) == (False, [])


def test_a_kit_that_is_running_already_runs_again_and_says_what_is_not_kept(tmp_path, caplog):
    with serve_solo(tmp_path), serve_solo(tmp_path) as second, Browser(second.url) as page:
        assert page.say("turn left")["steps"]
    assert "will not be kept" in caplog.text


def test_a_damaged_store_is_restored_unasked(tmp_path, caplog):
    with serve_solo(tmp_path) as served, Browser(served.url) as page:
        page.say("hello")
    (served.folder / ".robokit/class.sqlite").write_bytes(b"")
    with serve_solo(tmp_path) as served, Browser(served.url) as page:
        assert [post["text"] for post in page.see("/api/posts")["posts"]] == ["hello"]
    assert "is empty" in caplog.text


def test_a_broken_kit_opens_so_that_it_can_be_mended(tmp_path, write_files):
    kit = write_files({"rules/1.yaml": "- when: <lfet>\n  do: left()\n"}, "Zoë's kit")
    with robokit_process("run", kit, cwd=tmp_path) as run, Browser(run.urls[0]) as page:
        assert "rules/1.yaml, line 1" in run.said
        page.write("rules/1.yaml", "- when: port\n  do: left()\n")
        assert page.say("port")["steps"] == [{"do": "left"}]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_ends_it_quietly_with_a_page_open_a_move_running_and_a_request_half_sent(tmp_path):
    with robokit_process("run", "english", cwd=tmp_path) as run, Browser(run.urls[0]) as page:
        page.listen().until("status")
        assert page.say("wait 60 seconds, then wait 60 seconds")["steps"]
        with socket.create_connection((HOST, int(page.url.rpartition(":")[2]))) as half:
            half.sendall(
                b"POST /api/posts HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n"
            )
            eventually(lambda: page.see("/api/robot")["busy"])
            run.send_signal(signal.SIGINT)
            # None of the three ends by itself in this time.
            assert (run.wait(10), run.stderr.read()) == (0, "")


def test_a_busy_port_gets_a_sentence(cli):
    with socket.create_server((HOST, 0)) as taken:
        port = taken.getsockname()[1]
        result = cli("run", "starter", "--port", port, "--no-browser")
    assert result.status == 1
    assert result.err.startswith(f"Port {port} is in use")


@pytest.mark.parametrize(
    ("arguments", "status", "clue"),
    [
        (["startr"], 1, 'Did you mean "starter"?'),
        (["--kit", "startr"], 1, 'Did you mean "starter"?'),
        (["starter", "--arena", "moon"], 1, "moon"),
        (["starter", "--robot", "lego"], 2, "ev3:HOST"),
        (["starter", "--follow", "tom"], 2, "x:@"),
    ],
)
def test_a_wrong_start_says_why(cli, arguments, status, clue):
    result = cli("run", *arguments, "--port", 0, "--no-browser")
    assert result.status == status
    assert clue in result.err
