"""From labelled corpora to a model folder."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tkg.errors import ModelError
from tkg.events.linear.model import DESCRIBING, FINDING, WEIGHTS, FeatureReader
from tkg.events.models import Model, write_manifest
from tkg.ordering import RuleWeights
from tkg.times import ReferenceClassifier, anchor_on_events, find_times
from tkg.training.corpus import Labelled, read_corpus
from tkg.training.linear.stages import fit_features, require_enough
from tkg.training.references import fit_references
from tkg.training.rules import fit_rules

Progress = Callable[[str], None]
"""Told the name of each of the `STEPS` as it begins."""

STEPS = len(FINDING) + len(DESCRIBING) + 2


class Trained(NamedTuple):
    """The parts of a model, in memory."""

    reader: FeatureReader
    rules: RuleWeights
    references: ReferenceClassifier

    def save(self, folder: Path) -> None:
        for part in self:
            part.save(folder)
        write_manifest(folder, "features")


def fit_model(corpus: Sequence[Labelled], progress: Progress | None = None) -> Trained:
    """The same documents give the same model, in whatever order they come."""
    require_enough(corpus)
    corpus = sorted(corpus, key=lambda labelled: (labelled.document.id, labelled.document.text))
    if progress:
        progress("times")
    references = fit_references(corpus)
    times = [find_times(item.document.text, item.document.published, classifier=references) for item in corpus]
    reader, analyses = fit_features(corpus, times, progress)
    if progress:
        progress("rules")
    anchored = (replace(a, times=tuple(anchor_on_events(a.document, a.times, a.events))) for a in analyses)
    return Trained(reader, fit_rules(zip(anchored, corpus, strict=True)), references)


def train(
    corpora: str | PathLike[str] | Iterable[str | PathLike[str]],
    out: str | PathLike[str],
    *,
    progress: Progress | None = None,
) -> Model:
    """Fits a model on the corpus files and writes it to the folder `out`, in place of an earlier one."""
    paths = [corpora] if isinstance(corpora, str | PathLike) else corpora
    corpus = [labelled for path in paths for labelled in read_corpus(Path(path))]
    require_enough(corpus)
    folder = Path(out)
    if (folder / "model.json").exists() and not (folder / WEIGHTS).exists():
        raise ModelError(f"{folder} holds another kind of model; choose a new folder")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Made first, so that a folder that cannot be written is known before the work and not after it.
        with TemporaryDirectory(prefix=".training-", dir=folder) as draft:
            fit_model(corpus, progress).save(Path(draft))
            for path in sorted(Path(draft).iterdir()):
                path.replace(folder / path.name)
    except OSError as error:
        raise ModelError(f"{folder}: cannot write a model folder there: {error.strerror}") from error
    return Model(folder)
