"""Who is in the class: teams, their join codes, their devices, and the staff's private keys."""

import hashlib
import re
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from robokit.problem import RobokitError
from robokit.refusals import NotAllowed
from robokit.store import Store

CODE_DAYS = 14
MOST_DEVICES = 200

Role = Literal["teacher", "helper", "projector"]

# No vowels, so that no code spells a word, and none of 0 O Q, 1 I L, 2 Z, 5 S, 6 G, 8 B, U V.
_CODE_CHARACTERS = "CDFHJKMNPRTWXY3479"
_SHORT_CODE = "######"
_LONG_CODE = "####-####-####"
_TEAM_NAMES = (
    *("Otters", "Foxes", "Pandas", "Owls", "Tigers", "Koalas", "Falcons", "Dolphins"),
    *("Badgers", "Geckos", "Penguins", "Lynxes", "Herons", "Bison", "Puffins", "Zebras"),
    *("Jaguars", "Ravens", "Turtles", "Llamas"),
)
_COLOURS = (
    *("#d9480f", "#1971c2", "#2b8a3e", "#9c36b5", "#c2255c", "#0c8599", "#a86400"),
    *("#5f3dc4", "#5c7a0d", "#c92a2a", "#364fc7", "#087f5b", "#7b4b2a", "#495057"),
)


@dataclass(frozen=True, slots=True)
class Team:
    id: int
    name: str
    code: str
    code_expires: float

    @property
    def colour(self) -> str:
        return _COLOURS[(self.id - 1) % len(_COLOURS)]


@dataclass(frozen=True, slots=True)
class Device:
    id: int
    team: int

    @property
    def name(self) -> str:
        return f"Device {self.id}"


class Roster:
    def __init__(self, store: Store, clock: Callable[[], float] = time.time) -> None:
        self._store = store
        self.clock = clock
        self.keys = store.load("keys", dict[str, str], {})
        if not self.keys:
            names = ("teacher", "helper", "projector", "identity")
            self.keys = {name: secrets.token_hex(12) for name in names}
            store.save("keys", self.keys)
        self._long_codes = store.load("long codes", bool, False)
        self.identity = self.keys.pop("identity")[:8]
        """No secret: it tells this class's cookies and drafts from another's."""
        self.devices = {
            row["token_hash"]: Device(row["id"], row["team"])
            for row in store.rows("SELECT * FROM devices ORDER BY id")
        }

    def teams(self) -> list[Team]:
        return [Team(*row) for row in self._store.rows("SELECT * FROM teams ORDER BY id")]

    def add_teams_up_to(self, count: int) -> None:
        for index in range(len(self.teams()), count):
            lap, place = divmod(index, len(_TEAM_NAMES))
            name = f"{_TEAM_NAMES[place]} {lap + 1}" if lap else _TEAM_NAMES[place]
            self._store.change(
                "INSERT INTO teams VALUES (?, ?, ?, ?)", index + 1, name, *self._new_code()
            )

    def reissue_code(self, team: int) -> str:
        """The old code stops working. Devices that have joined stay joined."""
        code, expires = self._new_code()
        self._store.change(
            "UPDATE teams SET code = ?, code_expires = ? WHERE id = ?", code, expires, team
        )
        return code

    def require_long_codes(self, required: bool) -> None:
        """For a class on the internet, where short codes could be guessed: they count as expired.

        It is stored, since `robokit class codes` makes codes too.
        """
        if required != self._long_codes:
            self._store.save("long codes", required)
            self._long_codes = required

    def has_expired(self, team: Team) -> bool:
        return team.code_expires < self.clock() or len(team.code) < len(self._code_shape())

    def renew_expired_codes(self) -> bool:
        """True if there were any, so that printed cards are out of date."""
        expired = list(filter(self.has_expired, self.teams()))
        for team in expired:
            self.reissue_code(team.id)
        return bool(expired)

    def _code_shape(self) -> str:
        return _LONG_CODE if self._long_codes else _SHORT_CODE

    def _new_code(self) -> tuple[str, float]:
        while True:
            code = re.sub("#", lambda _: secrets.choice(_CODE_CHARACTERS), self._code_shape())
            if not self._store.rows("SELECT 1 FROM teams WHERE code = ?", code):
                return code, self.clock() + CODE_DAYS * 24 * 3600

    def team_with_code(self, typed: str) -> Team:
        """Case, spaces and dashes do not matter. Raises NotAllowed for a wrong or old code."""
        code = "".join(filter(str.isalnum, typed[:100])).upper()
        found = self._store.rows("SELECT * FROM teams WHERE replace(code, '-', '') = ?", code)
        if not found:
            raise NotAllowed("That code is not right. Check your card and try again.")
        team = Team(*found[0])
        if self.has_expired(team):
            raise NotAllowed("That code has expired. Ask your teacher for a new one.")
        return team

    def add_device(self, team: int) -> str:
        """Gives the device's token, of which only a hash is kept."""
        if sum(device.team == team for device in self.devices.values()) >= MOST_DEVICES:
            raise RobokitError("This group has too many devices. Ask your teacher to remove some.")
        token = secrets.token_urlsafe(24)
        number = self._store.change("INSERT INTO devices VALUES (NULL, ?, ?)", team, _hash(token))
        self.devices[_hash(token)] = Device(number, team)
        return token

    def device_with_token(self, token: str) -> Device | None:
        return self.devices.get(_hash(token))

    def remove_device(self, number: int) -> None:
        self._store.change("DELETE FROM devices WHERE id = ?", number)
        self.devices = {key: kept for key, kept in self.devices.items() if kept.id != number}

    def role_with_key(self, key: str) -> Role | None:
        roles: tuple[Role, ...] = ("teacher", "helper", "projector")
        # Hashes are compared, so that the time taken says nothing of the real key.
        return next((role for role in roles if _hash(key) == _hash(self.keys[role])), None)


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
