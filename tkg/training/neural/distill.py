"""The whole training of the default model: word vectors, a teacher, its labels for unlabelled news, and a student."""

import json
import logging
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import cast
from zlib import crc32

import torch

from tkg.errors import InputError, UsageError
from tkg.events.models import Model, is_model, load_model, write_manifest
from tkg.events.neural.config import NetworkConfig
from tkg.events.neural.reader import NeuralReader
from tkg.events.neural.vocabulary import VOCABULARY_FILE, Vocabulary
from tkg.records import Document
from tkg.sources import Reject, SourceOptions, read
from tkg.training.corpus import Labelled, is_held_apart
from tkg.training.held_apart import Figures, finish_model
from tkg.training.label_files import read_labels
from tkg.training.neural import DistillConfig
from tkg.training.neural.examples import example_from_labels
from tkg.training.neural.export import load_network
from tkg.training.neural.loop import CHECKPOINT_FILE
from tkg.training.neural.pretrained import PretrainedEncoder
from tkg.training.neural.pseudo_labels import choose, label, read_shards
from tkg.training.neural.student import train_student
from tkg.training.neural.teacher import ENCODER_FOLDER, load_teacher, train_teacher
from tkg.training.neural.vocabulary import adapted, new_network, with_word_vectors

log = logging.getLogger(__name__)


def distill(
    corpora: Sequence[str | Path],
    news: Sequence[str | Path],
    out: Path,
    config: DistillConfig,
    extra: Sequence[str | Path] = (),
) -> dict[tuple[str, str], Figures]:
    """Write model folders into `out`: `teacher` and, if there is news, `student`. Run again, it goes on where it was.

    The teacher learns from the corpora, and the student also from the `extra` label files.
    Returns each model's figures on the corpora's held-apart documents, with given and with found triggers.
    """
    items = _read_news(news)
    corpus, more = read_labels(corpora, items), read_labels(extra, items)
    (training, held), (more_training, more_held) = _split(corpus), _split(more)
    if len(held) < 2 or not any(labelled.relations for labelled in training):
        raise InputError(
            f"{len(corpus)} labelled documents are too few: a seventh, chosen by id, is held apart and must be "
            "at least two, and the rest must hold a pair of events"
        )
    if more and not (news or config.student):
        raise UsageError("extra labels are for a student: give news to teach one with, or a student to start from")
    start = _student(name) if (name := config.student or config.start) else None
    recipe: dict[str, object] = {"corpora": _digest([one.record for one in corpus]), "start": start and start.name}
    figures: dict[tuple[str, str], Figures] = {}

    def finish(folder: Path, also_held: Sequence[Labelled] = ()) -> None:
        (folder / CHECKPOINT_FILE).unlink(missing_ok=True)
        figures.update({(folder.name, name): found for name, found in finish_model(folder, held, also_held).items()})

    if start and config.student:
        epochs = config.tuning_epochs
    else:
        # The held-apart documents may lie in the news too, and must not reach a model that way.
        usable = _without(items, held + more_held)
        recipe |= {"news": _digest([item.text for item in usable]), "encoder": [config.encoder, config.encoder_layers]}
        if _is_due(out / "teacher", recipe | {"epochs": config.teacher_epochs}):
            _make_teacher(start, training, usable, config, out / "teacher")
        finish(out / "teacher")
        if not news:
            return figures
        start, epochs = Model(out / "teacher"), config.student_epochs
        unlabelled = choose(
            _without(usable, training + more_training), [one.document for one in training], config.characters
        )
        recipe["unlabelled"] = _digest([asdict(document) for document in unlabelled])
        _is_due(out / "labels", recipe)
        label(load_teacher(start), unlabelled, out / "labels")

    if _is_due(out / "student", recipe | {"extra": _digest([one.record for one in more]), "epochs": epochs}):
        log.info("training the student on %d labelled documents", len(training) + len(more_training))
        labelled, extras = ([example_from_labels(one) for one in some] for some in (training, more_training))
        taught = [] if config.student else [example for _, example in read_shards(out / "labels")]
        reader = cast(NeuralReader, start.reader) if config.student else None
        train_student(load_network(start), labelled, extras, taught, epochs, out / "student", reader)
        write_manifest(out / "student", "student")
    finish(out / "student", more_held)
    return figures


def _make_teacher(
    start: Model | None, training: Sequence[Labelled], news: Sequence[Document], config: DistillConfig, folder: Path
) -> None:
    torch.manual_seed(0)
    examples = [example_from_labels(labelled) for labelled in training]
    built = (folder / VOCABULARY_FILE).exists()
    if not built:
        PretrainedEncoder(config.encoder, config.encoder_layers).save(folder / ENCODER_FOLDER)
    encoder = PretrainedEncoder(folder / ENCODER_FOLDER)
    network = load_network(start) if start else new_network([one.window.document.text for one in examples], encoder)
    if not built:
        log.info("making word vectors from %d news items", len(news))
        texts = [f"{item.title or ''}\n{item.text}" for item in news]
        keep = network.vocabulary.vector_words or not texts
        (network.vocabulary if keep else with_word_vectors(network.vocabulary, texts, encoder)).save(folder)
    log.info("training the teacher on %d documents", len(training))
    network = adapted(network, NetworkConfig(), Vocabulary.load(folder))
    train_teacher(network, encoder, examples, config.teacher_epochs, folder)
    write_manifest(folder, "teacher")


def _student(name_or_folder: str) -> Model:
    model = load_model(name_or_folder)
    if model.kind != "student":
        raise UsageError(f"{name_or_folder} is a {model.kind} model, and only a student can be tuned")
    return model


def _split(corpus: Sequence[Labelled]) -> tuple[list[Labelled], list[Labelled]]:
    """Those to train on, and those held apart."""
    return (
        [labelled for labelled in corpus if not is_held_apart(labelled.document.id)],
        [labelled for labelled in corpus if is_held_apart(labelled.document.id)],
    )


def _without(news: Sequence[Document], barred: Sequence[Labelled]) -> list[Document]:
    known = {key for labelled in barred for key in (labelled.document.id, labelled.document.text)}
    return [item for item in news if item.id not in known and item.text not in known]


def _read_news(news: Sequence[str | Path]) -> list[Document]:
    items = []
    for item in read(news, SourceOptions()):
        if isinstance(item, Reject):
            raise InputError(str(item))
        items.append(item)
    return items


def _digest(records: object) -> int:
    return crc32(json.dumps(records).encode())


def _is_due(folder: Path, recipe: dict[str, object]) -> bool:
    """Claim a folder for this run, and say whether its model is still to be made.

    Work that was begun from other data or options must not be taken for this run's.
    """
    path, text = folder / "recipe.txt", json.dumps(recipe)
    if path.exists() and path.read_text(encoding="utf-8") != text:
        raise UsageError(f"{folder} was begun with other data or options: remove it, or choose another --out")
    folder.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return not is_model(folder)
