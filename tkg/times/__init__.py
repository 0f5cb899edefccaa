"""Time expressions: found, normalized and bounded. Nothing here loads a database, a segmenter or the solver."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tkg.times.classifier import ReferenceClassifier
    from tkg.times.event_anchors import anchor_on_events
    from tkg.times.normalizer import find_times
    from tkg.times.periods import Period
    from tkg.times.user_dates import read_period, read_stamp

__all__ = ["Period", "ReferenceClassifier", "anchor_on_events", "find_times", "read_period", "read_stamp"]

_MODULES = {
    "Period": "periods",
    "ReferenceClassifier": "classifier",
    "anchor_on_events": "event_anchors",
    "find_times": "normalizer",
    "read_period": "user_dates",
    "read_stamp": "user_dates",
}


def __getattr__(name: str) -> Any:
    # A query that only reads a date should not pay for the whole grammar.
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
