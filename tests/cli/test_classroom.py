"""`robokit class`, and what survives a crash."""

import csv
import io
import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest
import requests

from robokit.workshop.room_setup import class_room
from tests.web.serving import HOST, Browser, eventually, robokit_process, serve_class

LOCAL = ("--host", HOST, "--port", 0, "--no-browser")


def start(folder, *options):
    return robokit_process("class", "start", folder, "--host", HOST, *options, cwd=folder.parent)


def codes(cli, folder):
    return dict(line.split("\t") for line in cli("class", "codes", folder).out.splitlines())


def exported(cli, folder):
    return list(csv.DictReader(io.StringIO(cli("class", "export", folder).out)))


def test_a_class_starts_and_its_printed_codes_and_desk_link_work(cli, tmp_path):
    folder = tmp_path / "Année 9"
    with start(folder, "--groups", 3) as running:
        url, desk, _ = running.urls
        teams = codes(cli, folder)
        assert list(teams) == ["Otters", "Foxes", "Pandas"]
        with Browser(url, code=teams["Foxes"]) as student, Browser(url, link=desk) as teacher:
            assert student.say("take a left")["steps"] == [{"do": "left"}]
            assert [group["posts"] for group in teacher.see("/api/desk")["groups"]] == [0, 1, 0]
        again = cli("class", "start", folder, *LOCAL)
        assert (again.status, "running already" in again.err) == (1, True)
        assert cli("class", "delete", folder, "--yes").status == 1


def test_after_kill_9_every_acknowledged_save_and_post_is_there_and_nothing_runs_again(
    cli, tmp_path
):
    folder, acknowledged = tmp_path / "class", []

    def work_until_killed(student):
        with suppress(requests.RequestException):
            for number in range(15):
                student.write(f"gazetteers/list{number}.txt", f"word{number}\n")
                student.say(f"turn left #n{number}")
                acknowledged.append(number)

    with start(folder, "--groups", 1) as running, ThreadPoolExecutor() as pool:
        student = Browser(running.urls[0], code=codes(cli, folder)["Otters"])
        student.write("gazetteers/turn.txt", "turn\nveer\n")
        student.write("rules/99-broken.yaml", "- when: (")
        pool.submit(work_until_killed, student)
        eventually(lambda: len(acknowledged) >= 5)
        running.kill()
    with start(folder) as running, student:
        student.url = running.urls[0]
        posts = student.see("/api/posts")["posts"]
        for number in acknowledged:
            assert posts[number]["text"] == f"turn left #n{number}"
            assert (
                student.see(f"/api/files/gazetteers/list{number}.txt")["text"] == f"word{number}\n"
            )
        assert {post["outcome"] for post in posts} <= {"done", "stopped"}
        robot = student.see("/api/robot")
        assert (robot["busy"], robot["heading_degrees"]) == (False, 0)
        assert student.say("veer left")["steps"], "the last kit that worked still runs"


def test_a_rehearsal_has_fourteen_groups_that_post_by_themselves(tmp_path):
    scratch = {"env": {**os.environ, "TMPDIR": str(tmp_path)}, "cwd": tmp_path}
    with robokit_process("class", "rehearse", "--host", HOST, **scratch) as running:
        url, desk, _ = running.urls
        with Browser(url, link=desk) as teacher:
            assert len(teacher.see("/api/desk")["groups"]) == 14
            eventually(lambda: any(p["steps"] for p in teacher.see("/api/desk")["recent"]), 60)


def test_a_start_that_was_killed_half_way_can_be_run_again(tmp_path, monkeypatch):
    def killed(path, text):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("pathlib.Path.write_bytes", killed)
        with class_room(tmp_path / "class", 2, "starter"):
            pass
    with serve_class(tmp_path) as served, Browser(served.url, code=served.codes[1]) as student:
        assert student.say("take a left")["steps"]


def test_groups_can_be_added_but_are_never_taken_away(cli, tmp_path):
    seen = []
    for groups in (2, 3, 1, None):
        with class_room(tmp_path, groups):
            seen.append(list(codes(cli, tmp_path).values()))
    assert [len(found) for found in seen] == [2, 3, 3, 3]
    assert seen[0] == seen[-1][:2]


def test_students_text_stays_text_in_the_export(cli, tmp_path):
    typed = ["=1+1", " +1", "-1", "@SUM(A1)", "\t=1", 'a;=1,"b"\n=2', "take a left 🙂"]
    with serve_class(tmp_path) as served, Browser(served.url, code=served.codes[0]) as student:
        for text in typed:
            student.say(text)
    rows = exported(cli, served.folder)
    expected = ["'=1+1", "' +1", "'-1", "'@SUM(A1)", "' =1", 'a;=1,"b" =2', typed[-1]]
    assert [row["text"] for row in rows] == expected
    assert (rows[-1]["team"], rows[-1]["steps"]) == ("Otters", "left()")


def test_deleting_a_class_leaves_the_teachers_other_files(cli, tmp_path):
    with class_room(tmp_path, 1):
        (tmp_path / "notes.txt").write_text("mine")
    assert cli("class", "delete", tmp_path, "--yes").status == 0
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


@pytest.mark.parametrize("command", ["codes", "export", "delete"])
def test_a_folder_that_is_no_class_is_left_alone(cli, tmp_path, command):
    result = cli("class", command, tmp_path)
    assert (result.status, list(tmp_path.iterdir())) == (1, [])
    assert "not a class" in result.err


def test_a_class_from_a_later_release_is_refused(cli, tmp_path):
    with class_room(tmp_path, 1), closing(sqlite3.connect(tmp_path / "class.sqlite")) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (2,)
        database.execute("PRAGMA user_version = 3")
    assert "newer robokit" in cli("class", "start", tmp_path, *LOCAL).err


def test_a_broken_kit_starts_no_class(cli, tmp_path, write_files):
    kit = write_files({"rules/1.yaml": "- when: ("})
    result = cli("class", "start", tmp_path / "class", "--from", kit, *LOCAL)
    assert (result.status, (tmp_path / "class").exists()) == (1, False)
