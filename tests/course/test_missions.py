"""The shipped missions can be won, but not with the sheets' words alone."""

import pytest

from robokit.course.missions import load_mission, mission_files, open_heat, scripted_heat
from robokit.kits.files import read_shipped_files
from robokit.kits.kit import build_kit
from robokit.problem import RobokitError
from tests.course.shipped import COURSE, model

LEARNT = {
    "1-market-day": (
        "fetch",
        {"visit": "zoom trundle dash roll", "fetch": "find retrieve pass carry"},
    ),
    "2-driving-test": (
        "numbers",
        {"turn": "swerve bank twist", "forward": "advance proceed onwards"},
    ),
    "3-grand-tour": ("conversation", {"size": "huge=big giant=big massive=big"}),
}


def misses(heats, files):
    return [miss.post for heat in heats if (miss := heat.attempt(build_kit(files)))]


@pytest.mark.parametrize("name", mission_files(COURSE))
def test_a_model_answer_scores_half_and_a_few_more_words_score_all(name):
    mission, (lesson, words) = load_mission(COURSE, name, seed=1), LEARNT[name]
    files = model(lesson)
    heats = [scripted_heat(mission, at) for at in range(len(mission.script.lines))]
    assert not any(heat.right.turn.fault or heat.right.bumps for heat in heats)
    assert 0 < len(misses(heats, files)) <= len(mission.script.lines) / 2
    for word_list, entries in words.items():
        files[f"gazetteers/{word_list}.txt"] += "\n".join(entries.split())
    assert misses(heats, files) == []


def test_a_post_of_the_rooms_is_judged_by_the_referees_move():
    english, village = build_kit(read_shipped_files("english")), COURSE.arena("village")
    heat = open_heat(village, "drive to the pond", english, english)
    assert heat.wanted == "go to the pond"
    assert heat.attempt(build_kit(model("fetch"))) is None
    assert heat.attempt(build_kit(model("first-move"))).did == "stay still"
    assert open_heat(village, "pick up the red block", english, english) is None


def test_a_mission_with_no_posts_is_named_with_its_file(own_course):
    course = own_course({"Missions/ours.YML": "title: Ours\n"})
    with pytest.raises(RobokitError, match=r"ours.YML, line 1: this needs at least one post"):
        load_mission(course, "ours", 0)
