import json
import subprocess
import sys

import pytest

from robokit.cli import posts


@pytest.fixture
def read(cli, tmp_path):
    def run(text, *options):
        (file := tmp_path / "posts").write_text(text, encoding="utf-8")
        return cli("read", file, "--kit", "starter", *options)

    return run


def test_every_post_has_a_line_and_a_retweet_or_refused_post_no_steps(read):
    texts = ["take a left", "hello", "RT @ann: turn left", "turn left " * 200_000, "turn left"]
    result = read("\n".join(texts), "--json")
    left = [{"do": "left"}]
    assert list(map(json.loads, result.out.splitlines())) == [
        {"text": text, "steps": steps}
        for text, steps in zip(texts, [left, [], [], [], left], strict=True)
    ]
    assert (result.status, result.err) == (0, "")


def test_without_json_each_post_is_one_harmless_line(read):
    result = read('{"text": "turn left"}\n{"text": "RT @a\\n\\u001b[2J"}\n')
    assert result.out.splitlines() == [
        "turn left  ->  left()",
        "RT @a\\n\\x1b[2J  ->  nothing (a retweet)",
    ]


def test_a_garbled_line_is_named_and_the_status_is_1(read):
    result = read('{"text": "a"}\n{"text": \n{"text": "b"}\n', "--json")
    assert [json.loads(line)["text"] for line in result.out.splitlines()] == ["a", "b"]
    assert "posts, line 2:" in result.err
    assert result.status == 1


def test_a_file_with_no_posts_says_so(read):
    result = read("id,text\n")
    assert (result.status, result.out) == (0, "")
    assert result.err.endswith("posts: has no posts.\n")


@pytest.mark.parametrize(
    ("line", "cause"),
    [('{"text": "b",}', "a comma before"), ("// saved", "no comments"), ("{'a': 1}", "double")],
)
def test_a_slip_in_json_that_was_typed_by_hand_is_named(read, line, cause):
    assert cause in read(f'{{"text": "a"}}\n{line}\n').err


def test_a_big_file_shows_a_bar_on_a_terminal_only(read, monkeypatch):
    monkeypatch.setattr(posts, "BIG_FILE_BYTES", 1)
    monkeypatch.setenv("TERM", "xterm")
    assert read("turn left").err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    result = read("turn left")
    assert "Reading" in result.err
    assert result.out == "turn left  ->  left()\n"


@pytest.mark.parametrize("line", ["turn left", '{"text": "turn left"}'])
def test_posts_piped_in_are_answered_as_they_come(line):
    command = [sys.executable, "-m", "robokit", "read", "-", "--kit", "starter", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as it:
        for _ in range(2):
            print(line, file=it.stdin, flush=True)
            assert json.loads(it.stdout.readline())["steps"] == [{"do": "left"}]
    assert it.returncode == 0
