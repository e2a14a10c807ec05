"""Find a kit, read its files, and make a new one."""

import os
import posixpath
import re
from os import PathLike
from pathlib import Path, PurePosixPath

from robokit import limits
from robokit.problem import Problem, RobokitError, did_you_mean, mistake
from robokit.shipped import shipped_folder
from robokit.textfile import read_text

KitFiles = dict[str, str]
"""The text of each file, by its path inside the kit."""

SHIPPED_KITS = tuple(
    name
    for name in ("starter", "english", "spanish", "scan")
    if (shipped_folder("rules") / name).is_dir()
)
FORMAT = 1
PROCEDURES = "procedures.py"
SETTINGS = "kit.yaml"
SETTINGS_FILES = (SETTINGS, "kit.yml")
_NEW_SETTINGS = f"format: {FORMAT}\n"

ENDINGS = {
    "gazetteers": (".txt", ".lst", ".def"),
    "rules": (".yaml", ".yml", ".jape"),
    "models": (".json",),
}
GATE_ENDINGS = (".lst", ".def", ".jape")
_TOP_FILES = (PROCEDURES, *SETTINGS_FILES)
_DIGITS = re.compile(r"(\d+)")
_PORTABLE_NAME = re.compile(r"\w[\w .\u0300-\u036f-]{0,79}")
_RESERVED_ON_WINDOWS = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *\..*", re.IGNORECASE)
# What an editor leaves when it adds its own ending, or saves formatted text.
_MISSAVED = re.compile(r".+\.(rtf|docx?|odt|pages)|.+\.(ya?ml|jape|lst|def|py)\.txt", re.IGNORECASE)
# A name with no ending counts only if it is numbered, since editors leave such files about too.
_NO_RULE_FILE = re.compile(r"\d+[-_ ][^.~]+|(?!readme|notes|licen[cs]e).+\.(txt|lst|yam|ymal|yalm)")


def read_kit_files(kit: str | PathLike[str]) -> KitFiles:
    """The files of a kit's folder, or of a shipped kit. A folder wins over a shipped name."""
    folder = Path(kit).expanduser()
    places = _places_in(folder) if folder.is_dir() else {}
    if not places.keys() & {"gazetteers", "rules"}:
        if isinstance(kit, str) and kit.lower() in SHIPPED_KITS:
            return read_shipped_files(kit.lower())
        if not (folder / SETTINGS).is_file():
            raise RobokitError(_not_a_kit(folder))
    return _read_places(places | {"": folder})


def read_shipped_files(name: str) -> KitFiles:
    lists, rules = shipped_folder("gazetteers") / name, shipped_folder("rules") / name
    files = _read_places({"gazetteers": lists, "rules": rules, "": rules})
    # A shipped kit keeps its settings beside its rules, where they are no pass.
    return {path: text for path, text in files.items() if path != f"rules/{SETTINGS}"}


def extending_files(base: str) -> KitFiles:
    """The few files of a new kit that extends a shipped one. Raises RobokitError."""
    if base.lower() not in SHIPPED_KITS:
        hint = did_you_mean(base, SHIPPED_KITS) or f"Choose from: {', '.join(SHIPPED_KITS)}."
        raise mistake(f'A kit can extend only a shipped kit, not "{base}".', hint)
    return {SETTINGS: f"{_NEW_SETTINGS}extends: {base.lower()}\n"} | read_shipped_files("my-kit")


def _places_in(folder: Path) -> dict[str, Path]:
    inside = {path.name.lower(): path for path in sorted(folder.iterdir()) if path.is_dir()}
    return {name: inside[name] for name in ENDINGS if name in inside}


def _not_a_kit(folder: Path) -> Problem:
    if not folder.is_dir():
        hint = f"Give a kit's folder, or one of: {', '.join(SHIPPED_KITS)}."
        message = f'There is no kit called "{folder}".'
        return Problem(message, hint=did_you_mean(folder.name, SHIPPED_KITS) or hint)
    inner = next((path.parent for path in folder.glob("*/rules")), None)
    hint = f'Did you mean "{inner}"?' if inner else 'Make one with "robokit new FOLDER".'
    return Problem(f'"{folder}" is not a kit: it has no gazetteers or rules folder.', hint=hint)


