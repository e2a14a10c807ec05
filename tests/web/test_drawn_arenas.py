"""Arenas from the page's editor: the same YAML, kept with the group."""

from base64 import b64encode

import pytest

from robokit.editing.arena_plan import file_of, plan_of
from robokit.robots.arena_file import arena_names, load_arena, parse_arena
from tests.web.serving import Browser, serve_class, serve_solo

YARD = "title: Yard\npatches:\n  - {name: café, colour: green, at: [0, 50], size: 20}\n"


def save(browser, text, version=None):
    return browser.put("/api/arena/own", json={"text": text, "version": version})


def title(browser):
    return browser.see("/api/arena/plan")["plan"]["title"]


@pytest.mark.parametrize("name", arena_names())
def test_a_shipped_arena_comes_back_from_the_editor_as_it_went_in(name):
    arena = load_arena(name)
    file = file_of(plan_of(arena))
    assert file.fault is None
    assert parse_arena(file.yaml, "arena.yaml") == arena


@pytest.mark.parametrize("name", ["yes", "12", "a: b, [c]", "# x", "it's", '"so"', "بركة", "- a"])
def test_any_name_is_written_so_that_it_reads_back(name):
    plan = plan_of(parse_arena(YARD, "yard.yaml"))
    plan.title = plan.patches[0].name = name
    plan.patches[0].also = [name]
    arena = parse_arena(file_of(plan).yaml, "arena.yaml")
    assert (arena.title, arena.patches[0].name, arena.patches[0].also) == (name, name, (name,))


def test_a_mistake_names_the_entry_that_has_it(solo):
    solo.do("/api/arena", name="playground")
    plan = solo.see("/api/arena/plan")["plan"]
    plan["blocks"][2]["at"] = [0, 0]
    fault = solo.do("/api/arena/check", **plan)["fault"]
    assert (fault["kind"], fault["index"]) == ("blocks", 2)
    assert fault["message"].startswith("This block stands on the robot.")


def test_a_drawn_arena_outlasts_a_restart_and_examples_may_name_its_things(tmp_path):
    rule = "- when: visit <place>\n  do: go_to(place)\n  examples:\n    visit café: go_to('café')\n"
    with serve_solo(tmp_path) as served, Browser(served.url) as pupil:
        pupil.write("rules/10-moves.yaml", rule)
        assert pupil.see("/api/kit")["examples"] == {"passed": 0, "total": 1}
        assert save(pupil, YARD).status_code == 200
        assert pupil.see("/api/kit")["examples"] == {"passed": 1, "total": 1}
    with serve_solo(tmp_path) as served, Browser(served.url) as pupil:
        assert title(pupil) == "Yard"
        pupil.do("/api/arena", name="maze")
        assert pupil.see("/api/kit")["examples"] == {"passed": 1, "total": 1}
        pupil.do("/api/arena", name="own")
        assert title(pupil) == "Yard"


def test_a_saved_arena_is_replaced_only_by_somebody_who_has_seen_it(solo):
    save(solo, YARD)
    seen = solo.see("/api/arena/plan")["version"]
    clash = save(solo, "title: Other\n")
    assert (clash.status_code, clash.json()["text"]) == (409, YARD)
    assert save(solo, "title: Other\n", seen).status_code == 200
    assert save(solo, "title: Third\n", seen).status_code == 409


@pytest.mark.parametrize("text", ["walls: 3", "title: a\n" + "#" * 100_000])
def test_a_faulty_or_huge_arena_is_refused(solo, text):
    assert save(solo, text).status_code == 400
    assert "own" not in solo.see("/api/arenas")["arenas"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_opened_however_it_was_saved(solo, encoding):
    content = b64encode(YARD.replace("\n", "\r\n").encode(encoding)).decode()
    plan = solo.do("/api/arena/plan", name="yard.yaml", content=content)["plan"]
    assert plan["patches"][0]["name"] == "café"


def test_a_teacher_sends_an_arena_to_the_class_and_teams_keep_their_own(tmp_path):
    with serve_class(tmp_path) as served:
        codes = served.codes
        with (
            Browser(served.url, code=codes[0]) as otters,
            Browser(served.url, link=served.desk_url) as teacher,
        ):
            save(otters, "title: Ours\n")
            assert otters.post("/api/desk/arena", json={"text": YARD}).status_code == 403
            teacher.do("/api/desk/arena", text=YARD)
    with serve_class(tmp_path) as served, Browser(served.url, code=codes[0]) as otters:
        assert [group.arena.title for group in served.room.groups.values()] == ["Yard", "Yard"]
        otters.do("/api/arena", name="own")
        assert title(otters) == "Ours"
