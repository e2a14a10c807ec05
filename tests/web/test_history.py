"""History keeps what was replaced, within a limit in bytes."""

import pytest

from robokit.editing.kit_folder import KitFolder, version_of
from robokit.problem import RobokitError
from robokit.store import Store
from tests.web.serving import Browser, eventually, serve_solo

LIST = "gazetteers/left.txt"
RULES = "rules/10-moves.yaml"


@pytest.fixture
def open_folder(test_kit):
    """Each call is a restart."""
    store = Store()
    yield lambda: KitFolder(test_kit, store, "1", most_bytes=2_000)
    store.close()


def texts(folder, path=None):
    return [folder.history.version(version.id).text for version in folder.history.versions(path)]


def in_use(folder, path):
    return [folder.history.version(v.id).text for v in folder.history.versions(path) if v.in_use]


def test_a_working_save_is_not_merged_into_the_broken_one_that_follows(open_folder):
    folder = open_folder()
    working = folder.text(RULES) + "- when: aft\n  do: backward()\n"
    for text in (working, working + "- wh", working + "- when: <"):
        folder.put(RULES, text, "Ann")
    assert texts(folder, RULES)[:2] == [working + "- when: <", working]
    assert in_use(folder, RULES) == [working]


def test_the_version_in_use_outlasts_any_number_of_broken_ones_and_restarts(open_folder):
    folder = open_folder()
    folder.put(RULES, "- when: aft\n  do: backward()\n", "Ann")
    for attempt in range(110, 0, -1):
        folder.put(RULES, "- when: <" + "x" * attempt, "Ann")
    before = texts(folder)
    folder = open_folder()
    assert texts(folder) == before
    assert len(before) == 101
    assert in_use(folder, RULES) == ["- when: aft\n  do: backward()\n"]
    assert folder.now.kit.understand("aft").steps


@pytest.mark.parametrize("where", ["on the page", "in a file manager"])
def test_history_follows_a_rename_even_one_that_breaks_the_kit(open_folder, test_kit, where):
    folder, renamed = open_folder(), "gazetteers/port.txt"
    folder.put(LIST, "west\n", "Ann")
    if where == "on the page":
        folder.rename(LIST, renamed, version_of("west\n"), "Ann")
    else:
        (test_kit / LIST).rename(test_kit / renamed)
        folder.refresh()
    for each in folder, open_folder():
        assert texts(each, LIST) == []
        assert texts(each, renamed) == ["west\n", "left\nport\n"]
        assert in_use(each, renamed) == ["west\n"]


def test_history_is_bounded_in_bytes_and_a_big_file_does_not_push_out_a_small_one(open_folder):
    folder = open_folder()
    folder.put(LIST, "west\n", "Ann")
    for number in range(60):
        folder.put(f"gazetteers/big{number % 2}.txt", f"# {number:02}{'🙂' * 450}\n", "Ann")
    assert 30_000 < sum(len(text.encode()) for text in texts(folder)) <= 40_000
    assert texts(folder, LIST) == ["west\n", "left\nport\n"]
    assert [text[:4] for text in texts(folder, "gazetteers/big1.txt")[:2]] == ["# 59", "# 57"]


def test_a_kit_is_bounded_in_bytes_but_one_that_is_too_big_can_be_cut_down(open_folder, test_kit):
    folder, emoji = open_folder(), "# " + "🙂" * 490
    for number in range(3):
        folder.put(f"gazetteers/big{number}.txt", emoji, "Ann")
    with pytest.raises(RobokitError, match="a whole kit 8,000"):
        folder.put("gazetteers/big3.txt", emoji, "Ann")
    (test_kit / LIST).write_text("left\n" * 3_000)
    folder.put(LIST, "left\n" * 2_000, "Ann")
    assert len(folder.text(LIST)) == 10_000


def test_typing_that_gave_way_is_kept_and_the_file_left_alone(solo):
    solo.do("/api/history", path=LIST, text="mine\n")
    (version,) = solo.see("/api/history")["history"]
    assert solo.see(f"/api/history/{version['id']}")["text"] == "mine\n"
    assert solo.see(f"/api/files/{LIST}")["text"] == "left\nport\n"
    assert solo.post("/api/history", json={"path": "../x", "text": ""}).status_code == 400


def test_the_page_is_told_when_another_editor_takes_out_a_line_that_it_saved(solo):
    def save_outside(text):
        (solo.served.folder / LIST).write_text(text)
        eventually(lambda: solo.see(f"/api/files/{LIST}")["text"] == text)
        return solo.see("/api/kit")["replaced"]

    solo.write(LIST, "left\nport\nwest\n")
    assert save_outside("left\nport\nwest\nlarboard\n") == []
    solo.write(LIST, "left\nport\nmine\n")
    (replaced,) = save_outside("left\nport\ntheirs\n")
    assert solo.do(f"/api/history/{replaced['id']}/restore")["kit"]["replaced"] == []
    assert solo.see(f"/api/files/{LIST}")["text"] == "left\nport\nmine\n"


def test_an_editor_that_empties_a_file_and_refills_it_replaces_nothing(open_folder, test_kit):
    folder = open_folder()
    folder.put(LIST, "left\nmine\n", "Ann")
    for text in "", "left\nmine\ntheirs\n":
        (test_kit / LIST).write_text(text)
        folder.refresh()
    assert folder.now.replaced == []


def test_history_and_the_last_working_kit_outlast_a_restart_of_robokit_run(tmp_path):
    working = "- when: aft\n  do: backward()\n"
    with serve_solo(tmp_path) as served, Browser(served.url) as pupil:
        for text in working, working + "- when: <":
            pupil.write(RULES, text)
        history = pupil.see("/api/history")["history"]
    with serve_solo(tmp_path) as served, Browser(served.url) as pupil:
        assert pupil.see("/api/history")["history"] == history
        assert [version["in_use"] for version in history] == [False, True, False]
        assert pupil.say("aft")["steps"] == [{"do": "backward"}]
