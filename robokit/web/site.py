"""All that the routes share while the server runs."""

from collections.abc import Callable, Hashable

from starlette.requests import HTTPConnection

from robokit.insights.cases import english_kit
from robokit.web.addresses import Addresses
from robokit.web.channels import NO_ACCESS, Channel, Page
from robokit.web.code_brake import CodeBrake
from robokit.web.side_process import SideProcess
from robokit.workshop.finale import Finale
from robokit.workshop.following import Following
from robokit.workshop.room import Room


class Site:
    def __init__(
        self, room: Room, addresses: Addresses, following: Following, shut_down: Callable[[], None]
    ) -> None:
        self.room, self.addresses, self.following = room, addresses, following
        self.shut_down = shut_down
        self.finale = Finale(room, english_kit)
        self.code_brake = CodeBrake(long_codes=addresses.proxy is not None)
        self.side_process = SideProcess()
        self.channels: dict[Hashable, Channel] = {}

    def pages(self) -> list[Page]:
        return [page for channel in self.channels.values() for page in channel.pages]

    def remove_device(self, number: int) -> None:
        self.room.roster.remove_device(number)
        for page in self.pages():
            if page.device == number:
                page.close(NO_ACCESS)


def site_of(request: HTTPConnection) -> Site:
    site: Site = request.app.state.site
    return site
