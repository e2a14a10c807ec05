"""What is particular to an EV3 with ev3dev: its agent, its Python and its ssh server."""

import getpass
import os
import shlex
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import paramiko
import pytest

from robokit import RobokitError
from robokit.robots.arena import Arena, Line
from robokit.robots.connect import open_driver
from robokit.robots.real.kinds import parse_address
from robokit.robots.real.link import SURVEY_SECONDS
from robokit.robots.real.settings import Settings, save_settings
from tests.robots.driving import assert_near, begin, perform, step, succeed
from tests.robots.standin.brick import make_brick, wait_until
from tests.robots.standin.ev3dev import FILE_SECONDS, LEDS

__all__ = ["make_brick"]


def needs(program, what):
    if not program or not Path(program).exists():
        (pytest.fail if os.environ.get("ROBOKIT_REQUIRE_PROGRAMS") else pytest.skip)(
            f"needs {what}"
        )
    return program


def test_an_announcement_is_spoken_outside_any_run(make_brick):
    brick = make_brick()
    driver = brick.connect()
    driver.announce()
    driver.announce("Team Otter")
    brick.run_until(lambda: brick.heard == ["beep 880", "Team Otter"])


def test_a_wrong_password_says_how_to_give_the_right_one(make_brick):
    with pytest.raises(RobokitError, match=r"refused the login.*robot settings") as refusal:
        make_brick().connect(password="open sesame")
    assert "sesame" not in str(refusal.value)


def test_a_brick_without_the_library_says_so(make_brick):
    brick = make_brick()
    brick.install("python3", "read line; echo \"ImportError: No module named 'ev3dev2'\" >&2")
    with pytest.raises(RobokitError, match=r"No module named 'ev3dev2'.*ev3dev-stretch"):
        brick.connect()


def test_a_greeting_from_the_shell_is_ignored(make_brick):
    brick = make_brick()
    brick.install("python3", f'echo Welcome; echo 7; exec {shlex.quote(sys.executable)} "$@"')
    succeed(brick.connect(), step("beep"))


def test_a_greeting_without_end_is_given_up(make_brick, monkeypatch):
    monkeypatch.setattr("robokit.robots.ev3.ev3dev._LAST_WORDS_SECONDS", 0.01)
    brick = make_brick()
    brick.install("python3", "while echo Welcome; do :; done")
    with pytest.raises(RobokitError, match="did not start"):
        brick.connect()


def test_the_agent_runs_on_python_3_5(make_brick):
    python = os.environ.get("ROBOKIT_TEST_PYTHON35") or shutil.which("python3.5")
    needs(python, "Python 3.5: set ROBOKIT_TEST_PYTHON35 to its path")
    assert subprocess.check_output([python, "-V"], text=True).startswith("Python 3.5.")
    arena = Arena(lines=(Line(((0, 12), (0, 25))),))
    brick = make_brick(arena, python=python)
    driver = brick.connect()
    steps = [step("forward", until="black"), step("follow_line"), step("grab"), step("pen_down")]
    succeed(driver, *steps, step("lights", colour="red"), step("say", text="naïve"), step("beep"))
    assert brick.pose.y_cm == pytest.approx(20, abs=3)
    assert brick.heard == ["naïve", "beep 880"]
    brick.unplug("B")
    assert "left motor (port B)" in perform(driver, step("left")).problem.message


def test_its_lights_are_mixed_from_red_and_green(make_brick):
    brick = make_brick()
    succeed(brick.connect(), step("lights", colour="orange"))
    assert [brick.written[led]["brightness"] for led in LEDS] == ["255", "128"] * 2


def test_spoken_text_stays_text(make_brick):
    brick = make_brick()
    texts = ["I'm here", "-v | x", "' | beep '", "$(beep) `beep`; beep", "naïve 🤖"]
    succeed(brick.connect(), *(step("say", text=text) for text in texts))
    assert brick.heard == texts
    assert (brick.home / "espeak-options").read_text() == "--stdout --stdin -a 200 -s 130\n"


def test_stop_cuts_speech_short(make_brick):
    brick = make_brick()
    endless = """
        trap 'echo cut >> "$HOME/heard"; exit' INT
        echo on > "$HOME/heard"
        while kill -0 $PPID; do /bin/sleep 0.02; done
    """
    brick.install("aplay", endless)
    driver = brick.connect()
    run, future = begin(driver, step("say", text="a long story"))
    wait_until(lambda: brick.heard)
    run.stop()
    assert future.result(60).status == "stopped"
    wait_until(lambda: brick.heard == ["on", "cut"])
    succeed(driver, step("beep"))


def test_a_missing_sound_program_is_named(make_brick):
    brick = make_brick()
    (brick.home / "bin/beep").unlink()
    driver = brick.connect()
    assert "cannot make a sound" in perform(driver, step("beep")).problem.message
    succeed(driver, step("forward", cm=5))


def test_the_wheels_stop_when_robokit_is_killed(make_brick):
    brick = make_brick()
    program = (
        "from robokit.robots.connect import open_driver\n"
        "from robokit.robots.run import Run, Step\n"
        f"Run(open_driver({brick.address!r}), [Step('forward', {{'cm': 190}})]).perform()"
    )
    with subprocess.Popen([sys.executable, "-c", program]) as laptop:
        try:
            killed = brick.when(lambda: brick.pose.y_cm > 2, laptop.kill)
            wait_until(lambda: killed)
        finally:
            laptop.kill()
    assert brick.ssh.processes[0].wait(60) == 0
    assert brick.off_at - killed[0] < 0.6 and brick.told_to_stop


