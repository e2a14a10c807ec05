"""The manual's examples work, and its links lead somewhere.

The examples of arenas.md, course.md, jape.md and robot.md are run beside their subjects' tests.
"""

import re
import shlex
from pathlib import Path

import pytest
from typer.main import get_command

import robokit
from robokit.cli import build_app
from robokit.kits.files import read_kit_files
from robokit.session.check import check_kit

ROOT = Path(__file__).parent.parent
PAGES = {
    path.name: path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}


def fences(page, marking):
    return re.findall(rf"```{marking}\n(.*?)```", PAGES[page], re.DOTALL)


def quoted_in_english_page(start, end):
    return re.findall(r"`(.+?)`", PAGES["english.md"].partition(start)[2].partition(end)[0])


def command_lines():
    """Each command that stands in backticks, or on a line of a code block."""
    text = "\n".join(PAGES.values())
    fenced = "".join(re.findall(r"```(?:sh|console)\n(.*?)```", text, re.DOTALL))
    return sorted(
        {
            *re.findall(r"`robokit ([a-z][^`]*)`", text),
            *re.findall(r"^    (?:\$ )?robokit (.+)", text, re.MULTILINE),
            *re.findall(r"(?:^|\$ |bin/)robokit (.+)", fenced, re.MULTILINE),
        }
    )


@pytest.mark.parametrize("line", command_lines())
def test_command_lines_are_well_formed(line):
    """They are only parsed, since many name a brick or a live service."""
    words = shlex.split(re.sub(r"[][]", "", line), comments=True)
    command = get_command(build_app())
    while hasattr(command, "commands"):
        assert words[0] in command.commands
        command = command.commands[words.pop(0)]
    # Prose may name a command without its arguments.
    context = command.make_context(command.name, words, resilient_parsing=not words)
    assert context.args == []


@pytest.mark.parametrize(
    ("page", "posts"),
    [
        ("saved-posts.md", "take a left\nhello\nRT @ann: turn left"),
        ("learn.md", "swerve left\nswerve left now\nturn right\nplease take a left now"),
    ],
)
def test_commands_print_what_is_shown(cli, write_files, monkeypatch, page, posts):
    monkeypatch.chdir(write_files({"posts.txt": posts}))
    sessions = re.findall(r"\$ robokit (.+)\n((?:[^`\n].*\n)+)", PAGES[page])
    assert sessions
    for line, shown in sessions:
        assert cli(*shlex.split(line)).out.split() == shown.split()


def test_the_files_shown_in_the_rule_reference_make_a_kit_whose_examples_pass():
    report = check_kit(dict(fences("rules.md", r"\w+ file=(\S+)")))
    assert report.examples
    assert report.is_clean, report


@pytest.mark.parametrize(
    ("start", "end", "moves"),
    [
        ("| Kind | Posts |", "\n\n", True),
        ("stays still for these:", "These can be misread", False),
        ("also an order moves the robot:", "\n", True),
    ],
)
def test_the_english_pages_posts_move_the_robot_or_not_as_it_says(start, end, moves):
    conversations = quoted_in_english_page(start, end)
    assert conversations
    for conversation in conversations:
        session = robokit.Session("english")
        turns = [session.post(post) for post in conversation.split(" / ")]
        assert bool(turns[-1].steps) == moves, conversation


def test_the_english_pages_readings_are_the_kits(cli, write_files):
    rows = re.findall(r"^\| `(.+?)` \| `(.+?)` \| .+ \|$", PAGES["english.md"], re.MULTILINE)
    cases = "\n".join(map("\t".join, [("text", "steps"), *rows]))
    result = cli("score", write_files({"cases.tsv": cases}) / "cases.tsv")
    assert result.status == 0
    assert result.out.startswith("Exact       100.0%"), result.out


def test_the_english_pages_new_commands_pass_their_examples_and_run():
    files = {"kit.yaml": "extends: english", **dict(fences("english.md", r"\w+ add=(\S+)"))}
    report = check_kit(files)
    assert report.is_clean, [report.problems, [e for e in report.examples if not e.passed]]
    session = robokit.Session(report.kit, "empty")
    for post in ("galumph back 5 cm", "lunge 10 cm 3 times", "turn right if you're tired"):
        assert session.post(post).problem == ""
    assert session.pose.to_json() == {"x_cm": 0, "y_cm": 25, "heading_degrees": 90}
    assert session.post("how many lunges?").reply == "3"
    assert session.post("juggle").reply == "I can't: I only have one hand."
    assert session.post("what's your favourite colour").reply.startswith("Whichever")


