"""Which event some words mean. One fitted model ranks the candidates, and another gives each one's `match`."""

import math
from collections.abc import Sequence
from pathlib import Path

from tkg.linking.perceptron import Perceptron, load_perceptron
from tkg.questions.candidates import THRESHOLD, Candidate

RANKER, CALIBRATOR = (
    Path(__file__).parent.parent / "weights" / "questions" / f"{name}.safetensors" for name in ("ranker", "calibrator")
)

_RANKED = 25
_NO_RIVAL = math.log(0.06)
_RULED_OUT = 0.02
"""What a candidate that is ruled out keeps of its chance, which leaves it as a suggestion at most."""


def is_ruled_out(candidate: Candidate) -> bool:
    """Whether the report lacks all the question's names, a figure of it, or every synonym of the verb that ends it."""
    return any(candidate.features[name] for name in ("no name in article", "figure missing", "verb missing"))


def by_score(found: Sequence[Candidate], ranker: Perceptron) -> list[Candidate]:
    """The best first. Each gains features that say how it scored, by itself and against those of other days."""
    if not found:
        return []
    chances = _chances(ranker, found)
    scored = sorted(zip(chances, found, strict=True), key=lambda pair: -pair[0])[:_RANKED]
    ranked = []
    for chance, candidate in scored:
        rival = max((other for other, c in scored if c.cluster.day != candidate.cluster.day), default=0.0)
        own_day = sum(other for other, c in scored if c.cluster.day == candidate.cluster.day)
        scores = {"score": math.log(chance + 1e-4), "rival": math.log(rival + 1e-2), "score of day": own_day**0.5}
        ranked.append(candidate._replace(features=candidate.features | scores))
    return ranked


def rank(found: Sequence[Candidate], models: tuple[Perceptron, Perceptron] | None = None) -> list[Candidate]:
    """The candidates with their `match`, the likeliest first. None gets a higher match than one ranked above it.

    A report that says all the words beside its trigger is not refused, unless it has a rival or is an undated plan.
    """
    ranker, calibrator = models or (load_perceptron(RANKER), load_perceptron(CALIBRATOR))
    scored, ranked, ceiling = by_score(found, ranker), [], 1.0
    for candidate, match in zip(scored, _chances(calibrator, scored) if scored else (), strict=True):
        features = candidate.features
        is_verbatim = features["cover"] >= 0.9 and features["near"] >= 0.5 and not features["roles swapped"]
        is_verbatim = is_verbatim and (features["dated"] or not features["planned"]) and features["rival"] < _NO_RIVAL
        ceiling = min(ceiling, max(match, THRESHOLD * is_verbatim))
        ranked.append(candidate._replace(match=round(ceiling, 3)))
    return ranked


def _chances(model: Perceptron, found: Sequence[Candidate]) -> list[float]:
    chances = model({name: [candidate.features[name] for candidate in found] for name in model.features}).tolist()
    return [chance * (_RULED_OUT if is_ruled_out(c) else 1) for chance, c in zip(chances, found, strict=True)]
