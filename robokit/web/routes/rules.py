"""Rules that the page writes: from the form, and from a word that the robot was taught."""

from msgspec import Struct

from robokit.editing.additions import AddedRule, add_rule, usual_rule_file, with_rule
from robokit.editing.colouring import Span, colour_spans
from robokit.editing.rule_form import (
    OfferedStep,
    RuleDraft,
    Short,
    Word,
    new_entries,
    offered_steps,
    words_of,
    written,
)
from robokit.kits.files import KitFiles
from robokit.problem import RobokitError
from robokit.refusals import NotFound
from robokit.session.check import Report, check_kit
from robokit.session.conversation import Conversation
from robokit.session.teaching import as_rule
from robokit.web import access
from robokit.web.access import Visit
from robokit.web.routing import Routes
from robokit.workshop.live_kit import KitSummary, LiveKit

routes = Routes()


class _Choices(Struct):
    words: list[Word]
    steps: list[OfferedStep]
    things: list[str]
    path: str


class _Preview(Struct):
    yaml: str
    spans: list[Span]
    faults: list[str]
    """What would be wrong with the kit that is not wrong with it now."""


class _Added(Struct):
    path: str
    line: int
    kit: KitSummary


@routes.add("POST /api/rules/choices", access.visit)
async def choices(visit: Visit, *, post: Short) -> _Choices:
    kit, now = visit.group.kit, visit.group.kit.folder.now
    context = Conversation().context(visit.group.arena)
    words = await kit.checker.run(words_of, post, now.kit, context)
    things = [*context.lists["patch_name"], *context.lists["block_name"]]
    return _Choices(words, offered_steps(now.kit), things, usual_rule_file(now.files))


@routes.add("POST /api/rules/preview", access.visit)
async def preview(visit: Visit, *, body: RuleDraft) -> _Preview:
    kit, files, rule = visit.group.kit, visit.group.kit.folder.now.files, written(body)
    added = with_rule(files, body.path, rule, new_entries(body))
    faults = await kit.checker.run(_new_faults, kit, files, added, body.post)
    return _Preview(rule, list(colour_spans(added.path, rule)), faults)


def _new_faults(kit: LiveKit, files: KitFiles, added: AddedRule, post: str) -> list[str]:
    if kit.folder.now.problems:
        return ["The rule cannot be tried until the mistake in your kit is mended."]
    changed, words = files | added.files, set(post.casefold().split())

    def at_risk(file: str, example: str) -> bool:
        return file in changed or not words.isdisjoint(example.casefold().split())

    old, new = (_faults(check_kit(each, kit.things, at_risk)) for each in (files, changed))
    return [fault for fault in new if fault not in old]


def _faults(report: Report) -> list[str]:
    misses = (example for example in report.examples if not example.passed)
    return [
        *(f"{problem.message} {problem.hint}".strip() for problem in report.problems),
        *(f"“{one.text}” should give {one.expected}, but would give {one.got}." for one in misses),
    ]


@routes.add("POST /api/rules", access.visit)
async def add(visit: Visit, *, body: RuleDraft) -> _Added:
    return await _add(visit, body.path, written(body), new_entries(body))


@routes.add("POST /api/posts/{id:int}/keep", access.visit)
async def keep_taught(visit: Visit, id: int) -> _Added:
    entry = visit.room.entry(id)
    if not entry.group == entry.kit_of == visit.group.id or entry.held_for:
        raise NotFound("There is no such post.")
    lessons = (step.arguments for step in entry.steps if step.name == "teach")
    rules = [
        as_rule(words, steps)
        for lesson in lessons
        if isinstance(words := lesson.get("words"), str)
        if isinstance(steps := lesson.get("steps"), tuple)
    ]
    if not rules:
        raise RobokitError("That post taught the robot nothing.")
    return [await _add(visit, "", rule, {}) for rule in rules][-1]


async def _add(visit: Visit, path: str, rule: str, entries: KitFiles) -> _Added:
    kit = visit.group.kit
    added = await kit.change(add_rule, kit.folder, path, rule, entries, visit.editor)
    return _Added(added.path, added.line, kit.summary())
