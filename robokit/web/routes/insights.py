"""The Learn tab's missing words, search and report."""

from functools import partial

from msgspec import Struct
from starlette.responses import Response

from robokit.editing.additions import with_new_lines
from robokit.insights.missing_words.entries import list_line, without_entry
from robokit.insights.missing_words.suggestions import Advice, suggest
from robokit.insights.reports.record import Record
from robokit.insights.reports.report import Parts, report_page, report_parts
from robokit.insights.rereading import count_understood
from robokit.insights.search import Findings, search_log
from robokit.language.models.vectors import vectors_if_any
from robokit.web.learn_scope import LearnRoutes, LearnScope
from robokit.web.routing import download
from robokit.web.views.report import class_record, group_record
from robokit.workshop.sending import Effect, Parcel

routes = LearnRoutes()


class _Added(Struct):
    posts: int = 0
    before: int = 0
    after: int = 0
    results: list[Effect] = []
    """What it does to each team's kit, when it comes from the desk."""


@routes.in_scope("GET suggestions")
async def suggestions(scope: LearnScope) -> Advice:
    passed, texts = scope.group.progress.passed, await scope.texts()
    return await scope.compute(
        suggest, scope.kit, texts, vectors=vectors_if_any(), passed=passed, arena=scope.group.arena
    )


@routes.in_scope("POST suggestions")
async def add_entry(
    scope: LearnScope, *, file: str, entry: str, value: str | None = None, preview: bool = False
) -> _Added:
    line, sending = list_line(scope.kit, file, entry, value or ""), scope.site.room.sending
    scope.require_a_working_kit()
    parcel = Parcel(file, line, careful=True, name=_parcel_name(file, entry))
    if scope.is_class and preview:
        return _Added(results=await sending.send(parcel, preview=True))
    texts, effects = await scope.texts(), []
    before = await scope.compute(count_understood, scope.kit, texts, scope.group.arena)
    if scope.is_class:
        effects = await sending.send(parcel)
    else:
        await scope.edit_kit(lambda files: {file: with_new_lines(files.get(file, ""), line)})
    after = await scope.compute(count_understood, scope.kit, texts, scope.group.arena)
    return _Added(len(texts), before, after, effects)


@routes.in_scope("DELETE suggestions")
async def take_entry_back(scope: LearnScope, file: str = "", entry: str = "") -> None:
    if scope.is_class:
        await scope.site.room.sending.recall(_parcel_name(file, entry))
    elif file.startswith("gazetteers/"):
        await scope.edit_kit(
            lambda files: {file: without_entry(files[file], entry)} if file in files else {}
        )


def _parcel_name(path: str, entry: str) -> str:
    return f"{path}: {entry}"


@routes.in_scope("GET search")
async def search(scope: LearnScope, pattern: str = "") -> Findings:
    groups = scope.site.room.groups
    posts = [(groups[entry.group].name, entry.text) for entry in await scope.entries()]
    return await scope.compute(search_log, scope.kit, pattern, posts)


async def _record(scope: LearnScope, private: bool) -> Record:
    store, group = scope.site.room.store, scope.group
    if scope.is_class:
        return await scope.read(partial(class_record, store, private=private))
    return await scope.read(partial(group_record, store, group.id, group.name))


@routes.in_scope("GET report")
async def report(scope: LearnScope, private: bool) -> Parts:
    return await scope.compute(report_parts, await _record(scope, private))


@routes.in_scope("GET report.html")
async def report_file(scope: LearnScope, private: bool) -> Response:
    page = await scope.compute(report_page, await _record(scope, private))
    return download(page, "text/html", "report.html")
