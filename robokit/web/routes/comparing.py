"""The Learn tab's vectors and chatbots: guesses, neighbours, the contest and the next word."""

from dataclasses import replace
from functools import partial

from robokit.insights.cases import english_kit
from robokit.insights.comparing.contest import Contest, ContestView
from robokit.insights.comparing.guessing import Guess, add_wording, guesses
from robokit.insights.comparing.next_word import Forecast, forecast
from robokit.insights.nearest import Neighbour, neighbours_of
from robokit.language.models.vectors import vectors_if_any
from robokit.problem import RobokitError
from robokit.web.learn_scope import LearnRoutes, LearnScope
from robokit.web.views.report import open_entries

routes = LearnRoutes()

_LONGEST_QUERY = 200


@routes.in_scope("GET guesses/{post:int}")
async def did_you_mean(scope: LearnScope, post: int) -> dict[str, list[Guess]]:
    """Only words come back. The robot moves if somebody then posts them."""
    entry, group = scope.entry(post), scope.group
    if entry.steps or not (vectors := vectors_if_any()):
        return {"guesses": []}
    worked = [one.text for one in group.feed.values() if one.steps and not one.held_for]
    job = partial(guesses, scope.kit, entry.text, vectors, worked, group.arena)
    # Nobody asked for these, so they must not use up the turns of the team's own requests.
    return {"guesses": await scope.site.side_process.run(scope.own("guesses"), job)}


@routes.in_scope("POST wordings")
async def new_wording(scope: LearnScope, *, post: int, meant: str) -> dict[str, str]:
    wording, arena = scope.entry(post).text, scope.group.arena
    scope.require_a_working_kit()
    added = await scope.edit_kit(lambda files: add_wording(files, wording, meant, arena))
    return {"file": next(iter(added), "")}


@routes.in_scope("GET neighbours")
async def neighbours(scope: LearnScope, text: str = "") -> dict[str, list[Neighbour]]:
    if not (vectors := vectors_if_any()):
        raise RobokitError("This needs sentence vectors, which the teacher can get on the desk.")
    posts, kits = await _showable_posts(scope), [scope.kit, english_kit()]
    return {
        "neighbours": await scope.compute(
            neighbours_of, text[-_LONGEST_QUERY:], kits, posts, vectors
        )
    }


@routes.in_scope("GET next-word")
async def odds(scope: LearnScope, text: str = "") -> Forecast:
    return await scope.compute(forecast, await _showable_posts(scope), text[-_LONGEST_QUERY:])


@routes.in_scope("GET contest")
async def contest(scope: LearnScope, class_: bool) -> ContestView:
    """With `?class`, a group's rules sit the teacher's test."""
    setter = replace(scope, is_class=True) if class_ else scope
    return await _view(scope, _contest_of(setter))


@routes.in_scope("POST contest")
async def change_contest(
    scope: LearnScope, *, test: str | None = None, reply: str | None = None
) -> ContestView:
    changed = await scope.compute(_contest_of(scope).changed, scope.kit, test, reply)
    scope.site.room.store.save(scope.own("contest"), changed)
    return await _view(scope, changed)


def _contest_of(scope: LearnScope) -> Contest:
    return scope.site.room.store.load(scope.own("contest"), Contest, Contest())


async def _view(scope: LearnScope, contest: Contest) -> ContestView:
    if not contest.test:
        return ContestView("")
    return await scope.compute(contest.view, scope.kit, vectors_if_any(), scope.group.arena)


async def _showable_posts(scope: LearnScope) -> list[str]:
    """Those that the teacher has approved for the room to see, and a group's own."""
    entries = await scope.read(partial(open_entries, scope.site.room.store))
    own = None if scope.is_class else scope.group.id
    return [entry.text for entry in entries if entry.approved or entry.group == own]
