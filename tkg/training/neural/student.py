"""Trains the student on labelled documents and on what the teacher made of unlabelled news."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

import torch

from tkg.events.neural.config import NetworkConfig
from tkg.events.neural.network import Network
from tkg.events.neural.reader import NeuralReader
from tkg.training.neural.examples import Example, with_arguments_of
from tkg.training.neural.export import export_network, save_network
from tkg.training.neural.loop import fit
from tkg.training.neural.loss import Encoded
from tkg.training.neural.vocabulary import adapted

_RATE, _DROPOUT = 1e-3, 0.1
_WORD_DROPOUT_IN_LABELLED, _WORD_DROPOUT_IN_TAUGHT = 0.15, 0.05
_EXTRA_TO_LABELLED, _MOST_EXTRA = 1.2, 1_600
"""An epoch has no more documents of the extra labels than this: for each document of the corpora, and in all."""
_FEW = 0.2
"""If under this share of the corpora's documents mark arguments, each of those is read twice in an epoch."""


def train_student(
    start: Network,
    labelled: Sequence[Example],
    extra: Sequence[Example],
    taught: Sequence[Example],
    epochs: int,
    folder: Path,
    reader: NeuralReader | None = None,
) -> None:
    """Go on from a teacher's or a student's weights. Each epoch has all but `extra`, of which it has the next part.

    `reader` gives the arguments of documents that mark none.
    """
    torch.manual_seed(0)
    network = adapted(start, replace(NetworkConfig(), passage=start.config.passage), start.vocabulary)

    def encoded(examples: Sequence[Example], word_dropout: float) -> list[Encoded]:
        whole = (with_arguments_of(reader, one) if reader else one for one in examples)
        return [Encoded(one, network.vocabulary.encode(one.window.document), word_dropout) for one in whole]

    always = encoded(labelled, _WORD_DROPOUT_IN_LABELLED)
    with_arguments = [one for one, example in zip(always, labelled, strict=True) if example.marks_arguments]
    always += with_arguments if len(with_arguments) < _FEW * len(always) else []
    always += encoded(taught, _WORD_DROPOUT_IN_TAUGHT)
    in_turn: Iterator[Encoded] = cycle(encoded(random.Random(0).sample(extra, len(extra)), _WORD_DROPOUT_IN_LABELLED))
    share = min(len(extra), int(_EXTRA_TO_LABELLED * len(labelled)), _MOST_EXTRA)
    fit(network, [always + list(islice(in_turn, share)) for _ in range(epochs)], _RATE, _DROPOUT, folder)
    save_network(network, folder)
    export_network(network, folder)
