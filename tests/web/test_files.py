"""Editing a kit, on the page and beside it."""

import io
import os
import shutil
import sys
import zipfile

import pytest

import robokit
from robokit.editing.kit_folder import version_of
from robokit.kits.kit import build_kit
from tests.web.serving import eventually

LIST = "gazetteers/left.txt"
RULES = "rules/10-moves.yaml"


def on_disk(solo, path):
    return solo.served.folder / path


def test_a_save_is_live_when_it_answers(solo):
    solo.write(LIST, "left\nwiddershins\n")
    assert solo.say("widdershins 1")["steps"] == [{"do": "left", "degrees": 1}]
    assert on_disk(solo, LIST).read_text() == "left\nwiddershins\n"


def test_another_editors_save_goes_live_and_the_page_hears_of_it(solo):
    page = solo.listen()
    page.until("kit")
    on_disk(solo, LIST).write_bytes("widdershins\r\n".encode("utf-16"))
    page.until(
        "kit", lambda kit: {"path": LIST, "version": version_of("widdershins\n")} in kit["files"]
    )
    assert solo.say("widdershins 1")["steps"]


def test_a_broken_edit_is_kept_while_the_last_working_kit_runs(solo):
    working = solo.see(f"/api/files/{RULES}")["text"]
    kit = solo.write(RULES, "- when: <lfet>\n  do: left()\n")["kit"]
    assert not kit["live"]
    assert (kit["problems"][0]["file"], kit["problems"][0]["line"]) == (RULES, 1)
    assert solo.say("left 1")["steps"]
    assert solo.write(RULES, working)["kit"]["live"]


def test_a_save_never_overwrites_a_change_that_its_editor_has_not_seen(solo):
    seen = solo.see(f"/api/files/{LIST}")["version"]
    on_disk(solo, LIST).write_text("theirs\n")
    clash = solo.put(f"/api/files/{LIST}", json={"text": "mine\n", "version": seen})
    assert (clash.status_code, clash.json()["text"]) == (409, "theirs\n")
    assert solo.delete(f"/api/files/{LIST}?version={seen}").status_code == 409
    assert solo.put(f"/api/files/{LIST}", json={"text": "new\n"}).status_code == 409
    assert on_disk(solo, LIST).read_text() == "theirs\n"
    again = {"text": "mine\n", "version": clash.json()["version"]}
    assert solo.put(f"/api/files/{LIST}", json=again).status_code == 200


def test_files_can_be_added_renamed_and_deleted(solo):
    version = solo.write("gazetteers/new.txt", "word\n")["version"]
    rename = {"path": "gazetteers/new.txt", "version": version}
    assert solo.post("/api/rename", json={**rename, "to": LIST}).status_code == 400
    solo.do("/api/rename", **rename, to="gazetteers/newer.txt")
    assert on_disk(solo, "gazetteers/newer.txt").read_text() == "word\n"
    solo.delete(f"/api/files/gazetteers/newer.txt?version={version}")
    assert [path.name for path in on_disk(solo, "gazetteers").iterdir()] == ["left.txt"]


def test_any_change_can_be_undone_even_a_deletion(solo):
    version = solo.write(LIST, "other\n")["version"]
    solo.delete(f"/api/files/{LIST}?version={version}")
    deletion, change, start = solo.see(f"/api/history?path={LIST}")["history"]
    assert (deletion["deleted"], start["by"]) == (True, "start")
    assert solo.see(f"/api/history/{change['id']}")["text"] == "other\n"
    solo.do(f"/api/history/{start['id']}/restore")
    assert on_disk(solo, LIST).read_text() == "left\nport\n"


def test_typing_makes_one_version_but_removing_text_makes_another(solo):
    for text in ("left\nport\nw", "left\nport\nwest", ""):
        solo.write(LIST, text)
    versions = solo.see("/api/history")["history"]
    texts = [solo.see(f"/api/history/{version['id']}")["text"] for version in versions]
    assert texts == ["", "left\nport\nwest", "left\nport\n"]


def test_unsaved_text_is_checked_and_coloured_without_going_live(solo):
    text = "# 🙂\n- when: port\n  do: right()\n  examples:\n    port: right()\n    aft: right()\n"
    found = solo.do("/api/check", path=RULES, text=text)
    assert [(e["line"], e["passed"]) for e in found["examples"]] == [(5, True), (6, False)]
    coloured = {text[start:end]: kind for start, end, kind in found["spans"]}
    assert coloured.items() >= {"# 🙂": "comment", "when": "key", "right": "keyword"}.items()
    assert solo.say("port 1")["steps"][0]["do"] == "left"
    broken = solo.do("/api/check", path="procedures.py", text="def f(robot:\n")
    assert broken["problems"][0]["file"] == "procedures.py"


