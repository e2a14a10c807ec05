"""A class behind a reverse proxy. The tests play the proxy; browser/test_hosted.py has nginx."""

import re
from contextlib import contextmanager

import pytest
from websockets.exceptions import InvalidStatus

from robokit.web import code_brake
from robokit.web.addresses import host_and_port
from robokit.web.proxy import parse_proxy
from robokit.workshop.room_setup import class_room
from tests.web.serving import Browser, robokit_process, serve, serve_class

NAME = "robots.example.org"
URL = f"https://{NAME}"
LONG_CODE = re.compile(r"\w{4}-\w{4}-\w{4}")


@contextmanager
def proxied(address):
    """A client on loopback that sends the Host that a proxy would."""
    with Browser(address) as client:
        client.headers["Host"] = NAME
        yield client


@contextmanager
def hosting(tmp_path, sender=None):
    with (
        class_room(tmp_path / "class", 2, "starter") as room,
        serve(room, proxy=parse_proxy(URL, sender)) as served,
        proxied(served.site.addresses.listening_at) as client,
    ):
        served.call(room.roster.renew_expired_codes)
        client.code = room.roster.teams()[0].code
        yield client


@pytest.fixture
def hosted(tmp_path):
    with hosting(tmp_path) as client:
        yield client


@pytest.fixture
def hard_brake(monkeypatch):
    """Refuses where it would have waited, so that the tests need no clock."""
    monkeypatch.setattr(code_brake, "_GUESSES_A_SECOND", 1e-6)


def try_code(client, code, sender="203.0.113.7"):
    return client.post("/api/join", json={"code": code}, headers={"X-Forwarded-For": sender})


@pytest.mark.parametrize(
    ("url", "origin"),
    [
        (" HTTPS://Robots.Example.org:443/ ", URL),
        (f"{URL}:8443", f"{URL}:8443"),
        ("https://école.example", "https://xn--cole-9oa.example"),
        ("https://[::1]:8443", "https://[::1]:8443"),
    ],
)
def test_the_address_is_put_as_a_browser_sends_it(url, origin):
    assert parse_proxy(url).origin == origin


@pytest.mark.parametrize(
    ("options", "cure"),
    [
        (["--url", f"http://{NAME}"], "https://"),
        (["--url", NAME], "https://"),
        (["--url", f"{URL}/year9"], "path"),
        (["--url", f"{URL}:many"], "not an address"),
        (["--url", f"https://ann:secret@{NAME}"], "not an address"),
        (["--url", "https://a; script-src *"], "not an address"),
        (["--url", ""], "https://"),
        (["--url", URL, "--proxy", "*"], "IP address"),
        (["--proxy", "127.0.0.2"], "--url"),
    ],
)
def test_a_wrong_address_is_refused_before_a_class_is_made(cli, tmp_path, options, cure):
    result = cli("class", "start", tmp_path / "class", "--host", "127.0.0.1", *options)
    assert (result.status > 0, cure in result.err) == (True, True)
    assert not (tmp_path / "class").exists()


def test_only_the_proxy_can_reach_it_and_always_at_the_same_port():
    assert host_and_port(None, None, parse_proxy(URL)) == ("127.0.0.1", 8000)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": URL}, 200),
        ({"Host": f"{NAME}:443", "Origin": URL}, 200),
        ({"Origin": f"http://{NAME}"}, 403),
        ({"Origin": f"{URL}:8443"}, 403),
        ({"Origin": "https://other.example.org"}, 403),
        ({"Host": "localhost"}, 403),
        ({"Host": "127.0.0.1", "X-Forwarded-Host": NAME}, 403),
    ],
)
def test_only_that_host_and_origin_are_answered(hosted, headers, status):
    assert hosted.get("/join", headers=headers).status_code == status


def test_a_socket_that_does_not_come_by_that_name_is_refused(hosted):
    with pytest.raises(InvalidStatus):
        hosted.listen(origin=URL)


def test_a_redirect_keeps_to_https(hosted):
    assert hosted.get("/desk/", allow_redirects=False).headers["location"] == f"{URL}/desk"


def test_a_cookie_is_for_that_site_alone(hosted):
    cookie = try_code(hosted, hosted.code.lower().replace("-", " ")).headers["set-cookie"]
    assert cookie.startswith("__Host-")
    assert {"HttpOnly", "Secure", "Path=/", "SameSite=lax"} <= set(cookie.split("; "))


def test_a_guesser_is_braked_but_not_the_school_that_shares_its_address(hard_brake, hosted):
    answers = [try_code(hosted, f"WRONG{number}").status_code for number in range(20)]
    assert (set(answers[:10]), set(answers[11:])) == ({403}, {429})
    assert {try_code(hosted, hosted.code).status_code for _ in range(60)} == {200}
    assert try_code(hosted, "WRONG", "203.0.113.8").status_code == 403


@pytest.mark.parametrize(
    ("proxy", "sender"),
    [(None, "198.51.100.{}, 203.0.113.7"), (None, "2001:db8::{}"), ("127.0.0.2", "198.51.100.{}")],
)
def test_a_guesser_gains_nothing_by_naming_new_addresses(hard_brake, tmp_path, proxy, sender):
    with hosting(tmp_path, proxy) as client:
        answers = [try_code(client, "WRONG", sender.format(n)).status_code for n in range(15)]
    assert answers[-1] == 429


def test_short_codes_stop_working_once_a_class_is_hosted(tmp_path, cli):
    with serve_class(tmp_path) as served:
        short = served.codes[0]
    start = ("class", "start", "class", "--url", URL)
    with robokit_process(*start, cwd=tmp_path) as process, proxied(process.urls[0]) as client:
        assert "print the cards again" in process.said
        assert try_code(client, short).status_code == 403
        codes = LONG_CODE.findall(cli("class", "codes", tmp_path / "class").out)
        assert [try_code(client, code).json()["group"] for code in codes] == [1, 2]
    with robokit_process(*start, cwd=tmp_path) as process, proxied(process.urls[0]) as client:
        assert "print the cards again" not in process.said
        assert try_code(client, codes[0]).status_code == 200
