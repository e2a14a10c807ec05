"""The Learn tab's Teach tool: label posts, mark words, train, and get sentence vectors."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from robokit import extras
from robokit.insights import teaching
from robokit.insights.examples import require_extra
from robokit.insights.labelling import Answer, Labelling, checked_name, model_path
from robokit.insights.vector_download import install_vectors
from robokit.language.models.tagger import Span
from robokit.language.models.vectors import MODULES, why_no_vectors
from robokit.problem import RobokitError
from robokit.refusals import NotFound
from robokit.web import access
from robokit.web.learn_scope import LearnRoutes, LearnScope
from robokit.web.site import Site
from robokit.workshop.sending import Parcel
from robokit.workshop.worker import in_thread

routes = LearnRoutes()

_MOST_MODELS = 12


class _Label(Struct):
    post: int
    label: str
    test: bool | None = None
    spans: tuple[Span, ...] = ()


class _VectorsState(Struct):
    ready: bool
    advice: str = ""
    """What the teacher must do first."""
    can_download: bool = False


@routes.in_scope("GET vectors")
async def vectors_state(scope: LearnScope) -> _VectorsState:
    lack = why_no_vectors()
    if scope.is_host and not extras.has_modules(*MODULES):
        return _VectorsState(ready=False, advice=str(lack))
    return _VectorsState(ready=not lack, can_download=scope.is_host)


@routes.add("POST /api/desk/vectors", access.teacher)
async def download_vectors(site: Site) -> None:
    await in_thread(install_vectors)
    # A kit whose model was waiting for them can now run.
    for group in site.room.groups.values():
        await group.kit.change(group.kit.folder.try_again, refusable=False)


@routes.in_scope("GET classifiers")
async def models(scope: LearnScope) -> dict[str, list[str]]:
    _require_extra(scope)
    return {"classifiers": list(scope.labellings())}


@routes.in_scope("POST classifiers")
async def new_model(
    scope: LearnScope, *, name: str, labels: str, tagger: bool = False
) -> dict[str, str]:
    """Naming one again adds labels to it, and loses none of its answers."""
    name = checked_name(name)
    with scope.changing_labellings() as labellings:
        if name not in labellings and len(labellings) >= _MOST_MODELS:
            raise RobokitError(f"You may have at most {_MOST_MODELS} models. Remove one first.")
        work = labellings.setdefault(name, Labelling([], is_tagger=tagger))
        work.add_labels(labels)
        teaching.check_names_are_free(_saved_name(scope, name), work.labels, scope.kit)
    return {"name": name}


@routes.in_scope("DELETE classifiers/{name}")
async def remove_model(scope: LearnScope, name: str) -> None:
    with scope.changing_labellings() as labellings:
        labellings.pop(name, None)


@routes.in_scope("GET classifiers/{name}/next")
async def next_question(scope: LearnScope, name: str, test: bool) -> teaching.Question:
    _require_extra(scope)
    entries = await scope.entries()
    work = _named(scope.labellings(), name)
    work.is_testing |= test
    is_about_orders = work.is_tagger or any(label in scope.kit.calls for label in work.labels)
    orders = set() if is_about_orders else {entry.id for entry in entries if entry.steps}
    posts = {entry.id: entry.text for entry in entries}
    return await scope.compute(teaching.next_question, work, posts, orders)


@routes.in_scope("POST classifiers/{name}/labels")
async def add_answer(scope: LearnScope, name: str, *, body: _Label) -> None:
    entry = scope.entry(body.post)
    with _changing(scope, name) as work:
        is_test = work.is_testing if body.test is None else body.test
        work.answer(Answer(entry.id, body.label, is_test, body.spans), entry.text)


@routes.in_scope("DELETE classifiers/{name}/labels")
async def remove_label(scope: LearnScope, name: str, label: str = "") -> None:
    with _changing(scope, name) as work:
        work.remove_label(label)


@routes.in_scope("POST classifiers/{name}/testing")
async def keep_for_the_test(scope: LearnScope, name: str, *, on: bool) -> None:
    with _changing(scope, name) as work:
        work.is_testing = on


@routes.in_scope("POST classifiers/{name}/undo")
async def undo(scope: LearnScope, name: str) -> None:
    with _changing(scope, name) as work:
        del work.answers[-1:]


@routes.in_scope("POST classifiers/{name}/train")
async def train(
    scope: LearnScope, name: str, *, save: bool | None = None, preview: bool = False
) -> dict[str, object]:
    _require_extra(scope)
    work, most_bytes = _named(scope.labellings(), name), scope.group.kit.folder.most_bytes
    if save or preview:
        teaching.check_names_are_free(_saved_name(scope, name), work.labels, scope.kit)
    posts = {entry.id: entry.text for entry in await scope.entries()}
    marks, model = await scope.compute(teaching.train, work, posts, scope.kit, most_bytes)
    path, sending, effects = model_path(_saved_name(scope, name)), scope.site.room.sending, []
    if scope.is_class and (save or preview):
        effects = await sending.send(Parcel(path, model, careful=True), preview=preview)
    elif save:
        await scope.edit_kit(lambda _: {path: model})
    return {**marks, "file": path, "results": effects}


def _named(labellings: dict[str, Labelling], name: str) -> Labelling:
    if work := labellings.get(name):
        return work
    raise NotFound("There is no such model.")


@contextmanager
def _changing(scope: LearnScope, name: str) -> Iterator[Labelling]:
    with scope.changing_labellings() as labellings:
        yield _named(labellings, name)


def _saved_name(scope: LearnScope, name: str) -> str:
    """The teacher's model has a name of its own, so that it replaces no group's."""
    return f"class_{name}" if scope.is_class else name


def _require_extra(scope: LearnScope) -> None:
    try:
        require_extra()
    except RobokitError as error:
        if scope.is_host:
            raise
        message = "Teach is not set up yet. Ask your teacher to open it on the desk."
        raise RobokitError(message) from error
