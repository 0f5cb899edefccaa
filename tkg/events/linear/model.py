"""The feature model: a chain of small classifiers that scikit-learn fits and NumPy runs."""

from collections.abc import Iterable, Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import Self

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from tkg.errors import ModelError
from tkg.events.extraction import LONGEST_HEADLINE, Extraction
from tkg.events.linear.arguments import ARGUMENT_HEAD, ARGUMENT_START
from tkg.events.linear.attributes import BEGINNING, ENDING, EXTENT, STATUS, TYPE
from tkg.events.linear.coreference import COREFERENCE
from tkg.events.linear.hashing import Array
from tkg.events.linear.pair_classifier import PAIR
from tkg.events.linear.scorer import Linear, Network, Scorer
from tkg.events.linear.stages import DocumentState, Stage
from tkg.events.linear.time_links import TIME_LINK
from tkg.events.linear.triggers import TRIGGER, TRIGGER_SPAN
from tkg.records import Document, Time
from tkg.zh.boilerplate import boilerplate_mask
from tkg.zh.script import fold

WEIGHTS = "features.safetensors"
FEATURE_SET = "1"
"""Weights mean something only with the features that they were fitted on. Raise this when a feature changes."""

FINDING = (TRIGGER, TRIGGER_SPAN)
DESCRIBING = (TYPE, TIME_LINK, STATUS, EXTENT, BEGINNING, ENDING, ARGUMENT_HEAD, ARGUMENT_START, COREFERENCE, PAIR)


class FeatureReader:
    def __init__(self, scorers: Iterable[Scorer], path: Path | None = None) -> None:
        self._path = path
        self._scorers = {scorer.stage.name: scorer for scorer in scorers}

    def read(self, document: Document, times: Sequence[Time]) -> Extraction:
        """The headline is read as a text of its own."""
        body = self._run(DocumentState(document, times))
        title_events = []
        if document.title and document.text:
            headline = Document(document.id, document.title[:LONGEST_HEADLINE], document.published)
            for number, event in enumerate(self._run(DocumentState(headline, ())).events(), 1):
                title_events.append(replace(event, id=f"h{number}", same_as=None))
        return Extraction(body.events(), body.candidates, title_events)

    def _run(self, state: DocumentState) -> DocumentState:
        try:
            if state.document.triggers is None:
                for stage in FINDING:
                    self._scorers[stage.name].run(state)
                reports = ~boilerplate_mask(fold(state.document.text))
                state.set_triggers([span for span in state.spans if reports[span[0]]])
            for stage in DESCRIBING if state.size else ():
                self._scorers[stage.name].run(state)
        except ModelError as error:
            raise ModelError(f"{self._path}: {error}") from error
        return state

    def save(self, folder: Path) -> None:
        arrays: dict[str, Array] = {}
        for name, scorer in self._scorers.items():
            linear = scorer.linear
            arrays |= {f"{name}.keys": linear.keys, f"{name}.weights": linear.weights, f"{name}.bias": linear.bias}
            if scorer.network:
                arrays |= {f"{name}.{part.name}": getattr(scorer.network, part.name) for part in fields(Network)}
        arrays = {name: np.ascontiguousarray(array) for name, array in arrays.items()}
        (folder / WEIGHTS).write_bytes(save(arrays, {"feature_set": FEATURE_SET}))

    @classmethod
    def load(cls, folder: str | Path) -> Self:
        path = Path(folder) / WEIGHTS
        if not path.is_file():
            raise ModelError(f"{path}: no such file; `tkg train` writes it")
        try:
            with safe_open(path, "numpy") as file:
                feature_set = (file.metadata() or {}).get("feature_set")
                arrays = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118 (not a mapping)
        except (OSError, SafetensorError, TypeError) as error:
            raise ModelError(f"{path}: cannot be read as weights: {error}") from error
        if feature_set != FEATURE_SET:
            raise ModelError(f"{path}: made for feature set {feature_set}, but this tkg has {FEATURE_SET}; train again")
        try:
            return cls([_scorer(stage, arrays) for stage in (*FINDING, *DESCRIBING)], path)
        except ValueError as error:
            raise ModelError(f"{path}: {error}") from error


def _scorer(stage: Stage, arrays: dict[str, Array]) -> Scorer:
    def part(name: str, *shape: int | None) -> Array:
        array = arrays.get(f"{stage.name}.{name}")
        if array is None:
            raise ValueError(f"{stage.name}.{name} is missing")
        if array.ndim != len(shape) or any(
            want not in (None, has) for want, has in zip(shape, array.shape, strict=True)
        ):
            raise ValueError(f"{stage.name}.{name} has the wrong shape, {array.shape}")
        if not np.isfinite(array).all():
            raise ValueError(f"{stage.name}.{name} holds values that are not finite")
        return array

    keys = part("keys", None)
    if keys.dtype != np.uint32 or (keys[1:] <= keys[:-1]).any():
        raise ValueError(f"{stage.name}.keys are not 32-bit hashes in rising order")
    linear = Linear(keys, part("weights", len(keys), stage.scores), part("bias", stage.scores))
    if f"{stage.name}.hidden" not in arrays:
        return Scorer(stage, linear, None)
    hidden = part("hidden", None, None)
    units = hidden.shape[1]
    layers = part("hidden_bias", units), part("output", units, stage.classes), part("output_bias", stage.classes)
    return Scorer(stage, linear, Network(hidden, *layers))
