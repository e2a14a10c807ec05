"""Turn the names and descriptions in a post's steps into things, never guessing between several."""

from collections import deque
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from robokit import limits
from robokit.problem import RobokitError
from robokit.robots.arena import bounds
from robokit.robots.pose import Point
from robokit.robots.sandbox.values import is_steps
from robokit.robots.scene import Scene
from robokit.robots.talk import TALK
from robokit.robots.things import Thing
from robokit.session.finding import Description, View, among, apart_from, fitting, identity
from robokit.step import Step, show_steps

THING_PARAMETERS = ("what", "place", "towards", "inside", "beside")


class NotOneThing(Exception):
    """A description that had to fit one thing fits these instead."""

    def __init__(self, wanted: Description, found: Sequence[Thing]) -> None:
        self.wanted, self.found = wanted, found


class Referrer:
    """Serves one post. `value_of` runs any steps that stand where a value should."""

    def __init__(
        self,
        scene: Scene,
        mentions: deque[Sequence[Thing]],
        value_of: Callable[[Any], Any],
        procedures: Collection[str],
    ) -> None:
        self._finders = {"thing", "things"}.difference(procedures)
        self._scene, self._mentions, self._value_of = scene, mentions, value_of
        self._here = scene.pose.point
        self.mentioned: list[Thing] = []
        """What this post has referred to so far."""
        self.meant: dict[str, list[Thing]] = {}
        """What each of its names and descriptions came to."""
        self.chosen: list[Sequence[Thing]] = []
        """What was picked in each answer to "which one?"."""

    def refer(self, value: Any, parameter: str, moved: Sequence[Thing] = ()) -> list[Thing]:
        """The things that an argument stands for. Raises NotOneThing.

        What is being `moved` is not where it is going, unless nothing else fits.
        """
        if is_steps(value) and len(value) > 1 and all(self.finder_of((step,)) for step in value):
            return [thing for step in value for thing in self.refer((step,), parameter)]
        if isinstance(value, str) or self.finder_of(value):
            wanted, to_move = self._description_in(value), parameter == "what"
            if to_move and not wanted.name:
                wanted = replace(wanted, kind="block")
            is_goal = parameter in ("inside", "beside")
            is_plural = self.finder_of(value) == "things" and not is_goal
            found = self.every(wanted) if is_plural else self._pick(wanted, moved, to_move=to_move)
            if not found or (is_goal and len(found) > 1):
                raise NotOneThing(wanted, found)
            if len(self.meant) < limits.POST_STEPS:
                self.meant[value if isinstance(value, str) else show_steps(value)] = found
            return found
        given = self._value_of(value)
        things = given if isinstance(given, list | tuple) else [given]
        if not things or not all(isinstance(thing, Thing) for thing in things):
            raise RobokitError(f'"{parameter}" should be a thing, or its name in quotes.')
        return list(things)

    def describe(self, parts: Mapping[str, Any]) -> Description:
        known: dict[str, Any] = {}
        for part, value in TALK["thing"].bind("thing", (), parts).items():
            if part in THING_PARAMETERS:
                known[part] = self.refer(value, part)[0]
            elif isinstance(text := self._value_of(value), str):
                known[part] = " ".join(text.casefold().split())
            else:
                raise RobokitError(f'A thing\'s "{part}" should be text, in quotes.')
        return Description(**known)

    def every(self, wanted: Description) -> list[Thing]:
        spot = self._spot(wanted.which)
        return [Thing.at(*spot)] if spot else fitting(wanted, self._view())

    def one(self, wanted: Description) -> Thing:
        if len(found := self._pick(wanted)) > 1:
            raise NotOneThing(wanted, found)
        return found[0]

    def _pick(
        self, wanted: Description, moved: Sequence[Thing] = (), *, to_move: bool = False
    ) -> list[Thing]:
        """The one thing that is meant, or several if "which one?" was answered with "both"."""
        if spot := self._spot(wanted.which):
            return [Thing.at(*spot)]
        view = self._view()
        held = [thing for thing in view.things if thing.held]
        in_reach = []
        if to_move:
            view = replace(view, mentions=[held, *view.mentions])
            reached = "block", self._scene.within_reach()
            in_reach = [thing for thing in view.things if identity(thing) == reached]
        others = view if to_move else replace(view, things=apart_from(view.things, [*held, *moved]))
        found = fitting(wanted, others, single=True) or fitting(wanted, view, single=True)
        for answer in self.chosen:
            if picked := among(found, answer):
                return picked
        # Several may fit the words and still leave no doubt, as when one is in the gripper.
        for likely in (found, held, self.mentioned, in_reach):
            if len(only := among(found, likely)) == 1:
                return only
        raise NotOneThing(wanted, found)

    def choose(self, answer: Any, options: Sequence[Thing]) -> None:
        # Only the options are in question, whatever kind of thing the answer's words suggest.
        view = replace(self._view(), things=among(self._scene.things(), options))
        wanted = self._description_in(answer)
        found = fitting(wanted, view, single=True)
        found = found or fitting(replace(wanted, kind=""), view, single=True)
        if not found or (len(found) > 1 and self.finder_of(answer) != "things"):
            raise NotOneThing(wanted, found or view.things)
        self.chosen.append(found)

    def mention(self, things: Sequence[Thing]) -> None:
        if things := [thing for thing in things if thing.kind != "point"]:
            self._mentions.appendleft(things)
            self.mentioned += apart_from(things, self.mentioned)

    def expect_to_exist(self, steps: Sequence[Step]) -> None:
        """No move changes a name or a colour, so a post with a wrong one need not be begun."""
        for value in (value for step in steps for value in step.arguments.values()):
            if isinstance(value, tuple) and self.finder_of(value) == "thing":
                words = {part: v for part, v in value[0].arguments.items() if isinstance(v, str)}
                said = self.describe(words)
                if (said.name or said.colour) and not self.every(
                    Description(said.name, colour=said.colour)
                ):
                    raise NotOneThing(said, ())

    def finder_of(self, value: Any) -> str:
        """The name of the step, if the value is a description: `thing(...)` or `things(...)`."""
        name = value[0].name if is_steps(value) and len(value) == 1 else ""
        return name if name in self._finders else ""

    def _description_in(self, value: Any) -> Description:
        return self.describe(value[0].arguments if self.finder_of(value) else {"name": value})

    def _spot(self, which: str) -> Point | None:
        arena = self._scene.arena
        if which == "middle":
            edges = bounds(arena.outline() or [arena.start.point])
            return (edges["left"] + edges["right"]) / 2, (edges["bottom"] + edges["top"]) / 2
        return {"start": arena.start.point, "here": self._here}.get(which)

    def _view(self) -> View:
        return View(self._scene.things(), self._scene.pose.point, self._mentions)
