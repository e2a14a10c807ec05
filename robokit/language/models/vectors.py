"""Sentence vectors: 384 numbers that place a text near others of like meaning.

They come from MiniLM, run by onnxruntime. Nothing heavy is imported until the first is wanted.
"""

import os
import unicodedata
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, chain, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import regex

from robokit import extras
from robokit.problem import Problem, RobokitError

Array = Any
"""A numpy array."""

NAME = "all-MiniLM-L6-v2"
SIZE = 384
NETWORK, TOKENISER = "model_quantized.onnx", "tokenizer.json"
MODULES = ("numpy", "onnxruntime", "tokenizers")
FETCH_ADVICE = 'Get them once with "robokit learn --vectors", or in the teacher\'s Learn tab.'

_UNKNOWN, _OPENING, _CLOSING = 100, 101, 102
_WINDOW_PIECES = 126
_MOST_WINDOWS = 4
_PIECES_A_WORD = 8
_REMEMBERED = 8_192
_SENTENCES_REMEMBERED = 512
_ADDRESS = regex.compile(r"https?://\S+|@\w+")
_HASHTAG = regex.compile(r"#(\w+)")
_JOIN_IN_HASHTAG = regex.compile(r"(?<=\p{Ll})(?=\p{Lu})|_")
_EMOJI = regex.compile(r"(\p{So})\1*")


def vectors_folder() -> Path:
    import platformdirs

    chosen = os.environ.get("ROBOKIT_VECTORS")
    return Path(chosen) if chosen else platformdirs.user_data_path("robokit", False) / "vectors"


def why_no_vectors() -> Problem | None:
    """What this computer lacks, if it cannot make vectors."""
    if not extras.has_modules(*MODULES):
        message = 'Sentence vectors need the extra called "vectors".'
        return Problem(message, hint=extras.install_advice("vectors"))
    if not all((vectors_folder() / file).is_file() for file in (NETWORK, TOKENISER)):
        return Problem("Sentence vectors are not on this computer yet.", hint=FETCH_ADVICE)
    return None


def load_vectors() -> "Vectors":
    """Raises RobokitError, with what to do, if this computer cannot make vectors."""
    if problem := why_no_vectors():
        raise RobokitError(problem)
    return _vectors_in(vectors_folder())


def vectors_if_any() -> "Vectors | None":
    return None if why_no_vectors() else load_vectors()


class _Model(NamedTuple):
    tokeniser: Any
    network: Any


class Vectors:
    """Safe to share between threads.

    vectors.of("turn left") @ vectors.of("go left")  # how alike they are, up to 1
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.of = lru_cache(_REMEMBERED)(self._of)
        self.of_words = lru_cache(_SENTENCES_REMEMBERED)(self._of_words)

    def __reduce__(self) -> tuple[object, tuple[Path]]:
        """Sent to another process, it becomes that process's own."""
        return _vectors_in, (self._folder,)

    @cached_property
    def _model(self) -> "_Model":
        # Left alone, onnxruntime reports its use to its makers. It reads this as it is imported.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime
        import tokenizers

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        try:
            return _Model(
                tokenizers.Tokenizer.from_file(str(self._folder / TOKENISER)).compile(),
                onnxruntime.InferenceSession(
                    self._folder / NETWORK, options, ["CPUExecutionProvider"]
                ),
            )
        except Exception as error:  # Neither library has one class for its errors.
            message = f"The sentence vectors in {self._folder} are damaged."
            raise RobokitError(Problem(message, hint=FETCH_ADVICE)) from error

    def _of(self, text: str) -> Array:
        """The text's vector, of length 1. A long text is sampled from its start to its end."""
        pieces = self._pieces(_spelt_out(text))
        starts = range(0, len(pieces) or 1, _WINDOW_PIECES)
        sampled = starts[:: -(-len(starts) // _MOST_WINDOWS)]
        total: Array = sum(
            self._run(pieces[at : at + _WINDOW_PIECES]).sum(axis=0) for at in sampled
        )
        return total / (total @ total) ** 0.5

    def _of_words(self, words: tuple[str, ...]) -> Array:
        """A row for each word of a sentence: what it means among the others."""
        import numpy as np

        by_word = [self._pieces(word)[:_PIECES_A_WORD] or [_UNKNOWN] for word in words]
        pieces = list(chain.from_iterable(by_word))
        starts = range(0, len(pieces), _WINDOW_PIECES)
        rows = np.vstack([self._run(pieces[at : at + _WINDOW_PIECES])[1:-1] for at in starts])
        edges = pairwise(accumulate(map(len, by_word), initial=0))
        return np.array([rows[start:end].mean(axis=0) for start, end in edges])

    def _pieces(self, text: str) -> list[int]:
        whole = text.encode(errors="replace").decode()
        tokeniser = self._model.tokeniser
        pieces = tokeniser.encode(whole, add_special_tokens=False, padding=None, truncation=None)
        return list(pieces.ids)

    def _run(self, pieces: Sequence[int]) -> Array:
        """One text at a time: in a batch, this 8-bit network lets each text change the others."""
        import numpy as np

        ids = np.array([[_OPENING, *pieces, _CLOSING]], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        return self._model.network.run(None, inputs)[0][0]


@lru_cache(maxsize=1)
def _vectors_in(folder: Path) -> Vectors:
    return Vectors(folder)


def _spelt_out(text: str) -> str:
    """MiniLM knows no emoji, reads #BestDay as one odd word, and is distracted by addresses."""
    text = _HASHTAG.sub(
        lambda tag: f" {_JOIN_IN_HASHTAG.sub(' ', tag[1])}", _ADDRESS.sub(" ", text)
    )
    return _EMOJI.sub(lambda emoji: f" {unicodedata.name(emoji[1], '')} ", text)