@pytest.mark.parametrize("how", ["SIGKILL", "SIGTERM", "SIGSTOP"])
def test_the_wheels_stop_when_the_agent_is_killed_or_freezes(make_brick, how):
    brick = make_brick()
    driver, agent = brick.connect(), brick.ssh.processes[0]
    hit = brick.when(lambda: brick.pose.y_cm > 2, lambda: agent.send_signal(getattr(signal, how)))
    _, future = begin(driver, step("forward", cm=190))
    wait_until(lambda: hit)
    brick.run_until(future.done)
    assert "link was lost" in future.result().problem.message
    assert brick.off_at - hit[0] < 0.6


@pytest.mark.parametrize("loop_seconds", [0.15, 0.2, 0.3])
def test_a_slow_brick_still_turns_true_and_sees_no_false_stall(make_brick, loop_seconds):
    brick = make_brick(thinking_seconds=loop_seconds)
    driver = brick.connect()
    succeed(driver, step("square", cm=15), step("right", degrees=10))
    assert_near(brick.pose, 0, 0, 10, cm=1, degrees=2)
    assert driver.loop_seconds == pytest.approx(loop_seconds, abs=0.03)


def test_the_agent_touches_few_of_the_kernels_files(make_brick):
    brick = make_brick()
    driver = brick.connect()

    def files_an_order(action):
        files, answers = brick.work
        action(answers)
        more_files, more_answers = brick.work
        return (more_files - files) / (more_answers - answers)

    assert files_an_order(lambda _: succeed(driver, step("forward", cm=50))) < 8
    idle = files_an_order(lambda answers: wait_until(lambda: brick.work[1] > answers + 1))
    assert idle * FILE_SECONDS / SURVEY_SECONDS < 0.1


@contextmanager
def openssh(brick, folder, key):
    """A real sshd in front of the stand-in. ROBOKIT_TEST_SSHD may name another version's."""
    sshd = os.environ.get("ROBOKIT_TEST_SSHD") or shutil.which("sshd", path="/usr/sbin:/usr/bin")
    needs(sshd, "OpenSSH's sshd")
    if os.geteuid() == 0 and sys.platform == "linux":
        needs("/run/sshd", "the folder /run/sshd, for sshd to run as root")
    key.write_private_key_file(folder / "key")
    paramiko.ECDSAKey.generate().write_private_key_file(folder / "host-key")
    (folder / "allowed").write_text(f"{key.get_name()} {key.get_base64()}\n")
    with socket.create_server(("127.0.0.1", 0)) as free:
        place = f"127.0.0.1:{free.getsockname()[1]}"
    environment = shlex.join(f"{name}={value}" for name, value in brick.environment.items())
    (folder / "sshd_config").write_text(
        f"ListenAddress {place}\nPidFile none\nStrictModes no\nUsePAM no\n"
        f'HostKey "{folder}/host-key"\nAuthorizedKeysFile "{folder}/allowed"\n'
        "PasswordAuthentication no\nKbdInteractiveAuthentication no\nPermitUserRC no\n"
        f'ForceCommand env -i {environment} /bin/sh -c "exec $SSH_ORIGINAL_COMMAND"\n'
    )
    login = Settings(user=getpass.getuser(), key_file=str(folder / "key"))
    save_settings(parse_address(f"ev3:{place}"), login)
    command = [sshd, "-D", "-e", "-f", folder / "sshd_config"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert any("listening" in line for line in server.stderr)
            yield f"ev3:{place}"
        finally:
            server.terminate()


@pytest.mark.parametrize("kind", ["ECDSA", "RSA"])
def test_the_link_works_against_openssh(make_brick, tmp_path, kind):
    brick = make_brick()
    key = paramiko.RSAKey.generate(2048) if kind == "RSA" else paramiko.ECDSAKey.generate()
    with openssh(brick, tmp_path, key) as address, closing(open_driver(address)) as driver:
        succeed(driver, step("forward", cm=10), step("left"))
    assert_near(brick.pose, 0, 10, 270, cm=2, degrees=2)


def test_an_rsa_key_logs_in_although_openssh_7_4_does_not_offer_to_take_it(make_brick, tmp_path):
    brick, key = make_brick(), paramiko.RSAKey.generate(2048)
    key.write_private_key_file(tmp_path / "key")
    with pytest.raises(RobokitError, match=r"refused the login.*authorized_keys"):
        brick.connect(key_file=tmp_path / "key")
    brick.ssh.allowed_key = key
    succeed(brick.connect(), step("beep"))


@pytest.mark.parametrize(
    ("name", "cause"),
    [("absent", "Cannot read the key file"), ("key.pub", "not the .pub"), ("locked", "passphrase")],
)
def test_a_key_file_that_cannot_be_used_is_not_blamed_on_the_brick(
    make_brick, tmp_path, name, cause
):
    key = paramiko.ECDSAKey.generate()
    key.write_private_key_file(tmp_path / "locked", password="secret")
    (tmp_path / "key.pub").write_text(f"{key.get_name()} {key.get_base64()}\n")
    with pytest.raises(RobokitError, match=cause):
        make_brick().connect(key_file=tmp_path / name)


def test_an_unreachable_brick_is_an_error():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(RobokitError, match=r"Cannot reach ev3:127\.0\.0\.1"):
            open_driver(f"ev3:127.0.0.1:{closed.getsockname()[1]}")
