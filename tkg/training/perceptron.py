"""Fits the perceptrons of linking and of questions."""

import warnings
from collections.abc import Sequence

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import StandardScaler

from tkg.linking.perceptron import Perceptron


def fit_perceptron(
    features: Sequence[str],
    table: np.ndarray,
    labels: np.ndarray,
    weights: np.ndarray,
    *,
    units: int = 24,
    penalty: float = 0.2,
    epochs: int = 25,
    seeds: int = 3,
) -> Perceptron:
    """The mean log-odds of several small networks, joined into one that reads unscaled features."""
    scaler = StandardScaler().fit(table)
    hidden, output, bias = [], [], 0.0
    for seed in range(seeds):
        network = MLPClassifier((units,), alpha=penalty, max_iter=epochs, learning_rate_init=0.004, random_state=seed)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # Stopping early regularizes.
            network.fit(scaler.transform(table), labels, sample_weight=weights / weights.mean())
        first = network.coefs_[0] / scaler.scale_[:, None]
        hidden.append(np.vstack([first, network.intercepts_[0] - scaler.mean_ @ first]))
        output.append(network.coefs_[1][:, 0] / seeds)
        bias += network.intercepts_[1][0] / seeds
    return Perceptron(list(features), np.hstack(hidden), np.append(np.concatenate(output), bias))