def test_the_conversation_pages_examples_run(cli, write_files):
    first, procedure = fences("conversations.md", "python")
    exec(first, {})
    rules = "- when: if there is a wall <Command>\n  do: if_wall(Command)"
    files = read_kit_files("starter") | {"rules/20.yaml": rules, "procedures.py": procedure}
    session = robokit.Session(check_kit(files).kit, "maze")
    headings = []
    for post in ("if there is a wall turn left", "turn left", "if there is a wall turn left"):
        session.post(post)
        headings.append(round(session.pose.heading_degrees))
    assert headings == [0, 270, 180]
    [cases] = fences("conversations.md", "jsonl")
    result = cli("score", write_files({"cases.jsonl": cases}) / "cases.jsonl")
    assert result.out.startswith("Right       100.0%")


def test_the_classifier_rule_reacts_to_praise_but_leaves_orders_alone(write_files):
    [rule] = fences("learn.md", "yaml")
    model = ROOT / "handouts/lessons/9-learning/answer/models/mood.json"
    added = {"rules/99-mood.yaml": rule, "models/mood.json": model.read_bytes()}
    kit = robokit.load_kit(str(write_files({**read_kit_files("starter"), **added})))
    steps = {"good robot": ["spin"], "bad robot": [], "good robot, turn left": ["left"]}
    assert {post: [step.name for step in kit.understand(post).steps] for post in steps} == steps


def test_the_readmes_python_example_runs():
    [example] = fences("README.md", "python")
    names = {}
    exec(example, names)
    assert names["steps"]


def test_the_example_of_reading_an_archive_runs(write_files, monkeypatch, capsys):
    archive = 'window.YTD.tweets.part0 = [{"tweet": {"full_text": "take a left"}}]'
    monkeypatch.chdir(write_files({"tweets.js": archive}))
    [example] = fences("saved-posts.md", "python")
    exec(example, {})
    assert capsys.readouterr().out == "None take a left False\n"


def test_ci_runs_the_readmes_test_command():
    [command] = re.findall(r"^python3 .*pytest$", PAGES["README.md"], re.MULTILINE)
    assert command in (ROOT / ".ci/run").read_text(encoding="utf-8")


@pytest.mark.parametrize("ending", ["csv", "jsonl"])
def test_the_example_cases_score_full_marks(cli, write_files, ending):
    [cases] = fences("commands.md", ending)
    result = cli("score", write_files({f"cases.{ending}": cases}) / f"cases.{ending}")
    assert result.out.startswith("Exact       100.0%")


def anchors(page):
    headings = re.findall(r"^#+ (.+)", PAGES[page], re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_to_files_and_headings_in_the_project(page):
    folder = ROOT if page == "README.md" else ROOT / "docs"
    prose = re.sub(r"(`+).*?\1", "", PAGES[page], flags=re.DOTALL)
    for file, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = folder / (file or page)
        assert target.exists()
        assert not heading or heading in anchors(target.name)


def test_the_readmes_conversation_goes_as_shown():
    session = robokit.Session()
    for speaker, words in re.findall(r"^    (you|robot): +(.+)", PAGES["README.md"], re.MULTILINE):
        if speaker == "you":
            turn = session.post(words)
        else:
            assert turn.reply == words
    assert turn.reply.startswith("The red block")


def test_the_post_that_the_architecture_page_follows_is_read_as_it_says():
    [program] = fences("architecture.md", "python")
    exec(program, names := {})
    stages = [type(stage).__name__ for stage in names["kit"].grammar.stages]
    assert stages == ["Words", "Rules", "MistypedAmounts"]
    section = PAGES["architecture.md"].partition("### The path")[2].partition("### The other")[0]
    for file in re.findall(r"`([\w/]+\.py)`", section):
        assert (ROOT / file).is_file() or (ROOT / "robokit/language" / file).is_file(), file
