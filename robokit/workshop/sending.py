"""Files that the teacher sends to every kit: see the effect first, replace them, recall them."""

import asyncio
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import count

from msgspec import Struct, structs

from robokit.editing.additions import entry_of
from robokit.editing.kit_folder import as_read_back, as_spelt_in, caseless, differences, version_of
from robokit.kits.files import KitFiles
from robokit.problem import RobokitError
from robokit.refusals import NotFound
from robokit.store import Store
from robokit.workshop.group import Group
from robokit.workshop.live_kit import LiveKit, report_on

_NAMED = 3


class Parcel(Struct, frozen=True):
    path: str
    text: str
    careful: bool = False
    """Skip a team whose examples it would break, or that has edited the one sent before."""
    insist: bool = False
    """Replace a team's own values, or its own file, rather than keep them."""
    name: str = ""
    """A parcel replaces the last of its name, which is its path unless one is given."""
    afresh: bool = False
    """For a list: take out the entries sent before, rather than add to them and correct them."""

    @property
    def key(self) -> str:
        return caseless(self.name or self.path)


class Effect(Struct, frozen=True):
    """What a parcel does to one team's kit."""

    group: int
    team: str
    path: str
    """Where it goes, or "" if it is not sent."""
    note: str
    changes: bool


class _Receipt(Struct, frozen=True):
    """What it takes to undo a parcel in one kit."""

    path: str
    added: list[str]
    """The lines of a list, or the version of any other file."""
    displaced: list[str] = []
    """Their lines, or their whole file."""
    made_file: bool = False


class _Plan(Struct, frozen=True):
    """A kit as it would be, and what to tell the teacher."""

    files: KitFiles
    receipt: _Receipt | None
    notes: list[str]


class _Sent(Struct):
    parcel: Parcel
    receipts: dict[int, _Receipt]


class Sending:
    def __init__(self, store: Store, groups: Mapping[int, Group]) -> None:
        self._store = store
        self._groups = groups
        self._sent = store.load("sent", dict[str, _Sent], {})
        self._one_at_a_time = asyncio.Lock()

    def parcels(self) -> list[Parcel]:
        """Those that can be recalled, newest first."""
        return [sent.parcel for sent in reversed(self._sent.values())]

    async def send(self, parcel: Parcel, *, preview: bool = False) -> list[Effect]:
        """A `preview` says the same, and changes nothing."""
        return await self._to_all(parcel.key, parcel, for_real=not preview)

    async def recall(self, name: str) -> list[Effect]:
        """Take out what a parcel put in. What a team has edited since stays."""
        if caseless(name) not in self._sent:
            raise NotFound("Nothing of that name has been sent.")
        return await self._to_all(caseless(name), None, for_real=True)

    async def _to_all(self, key: str, parcel: Parcel | None, *, for_real: bool) -> list[Effect]:
        async with self._one_at_a_time:
            last = self._sent.get(key)
            receipts, effects = dict(last.receipts) if last else {}, []
            if parcel and last and _is_list(parcel.path) and not parcel.afresh:
                lines = _by_entry(last.parcel.text) | _by_entry(parcel.text)
                parcel = structs.replace(parcel, text="\n".join(lines.values()))
            try:
                for group in self._groups.values():
                    posts = [entry.text for entry in group.feed.values() if entry.steps]
                    job = partial(_deliver, group, parcel, receipts, posts, for_real)
                    effects.append(await group.kit.change(job, refusable=False))
            finally:
                if for_real:
                    self._sent.pop(key, None)
                    if receipts and (listed := parcel or (last and last.parcel)):
                        self._sent[key] = _Sent(listed, receipts)
                    self._store.save("sent", self._sent)
            return effects


def _deliver(
    group: Group,
    parcel: Parcel | None,
    receipts: dict[int, _Receipt],
    posts: Sequence[str],
    for_real: bool,
) -> Effect:
    """Undo the last parcel of this name and put the new one in, or else leave the kit alone."""
    folder, earlier = group.kit.folder, receipts.get(group.id)
    try:
        folder.refresh()
        now = folder.now.files
        theirs = _without(now, earlier) if earlier else now
        plan = _plan(theirs, parcel, earlier) if parcel else _Plan(theirs, None, [])
        changed = differences(now, plan.files)
        warnings = _vet(group.kit, theirs, plan, parcel, posts) if changed else []
        folder.check_fits(changed)
        if for_real:
            folder.edit(lambda _: changed, "teacher")
    except RobokitError as error:
        refusal = f"{'Not sent' if parcel else 'Not recalled'}: {error}"
        return Effect(group.id, group.name, "", refusal, changes=False)
    receipts.pop(group.id, None)
    if plan.receipt:
        receipts[group.id] = plan.receipt
    if changed:
        what = ["Replaces the last one sent." if parcel else "Takes it out."] * bool(earlier)
    else:
        is_edited = not parcel and earlier and earlier.added and earlier.path in now
        what = ["They have edited it, so it stays." if is_edited else "Changes nothing."]
    path = next((one.path for one in (plan.receipt, earlier) if one), "")
    # Sending the same again takes it out and puts it back, which is no news.
    notes = plan.notes if changed or theirs == now else []
    note = " ".join([*what, *notes, *warnings])
    return Effect(group.id, group.name, path, note, bool(changed))


