"""Whose log and kit a visitor to the Learn tab works on."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import ParamSpec, TypeVar

from starlette.requests import Request

from robokit.insights.labelling import Labelling
from robokit.kits.files import KitFiles
from robokit.kits.kit import Kit
from robokit.problem import RobokitError
from robokit.web import access
from robokit.web.routing import Routes
from robokit.web.site import Site, site_of
from robokit.web.views.report import open_entries
from robokit.workshop.group import Group
from robokit.workshop.log import Entry
from robokit.workshop.refusals import NotFound

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class LearnScope:
    """Somebody looking at a log: the teacher at the class's, or a visitor at one group's."""

    site: Site
    group: Group
    """Whose kit reads the posts."""
    is_class: bool
    editor: str

    @property
    def kit(self) -> Kit:
        return self.group.kit.folder.now.kit

    @property
    def is_host(self) -> bool:
        """Whether this is the person who can install things. Pupils are not told of its paths."""
        return self.is_class or self.site.room.solo

    def own(self, setting: str) -> str:
        """The name in the store of this group's setting, or of the class's."""
        return f"{setting} of the class" if self.is_class else f"{setting} {self.group.id}"

    async def read(self, reading: Callable[[], T]) -> T:
        return await (asyncio.to_thread if self.is_class else self.group.kit.checker.run)(reading)

    async def compute(self, job: Callable[P, T], *given: P.args, **named: P.kwargs) -> T:
        return await self.site.side_process.run(self.own("turns"), partial(job, *given, **named))

    async def entries(self) -> list[Entry]:
        whose = None if self.is_class else self.group.id
        return await self.read(partial(open_entries, self.site.room.store, whose))

    async def texts(self) -> list[str]:
        return [entry.text for entry in await self.entries()]

    def entry(self, post: int) -> Entry:
        """Raises NotFound unless it is in this log, and not held."""
        entry = self.site.room.entry(post)
        if not entry or entry.held_for or not (self.is_class or entry.group == self.group.id):
            raise NotFound("There is no such post.")
        return entry

    def require_a_working_kit(self) -> None:
        if self.group.kit.folder.now.problems:
            raise RobokitError(
                "The kit has a mistake in it. Fix that first, so that this can work."
            )

    async def edit_kit(self, edit: Callable[[KitFiles], KitFiles]) -> KitFiles:
        """`edit` is given the files as they are, and gives those to save. So does this."""
        folder = self.group.kit.folder

        def change() -> KitFiles:
            with folder.changing():
                changed = edit(folder.now.files)
                for path, text in changed.items():
                    if text != folder.now.files.get(path, ""):
                        folder.put(path, text, self.editor)
            return changed

        return await self.group.kit.change(change)

    def labellings(self) -> dict[str, Labelling]:
        return self.site.room.store.load(self.own("labels"), dict[str, Labelling], {})

    @contextmanager
    def changing_labellings(self) -> Iterator[dict[str, Labelling]]:
        """They are saved on leaving. Await nothing inside, or another device's change is lost."""
        yield (labellings := self.labellings())
        self.site.room.store.save(self.own("labels"), labellings)


Handler = Callable[[LearnScope, Request], Awaitable[object]]


class LearnRoutes(Routes):
    def in_scope(self, method: str, path: str) -> Callable[[Handler], Handler]:
        """Serve a group's log under /api/insights, and the class's under /api/desk/insights."""

        def register(handler: Handler) -> Handler:
            async def for_a_group(request: Request) -> object:
                visitor = access.visit(request)
                scope = LearnScope(site_of(request), visitor.group, False, visitor.editor)
                return await handler(scope, request)

            async def for_the_class(request: Request) -> object:
                access.teacher(request)
                site = site_of(request)
                group = site.room.group(request.path_params["kit"])
                return await handler(LearnScope(site, group, True, "teacher"), request)

            self.add(method, f"/api/insights/{path}")(for_a_group)
            self.add(method, f"/api/desk/insights/{{kit:int}}/{path}")(for_the_class)
            return handler

        return register
