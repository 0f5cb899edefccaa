"""What each rule earned on training data: rules.json in a model folder."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

from tkg.errors import ModelError
from tkg.records import LABELS, Label

FILE = "rules.json"
_LARGEST = 100
VOTES = (
    "other mentions", "neighbours in the text", "very like events", "like events",
    "an event between", "an order through an overlap", "temperature", "bias to overlap", "bias to unknown",
)  # fmt: skip
"""The votes of `tkg.ordering.votes`. The first is the coreference rule's, and the rest are transitivity's."""

Weights = tuple[float, float, float, float]
NO_WEIGHTS: Weights = (0.0, 0.0, 0.0, 0.0)


@dataclass(frozen=True)
class RuleWeights:
    """Additions to the log-probability of each of `LABELS`. With no arguments, the rules weigh nothing."""

    cues: dict[str, dict[str, Weights]] = field(default_factory=dict)
    """By rule, then by cue."""
    type_pairs: dict[str, tuple[Label, ...]] = field(default_factory=dict)
    """The relations that two event types were seen in."""
    votes: dict[str, float] = field(default_factory=dict)
    """By name in `VOTES`."""

    def save(self, folder: str | Path) -> None:
        (Path(folder) / FILE).write_text(json.dumps(asdict(self), sort_keys=True) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, folder: str | Path) -> Self:
        path = Path(folder) / FILE
        try:
            stored = json.loads(path.read_text(encoding="utf-8"))
            return cls(
                {rule: {cue: _weights(row) for cue, row in cues.items()} for rule, cues in stored["cues"].items()},
                {pair: _labels(labels) for pair, labels in stored["type_pairs"].items()},
                {name: _number(stored["votes"][name]) for name in VOTES if name in stored["votes"]},
            )
        except OSError as error:
            raise ModelError(f"{path}: {error.strerror}") from error
        except KeyError as error:
            raise ModelError(f"{path}: {error} is missing") from error
        except (ValueError, TypeError, AttributeError, OverflowError, RecursionError) as error:
            raise ModelError(f"{path}: not a file of rule weights ({error})") from error


def _number(value: Any) -> float:
    if not abs(number := float(value)) <= _LARGEST:
        raise ValueError(f"the weight {value} is not between -{_LARGEST} and {_LARGEST}")
    return number


def _weights(row: Any) -> Weights:
    before, after, overlap, unknown = map(_number, row)
    return before, after, overlap, unknown


def _labels(labels: Any) -> tuple[Label, ...]:
    if not set(labels) <= set(LABELS):
        raise ValueError(f"{labels} are not all relations")
    return tuple(labels)
