"""`robokit learn`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from robokit import load_kit
from robokit.cli.options import JsonOption
from robokit.cli.output import tell

if TYPE_CHECKING:
    from robokit.language.models.vectors import Vectors


def _option(panel: str, name: str, metavar: str | None, words: str, **more: Any) -> Any:
    return typer.Option(name, metavar=metavar, help=words, rich_help_panel=panel, **more)


_File = Annotated[
    str | None,
    typer.Argument(metavar="FILE", help="A spreadsheet with text and label, or a .conll file."),
]
_Test = Annotated[
    str | None, _option("Training", "--test", "FILE", "Score on this, not on held-back posts.")
]
_Save = Annotated[
    Path | None, _option("Training", "--save", "KIT/models/NAME.json", "Keep it for rules to use.")
]
_Curve = Annotated[bool, _option("Training", "--curve", None, "Show the learning curve.")]
_Column = Annotated[
    int | None, _option("Training", "--column", "N", "The .conll column with the tags.", min=2)
]
_Kit = Annotated[
    str | None, typer.Option("--kit", metavar="KIT", help="Give this kit's rules the same test.")
]
_UseVectors = Annotated[
    bool, _option("Vectors", "--vectors", None, "Use sentence vectors. They are downloaded once.")
]
_Source = Annotated[
    Path | None, _option("Vectors", "--vectors-from", "FOLDER", "Take them from a folder instead.")
]
_Near = Annotated[
    str | None, _option("Vectors", "--near", "WORD", "Show a word's nearest neighbours.")
]
_Contest = Annotated[
    bool, _option("Chatbots", "--contest", None, "Hold a contest on FILE's text and steps.")
]
_Prompt = Annotated[
    bool, _option("Chatbots", "--prompt", None, "Write the contest's prompt for a chatbot.")
]
_Answers = Annotated[
    Path | None, _option("Chatbots", "--answers", "FILE", "Hold it with the chatbot's reply.")
]
_After = Annotated[
    str | None, _option("Chatbots", "--after", "WORDS", "Give odds on the next word, from FILE.")
]


def learn(
    file: _File = None,
    test: _Test = None,
    save: _Save = None,
    kit: _Kit = None,
    curve: _Curve = False,
    column: _Column = None,
    use_vectors: _UseVectors = False,
    source: _Source = None,
    near: _Near = None,
    contest: _Contest = False,
    prompt: _Prompt = False,
    answers: _Answers = None,
    after: _After = None,
    as_json: JsonOption = False,
) -> None:
    """Train a classifier or a tagger and score it, or set rules against vectors and a chatbot."""
    from robokit.cli.learning import comparing
    from robokit.cli.learning.training import train

    trains, competes = bool(test or save or curve or column), bool(contest or prompt or answers)
    if trains + competes + (near is not None) + (after is not None) > 1:
        raise typer.BadParameter("do one job at a time: training, --contest, --near or --after.")
    if prompt and answers:
        raise typer.BadParameter("use --prompt first, and --answers once you have the reply.")
    if near is not None and not near.strip():
        raise typer.BadParameter("give a word or a phrase.", param_hint="--near")
    wants_vectors = use_vectors or bool(source) or near is not None
    if not file and (trains or competes or after is not None or not wants_vectors):
        raise typer.BadParameter("give a file to learn from.", param_hint="FILE")
    vectors = _get_vectors(source, may_fetch=use_vectors or bool(source)) if wants_vectors else None
    if near is not None and vectors:
        comparing.show_neighbours(near, file, load_kit(kit or "english"), vectors, as_json)
    elif not file:
        tell("Sentence vectors are ready, and need no internet from now on.")
    elif after is not None:
        comparing.show_next_word(after, file, as_json)
    elif prompt:
        comparing.show_prompt(file, load_kit(kit or "english"), as_json)
    elif competes:
        comparing.show_contest(file, load_kit(kit or "english"), answers, vectors, as_json)
    else:
        train(file, test, vectors, kit=kit, curve=curve, column=column, save=save, as_json=as_json)


def _get_vectors(source: Path | None, *, may_fetch: bool) -> "Vectors":
    from robokit.insights.vector_download import are_installed, install_vectors
    from robokit.language.models.vectors import load_vectors

    if may_fetch and not are_installed():
        tell(f"Getting sentence vectors (24 MB) from {source or 'the model hub'}, this once.")
        install_vectors(source)
    return load_vectors()
