"""Training the student on the labelled corpora and on what the teacher made of unlabelled news."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch

from tkg.events.neural.heads import WIDTH
from tkg.events.neural.student import CHARACTER, UNKNOWN, WORD, StudentReader, Vocabulary, encode
from tkg.training.neural.export import export_blocks
from tkg.training.neural.fitting import fit
from tkg.training.neural.layers import DEVICE, PRECISION, TorchLayers
from tkg.training.neural.lessons import Lesson, cost, joined
from tkg.training.neural.teacher import TeacherReader
from tkg.zh.script import fold
from tkg.zh.words import words

_ENCODER_RATE, _TABLE_RATE, _HEAD_RATE = 2e-3, 6e-3, 6e-4
_TUNING_RATE, _TUNING_DROPOUT = 8e-4, 0.1
_KEPT_IN_TUNING = 0.2
"""The share of the weights from before tuning. Labels alone wear away what the teacher taught of arguments."""
_DOCUMENTS_A_STEP = 6
_LEAST_WORD_COUNT = 4
_LABELLED_REPEATS = 2
"""How often a labelled document is seen in a pass, against once for one that the teacher labelled."""
_HIDDEN_IN_LABELLED, _HIDDEN_IN_TAUGHT = 0.1, 0.03
"""The share of characters whose word is hidden, so that the student copes with words that it has not met."""

_Item = tuple[Lesson, list[np.ndarray], float]


def train_student(
    teacher: TeacherReader, labelled: Sequence[Lesson], taught: Sequence[Lesson], passes: int, folder: Path
) -> None:
    torch.manual_seed(0)
    vocabulary = _vocabulary([lesson.scene.layout.text for lesson in (*labelled, *taught)], teacher)
    # The student learns to give the teacher's vectors, so the teacher's heads are a good place to start.
    heads = {name: values for name, values in teacher.net.weights.items() if not name.startswith("encoder.narrow")}
    net = TorchLayers(heads | {"character.table": _character_vectors(vocabulary, teacher)})

    items = _items(vocabulary, labelled, _HIDDEN_IN_LABELLED) * _LABELLED_REPEATS
    items += _items(vocabulary, taught, _HIDDEN_IN_TAUGHT)
    _cost(net, vocabulary, items[:1])  # Brings the encoder's weights into being.

    def rate(name: str) -> float:
        return _HEAD_RATE if name in heads else _TABLE_RATE if name.endswith(".table") else _ENCODER_RATE

    _train(net, vocabulary, rate, items, passes, folder)
    _save(net, vocabulary, folder)


def tune_student(student: StudentReader, lessons: Sequence[Lesson], passes: int, folder: Path) -> None:
    """Go on from a student's weights, on labelled documents alone. Its vocabulary stays as it is."""
    net, vocabulary = TorchLayers(student.net.weights), student.vocabulary
    net.dropout_rate = _TUNING_DROPOUT
    items = _items(vocabulary, lessons, _HIDDEN_IN_LABELLED)
    _train(net, vocabulary, lambda name: _TUNING_RATE, items, passes, folder)
    with torch.no_grad():
        for name, before in TorchLayers(student.net.weights).weights.items():
            net.weights[name].lerp_(before, _KEPT_IN_TUNING)
    _save(net, vocabulary, folder)


def _items(vocabulary: Vocabulary, lessons: Sequence[Lesson], hidden: float) -> list[_Item]:
    return [(lesson, vocabulary.spell(lesson.scene.layout), hidden) for lesson in lessons]


def _train(
    net: TorchLayers, vocabulary: Vocabulary, rate: Callable[[str], float], items: list[_Item], passes: int, out: Path
) -> None:
    order = [item for number in range(passes) for item in random.Random(number).sample(items, len(items))]
    fit(net.weights, rate, order, _DOCUMENTS_A_STEP, partial(_cost, net, vocabulary), out)


def _save(net: TorchLayers, vocabulary: Vocabulary, out: Path) -> None:
    net.save(out)
    vocabulary.save(out)
    export_blocks(out)


def _cost(net: TorchLayers, vocabulary: Vocabulary, batch: Sequence[_Item]) -> torch.Tensor:
    passages = [_partly_hidden(passage, share) for _, spelt, share in batch for passage in spelt]
    with torch.autocast(DEVICE.type, torch.bfloat16, enabled=PRECISION is torch.bfloat16):
        states = encode(net, vocabulary, passages)
    return cost(net, states.float(), joined([lesson for lesson, _, _ in batch]))


def _partly_hidden(passage: np.ndarray, share: float) -> np.ndarray:
    chance, symbols = torch.rand(len(passage)).numpy(), passage.copy()
    symbols[chance < share, WORD] = UNKNOWN
    symbols[chance < share / 2, CHARACTER] = UNKNOWN
    return symbols


def _vocabulary(texts: Sequence[str], teacher: TeacherReader) -> Vocabulary:
    """Every character that the teacher knows, and the words that are met often enough to be learnt."""
    found = Counter((word.text, word.tag) for text in texts for word in words(text))
    known = {token for token in teacher.encoder.tokenizer.get_vocab() if len(token) == 1 and fold(token) == token}
    common = {
        word for (word, tag), count in found.items() if count >= _LEAST_WORD_COUNT and len(word) > 1 and tag != "m"
    }
    return Vocabulary.of(sorted(known.union(*texts)), sorted(common), sorted({tag for _, tag in found}))


def _character_vectors(vocabulary: Vocabulary, teacher: TeacherReader) -> torch.Tensor:
    """The teacher's own character vectors, along their main axes."""
    encoder = teacher.encoder
    tokens = [encoder.tokenizer.mask_token_id, *map(encoder.token, vocabulary.characters)]
    vectors = encoder.model.get_input_embeddings().weight.detach()[tokens].float()
    vectors -= vectors.mean(0)
    main = vectors @ torch.linalg.svd(vectors, full_matrices=False).Vh[:WIDTH].T
    return torch.nn.functional.pad(main / main.std() / 2, (0, WIDTH - main.shape[1]))
