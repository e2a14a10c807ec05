"""Fit a tagger's weights with CRFsuite, and take them out as plain numbers."""

import tempfile
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pycrfsuite

from robokit.insights.taggers.conll import Sentence
from robokit.language.models.features import ANY_WORD, token_features
from robokit.language.models.model_file import BYTES_A_NUMBER, DECIMALS
from robokit.language.models.tagger import OUTSIDE, Tagger, tags_of
from robokit.language.models.vectors import SIZE, Array

_SETTINGS = {"c1": 0.02, "c2": 0.1, "max_iterations": 60, "feature.possible_transitions": True}
_SHRINKAGE = 2
_VECTOR_SPREAD = 0.3


Meanings = Mapping[tuple[str, ...], Array]
"""The vectors of each sentence's words. Empty, for a tagger that goes by words alone."""


def train_crf(sentences: Sequence[Sentence], known: Meanings, most_bytes: int) -> Tagger:
    """The tagger keeps only as many features as fit in a file of `most_bytes`."""
    meanings = [known[words] for words, _ in sentences] if known else []
    centre, directions = _telling_directions(sentences, meanings)
    # CRFsuite is given numbers for names, since its report of a model garbles some texts.
    features, tags = _Numbering(), _Numbering()
    trainer = pycrfsuite.Trainer("lbfgs", _SETTINGS, verbose=False)
    for at, (words, spans) in enumerate(sentences):
        rows = [{features[name]: 1.0 for name in names} for names in token_features(words)]
        if meanings:
            for row, along in zip(
                rows, ((meanings[at] - centre) @ directions).tolist(), strict=True
            ):
                row.update((f"-{number}", size) for number, size in enumerate(along, 1))
        trainer.append(rows, [tags[tag] for tag in tags_of(spans, len(words))])
    fitted = _fit(trainer)
    tag_names, feature_names = list(tags), list(features)
    weights: defaultdict[str, dict[str, float]] = defaultdict(dict)
    on_directions = np.zeros((directions.shape[1], len(tags)))
    for (feature, tag), weight in fitted.state_features.items():
        if int(feature) < 0:
            on_directions[-1 - int(feature), int(tag)] = weight
        elif weight := round(weight, DECIMALS):
            weights[feature_names[int(feature)]][tag_names[int(tag)]] = weight
    on_vectors = directions @ on_directions
    for tag, shift in zip(tags, (centre @ on_vectors).tolist(), strict=True):
        weights[ANY_WORD][tag] = round(weights[ANY_WORD].get(tag, 0.0) - shift, DECIMALS)
    after = {
        tag: [
            round(fitted.transitions.get((tags[last], tags[tag]), 0.0), DECIMALS) for last in tags
        ]
        for tag in tags
    }
    by_tag = dict(zip(tags, on_vectors.T.round(DECIMALS).tolist(), strict=True)) if meanings else {}
    fixed_bytes = BYTES_A_NUMBER * len(tags) * (len(tags) + SIZE * bool(meanings) + 100)
    return Tagger(tag_names, after, _heaviest(weights, most_bytes - fixed_bytes), by_tag)


def eager(tagger: Tagger, eagerness: float) -> Tagger:
    """The tagger, with so much taken off the score of leaving a word untagged."""
    always = dict(tagger.features.get(ANY_WORD, {}))
    if OUTSIDE in tagger.tags:
        always[OUTSIDE] = round(always.get(OUTSIDE, 0.0) - eagerness, DECIMALS)
    return replace(tagger, features={**tagger.features, ANY_WORD: always})


class _Numbering(dict[str, str]):
    def __missing__(self, name: str) -> str:
        return self.setdefault(name, str(len(self)))


def _fit(trainer: pycrfsuite.Trainer) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        path, fitted = Path(folder, "model"), pycrfsuite.Tagger()
        trainer.train(str(path))
        with fitted.open(str(path)):
            return fitted.info()


def _telling_directions(
    sentences: Sequence[Sentence], meanings: list[Array]
) -> tuple[Array, Array]:
    """The words' mean vector, and for each label the direction that best sets its words apart.

    These few (Fisher's discriminants) train faster than a vector's own numbers, and score higher.
    """
    if not meanings:
        return np.zeros(SIZE), np.zeros((SIZE, 0))
    words = np.vstack(meanings)
    labels = np.array([tag[2:] for one in sentences for tag in tags_of(one.spans, len(one.words))])
    centre = words.mean(axis=0)
    words -= centre
    spread = words.T @ words / len(words)
    spread += (_SHRINKAGE * np.trace(spread) / SIZE + 1e-6) * np.eye(SIZE)
    means = np.array([words[labels == label].mean(axis=0) for label in np.unique(labels)])
    directions = np.linalg.solve(spread, means.T)
    return centre, directions * _VECTOR_SPREAD / ((words @ directions).std(axis=0) + 1e-6)


def _heaviest(weights: dict[str, dict[str, float]], room: int) -> dict[str, dict[str, float]]:
    kept = {ANY_WORD: weights.pop(ANY_WORD)}
    for name, row in sorted(weights.items(), key=lambda item: -max(map(abs, item[1].values()))):
        room -= len(ascii([name, row]))
        if room < 0:
            break
        kept[name] = row
    return dict(sorted(kept.items()))
