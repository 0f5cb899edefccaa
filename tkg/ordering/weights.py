"""What each rule earned on training data: rules.json in a model folder."""

import json
import math
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

from tkg.errors import ModelError
from tkg.records import LABELS, Label

FILE = "rules.json"
VOTE_FEATURES = 37
"""The columns of `tkg.ordering.votes.vote_features`."""

Weights = tuple[float, float, float, float]
NO_WEIGHTS: Weights = (0.0, 0.0, 0.0, 0.0)


@dataclass(frozen=True)
class RuleWeights:
    """Additions to the log-probability of each of `LABELS`. With no arguments, the rules weigh nothing."""

    cues: dict[str, dict[str, Weights]] = field(default_factory=dict)
    """By rule, then by cue."""
    type_pairs: dict[str, tuple[Label, ...]] = field(default_factory=dict)
    """The relations that two event types were seen in."""
    votes: tuple[Weights, ...] = ()
    """One row for each vote feature, or none at all."""

    def save(self, folder: str | Path) -> None:
        (Path(folder) / FILE).write_text(json.dumps(asdict(self), sort_keys=True) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, folder: str | Path) -> Self:
        path = Path(folder) / FILE
        try:
            stored = json.loads(path.read_text(encoding="utf-8"))
            votes = tuple(map(_weights, stored["votes"]))
            if len(votes) not in (0, VOTE_FEATURES):
                raise ValueError(f"votes has {len(votes)} rows, not {VOTE_FEATURES}")
            return cls(
                {rule: {cue: _weights(row) for cue, row in cues.items()} for rule, cues in stored["cues"].items()},
                {pair: _labels(labels) for pair, labels in stored["type_pairs"].items()},
                votes,
            )
        except OSError as error:
            raise ModelError(f"{path}: {error.strerror}") from error
        except KeyError as error:
            raise ModelError(f"{path}: {error} is missing") from error
        except (ValueError, TypeError, AttributeError, RecursionError) as error:
            raise ModelError(f"{path}: not a file of rule weights ({error})") from error


def _weights(row: Any) -> Weights:
    before, after, overlap, unknown = map(float, row)
    if not math.isfinite(before + after + overlap + unknown):
        raise ValueError(f"{row} holds a weight that is not finite")
    return before, after, overlap, unknown


def _labels(labels: Any) -> tuple[Label, ...]:
    if not set(labels) <= set(LABELS):
        raise ValueError(f"{labels} are not all relations")
    return tuple(labels)
