"""The log as a spreadsheet, and a kit as a zip to take home."""

import csv
import io
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime

from robokit.store import Store, well_formed
from robokit.workshop.log import Entry, Log
from robokit.workshop.roster import Roster

_COLUMNS = ("time", "team", "device", "via", "text", "steps", "outcome", "message", "held_for")
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def csv_lines(store: Store, only_held: bool = False) -> Iterator[str]:
    """The log, oldest first. `only_held` keeps all that the filter ever held, for an incident."""
    teams = {team.id: team.name for team in Roster(store).teams()}
    entries = (e for e in Log(store).entries() if e.held_by == "filter" or not only_held)
    return spreadsheet_lines(_COLUMNS, (_cells(entry, teams[entry.group]) for entry in entries))


def spreadsheet_lines(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    """CSV in which every cell stays text."""
    yield _line(tuple(map(_as_text, headings)), csv.QUOTE_MINIMAL)
    for row in rows:
        # All quoted: where spreadsheets split at semicolons, none may start a new cell.
        yield _line(tuple(map(_as_text, row)), csv.QUOTE_ALL)


def _cells(entry: Entry, team: str) -> tuple[str, ...]:
    when = datetime.fromtimestamp(entry.time).astimezone().isoformat(" ", "seconds")
    steps = " + ".join(map(str, entry.steps))
    message = entry.message
    if entry.held_by and not entry.held_for:
        message = f"{entry.held_because} The teacher released it. {message}".strip()
    result = (entry.outcome, message, entry.held_by)
    return when, team, entry.writer, entry.via, entry.text, steps, *result


def _as_text(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the cell as a formula."""
    cell = "".join(c if c >= " " and not "\x7f" <= c <= "\x9f" else " " for c in well_formed(cell))
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) else cell


def _line(cells: tuple[str, ...], quoting: int) -> str:
    line = io.StringIO()
    csv.writer(line, quoting=quoting).writerow(cells)  # type: ignore[arg-type]
    return line.getvalue()


def zipped_kit(files: Mapping[str, str]) -> bytes:
    """The files stand at the top, since unpacking tools make the folder themselves."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, text in files.items():
            archive.writestr(well_formed(path), text)
    return packed.getvalue()
