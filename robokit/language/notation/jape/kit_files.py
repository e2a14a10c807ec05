"""Read the files of a kit that are in GATE's notation."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import PurePosixPath

from robokit.language.calls import Calls
from robokit.language.context import CONTEXT_LISTS
from robokit.language.lexicon import Lexicon, WordList
from robokit.language.names import COMMAND, normal_name
from robokit.language.notation.jape.commands import check_command
from robokit.language.notation.jape.kit_checks import Checker
from robokit.language.notation.jape.list_files import read_gate_lists
from robokit.language.notation.jape.lookups import Lookups
from robokit.language.notation.jape.phase import Phase
from robokit.language.notation.jape.reader import Reader, listed_paths
from robokit.language.notation.reading import Reading
from robokit.language.rule import FixedSteps
from robokit.language.stages.rules import Pass
from robokit.problem import Problem, RobokitError, did_you_mean, mistake


class GateFiles:
    def __init__(
        self, lists: Mapping[str, str], grammars: Mapping[str, str], calls: Calls, reading: Reading
    ) -> None:
        self._reading, before = reading, len(reading.problems)
        self._lists = read_gate_lists(lists, reading)
        self.word_lists = [word_list for one in self._lists for word_list in one.as_word_lists()]
        self.phases = _read_phases(grammars, reading)
        """Those that run in each file's turn."""
        self.is_faulty = len(reading.problems) > before
        phases = [phase for some in self.phases.values() for phase in some]
        _give_steps(phases, calls, reading)
        tests = (test for phase in phases for rule in phase.rules for test in rule.comparisons)
        self.major_types = {str(test.literal) for test in tests if test.feature == "majorType"}
        listed = {one.file for one in self._lists}
        self.notes = [
            Problem("no rule sees this list.", file, 1, f'Add "{name}:{name[:-4]}" to lists.def.')
            for file in lists
            if (name := PurePosixPath(file).name).lower().endswith(".lst")
            if file not in listed and not _is_in_a_subfolder(file)
        ]
        """What can never match."""

    def stages(
        self,
        passes: Sequence[Pass],
        txt_lists: Sequence[WordList],
        lexicon: Lexicon,
        built_ins: Collection[str],
        lacks_names: bool,
    ) -> list[Lookups]:
        """What its phases need before they run. They are checked against the rest of the kit."""
        context_lists = self.major_types & CONTEXT_LISTS.intersection(built_ins)
        lookups = Lookups(txt_lists, self._lists, lexicon, context_lists)
        if not (lacks_names or self._reading.problems):
            checker = Checker(passes, lookups)
            self._reading.problems += checker.faults
            self.notes += checker.doubts
        return [lookups] if self.phases else []


def _is_in_a_subfolder(path: str) -> bool:
    """Such a file counts only if it is listed, so that a folder of old work does nothing."""
    return path.count("/") > 1


def _give_steps(phases: list[Phase], calls: Calls, reading: Reading) -> None:
    rules = [rule for phase in phases for rule in phase.rules]
    fixed = {}
    # Each once, however many rules share it through a macro.
    for action in dict.fromkeys(action for rule in rules for action in rule.actions):
        if normal_name(action.type) == COMMAND:
            with reading.noting(action.file, action.line):
                fixed[action] = FixedSteps(check_command(action, calls), action.file, action.line)
    for rule in rules:
        rule.fixed = [fixed[action] for action in rule.actions if action in fixed]
    for phase in phases:
        phase.calls = calls


def _read_phases(files: Mapping[str, str], reading: Reading) -> dict[str, list[Phase]]:
    """The phases that run in each file's turn. A file that another lists has no turn of its own."""
    paths = {path.casefold(): path for path in files}

    def find_file(path: str) -> tuple[str, str]:
        if (file := paths.get(path.casefold())) is None:
            hint = did_you_mean(PurePosixPath(path).stem, (PurePosixPath(f).stem for f in files))
            raise mistake(
                f'there is no file "{path[:100]}".', hint or "Add it, or remove its name."
            )
        return file, files[file]

    listed: set[str] = set()
    for file, text in files.items():
        # The reader will report what is wrong with it.
        with suppress(RobokitError):
            listed.update(path.casefold() for path, _ in listed_paths(file, text))
    reader = Reader(find_file, reading)
    phases = {}
    # Listed files come last only so that those which list each other in a ring are reported.
    for file in sorted(files, key=lambda file: file.casefold() in listed):
        if file not in reader.files_read and not _is_in_a_subfolder(file):
            phases[file] = reader.read(file, files[file])
    return phases