def _read_places(places: dict[str, Path]) -> KitFiles:
    paths = {
        posixpath.join(place, entry.name): folder / entry.name
        for place, folder in places.items()
        if folder.is_dir()
        for entry in list(os.scandir(folder))
        if entry.is_file() and not entry.name.startswith((".", "~"))
    }
    wanted = list(filter(_has_kit_ending, paths))
    if any(name.lower().endswith(GATE_ENDINGS) for name in wanted):
        deeper = _in_subfolders(places)
        paths |= deeper
        wanted += deeper
    wanted.sort(key=natural_order)
    if len(wanted) > limits.KIT_FILES:
        raise RobokitError(f"A kit may have at most {limits.KIT_FILES} files.")
    # A file that was meant for the kit but is saved wrongly is kept, empty, to be reported.
    files = {name: "" for name in paths if misplacement(name)}
    return files | {name: read_text(paths[name]) for name in wanted if name not in files}


def _in_subfolders(places: dict[str, Path]) -> dict[str, Path]:
    """Those files that GATE's `Phases:` and `lists.def` may name by a path."""
    return {
        str(PurePosixPath(place, *parts)): path
        for place, ending in (("gazetteers", ".lst"), ("rules", ".jape"))
        for path in (places[place].rglob("*") if place in places else ())
        if path.suffix.lower() == ending and path.is_file()
        if len(parts := path.relative_to(places[place]).parts) > 1
        if not any(part.startswith((".", "~")) for part in parts)
    }


def _has_kit_ending(path: str) -> bool:
    place, _, name = path.rpartition("/")
    return name.lower().endswith(ENDINGS.get(place, ())) if place else name.lower() in _TOP_FILES


def misplacement(path: str) -> Problem | None:
    """The problem with a file that is in the wrong folder or has the wrong ending, if any."""
    place, _, name = path.lower().rpartition("/")
    if _MISSAVED.fullmatch(name) and (place in ENDINGS or name.startswith(("procedures.", "kit."))):
        meant = Path(Path(name).stem).suffix
        ending = (
            ENDINGS[place][0] if place in ENDINGS and meant not in GATE_ENDINGS else meant or ".py"
        )
        hint = f'Save it as plain text, with a name that ends in "{ending}".'
        return Problem("this file has the wrong ending, so it cannot be read.", path, 1, hint)
    if place == "gazetteers" and name.endswith(ENDINGS["rules"]):
        return Problem("rules do not belong among the lists.", path, 1, "Move it to rules/.")
    if place == "rules" and _NO_RULE_FILE.fullmatch(name):
        hint = 'Move a list to gazetteers/, or end the name of a rule file in ".yaml".'
        return Problem("this is not a rule file.", path, 1, hint)
    return None


def natural_order(path: str) -> list[str | int]:
    """A sort key that puts 2- before 10-."""
    parts = _DIGITS.split(posixpath.splitext(path.casefold())[0])
    return [int(part) if at % 2 else part for at, part in enumerate(parts)]


def check_kit_path(path: str) -> None:
    """Raise RobokitError unless this path is a kit's file on every operating system."""
    name = path.rpartition("/")[2]
    if path.startswith("/") or not _has_kit_ending(path) or misplacement(path):
        hint = 'Use "gazetteers/NAME.txt", "rules/NAME.yaml" or "procedures.py".'
        raise RobokitError(Problem(f'"{path[:100]}" is not a file that a kit can have.', hint=hint))
    if not _PORTABLE_NAME.fullmatch(name) or _RESERVED_ON_WINDOWS.fullmatch(name):
        hint = "Use up to 80 letters, digits, hyphens and underscores."
        raise RobokitError(Problem(f'"{name[:100]}" would not work on every computer.', hint=hint))


def create_kit(folder: Path, files: KitFiles) -> None:
    """Write a new kit into a folder that is empty or not there yet."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise RobokitError(Problem(f'"{folder}" already exists.', hint="Choose another name."))
    for place in ("gazetteers", "rules"):
        (folder / place).mkdir(parents=True, exist_ok=True)
    has_settings = any(path.lower() in SETTINGS_FILES for path in files)
    for path, text in (files if has_settings else {SETTINGS: _NEW_SETTINGS} | files).items():
        # A new kit holds no work that a crash could lose, so it needs no draft and no fsync.
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(text.encode(errors="replace"))
