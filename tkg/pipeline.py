"""The way of a document, from its text to a consistent order."""

from collections.abc import Collection
from functools import cached_property
from pathlib import Path
from typing import get_args

from tkg import ordering
from tkg.errors import UsageError
from tkg.events.headlines import link_headline
from tkg.events.models import Model, load_model
from tkg.ordering.inference import check_options
from tkg.records import Analysis, Document, Inference, ReferenceMethod
from tkg.times import anchor_on_events, find_times
from tkg.times.stated import align_statuses


class Analyzer:
    """Runs the stages with one choice of model and methods. Threads may share it."""

    def __init__(
        self,
        model: str | Path | Model | None = None,
        reference: ReferenceMethod = "dynamic",
        inference: Inference = "full",
        without: Collection[str] = (),
        effort: int = 1,
    ) -> None:
        if reference not in get_args(ReferenceMethod):
            raise UsageError(f"unknown reference {reference!r}: choose from {', '.join(get_args(ReferenceMethod))}")
        self._model = model
        self._reference = reference
        self._inference = inference
        self._without = check_options(inference, without, effort)
        self._effort = effort

    @cached_property
    def model(self) -> Model:
        return self._model if isinstance(self._model, Model) else load_model(self._model)

    @property
    def model_name(self) -> str:
        return self.model.name

    def read(self, document: Document) -> Analysis:
        """Times, events and candidates: all that resolving needs."""
        model = self.model
        times = find_times(document.text, document.published, reference=self._reference, classifier=model.references)
        events, candidates, title_events = model.reader.read(document, times)
        times = anchor_on_events(document, times, events)
        events = align_statuses(document, times, events)
        title_events = link_headline(document, times, events, title_events)
        analysis = Analysis(document, tuple(times), tuple(events), candidates, model.name, title_events=title_events)
        return ordering.attach_evidence(analysis, model.rules)

    def resolve(self, analysis: Analysis) -> Analysis:
        return ordering.resolve(analysis, inference=self._inference, without=self._without, effort=self._effort)

    def analyze(self, document: Document) -> Analysis:
        return self.resolve(self.read(document))
