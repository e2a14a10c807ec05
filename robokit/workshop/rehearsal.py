"""Pretend groups, so that a teacher can try the desk and the projector before the day."""

import asyncio
import random
import time
from contextlib import suppress

from robokit.problem import RobokitError
from robokit.workshop.group import Group
from robokit.workshop.posting import new_entry, post
from robokit.workshop.room import Room

# A miss, an order over the limit, speech that waits for the teacher, and a post for the filter.
_AWKWARD_POSTS = ("make me a sandwich", "forward 99999 m", "say hello", "turn left you idiot")
_AWKWARD_SHARE = 0.1
_HELP_SHARE = 0.02
_MOST_PAUSE_SECONDS = 12


async def pretend(room: Room, group: Group, chance: random.Random) -> None:
    """Post the kit's own examples, and now and then something that needs the teacher."""
    while True:
        await asyncio.sleep(chance.random() * _MOST_PAUSE_SECONDS)
        usual = (await group.kit.examined()).suggestions
        text = chance.choice(
            usual if usual and chance.random() > _AWKWARD_SHARE else _AWKWARD_POSTS
        )
        group.last_active = time.time()
        if chance.random() < _HELP_SHARE:
            group.change_settings(help=True)
        # A muted group is refused, as a real one would be.
        with suppress(RobokitError):
            await post(room, new_entry(room, group, text))
