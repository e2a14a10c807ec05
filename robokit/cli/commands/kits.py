"""`robokit new` and `robokit check`."""

from pathlib import Path
from typing import Annotated

import typer

from robokit.cli.options import KIT_HELP, KitAsOption
from robokit.cli.output import show, tell
from robokit.kits.files import create_kit, extending_files, read_kit_files
from robokit.session.check import check_kit


def new(
    folder: Annotated[Path, typer.Argument(help="Where to make the kit.")],
    source: Annotated[
        str | None, typer.Option("--from", help=f"Copy this kit; starter by default. {KIT_HELP}")
    ] = None,
    extends: Annotated[
        str | None, typer.Option(help="Build on this shipped kit, and hold only your own files.")
    ] = None,
) -> None:
    """Make a kit to edit. Never overwrites."""
    if source and extends:
        raise typer.BadParameter("Give either --from or --extends, not both.")
    source = source or "starter"
    create_kit(folder, extending_files(extends) if extends else read_kit_files(source))
    how = f"on top of {extends}" if extends else f"from {source}"
    show(f'Made {folder} {how}. Try it with: robokit run "{folder}"')


def check(
    kit: Annotated[str | None, typer.Argument(help=f"{KIT_HELP} With none: english.")] = None,
    kit_option: KitAsOption = None,
) -> None:
    """Find a kit's problems, and run its rules' examples."""
    report = check_kit(read_kit_files(kit or kit_option or "english"))
    for problem in report.problems:
        show(str(problem))
    failed = [example for example in report.examples if not example.passed]
    for example in failed:
        show(
            f'{example.file}, line {example.line}: "{example.text}" '
            f"should give {example.expected}, but gives {example.got}."
        )
    count = len(report.problems) + len(failed)
    summary = f"{count or 'No'} problem{'' if count == 1 else 's'}."
    if report.kit:
        summary += f" {len(report.examples) - len(failed)} of {len(report.examples)} examples pass."
    show(summary)
    if not (kit or kit_option):
        tell("That was the shipped kit english. Check your own with: robokit check FOLDER")
    raise typer.Exit(0 if report.is_clean else 1)
