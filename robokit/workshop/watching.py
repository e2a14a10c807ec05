"""Take up the saves that any other editor makes in the kits' folders."""

import asyncio
from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import aclosing
from itertools import cycle
from pathlib import Path

from watchfiles import Change, awatch

from robokit.workshop.live_kit import LiveKit
from robokit.workshop.worker import Background

_QUIET_MS = 2_000
_MISSING_MS = 100


async def watch(kits: Sequence[LiveKit], background: Background, until: asyncio.Event) -> None:
    """Cancelling alone would take seconds: set `until`."""
    by_folder = {kit.folder.path.resolve(): kit for kit in kits}
    while not until.is_set():
        rest_ms = _MISSING_MS
        try:
            async for folders in _changed_folders(by_folder, until):
                background.start(_refresh([by_folder[folder] for folder in folders]))
        except* (OSError, RuntimeError):
            # A file's name was not text, say, or the system allows no more watches. Each new
            # start reads every kit, so at the worst this becomes polling.
            rest_ms *= len(kits)
        await asyncio.sleep(rest_ms / 1000)


async def _refresh(kits: Sequence[LiveKit]) -> None:
    """In turn, since a thread for each kit of a class would crowd out the posts."""
    for kit in kits:
        await kit.change(kit.folder.refresh, refusable=False)


async def _changed_folders(
    folders: Collection[Path], until: asyncio.Event
) -> AsyncIterator[Collection[Path]]:
    """Ends when a folder comes or goes, since a watch does not follow one that is replaced."""
    present = set(filter(Path.is_dir, folders))
    if not present:
        return
    batches = awatch(
        *present,
        watch_filter=_may_be_a_kit_file,
        debounce=60,
        step=15,
        stop_event=until,
        rust_timeout=_QUIET_MS if len(present) == len(folders) else _MISSING_MS,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    yield present  # For a save that came before the watching began.
    in_turn = cycle(present)
    async with aclosing(batches):
        async for changes in batches:
            touched = {place for _, path in changes for place in (Path(path), *Path(path).parents)}
            # A network drive reports no changes, so after each quiet spell one kit is read anyway.
            yield present & touched if changes else [next(in_turn)]
            removed = {Path(path) for change, path in changes if change == Change.deleted}
            if present & removed or any(map(Path.is_dir, set(folders) - present)):
                return


def _may_be_a_kit_file(_: Change, path: str) -> bool:
    """`robokit run` keeps its store inside the kit, and writes to it at every post."""
    return ".robokit" not in Path(path).parts[-2:]
