"""The stage that adds what the kit's trained models find."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from robokit.language.document import Annotation, Document, Source

if TYPE_CHECKING:
    from robokit.language.models.kit_models import Model


class Models:
    def __init__(self, models: "Sequence[Model]", taken: Collection[str]) -> None:
        """`taken` are the names of the kit's lists and of what its rules make, which win."""
        self._models = models
        self._taken = taken

    def annotate(self, document: Document) -> None:
        for model in self._models if document.tokens else ():
            for name, start, end, value in model.find(document.text):
                if name in self._taken:
                    continue
                origin = Source(model.name, model.file)
                document.add(Annotation(name, start, end, {}, value, origin))
                if (start, end) == (0, len(document.text)):
                    # A verdict on the whole post still holds when some of its words are finished.
                    document.board.lasting |= {name}
