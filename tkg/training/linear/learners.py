"""scikit-learn fits a stage once for each fold.

A row's out-of-fold answer comes from the fit that never saw its document. The model that is kept is the average of
the fits, which is as good as one more fit on everything and costs nothing.
"""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.sparse import csr_array
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from tkg.events.linear.arrays import softmax
from tkg.events.linear.hashing import ABSENT, Array
from tkg.events.linear.scorer import Linear, Network

UNLABELLED = -1
_SLIGHTEST_WEIGHT = 0.02
_UNSEEN_LOGIT = -12.0
_FEWEST_STEPS = 40


@dataclass(frozen=True)
class Settings:
    c: float
    """The inverse of the linear model's regularisation."""
    units: int = 32
    epochs: int = 12
    decay: float = 0.001
    """The weight of the network's L2 penalty against the mean loss."""


def _splits(labels: Array, folds: Array, count: int) -> Iterator[tuple[Array, Array]]:
    for fold in range(count):
        yield np.flatnonzero((folds != fold) & (labels != UNLABELLED)), np.flatnonzero(folds == fold)


def fit_linear(
    keys: Array, strengths: Array, labels: Array, folds: Array, *, count: int, classes: int, settings: Settings
) -> tuple[Linear, Array]:
    """Logistic regression of each class against the rest, as in the paper; also each row's out-of-fold scores."""
    known, strength, matrix = _design(keys, strengths, labels != UNLABELLED)
    wanted = [1] if classes == 2 else range(classes)
    mean = np.zeros((len(known) + 1, len(wanted)))
    scores = np.zeros((len(keys), len(wanted)), np.float32)
    for fitted, held in _splits(labels, folds, count):
        rows = matrix[fitted]
        weights = np.stack([_regress(rows, labels[fitted] == label, settings.c) for label in wanted], axis=1)
        scores[held] = matrix[held] @ weights[:-1] + weights[-1]
        mean += weights / count
    weights = mean[:-1] * strength[:, None]
    kept = np.abs(weights).max(axis=1) >= _SLIGHTEST_WEIGHT
    return Linear(known[kept], weights[kept].astype(np.float16), mean[-1].astype(np.float32)), scores


def _design(keys: Array, strengths: Array, labelled: Array) -> tuple[Array, Array, csr_array]:
    """The keys that labelled rows hold more than once, the strength of each, and the rows as a sparse matrix."""
    known, places = np.unique(keys, return_inverse=True)
    places = places.reshape(keys.shape)
    common = (np.bincount(places[labelled].ravel(), minlength=len(known)) > 1) & (known != ABSENT)
    strength = np.zeros(len(known))
    strength[places] = strengths
    present = common[places]
    columns = (np.cumsum(common, dtype=np.int32) - 1)[places[present]]
    starts = np.concatenate([[0], np.cumsum(present.sum(axis=1))]).astype(np.int32)
    matrix = csr_array((strength[common][columns], columns, starts), shape=(len(keys), common.sum()))
    matrix.sum_duplicates()
    return known[common], strength[common], matrix


def _regress(rows: csr_array, answers: Array, c: float) -> Array:
    """The weights, then the bias. With only one answer to learn from there is nothing but a bias."""
    if answers.all() or not answers.any() or not rows.shape[1]:
        return np.append(np.zeros(rows.shape[1]), np.log((answers.sum() + 0.01) / ((~answers).sum() + 1)))
    model = LogisticRegression(C=c, solver="liblinear", dual=True, tol=0.3, max_iter=8, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model.fit(rows, answers)
    return np.append(model.coef_[0], model.intercept_)


def fit_network(
    inputs: Array, labels: Array, folds: Array, *, count: int, classes: int, settings: Settings
) -> tuple[Network, Array]:
    """A calibrated network, and each row's out-of-fold probabilities."""
    centre, spread = inputs.mean(axis=0), np.maximum(inputs.std(axis=0), 0.3)
    scaled = (inputs - centre) / spread
    logits = np.zeros((len(inputs), classes), np.float32)
    members = []
    for seed, (fitted, held) in enumerate(_splits(labels, folds, count)):
        members.append(_perceptron(scaled[fitted], labels[fitted], classes, settings, seed))
        logits[held] = members[-1](scaled[held])
    sharpness = _sharpness(logits[labels != UNLABELLED], labels[labels != UNLABELLED])
    # Side by side, the members are one wider network that gives the mean of their logits.
    hidden = np.hstack([member.hidden for member in members]) / spread[:, None]
    layers = (
        hidden,
        np.concatenate([member.hidden_bias for member in members]) - centre @ hidden,
        np.vstack([member.output for member in members]) * sharpness / count,
        np.mean([member.output_bias for member in members], axis=0) * sharpness,
    )
    return Network(*(layer.astype(np.float32) for layer in layers)), softmax(logits * sharpness)


def _perceptron(inputs: Array, labels: Array, classes: int, settings: Settings, seed: int) -> Network:
    seen = np.unique(labels)
    output, output_bias = np.zeros((settings.units, classes)), np.full(classes, _UNSEEN_LOGIT)
    output_bias[seen] = 0
    if len(seen) < 2:
        return Network(np.zeros((inputs.shape[1], settings.units)), np.zeros(settings.units), output, output_bias)
    batch = min(max(len(labels) // _FEWEST_STEPS, 1), 512)
    model = MLPClassifier(
        (settings.units,),
        alpha=settings.decay * batch,  # scikit-learn divides it by the batch size
        batch_size=batch,
        learning_rate_init=0.003,
        random_state=np.random.RandomState(seed),
    )
    states = []
    for _ in range(settings.epochs):
        model.partial_fit(inputs, labels, classes=seen)
        states.append([layer.copy() for layer in (*model.coefs_, *model.intercepts_)])
    # The mean of the later epochs is steadier than the last of them.
    hidden, last, hidden_bias, last_bias = (
        np.mean(layers, axis=0) for layers in zip(*states[settings.epochs // 3 :], strict=True)
    )
    # Of two classes, scikit-learn scores only the second.
    scored = seen[-last.shape[1] :]
    output[:, scored], output_bias[scored] = last, last_bias
    return Network(hidden, hidden_bias, output, output_bias)


def _sharpness(logits: Array, labels: Array) -> float:
    """The factor on the logits that makes the labels likeliest: temperature scaling."""

    def surprise(factor: float) -> float:
        return -np.log(softmax(logits * np.float64(factor))[np.arange(len(labels)), labels] + 1e-12).sum()

    return float(minimize_scalar(surprise, bounds=(0.2, 1.5), method="bounded", options={"xatol": 0.01}).x)
