"""The editor: a kit's files, checks of unsaved text, and history."""

from collections.abc import Callable

from msgspec import Struct
from starlette.responses import Response

from robokit.editing.additions import take_copy
from robokit.editing.colouring import Span, colour_spans
from robokit.editing.history import OldText, Version
from robokit.editing.kit_folder import KitFolder, version_of
from robokit.kits.inheritance import own_path
from robokit.problem import Problem
from robokit.session.check import ExampleResult, check_kit
from robokit.web import access
from robokit.web.access import Editor
from robokit.web.routing import Routes, download
from robokit.workshop.export import zipped_kit
from robokit.workshop.live_kit import KitSummary

routes = Routes()


class _Changed(Struct):
    path: str
    version: str | None
    kit: KitSummary


class _Findings(Struct):
    problems: list[Problem]
    examples: list[ExampleResult]
    spans: list[Span]


def _room_for_a_file(editor: Editor) -> int:
    """Twice its limit, for JSON's escapes."""
    return 2 * editor.kit.folder.most_bytes


async def _change(editor: Editor, path: str, job: Callable[[KitFolder], None]) -> _Changed:
    def change(folder: KitFolder) -> str | None:
        job(folder)
        # Read in the same turn of the worker, or it could be the version of a later save.
        return version_of(folder.now.files.get(path))

    return _Changed(path, await editor.kit.change(change, editor.kit.folder), editor.kit.summary())


@routes.add("GET /api/kit", access.editor)
async def summary(editor: Editor) -> KitSummary:
    return await editor.kit.examined()


@routes.add("GET /api/kit.zip", access.editor)
async def take_home(editor: Editor) -> Response:
    packed = await editor.kit.checker.run(zipped_kit, editor.kit.folder.now.files)
    return download(packed, "application/zip", "my-kit.zip")


@routes.add("GET /api/files/{path:path}", access.editor)
async def read(editor: Editor, path: str) -> dict[str, str | None]:
    text = editor.kit.folder.text(path)
    return {"path": path, "text": text, "version": version_of(text)}


@routes.add("PUT /api/files/{path:path}", access.editor, _room_for_a_file)
async def save(editor: Editor, path: str, *, text: str, version: str | None = None) -> _Changed:
    return await _change(editor, path, lambda kit: kit.save(path, text, version, editor.name))


@routes.add("DELETE /api/files/{path:path}", access.editor)
async def delete(editor: Editor, path: str, version: str | None = None) -> _Changed:
    return await _change(editor, path, lambda kit: kit.save(path, None, version, editor.name))


@routes.add("POST /api/rename", access.editor)
async def rename(editor: Editor, *, path: str, to: str, version: str) -> _Changed:
    return await _change(editor, to, lambda kit: kit.rename(path, to, version, editor.name))


@routes.add("POST /api/copy", access.editor)
async def copy(editor: Editor, *, path: str) -> _Changed:
    return await _change(editor, own_path(path), lambda kit: take_copy(kit, path, editor.name))


@routes.add("POST /api/check", access.editor, _room_for_a_file)
async def check(editor: Editor, *, path: str, text: str) -> _Findings:
    def findings(folder: KitFolder) -> _Findings:
        draft = {} if path in folder.now.inherited else {path: text}
        folder.check_fits(draft)
        # Only this file's examples are run, since somebody is waiting.
        report = check_kit(folder.now.files | draft, editor.kit.things, lambda at, _: at == path)
        return _Findings(report.problems, report.examples, list(colour_spans(path, text)))

    return await editor.kit.checker.run(findings, editor.kit.folder)


@routes.add("GET /api/history", access.editor)
async def history(editor: Editor, path: str | None = None) -> dict[str, list[Version]]:
    return {"history": await editor.kit.change(editor.kit.folder.history.versions, path)}


@routes.add("POST /api/history", access.editor, _room_for_a_file)
async def set_aside(editor: Editor, *, path: str, text: str) -> None:
    await editor.kit.change(editor.kit.folder.set_aside, path, text, editor.name)


@routes.add("GET /api/history/{id:int}", access.editor)
async def old_version(editor: Editor, id: int) -> OldText:
    return editor.kit.folder.history.version(id)


@routes.add("POST /api/history/{id:int}/restore", access.editor)
async def restore(editor: Editor, id: int) -> _Changed:
    old = editor.kit.folder.history.version(id)
    return await _change(editor, old.path, lambda kit: kit.put(old.path, old.text, editor.name))
