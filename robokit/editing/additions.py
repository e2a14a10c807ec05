"""What one click adds to a kit: a copy of an inherited file, or a rule."""

import re
import textwrap
from dataclasses import dataclass

from robokit.editing.kit_folder import Changes, KitFolder, as_spelt_in
from robokit.kits.files import PROCEDURES, SETTINGS_FILES, KitFiles, natural_order
from robokit.kits.inheritance import Procedures, inherited_files, own_path
from robokit.kits.kit import build_kit
from robokit.problem import RobokitError
from robokit.refusals import NotFound

_OWN_RULES = "rules/50-mine.yaml"
# A kit with this many files of commands is a copy of a large one, which leaves room at 50.
_MANY_FILES = 8
_MARGIN = re.compile(r"^( *)- ", re.MULTILINE)
_DO = re.compile(r"^[^#\n]*\bdo:", re.MULTILINE)
_LIST_COPY = (
    "# This list is joined to the inherited one. Add lines, or change their values.\n"
    "# Taking a line out changes nothing, since the other list still has it.\n"
)


def take_copy(folder: KitFolder, inherited: str, editor: str) -> None:
    """Copy an inherited file into the kit, beneath whatever it has there."""
    path = own_path(inherited)
    if path != inherited and path.startswith("rules/") and path in folder.now.files:
        return
    if inherited not in folder.now.inherited:
        raise NotFound("This kit inherits no such file.")
    if path in SETTINGS_FILES:
        raise RobokitError("Settings cannot be copied. Write those that you want in your kit.yaml.")
    theirs = folder.now.inherited[inherited]

    def with_copy(own: str) -> str:
        if path == PROCEDURES and own:
            joined = Procedures(own + "\n").inheriting(inherited, theirs).source
            added = joined.removeprefix(own)
            return own + re.sub(r"\n{4,}", "\n\n\n", added) if "def " in added else own
        if path.startswith("gazetteers/"):
            return with_new_lines(own, theirs) if own else _LIST_COPY + theirs
        return theirs

    folder.edit(lambda files: {path: with_copy(files.get(path, ""))}, editor)


def with_new_lines(own: str, offered: str) -> str:
    """A word list with the entries that it lacks added. Its own values for an entry stand."""
    known = {"", *map(entry_of, own.splitlines())}
    new = [line for line in offered.splitlines() if entry_of(line) not in known]
    return "\n".join([*own.splitlines(), *new, ""]) if new else own


def entry_of(line: str) -> str:
    """The words of a word list's line, as they are compared with another's."""
    return " ".join(line.partition("=")[0].casefold().split())


@dataclass(frozen=True, slots=True)
class AddedRule:
    """The files that change when a rule is added, and where in them it stands."""

    path: str
    line: int
    files: KitFiles


def with_rule(files: KitFiles, path: str, rule: str, entries: KitFiles) -> AddedRule:
    """A rule at the end of a file or over its earlier version, and `entries` added to lists."""
    lists = {as_spelt_in(files, name): lines for name, lines in entries.items()}
    lists = {name: with_new_lines(files.get(name, ""), lines) for name, lines in lists.items()}
    path = path or usual_rule_file(files)
    if not _is_rule_file(path):
        raise RobokitError("A rule belongs in a YAML file in rules/.")
    text = files.get(path, "")
    margin = found[1] if (found := _MARGIN.search(text)) else ""
    rule = textwrap.indent(rule, margin)
    # Left in place, an earlier rule with the same name and pattern would always win.
    name_and_pattern = re.escape("".join(rule.splitlines(keepends=True)[:2]))
    earlier = re.search(rf"^{name_and_pattern}({margin} .*\n?)*", text, re.MULTILINE)
    if earlier and rule not in text:
        text = text[: earlier.start()] + rule + text[earlier.end() :]
    elif rule not in text:
        text = f"{text.rstrip()}\n\n{rule}" if text.strip() else rule
    return AddedRule(path, text.count("\n", 0, text.index(rule)) + 1, lists | {path: text})


def add_rule(folder: KitFolder, path: str, rule: str, entries: KitFiles, editor: str) -> AddedRule:
    """Raises RobokitError, and changes nothing, if the rule would break a working kit."""
    path = path or usual_rule_file(folder.now.files)

    def with_it(files: KitFiles) -> Changes:
        changes = with_rule(files, path, rule, entries).files
        folder.check_fits(changes)
        if not folder.now.problems:
            build_kit(files | changes)
        return changes

    folder.edit(with_it, editor)
    # Adding it again changes nothing, and says where it stands.
    return with_rule(folder.now.files, path, rule, entries)


def usual_rule_file(files: KitFiles) -> str:
    """Where a new command goes: beside the kit's first, and so before the passes that join them."""
    own = sorted(filter(_is_rule_file, files), key=natural_order)
    if _OWN_RULES in own or inherited_files(files):
        return _OWN_RULES
    with_commands = [path for path in own if _DO.search(files[path])]
    return with_commands[0] if 0 < len(with_commands) < _MANY_FILES else _OWN_RULES


def _is_rule_file(path: str) -> bool:
    return path.startswith("rules/") and path.lower().endswith((".yaml", ".yml"))
