"""Sort a kit's files, with those that it inherits, and compile each kind."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from robokit import limits
from robokit.kits.files import ENDINGS, PROCEDURES, misplacement, natural_order
from robokit.kits.inheritance import Procedures, inherited_files, own_path
from robokit.kits.settings import read_settings
from robokit.language.calls import Calls
from robokit.language.grammar import Grammar
from robokit.language.names import normal_name
from robokit.language.notation.compiler import KitTexts, compile_grammar, ending_in
from robokit.problem import Problem, RobokitError
from robokit.robots.catalogue import BUILT_IN_STEPS, READINGS
from robokit.robots.procedures import find_procedures, runnable
from robokit.robots.talk import SESSION_STEPS

# Most saves change a list or a rule, and leave the procedures as they were.
_find_procedures = lru_cache(maxsize=16)(find_procedures)


class Compiled(NamedTuple):
    grammar: Grammar
    calls: Calls
    procedures: Procedures
    procedure_names: frozenset[str]


def compile_kit(given: Mapping[str, str]) -> Compiled:
    """Raises RobokitError with every problem that the files have."""
    unreadable = {path: one for path, text in given.items() if (one := _unreadable(path, text))}
    problems = list(unreadable.values())
    own = {**given, **dict.fromkeys(unreadable, "")}
    inherited = inherited_files(own)
    # The sort is stable, so a kit's own list comes before an inherited one, and its values win.
    files = dict(sorted((own | inherited).items(), key=lambda f: natural_order(own_path(f[0]))))
    settings = read_settings(inherited)
    try:
        settings = read_settings(own, settings)
    except RobokitError as error:
        problems += error.problems
    models, faults = [], list[Problem]()
    if model_files := _in_folder(files, "models"):
        # Imported here, since most kits have none.
        from robokit.language.models.kit_models import load_models

        models = load_models(model_files, faults)
    lacks_names = bool(problems or faults)

    procedures = _procedures(own, inherited)
    signatures, mistakes = _find_procedures(procedures.source)
    problems += [*map(procedures.locate, mistakes), *faults]
    lacks_steps = any(problem.file.lower().startswith(PROCEDURES) for problem in problems)
    taken, offered = set(map(normal_name, signatures)), BUILT_IN_STEPS | dict(SESSION_STEPS)
    built_in = {name: signature for name, signature in offered.items() if name not in taken}
    calls = Calls(built_in | signatures, READINGS, lacks_names=lacks_steps)

    texts = KitTexts(
        lists=_in_folder(files, "gazetteers"),
        rule_files=_in_folder(files, "rules"),
        inherited=frozenset(inherited),
        calls=calls,
        language=settings.language,
        repairs_typos=settings.repairs_typos,
        models=models,
        lacks_names=lacks_names,
    )
    grammar = compile_grammar(texts, problems)
    if problems:
        raise RobokitError(*problems)
    return Compiled(grammar, calls, procedures, frozenset(signatures))


def _in_folder(files: Mapping[str, str], folder: str) -> dict[str, str]:
    inside = {path: text for path, text in files.items() if own_path(path).startswith(f"{folder}/")}
    return ending_in(inside, *ENDINGS[folder])


def _procedures(own: Mapping[str, str], inherited: Mapping[str, str]) -> Procedures:
    procedures = Procedures("".join(t for path, t in own.items() if path.lower() == PROCEDURES))
    for path in reversed([path for path in inherited if own_path(path) == PROCEDURES]):
        procedures = procedures._replace(source=runnable(procedures.source))
        procedures = procedures.inheriting(path, inherited[path])
    return procedures


def _unreadable(path: str, text: str) -> Problem | None:
    if len(text.encode(errors="replace")) > limits.KIT_FILE_BYTES:
        return Problem(f"is over the limit of {limits.KIT_FILE_BYTES:,} bytes.", path)
    if text.startswith("{\\rtf") or "\0" in text:
        hint = "Save it as plain text (in TextEdit: Format, Make Plain Text)."
        return Problem("this file is not plain text.", path, 1, hint)
    return misplacement(path)