def test_suggestions_are_the_kits_passing_examples_that_move(solo):
    kit = solo.see("/api/kit")
    assert (kit["suggestions"], kit["examples"]) == (["to port"], {"passed": 2, "total": 2})
    solo.write(LIST, "left\n")
    eventually(lambda: solo.see("/api/kit")["suggestions"] == [])


def test_the_zip_is_a_kit_once_unpacked(solo, tmp_path):
    solo.write(LIST, "bâbord\n")
    zipfile.ZipFile(io.BytesIO(solo.get("/api/kit.zip").content)).extractall(tmp_path / "home")
    assert robokit.load_kit(tmp_path / "home").understand("bâbord").steps[0].name == "left"


@pytest.mark.parametrize(
    "path",
    [
        "..%2Foutside.txt",
        "gazetteers%2F..%2F..%2Foutside.txt",
        "gazetteers/..%5C..%5Coutside.txt",
        "gazetteers/con.txt",
        "gazetteers/a%00.txt",
        "other.py",
    ],
)
def test_a_path_outside_the_kit_is_refused(solo, tmp_path, path):
    (tmp_path / "outside.txt").write_text("private")
    assert solo.get(f"/api/files/{path}").status_code == 404
    assert solo.put(f"/api/files/{path}", json={"text": "x"}).status_code == 400
    assert solo.delete(f"/api/files/{path}").status_code == 404
    assert (tmp_path / "outside.txt").read_text() == "private"


def test_a_file_with_the_wrong_ending_is_not_wiped_and_can_be_renamed(solo):
    wrong = "rules/20-more.yaml.txt"
    on_disk(solo, wrong).write_text("- when: aft\n  do: backward(cm=1)\n")
    version = eventually(lambda: solo.get(f"/api/files/{wrong}").json().get("version"))
    assert (
        solo.put(f"/api/files/{wrong}", json={"text": "x", "version": version}).status_code == 400
    )
    solo.do("/api/rename", path=wrong, to="rules/20-more.yaml", version=version)
    assert solo.say("aft")["steps"] == [{"do": "backward", "cm": 1}]


def test_another_editors_save_while_ours_is_being_built_is_not_overwritten(solo, monkeypatch):
    def build_while_they_save(files):
        if files[LIST] == "mine\n":
            on_disk(solo, LIST).write_text("theirs\n")
        return build_kit(files)

    monkeypatch.setattr("robokit.editing.kit_folder.build_kit", build_while_they_save)
    seen = solo.see(f"/api/files/{LIST}")["version"]
    clash = solo.put(f"/api/files/{LIST}", json={"text": "mine\n", "version": seen})
    assert (clash.status_code, clash.json()["text"]) == (409, "theirs\n")
    assert on_disk(solo, LIST).read_text() == "theirs\n"


def test_two_names_may_not_differ_only_in_case_but_a_file_may_be_respelt(solo):
    assert solo.put("/api/files/gazetteers/LEFT.txt", json={"text": "x"}).status_code == 400
    version = solo.see(f"/api/files/{LIST}")["version"]
    solo.do("/api/rename", path=LIST, to="gazetteers/Left.txt", version=version)
    assert solo.say("port 1")["steps"]


def hears_of_a_save_by_another_editor(lesson, word):
    """Sooner than the slow round of all folders would find it."""
    (lesson.folder / "groups/01" / LIST).write_text(word)
    return eventually(lambda: lesson.room.groups[1].kit.folder.now.files.get(LIST) == word, 1.5)


def test_a_folder_that_is_replaced_is_still_watched(lesson, test_kit):
    shutil.rmtree(lesson.folder / "groups/01")
    eventually(lambda: lesson.room.groups[1].kit.folder.now.problems)
    assert lesson.otters.say("left 1")["steps"]
    shutil.copytree(test_kit, lesson.folder / "groups/01")
    assert hears_of_a_save_by_another_editor(lesson, "west")
    assert hears_of_a_save_by_another_editor(lesson, "widdershins")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow only text in a name")
def test_a_file_name_that_is_not_text_stops_no_watching_saving_or_zipping(lesson):
    (lesson.folder / "groups/02/gazetteers" / os.fsdecode(b"caf\xe9.txt")).write_text("tea")
    assert lesson.foxes.write(LIST, "west\n")["kit"]["live"]
    assert lesson.foxes.get("/api/kit.zip").status_code == 200
    assert hears_of_a_save_by_another_editor(lesson, "west")
    assert hears_of_a_save_by_another_editor(lesson, "widdershins")


@pytest.mark.parametrize("digits", [30, 5_000])
def test_a_huge_number_is_not_found(solo, digits):
    assert solo.get("/api/history/" + "9" * digits).status_code == 404
