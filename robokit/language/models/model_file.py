"""A model's file: plain JSON, with one feature to a line so that people can read it."""

import json
from collections.abc import Mapping
from typing import Any

from robokit.language.models import vectors
from robokit.language.models.classifier import MOST_LABELS, Classifier, Table
from robokit.language.models.features import FEATURES
from robokit.language.models.tagger import MOST_TAGS, Tagger
from robokit.problem import Problem, RobokitError

FORMAT = 2
DECIMALS = 3
"""Training rounds its weights to these, and reckons the file's size from them."""
BYTES_A_NUMBER = len("-12.345,")

_BIGGEST_NUMBER = 1e6
_RETRAIN = "Train the model again, or bring back an earlier version of the file."
_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def model_text(model: Classifier | Tagger) -> str:
    tables: dict[str, Mapping[str, object]]
    if isinstance(model, Tagger):
        heading: dict[str, object] = {"tags": model.tags}
        tables = {"after": model.after, "features": model.features}
    else:
        heading, tables = {"labels": model.labels, "bias": model.bias}, {**model.tables}
    if model.vectors:
        heading["vectors_from"], tables["vectors"] = vectors.NAME, model.vectors
    parts = [f'"{key}": {_json(value)}' for key, value in {"format": FORMAT, **heading}.items()]
    for key, table in tables.items():
        rows = ",\n".join(f"{_json(name)}:{_json(row)}" for name, row in table.items())
        parts.append(f'"{key}": {{\n{rows}\n}}')
    return "{\n" + ",\n".join(parts) + "\n}\n"


def parse_model(file: str, text: str) -> Classifier | Tagger:
    """Raises RobokitError, with the file and line, if the text is not a whole model."""
    reader = _Reader(file, text)
    return reader.tagger() if "tags" in reader.fields else reader.classifier()


class _Reader:
    def __init__(self, file: str, text: str) -> None:
        self._file, self._text = file, text
        try:
            fields = json.loads(text, parse_int=float)
        except (ValueError, RecursionError) as error:
            message, line = "this model is damaged: it is not complete JSON.", 1
            line = getattr(error, "lineno", line)
            raise RobokitError(Problem(message, file, line, _RETRAIN)) from error
        if not isinstance(fields, dict) or not isinstance(fields.get("format"), float):
            message = 'this is not a model: it has no "format".'
            raise self._damage(message, hint="robokit learn makes one.")
        if fields["format"] not in range(1, FORMAT + 1):
            hint = f"This robokit reads formats up to {FORMAT}; a higher one needs a newer robokit."
            raise self._damage(f"this model has the format {fields['format']:g}.", "format", hint)
        self.fields: dict[str, Any] = fields

    def classifier(self) -> Classifier:
        labels = self._names("labels", MOST_LABELS)
        if not _are_numbers(self.fields.get("bias"), len(labels)):
            raise self._damage(f'"bias" should be {len(labels)} numbers.', "bias")
        tables = {kind: self._rows(kind, len(labels) + 1) for kind in FEATURES}
        is_first_format = self.fields["format"] == 1
        return Classifier(
            labels, self.fields["bias"], tables, self._vectors(labels), is_first_format
        )

    def tagger(self) -> Tagger:
        tags = self._names("tags", MOST_TAGS)
        features, known = self._table("features"), set(tags)
        for feature, row in features.items():
            is_sound = isinstance(row, dict) and row.keys() <= known
            if not (is_sound and _are_numbers([*row.values()], len(row))):
                raise self._damage(f'"{feature[:50]}" should give numbers to tags.', feature)
        return Tagger(tags, self._row_each("after", tags, len(tags)), features, self._vectors(tags))

    def _vectors(self, names: list[str]) -> Table:
        if not self.fields.keys() & {"vectors", "vectors_from"}:
            return {}
        if self.fields.get("vectors_from") != vectors.NAME:
            raise self._damage(f"this model's vectors are not {vectors.NAME}'s.", "vectors_from")
        return self._row_each("vectors", names, vectors.SIZE)

    def _names(self, key: str, most: int) -> list[str]:
        names = self.fields.get(key)
        are_texts = isinstance(names, list) and all(isinstance(one, str) and one for one in names)
        if not (are_texts and 2 <= len(set(self.fields[key])) == len(self.fields[key]) <= most):
            raise self._damage(f'"{key}" should be 2 to {most} different names.', key)
        return list(self.fields[key])

    def _table(self, key: str) -> dict[str, Any]:
        table = self.fields.get(key)
        if not isinstance(table, dict):
            raise self._damage(f'this model has no table of "{key}".', key)
        return table

    def _rows(self, key: str, width: int) -> Table:
        table = self._table(key)
        for name, row in table.items():
            if not _are_numbers(row, width):
                raise self._damage(f'"{name[:50]}" should have {width} numbers.', name)
        return table

    def _row_each(self, key: str, names: list[str], width: int) -> Table:
        table = self._rows(key, width)
        if table.keys() != set(names):
            raise self._damage(f'"{key}" should have {len(names)} rows, one for each name.', key)
        return table

    def _damage(self, message: str, key: str = "", hint: str = _RETRAIN) -> RobokitError:
        line = self._text.count("\n", 0, max(0, self._text.find(f"{_json(key)}:"))) + 1
        return RobokitError(Problem(message, self._file, line, hint))


def _are_numbers(row: object, count: int) -> bool:
    return (
        isinstance(row, list)
        and len(row) == count
        and all(isinstance(number, float) and abs(number) < _BIGGEST_NUMBER for number in row)
    )
