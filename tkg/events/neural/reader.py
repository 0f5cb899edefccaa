"""Reads a document with the network: the encoder on each passage, then the heads on each window of events."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Self

import numpy as np

from tkg import window
from tkg.errors import ModelError
from tkg.events.extraction import Extraction
from tkg.events.neural.batches import EventWindow, collate
from tkg.events.neural.config import NetworkConfig
from tkg.events.neural.decoding import Predictions, decode_events, decode_triggers
from tkg.events.neural.features import DocumentFeatures
from tkg.events.neural.runtime import ENCODER_FILE, HEADS_FILE, Session
from tkg.events.neural.vocabulary import Vocabulary
from tkg.pairs import Candidates
from tkg.records import Document, Span, Time

Graph = Callable[..., dict[str, np.ndarray]]
"""The encoder or the heads: named arrays in, and named probabilities out."""

_MOST_TIMES = 200
"""A window holds no more times than this, the nearest ones, so that cost grows with length alone."""


class NeuralReader:
    def __init__(self, config: NetworkConfig, vocabulary: Vocabulary, encoder: Graph, heads: Graph) -> None:
        self.config, self.vocabulary = config, vocabulary
        self._encoder, self._heads = encoder, heads

    @classmethod
    def load(cls, folder: Path) -> "NeuralReader":
        graphs = Session(folder / ENCODER_FILE), Session(folder / HEADS_FILE)
        return cls(NetworkConfig.load(folder), Vocabulary.load(folder), *graphs).checked(folder)

    def checked(self, folder: Path) -> Self:
        """Read two characters, so that files that do not fit together are refused before any real document."""
        try:
            self.read(Document("", "ab", triggers=((0, 1), (1, 2))), [])
        except Exception as error:  # ONNX Runtime's errors share no narrower class.
            raise ModelError(f"{folder}: the weights do not fit the network: {error}") from error
        return self

    def read(self, document: Document, times: Sequence[Time]) -> Extraction:
        if not document.text:
            return Extraction([], Candidates())
        features = DocumentFeatures.of(document, times)
        states, tags = self.encode(features)
        triggers = decode_triggers(features, tags, document.triggers)
        return decode_events(document, list(self.predict(features, states, triggers)))

    def encode(self, features: DocumentFeatures) -> tuple[np.ndarray, np.ndarray]:
        """Each character's state, and the probabilities of its trigger tag."""
        symbols = self.vocabulary.encode(features).astype(np.int64)
        parts = []
        # One passage a call needs no padding, and is faster than a batch.
        for start, end in features.passages(self.config.passage):
            vectors = self.vectors(features.text[start:end], symbols[start:end])
            mask = np.ones((1, end - start), np.float32)
            parts.append(self._encoder(symbols=symbols[None, start:end], vectors=vectors[None], mask=mask))
        return np.concatenate([part["states"][0] for part in parts]), np.concatenate([one["tags"][0] for one in parts])

    def vectors(self, passage: str, symbols: np.ndarray) -> np.ndarray:
        """The pretrained vectors that the encoder reads beside a passage's symbols."""
        return self.vocabulary.vectors_of(symbols)

    def predict(
        self, features: DocumentFeatures, states: np.ndarray, triggers: Sequence[Span]
    ) -> Iterator[Predictions]:
        """One for a whole document, or for each stretch of a long one, seen with the events on both its sides."""
        in_body = sum(start >= features.body for start, _ in triggers)
        reach = len(triggers) if window.reach(in_body) == in_body else window.reach(in_body)
        for first in range(0, len(triggers), max(reach, 1)):
            low = max(first - reach, 0)
            seen = triggers[low : first + 2 * reach]
            events = EventWindow.of(features, seen, _nearest_times(features, seen), reach)
            characters, batch = collate([events])
            outputs = self._heads(states=states[characters], **batch)
            probabilities = {name: rows[:-1] if rows.ndim == 2 else rows[0] for name, rows in outputs.items()}
            probabilities["time"] = probabilities["time"][:, : 1 + len(events.times)]
            yield Predictions(events, probabilities, low, range(first - low, min(first + reach, len(triggers)) - low))


def _nearest_times(features: DocumentFeatures, triggers: Sequence[Span]) -> np.ndarray:
    starts = features.time_starts
    middle = int(np.searchsorted(starts, triggers[len(triggers) // 2][0]))
    low = max(min(middle - _MOST_TIMES // 2, len(starts) - _MOST_TIMES), 0)
    return np.arange(low, min(low + _MOST_TIMES, len(starts)))
