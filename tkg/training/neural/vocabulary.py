"""Builds a network's vocabulary, its word vectors, and its first weights."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count

import numpy as np
import torch
from sklearn.preprocessing import normalize

from tkg.events.neural.config import NetworkConfig
from tkg.events.neural.network import WIDTH, Convolution, FeedForward, Network, SelfAttention
from tkg.events.neural.vocabulary import VECTOR_SCALE, Vocabulary
from tkg.training.neural.pretrained import PretrainedEncoder
from tkg.training.word_vectors import context_vectors
from tkg.zh.script import fold
from tkg.zh.words import words

_LEAST_COUNT = 4
_MOST_VECTORS = 48_000
_LONGEST_WORD = 4
_HALF_WIDTH = 64
_WORDS_AT_ONCE = 128


def new_network(texts: Sequence[str], encoder: PretrainedEncoder) -> Network:
    """An untrained network that knows the encoder's characters, and the words that the labelled `texts` often have."""
    found = Counter((word.text, word.tag) for text in texts for word in words(text))
    known = {token for token in encoder.tokenizer.get_vocab() if len(token) == 1 and fold(token) == token}
    common = {word for (word, tag), seen in found.items() if seen >= _LEAST_COUNT and len(word) > 1 and tag != "m"}
    kinds = known.union(*texts), common, {tag for _, tag in found}
    characters, common_words, tags = (Vocabulary.numbered(sorted(kind)) for kind in kinds)
    network = Network(NetworkConfig(), Vocabulary(characters, common_words, tags))
    tokens = [encoder.tokenizer.mask_token_id, *map(encoder.token, network.vocabulary.characters)]
    table = encoder.model.get_input_embeddings().weight.detach().cpu().numpy()[tokens]
    with torch.no_grad():
        network.encoder.character.weight.copy_(torch.as_tensor(_principal(table, WIDTH) / 2))
    return network


def with_word_vectors(vocabulary: Vocabulary, texts: Iterable[str], encoder: PretrainedEncoder) -> Vocabulary:
    """Half of a word's vector says which words the news has beside it, and half is what the encoder makes of it."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    lines = dict.fromkeys(line for text in texts for line in text.splitlines())  # A reprinted paragraph counts once.
    spelt = ("0" if word.text[0].isdigit() else word.text for line in lines for word in words(line))
    stream = np.fromiter(map(numbers.__getitem__, spelt), np.int32)
    spellings, counts = list(numbers), np.bincount(stream)
    frequent = (n for n in np.argsort(-counts, kind="stable") if counts[n] >= _LEAST_COUNT)
    known = [n for n in frequent if len(spellings[n]) <= _LONGEST_WORD and not spellings[n].isascii()][:_MOST_VECTORS]
    if not known:
        return vocabulary
    kept = [spellings[n] for n in known]
    by_context = normalize(context_vectors(stream, np.array(known), _HALF_WIDTH))
    halves = [_principal(half, _HALF_WIDTH) for half in (by_context, _encoded(kept, encoder))]
    vectors = np.rint(VECTOR_SCALE * np.hstack(halves)).clip(-127, 127).astype(np.int8)
    return replace(vocabulary, vector_words=Vocabulary.numbered(kept), vectors=np.insert(vectors, 0, 0, axis=0))


def adapted(network: Network, config: NetworkConfig, vocabulary: Vocabulary) -> Network:
    """A copy with other input vectors, or with more blocks. What it gains changes no answer until it is trained."""
    copy, weights = Network(config, vocabulary), network.state_dict()
    for name, block in copy.named_modules():
        if isinstance(block, Convolution | SelfAttention | FeedForward) and f"{name}.norm.weight" not in weights:
            *_, last = (layer for layer in block.children() if isinstance(layer, torch.nn.Linear))
            # A convolution ends in a ReLU, through which nothing would be learnt at exactly zero.
            torch.nn.init.normal_(last.weight, std=1e-3)
            torch.nn.init.zeros_(last.bias)
    projection = weights["encoder.vector_projection.weight"] = copy.encoder.vector_projection.weight.detach()
    if np.array_equal(vocabulary.vectors, network.vocabulary.vectors):
        kept = vocabulary.vectors.shape[1]
        projection[:, :kept] = network.encoder.vector_projection.weight.detach()[:, :kept]
    copy.load_state_dict(weights, strict=False)
    return copy


def _encoded(spellings: Sequence[str], encoder: PretrainedEncoder) -> np.ndarray:
    vectors = np.zeros((len(spellings), encoder.width), np.float32)
    for length in range(1, _LONGEST_WORD + 1):
        rows = [row for row, word in enumerate(spellings) if len(word) == length]
        for some in (rows[at : at + _WORDS_AT_ONCE] for at in range(0, len(rows), _WORDS_AT_ONCE)):
            vectors[some] = encoder([spellings[row] for row in some]).mean(1)
        if rows:
            vectors[rows] -= vectors[rows].mean(0)  # The encoder's vectors differ most by the length of its input.
    return vectors


def _principal(vectors: np.ndarray, width: int) -> np.ndarray:
    """The vectors along their main axes, scaled to a variance of one on average."""
    centred = vectors - vectors.mean(0)
    main = centred @ np.linalg.eigh(centred.T @ centred).eigenvectors[:, ::-1][:, :width]
    return np.pad(main / max(main.std(), 1e-6), ((0, 0), (0, width - main.shape[1])))
