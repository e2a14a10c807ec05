"""The pages, their scripts, and the ways in: a join code, the desk's link, the projector's."""

import mimetypes
import time
from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from robokit.refusals import NotAllowed, NotFound, NotJoined
from robokit.shipped import shipped_folder
from robokit.web import access
from robokit.web.routing import Routes, json_response
from robokit.web.site import site_of
from robokit.workshop.roster import Role

STATIC = Path(__file__).parents[1] / "static"

_STAFF_PAGES = {"/desk": access.staff, "/cards": access.teacher, "/projector": access.projector}

# Windows' registry often calls scripts plain text, and browsers then refuse to run them.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")
mimetypes.add_type("image/svg+xml", ".svg")

routes = Routes([Mount("/static", StaticFiles(directory=STATIC))])


@routes.add("GET /", access.anyone)
async def home(request: Request) -> Response:
    try:
        access.uncounted_visit(request)
    except (NotJoined, NotAllowed):
        return FileResponse(STATIC / "join.html")
    except NotFound as refusal:
        return PlainTextResponse(f"{refusal} Go back to the desk, and choose a team there.", 404)
    return FileResponse(STATIC / "student.html")


@routes.add("GET /join", access.anyone)
async def join_page(request: Request) -> Response:
    is_solo = site_of(request).room.solo
    return RedirectResponse("/") if is_solo else FileResponse(STATIC / "join.html")


@routes.add("POST /api/join", access.anyone)
async def join(request: Request, *, code: str) -> Response:
    site, device = site_of(request), access.device_of(request)
    async with site.code_brake.attempt(request.client.host if request.client else ""):
        team = site.room.roster.team_with_code(code)
    response = json_response({"group": team.id, "team": team.name})
    if device is None or device.team != team.id:
        if site.room.settings.locked:
            raise NotAllowed("The room is locked. Ask your teacher to let you in.")
        access.set_cookie(request, response, "group", site.room.roster.add_device(team.id))
        if device:
            site.remove_device(device.id)
        site.room.pair_up()
    site.room.groups[team.id].last_active = time.time()
    return response


@routes.add("GET /api/join", access.anyone)
async def why_not_joined(request: Request) -> dict[str, bool]:
    return {"removed": bool(access.get_cookie(request, "group")) and not access.device_of(request)}


@routes.add("POST /api/leave", access.anyone)
async def leave(request: Request) -> Response:
    if device := access.uncounted_visit(request).device:
        site_of(request).remove_device(device.id)
    response = json_response({})
    access.set_cookie(request, response, "group", "")
    return response


@routes.add("GET /desk", access.anyone)
@routes.add("GET /cards", access.anyone)
@routes.add("GET /projector", access.anyone)
async def staff_page(request: Request) -> Response:
    """A refusal is plain text, since a person reads it."""
    path = request.scope["path"]
    try:
        _STAFF_PAGES[path](request)
    except (NotJoined, NotAllowed) as refusal:
        return PlainTextResponse(str(refusal), 403)
    return FileResponse(f"{STATIC}{path}.html")


@routes.add("GET /desk/{key}", access.anyone)
async def desk_link(request: Request, key: str) -> Response:
    return _let_in(request, key, "desk", ("teacher", "helper"))


@routes.add("GET /projector/{key}", access.anyone)
async def projector_link(request: Request, key: str) -> Response:
    return _let_in(request, key, "projector", ("projector",))


def _let_in(request: Request, key: str, page: access.Cookie, roles: tuple[Role, ...]) -> Response:
    """The redirect takes the key out of the address bar, where the room could read it."""
    if site_of(request).room.roster.role_with_key(key) not in roles:
        return PlainTextResponse("That link is not right for this class.", 403)
    response = RedirectResponse(f"/{page}", 303)
    # A teacher who tries the helpers' link is still the teacher.
    if access.role_of(request, page) != "teacher":
        access.set_cookie(request, response, page, key)
    return response


@routes.add("GET /simulator/{name}", access.anyone)
async def simulator_script(_: Request, name: str) -> Response:
    scripts = {path.name: path for path in shipped_folder("simulator").glob("*.js")}
    if name not in scripts:
        raise NotFound("There is no such script.")
    return FileResponse(scripts[name])


@routes.add("GET /favicon.ico", access.anyone)
async def no_icon(_: Request) -> Response:
    return Response(status_code=204)
