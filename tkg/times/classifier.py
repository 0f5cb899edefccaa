"""The Naive Bayes classifier that calls an implicit time global or local."""

import json
import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tkg.errors import ModelError

FILE = "references.json"
_FORMAT = 1
_SHIPPED = Path(__file__).parent


@dataclass(frozen=True)
class ReferenceClassifier:
    """Log-odds of local against global: the prior, and what each feature adds. An unseen feature adds nothing."""

    prior: float
    weights: dict[str, float]

    def is_local(self, features: Iterable[str]) -> bool:
        return self.prior + sum(self.weights.get(feature, 0.0) for feature in features) > 0

    @classmethod
    def load(cls, folder: str | Path | None = None) -> "ReferenceClassifier":
        """The classifier that `tkg train` wrote to a model folder; the shipped one if the folder has none."""
        path = Path(folder or _SHIPPED) / FILE
        if not path.exists() and path.parent.is_dir():
            path = _SHIPPED / FILE
        try:
            stored = json.loads(path.read_text(encoding="utf-8"))
            if stored["format"] != _FORMAT:
                raise ValueError(f"its format is {stored['format']!r}, and this version reads {_FORMAT}")
            classifier = cls(float(stored["prior"]), {name: float(odds) for name, odds in stored["weights"].items()})
            if not all(map(math.isfinite, (classifier.prior, *classifier.weights.values()))):
                raise ValueError("a weight is not a finite number")
        except OSError as error:
            raise ModelError(f"{path}: {error.strerror}") from error
        except KeyError as error:
            raise ModelError(f"{path} is not a reference classifier: it has no {error}") from error
        except (ValueError, TypeError, AttributeError, RecursionError) as error:
            raise ModelError(f"{path} is not a reference classifier: {error}") from error
        return classifier

    def save(self, folder: str | Path) -> None:
        stored = {"format": _FORMAT, "prior": self.prior, "weights": self.weights}
        Path(folder).mkdir(parents=True, exist_ok=True)
        text = json.dumps(stored, ensure_ascii=False, indent=0, sort_keys=True)
        (Path(folder) / FILE).write_text(text + "\n", encoding="utf-8")


@cache
def shipped() -> ReferenceClassifier:
    return ReferenceClassifier.load()
