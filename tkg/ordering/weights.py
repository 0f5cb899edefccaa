"""What each rule earned on training data: rules.json in a model folder."""

import base64
import json
import zlib
from dataclasses import asdict, dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, Self

from tkg.errors import ModelError
from tkg.records import LABELS, Label

FILE = "rules.json"
_LARGEST = 100
_MOST_BYTES = 1 << 20
_MALFORMED = (ValueError, TypeError, AttributeError, OverflowError, RecursionError)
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

    @cached_property
    def packed(self) -> str:
        """The weights as short text, for `Analysis.rule_weights`."""
        type_pairs: dict[str, list[str]] = {}
        for pair, labels in sorted(self.type_pairs.items()):
            # Two types that allow every relation and earned no weight make no difference to any system.
            if len(labels) < len(LABELS) or any(pair in cues for cues in self.cues.values()):
                type_pairs.setdefault(" ".join(labels), []).append(pair)
        text = json.dumps([self.cues, type_pairs, self.votes], separators=(",", ":"), sort_keys=True)
        return base64.b64encode(zlib.compress(text.encode())).decode()

    @staticmethod
    @lru_cache(maxsize=16)
    def unpack(packed: str) -> "RuleWeights":
        """Raises ValueError if the text is not what `packed` gave."""
        if not packed:
            return RuleWeights()
        try:
            text = zlib.decompressobj().decompress(base64.b64decode(packed), _MOST_BYTES)
            cues, by_labels, votes = json.loads(text)
            type_pairs = {pair: labels.split() for labels, pairs in by_labels.items() for pair in pairs}
            return RuleWeights._checked(cues, type_pairs, votes)
        except (*_MALFORMED, zlib.error) as error:
            raise ValueError(f"its rule weights are damaged ({error})") from error

    @classmethod
    def _checked(cls, cues: Any, type_pairs: Any, votes: Any) -> Self:
        return cls(
            {rule: {cue: _weights(row) for cue, row in rows.items()} for rule, rows in cues.items()},
            {pair: _labels(labels) for pair, labels in type_pairs.items()},
            {name: _number(votes[name]) for name in VOTES if name in votes},
        )

    def save(self, folder: str | Path) -> None:
        (Path(folder) / FILE).write_text(json.dumps(asdict(self), sort_keys=True) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, folder: str | Path) -> Self:
        path = Path(folder) / FILE
        try:
            stored = json.loads(path.read_text(encoding="utf-8"))
            return cls._checked(stored["cues"], stored["type_pairs"], stored["votes"])
        except OSError as error:
            raise ModelError(f"{path}: {error.strerror}") from error
        except KeyError as error:
            raise ModelError(f"{path}: {error} is missing") from error
        except _MALFORMED as error:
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