def _plan(files: KitFiles, parcel: Parcel, earlier: _Receipt | None) -> _Plan:
    return (
        _with_list(files, parcel) if _is_list(parcel.path) else _with_file(files, parcel, earlier)
    )


def _is_list(path: str) -> bool:
    return path.lower().startswith("gazetteers/")


def _without(files: KitFiles, receipt: _Receipt) -> KitFiles:
    path = as_spelt_in(files, receipt.path)
    others = {name: text for name, text in files.items() if name != path}
    if path not in files:
        return files
    if not _is_list(path):
        if [version_of(files[path])] != receipt.added:
            return files
        return others | {path: receipt.displaced[0]} if receipt.displaced else others
    added, kept = set(receipt.added), files[path].splitlines()
    lines = [line for line in kept if line not in added]
    if lines == kept:
        return files
    known = set(map(entry_of, lines))
    lines += [line for line in receipt.displaced if entry_of(line) not in known]
    return others if receipt.made_file and not lines else others | {path: "\n".join([*lines, ""])}


def _by_entry(text: str) -> dict[str, str]:
    return {entry_of(line): line for line in text.splitlines() if line.strip()}


def _with_list(files: KitFiles, parcel: Parcel) -> _Plan:
    """The entries that a list lacks are added. Its own values stand, unless the teacher insists."""
    path = as_spelt_in(files, parcel.path)
    lines = files.get(path, "").splitlines()
    own, sent = _by_entry(files.get(path, "")), _by_entry(parcel.text)
    values = {key: line.partition("=")[2].strip() for key, line in sent.items() if key in own}
    clashes = [key for key, value in values.items() if value != own[key].partition("=")[2].strip()]
    new = [line for key, line in sent.items() if key not in own]
    displaced = {own[key]: sent[key] for key in clashes if parcel.insist}
    notes = [f"Adds {len(new)} line{'s' * (len(new) > 1)}."] if new else []
    if clashes:
        notes.append(f"{'Replaces' if displaced else 'Keeps'} their value for {_some(clashes)}.")
    receipt = _Receipt(path, [*new, *displaced.values()], list(displaced), path not in files)
    text = "\n".join([*(displaced.get(line, line) for line in lines), *new, ""])
    return _Plan(files | {path: text} if receipt.added else files, receipt, notes)


def _with_file(files: KitFiles, parcel: Parcel, earlier: _Receipt | None) -> _Plan:
    """It goes beside a team's own file of that name, unless the teacher insists."""
    text, (stem, ending) = as_read_back(parcel.text), parcel.path.rsplit(".", 1)
    is_edited = earlier is not None and earlier.path in files and bool(earlier.added)
    path = earlier.path if earlier and is_edited else as_spelt_in(files, parcel.path)
    beside = (f"{stem}-teacher-{number}.{ending}" for number in count(1))
    while path in files and files[path].rstrip() != text.rstrip() and not parcel.insist:
        if is_edited and parcel.careful:
            raise RobokitError(f"they have edited the one sent before, {path}.")
        path = next(beside)
    if path not in files:
        note = f"Goes in as {path}{', beside their own file' * (path != parcel.path)}."
    elif files[path].rstrip() == text.rstrip():
        return _Plan(files, _Receipt(path, []), ["They have it already."])
    else:
        note = f"Replaces their {path}."
    receipt = _Receipt(path, [str(version_of(text))], [files[path]] if path in files else [])
    return _Plan(files | {path: text}, receipt, [note])


def _vet(
    live: LiveKit, theirs: KitFiles, plan: _Plan, parcel: Parcel | None, posts: Sequence[str]
) -> list[str]:
    """Raises RobokitError if a plan would break a kit. Otherwise, says what it overrides."""
    before, report = (report_on(one, live.things) for one in (live.folder.now.files, plan.files))
    if report.kit is None:
        known = {(problem.file, problem.message) for problem in before.problems}
        if new := [one for one in report.problems if (one.file, one.message) not in known]:
            raise RobokitError(f"their kit would not work. {new[0]}")
        return ["Their kit is broken, so its examples could not be tried."]
    if not (parcel and plan.receipt):
        return []
    path = plan.receipt.path
    passed = {(e.file, e.text) for e in before.examples if e.passed and e.file != path}
    broken = [e.text for e in report.examples if not e.passed and (e.file, e.text) in passed]
    if broken and parcel.careful:
        raise RobokitError(f"it would break their example {_some(broken)}.")
    kit, own = report.kit, report_on(theirs, live.things).kit or report.kit
    tried = dict.fromkeys([*posts, *(e.text for e in report.examples if e.file == path)])
    meant = {text: steps for text in tried if (steps := own.understand(text).steps)}
    changed = [text for text, steps in meant.items() if kit.understand(text).steps != steps]
    warnings = {"Breaks their example": broken, "Changes what their rules do with": changed}
    return [f"{warning} {_some(texts)}." for warning, texts in warnings.items() if texts]


def _some(texts: Sequence[str]) -> str:
    more = f" and {len(texts) - _NAMED} more" * (len(texts) > _NAMED)
    return ", ".join(f'"{text[:60]}"' for text in texts[:_NAMED]) + more
