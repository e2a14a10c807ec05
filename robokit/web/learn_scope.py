"""Whose log and kit a visitor to the Learn tab works on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import ParamSpec, TypeVar

from starlette.requests import Request

from robokit.editing.kit_folder import Changes
from robokit.insights.labelling import Labelling
from robokit.kits.files import KitFiles
from robokit.kits.kit import Kit
from robokit.problem import RobokitError
from robokit.refusals import NotFound
from robokit.web import access
from robokit.web.routing import Handler, Routes
from robokit.web.site import Site
from robokit.web.views.report import open_entries
from robokit.workshop.group import Group
from robokit.workshop.log import Entry
from robokit.workshop.worker import in_thread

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
        return await (in_thread if self.is_class else self.group.kit.checker.run)(reading)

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
        if entry.held_for or not (self.is_class or entry.group == self.group.id):
            raise NotFound("There is no such post.")
        return entry

    def require_a_working_kit(self) -> None:
        if self.group.kit.folder.now.problems:
            raise RobokitError(
                "The kit has a mistake in it. Fix that first, so that this can work."
            )

    async def edit_kit(self, change: Callable[[KitFiles], Changes]) -> list[str]:
        """`change` is given the files as they are. Gives the paths that changed."""
        return await self.group.kit.change(self.group.kit.folder.edit, change, self.editor)

    def labellings(self) -> dict[str, Labelling]:
        return self.site.room.store.load(self.own("labels"), dict[str, Labelling], {})

    @contextmanager
    def changing_labellings(self) -> Iterator[dict[str, Labelling]]:
        """They are saved on leaving. Await nothing inside, or another device's change is lost."""
        yield (labellings := self.labellings())
        self.site.room.store.save(self.own("labels"), labellings)


def _group_scope(request: Request) -> LearnScope:
    visit = access.visit(request)
    return LearnScope(visit.site, visit.group, False, visit.editor)


def _class_scope(request: Request) -> LearnScope:
    site = access.teacher(request)
    return LearnScope(site, site.room.group(request.path_params["kit"]), True, "teacher")


class LearnRoutes(Routes):
    def in_scope(self, route: str) -> Callable[[Handler[LearnScope]], Handler[LearnScope]]:
        """Serve a group's log under /api/insights, and the class's under /api/desk/insights."""
        method, path = route.split()
        for_a_group = self.add(f"{method} /api/insights/{path}", _group_scope)
        for_the_class = self.add(f"{method} /api/desk/insights/{{kit:int}}/{path}", _class_scope)
        return lambda handler: for_the_class(for_a_group(handler))
