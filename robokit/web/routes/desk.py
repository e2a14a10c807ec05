"""What the teacher can do from the desk."""

from typing import Annotated, Literal

from msgspec import UNSET, Meta, Struct, UnsetType, structs
from starlette.responses import Response

from robokit.kits.files import check_kit_path
from robokit.problem import RobokitError
from robokit.refusals import NotAllowed
from robokit.web import access
from robokit.web.access import Staff
from robokit.web.channels import CLASS_DELETED
from robokit.web.routing import Routes, download
from robokit.web.site import Site
from robokit.web.views.desk import Desk, desk_for, held_posts
from robokit.web.views.posts import FeedPost, whole_post
from robokit.web.views.projector import qr_code
from robokit.workshop import review
from robokit.workshop.export import csv_lines
from robokit.workshop.room import Mode
from robokit.workshop.roster import Team
from robokit.workshop.sending import Effect, Parcel
from robokit.workshop.worker import in_thread

routes = Routes()

_MOST_HELD_LISTED = 1_000


class _RoomChanges(Struct):
    paused: bool | UnsetType = UNSET
    locked: bool | UnsetType = UNSET
    sound: bool | UnsetType = UNSET
    blank: bool | UnsetType = UNSET
    mode: Mode | UnsetType = UNSET
    spotlight: int | UnsetType | None = UNSET
    turn_minutes: Annotated[float, Meta(gt=0, le=120)] | UnsetType = UNSET


class _GroupChanges(Struct):
    muted: bool | UnsetType = UNSET
    help: bool | UnsetType = UNSET
    show_drawing: bool | UnsetType = UNSET


class _Card(Struct):
    group: int
    team: str
    colour: str
    code: str
    expires: float
    link: str
    qr: str


def _given(changes: Struct) -> dict[str, object]:
    return {name: value for name, value in structs.asdict(changes).items() if value is not UNSET}


@routes.add("GET /api/desk", access.staff)
async def desk(staff: Staff) -> Desk:
    return desk_for(staff.site, staff.role)


@routes.add("POST /api/desk/stop", access.staff)
async def stop_all(staff: Staff) -> None:
    staff.site.room.stop_all()


@routes.add("POST /api/desk/room", access.teacher)
async def change_room(site: Site, *, body: _RoomChanges) -> None:
    site.room.change_settings(**_given(body))
    await review.run_released(site.room)


@routes.add("POST /api/projector", access.projector)
async def blank_projector(site: Site, *, blank: bool) -> None:
    site.room.change_settings(blank=blank)


@routes.add("POST /api/desk/groups/{id:int}", access.staff)
async def change_group(staff: Staff, id: int, *, body: _GroupChanges) -> None:
    room, changes = staff.site.room, _given(body)
    group = room.group(id)
    if staff.role != "teacher" and changes.keys() - {"help"}:
        raise NotAllowed("Only the teacher can do that.")
    try:
        group.change_settings(**changes)
    finally:
        # A full disk cannot keep the setting, but must not keep the robot going.
        if body.muted is True:
            room.stop(group)


@routes.add("POST /api/desk/groups/{id:int}/code", access.teacher)
async def reissue_code(site: Site, id: int) -> dict[str, str]:
    return {"code": site.room.roster.reissue_code(site.room.group(id).id)}


@routes.add("DELETE /api/desk/devices/{id:int}", access.teacher)
async def remove_device(site: Site, id: int) -> None:
    site.remove_device(id)


@routes.add("GET /api/desk/held", access.teacher)
async def all_held(site: Site) -> dict[str, list[FeedPost]]:
    return {"held": held_posts(site.room, _MOST_HELD_LISTED)}


@routes.add("GET /api/desk/posts/{id:int}", access.teacher)
async def read_post(site: Site, id: int) -> FeedPost:
    return whole_post(site.room.entry(id))


@routes.add("POST /api/desk/posts/{id:int}", access.teacher)
async def decide_on_post(
    site: Site, id: int, *, action: Literal["release", "dismiss", "approve", "withdraw"]
) -> None:
    room, entry = site.room, site.room.entry(id)
    match action:
        case "release":
            await review.release(room, entry)
        case "dismiss":
            review.dismiss(room, entry)
        case "approve":
            await review.approve(room, entry)
        case "withdraw":
            review.withdraw(room, entry)


@routes.add("POST /api/desk/speech/{id:int}", access.teacher)
async def decide_on_speech(site: Site, id: int, *, allow: bool) -> None:
    site.room.speech.decide(id, allow)


@routes.add("DELETE /api/desk/speech", access.teacher)
async def withdraw_phrase(site: Site, text: str = "") -> None:
    site.room.speech.withdraw(text)


@routes.add("GET /api/desk/push", access.teacher)
async def sent_files(site: Site) -> dict[str, list[Parcel]]:
    return {"sent": site.room.sending.parcels()}


@routes.add("POST /api/desk/push", access.teacher, most_bytes=1_000_000)
async def send_file(site: Site, preview: bool, *, body: Parcel) -> dict[str, list[Effect]]:
    check_kit_path(body.path)
    if not body.path.startswith(("gazetteers/", "rules/")):
        raise RobokitError("Only word lists and rule files can be sent to every group.")
    return {"results": await site.room.sending.send(body, preview=preview)}


@routes.add("DELETE /api/desk/push", access.teacher)
async def recall_file(site: Site, name: str = "") -> dict[str, list[Effect]]:
    return {"results": await site.room.sending.recall(name)}


@routes.add("POST /api/desk/sources", access.teacher)
async def tie_account(site: Site, *, follow: str, group: int) -> None:
    site.following.tie(follow, group)


@routes.add("DELETE /api/desk/sources", access.teacher)
async def untie_account(site: Site, follow: str = "") -> None:
    site.following.untie(follow)


@routes.add("GET /api/desk/cards", access.teacher)
async def join_cards(site: Site) -> dict[str, object]:
    site.room.roster.renew_expired_codes()
    address, teams = site.addresses.for_students[0], site.room.roster.teams()

    def card(team: Team) -> _Card:
        # After the "#", the code reaches no log and no link preview.
        link = f"{address}/join#{team.code}"
        expires = team.code_expires
        return _Card(team.id, team.name, team.colour, team.code, expires, link, qr_code(link))

    return {"address": address, "cards": await in_thread(lambda: list(map(card, teams)))}


@routes.add("GET /api/desk/export.csv", access.teacher)
async def export(site: Site, held: bool) -> Response:
    sheet = await in_thread("".join, csv_lines(site.room.store, only_held=held))
    # The byte-order mark tells Excel that this is UTF-8.
    return download(sheet.encode("utf-8-sig"), "text/csv", f"{'held-' * held}posts.csv")


@routes.add("POST /api/desk/delete", access.teacher)
async def delete_class(site: Site, *, confirm: str | None = None) -> None:
    if site.room.solo or confirm != "delete":
        raise RobokitError('To delete a class, confirm with the word "delete".')
    site.room.deleted = True
    for page in site.pages():
        page.close(CLASS_DELETED)
    site.shut_down()
