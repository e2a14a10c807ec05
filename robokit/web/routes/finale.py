"""The teacher's controls for the finale."""

from typing import Annotated

from msgspec import Meta

from robokit.course.lessons import load_course
from robokit.course.missions import load_mission, mission_files
from robokit.problem import RobokitError
from robokit.web import access
from robokit.web.routing import Routes
from robokit.web.site import Site
from robokit.web.views.finale import FinaleNews, finale_news
from robokit.workshop.finale import Offer
from robokit.workshop.worker import in_thread

routes = Routes()

_PostId = Annotated[int, Meta(ge=0, lt=10**15)]


@routes.add("GET /api/desk/missions", access.teacher)
async def missions(_: Site) -> dict[str, object]:
    return await in_thread(_missions)


def _missions() -> dict[str, object]:
    course, listed, problems = load_course(), [], []
    for name in mission_files(course):
        try:
            mission = load_mission(course, name, seed=0)
            listed.append({"name": name, "title": mission.title, "after": mission.after})
        except RobokitError as error:
            problems.append(str(error))
    return {"missions": listed, "problems": problems}


@routes.add("GET /api/desk/finale", access.teacher)
async def board(site: Site) -> FinaleNews:
    return finale_news(site)


@routes.add("GET /api/desk/finale/offers", access.teacher)
async def offers(site: Site) -> dict[str, list[Offer]]:
    return {"offers": await site.finale.offers()}


@routes.add("POST /api/desk/finale/start", access.teacher)
async def start(site: Site, *, mission: str, ranked: bool = True) -> FinaleNews:
    await site.finale.start(mission, ranked)
    return finale_news(site)


@routes.add("POST /api/desk/finale/play", access.teacher)
async def play(site: Site, *, number: int, post: _PostId = 0) -> FinaleNews:
    await site.finale.play(number, post)
    return finale_news(site)


@routes.add("POST /api/desk/finale/finish", access.teacher)
async def finish(site: Site) -> FinaleNews:
    await site.finale.finish()
    return finale_news(site)


@routes.add("POST /api/desk/finale/put-away", access.teacher)
async def put_away(site: Site) -> FinaleNews:
    await site.finale.put_away()
    return finale_news(site)
