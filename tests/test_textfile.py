import os
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from robokit import RobokitError
from robokit.sources.saved import read_posts
from robokit.textfile import decode, read_text, straighten_quotes, write_text


def test_a_failed_write_keeps_the_old_file_and_leaves_no_draft(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    write_text(tmp_path / "a.txt", "old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match="No space"):
        write_text(tmp_path / "a.txt", "new")
    assert [read_text(path) for path in tmp_path.iterdir()] == ["old"]


@pytest.fixture
def held(monkeypatch):
    """Windows' refusal to replace a file that another program has open, for `held.seconds`."""
    replace, held = Path.replace, SimpleNamespace(seconds=0)

    def sleep(seconds):
        held.seconds -= seconds

    def replace_unless_held(draft, path):
        if held.seconds > 0:
            raise PermissionError(13, "Access is denied")
        return replace(draft, path)

    monkeypatch.setattr(time, "sleep", sleep)
    monkeypatch.setattr(Path, "replace", replace_unless_held)
    return held


def test_a_save_waits_for_a_program_that_holds_the_file_but_not_for_ever(tmp_path, held):
    held.seconds = 0.8
    write_text(tmp_path / "a.txt", "old")
    held.seconds = 2
    with pytest.raises(PermissionError):
        write_text(tmp_path / "a.txt", "new")
    assert [read_text(path) for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("text", ["", "é", "café “ok”\nà gauche\n"])
@pytest.mark.parametrize(
    ("encoding", "mark"),
    [("utf-8", ""), ("cp1252", "")]
    + [(name, "\ufeff") for name in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")],
)
def test_a_file_gives_the_same_text_whole_or_streamed(tmp_path, text, encoding, mark):
    data = (mark + text.replace("\n", "\r\n")).encode(encoding)
    (file := tmp_path / "a.txt").write_bytes(data)
    assert decode(data) == text
    assert [post.text for post in read_posts(str(file), pytest.fail)] == text.splitlines()


def test_an_old_windows_file_is_not_taken_for_utf_8_in_places():
    assert decode("„Gruß“".encode("cp1252")) == "„Gruß“"


def test_an_oversized_file_is_refused(tmp_path):
    write_text(tmp_path / "a.txt", "x" * 11)
    with pytest.raises(RobokitError, match="limit of 10 bytes"):
        read_text(tmp_path / "a.txt", most_bytes=10)


def test_curly_quotes_are_straightened_unless_they_stand_inside_straight_ones():
    assert straighten_quotes('say(“hi”)\nsay("a “b”")') == 'say("hi")\nsay("a “b”")'


@pytest.mark.parametrize("size", [0, 65_535, 65_536, 65_537, 200_000])
def test_a_file_is_read_whole_up_to_its_limit_and_refused_past_it(tmp_path, size):
    path = tmp_path / "a.txt"
    path.write_text("a" * size)
    assert read_text(path, size) == read_text(path) == "a" * size
    path.write_text("a" * (size + 1))
    with pytest.raises(RobokitError, match="over the limit"):
        read_text(path, size)
