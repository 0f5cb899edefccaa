"""Trains the student on labelled documents and on what the teacher made of unlabelled news."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

from tkg.events.neural.network import Network
from tkg.training.neural.examples import Example
from tkg.training.neural.export import export_network, save_network
from tkg.training.neural.loop import fit
from tkg.training.neural.loss import Encoded
from tkg.training.neural.vocabulary import adapted

_RATE, _DROPOUT = 1e-3, 0.1
_WORD_DROPOUT_IN_LABELLED, _WORD_DROPOUT_IN_TAUGHT = 0.2, 0.05
_EXTRA_TO_LABELLED = 1.2
"""An epoch has no more documents of the extra labels than this, for each document of the corpora."""


def train_student(
    start: Network,
    labelled: Sequence[Example],
    extra: Sequence[Example],
    taught: Sequence[Example],
    epochs: int,
    folder: Path,
) -> None:
    """Go on from a teacher's or a student's weights. Each epoch has all but `extra`, of which it has the next part."""
    network = adapted(start, replace(start.config, pretrained_width=0), start.vocabulary)

    def encoded(examples: Sequence[Example], word_dropout: float) -> list[Encoded]:
        return [Encoded(one, network.vocabulary.encode(one.window.document), word_dropout) for one in examples]

    always = encoded(labelled, _WORD_DROPOUT_IN_LABELLED) + encoded(taught, _WORD_DROPOUT_IN_TAUGHT)
    in_turn: Iterator[Encoded] = cycle(encoded(random.Random(0).sample(extra, len(extra)), _WORD_DROPOUT_IN_LABELLED))
    share = min(len(extra), int(_EXTRA_TO_LABELLED * len(labelled)))
    fit(network, [always + list(islice(in_turn, share)) for _ in range(epochs)], _RATE, _DROPOUT, folder)
    save_network(network, folder)
    export_network(network, folder)
