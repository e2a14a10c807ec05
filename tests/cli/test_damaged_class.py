"""A class whose store is damaged says so, keeps its kits, and has a way on."""

import sqlite3

import pytest

from robokit.store import Store
from robokit.workshop.class_folder import running_class
from tests.web.serving import HOST, Browser, serve_class

LOCAL = ("--host", HOST, "--port", 0, "--no-browser")
PAGE = 4096
DAMAGE = {
    "empty": lambda path: path.write_bytes(b""),
    "missing": lambda path: path.unlink(),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[: 3 * PAGE + 100]),
    "a zeroed page": lambda path: path.write_bytes(
        (data := path.read_bytes())[: 4 * PAGE] + bytes(PAGE) + data[5 * PAGE :]
    ),
    "no database": lambda path: path.write_bytes(b"hello" * 1000),
}


@pytest.fixture
def used(tmp_path):
    with serve_class(tmp_path) as served, Browser(served.url, code=served.codes[1]) as student:
        student.write("gazetteers/ours.txt", "ours\n")
        student.say("hello")
    served.student = student
    return served


@pytest.mark.parametrize("damage", DAMAGE)
def test_it_is_named_and_then_restored_with_its_devices_still_joined(cli, tmp_path, used, damage):
    DAMAGE[damage](used.folder / "class.sqlite")
    for command in (("start", used.folder, *LOCAL), ("export", used.folder)):
        result = cli("class", *command)
        assert result.status == 1
        assert "class.sqlite: is " in result.err and "robokit class restore" in result.err
    assert "back as they were" in cli("class", "restore", used.folder).out
    with serve_class(tmp_path) as served, used.student as student:
        student.url = served.url
        assert served.codes == used.codes
        assert [post["text"] for post in student.see("/api/posts")["posts"]] == ["hello"]


def test_with_no_backup_the_kits_are_kept_under_new_codes(cli, tmp_path, used):
    for store in used.folder.glob("*.sqlite"):
        store.write_bytes(b"")
    assert "no backup" in cli("class", "restore", used.folder).out
    with serve_class(tmp_path, None) as served, Browser(served.url, code=served.codes[1]) as foxes:
        assert len(served.codes) == 2
        assert foxes.see("/api/files/gazetteers/ours.txt")["text"] == "ours\n"


def test_a_sound_class_is_never_put_back(cli, used):
    assert "not damaged" in cli("class", "restore", used.folder).out


@pytest.mark.parametrize("damage", ["missing", "cut short"])
@pytest.mark.parametrize("has_backup", [True, False])
def test_it_can_be_deleted(cli, used, damage, has_backup):
    DAMAGE[damage](used.folder / "class.sqlite")
    if not has_backup:
        (used.folder / "class-backup.sqlite").unlink()
    assert cli("class", "delete", used.folder, "--yes").status == 0
    assert not used.folder.exists()


def test_a_read_only_folder_is_exported_and_reported_on(cli, used, monkeypatch):
    connect = sqlite3.connect

    def read_only(path, **options):
        """Permissions do not bind an administrator, so SQLite is given a lock-free reader."""
        if str(path).startswith(str(used.folder)):
            return connect(f"{path.as_uri()}?mode=ro&vfs=unix-none", uri=True, **options)
        return connect(path, **options)

    monkeypatch.setattr(sqlite3, "connect", read_only)
    assert "hello" in cli("class", "export", used.folder).out
    assert "Foxes" in cli("class", "report", used.folder).out
    assert "read-only" in cli("class", "start", used.folder, *LOCAL).err


def test_a_start_on_a_full_disk_says_so_and_can_be_run_again(cli, tmp_path, monkeypatch):
    def full(*_):
        raise sqlite3.OperationalError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(Store, "change", full)
        result = cli("class", "start", tmp_path / "class", *LOCAL)
    assert (result.status, "disk is full" in result.err) == (1, True)
    with serve_class(tmp_path) as served:
        assert len(served.codes) == 2


def test_what_a_kill_left_half_written_is_cleared_away(used):
    left = ["groups/02/rules/.0123456789abcdef.tmp", "filter/.0123456789abcdef.tmp"]
    for name in (*left, ".class-backup.sqlite.tmp", "groups/02/.mine.tmp"):
        (used.folder / name).write_text("half")
    with running_class(used.folder, None, None):
        assert [path.name for path in used.folder.rglob("*.tmp")] == [".mine.tmp"]
