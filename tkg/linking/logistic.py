"""A logistic regression that scikit-learn fitted, as a weight for each named feature."""

import json
from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np

from tkg.linking.term_weights import WEIGHTS

INTERCEPT = "intercept"


@cache
def weights(model: str) -> dict[str, float]:
    return json.loads((WEIGHTS / f"{model}.json").read_bytes())


def probability(model: str, features: Mapping[str, Any]) -> Any:
    """The features are numbers, or arrays of one length."""
    fitted = weights(model)
    return 1 / (1 + np.exp(-fitted[INTERCEPT] - sum([fitted[name] * value for name, value in features.items()])))
