"""Where the data folders that ship with robokit are."""

from importlib import import_module
from pathlib import Path
from typing import Literal


def shipped_folder(name: Literal["gazetteers", "handouts", "rules", "simulator"]) -> Path:
    return Path(import_module(f"robokit.{name}").__path__[0])
