"""Save a trained model where a kit can use it."""

from contextlib import suppress
from pathlib import Path

import typer

from robokit.cli.output import tell
from robokit.insights.teaching import check_names_are_free
from robokit.kits.files import check_kit_path, read_kit_files
from robokit.kits.kit import build_kit
from robokit.language.models.classifier import Classifier
from robokit.language.models.kit_models import model_name
from robokit.language.models.model_file import model_text, parse_model
from robokit.language.models.tagger import Tagger
from robokit.problem import Problem, RobokitError
from robokit.textfile import read_text, write_text


def check_place(path: Path) -> None:
    """Before training, which may be slow."""
    if path.suffix.lower() != ".json":
        raise typer.BadParameter(
            "give a file such as my-kit/models/mood.json.", param_hint="--save"
        )
    check_kit_path(f"models/{path.name}")
    model_name(path.name)
    if path.exists() and path.parent.name.lower() != "models":
        try:
            parse_model(path.name, read_text(path))
        except RobokitError as error:
            problem = Problem("exists, and is not a model.", str(path), hint="Choose another name.")
            raise RobokitError(problem) from error


def save_model(path: Path, model: Classifier | Tagger) -> None:
    files = kit = None
    # It may be in no kit, or in one whose rules are waiting for this very model.
    with suppress(RobokitError):
        if path.parent.name.lower() == "models":
            kit = build_kit(files := read_kit_files(path.parent.parent))
    if kit:
        check_names_are_free(model_name(path.name), model.labels, kit)
    write_text(path, model_text(model))
    tell(f"Saved as {path}." + ' It needs the extra "vectors".' * bool(model.vectors))
    if files is None:
        tell(f"Rules can use it only from inside a kit, as in my-kit/models/{path.name}.")
