"""Chinese news in, a consistent temporal graph out.

>>> import tkg
>>> tkg.analyze("昨天下午，青岚县发生地震。", published="2024-03-06").times[0].earliest[:10]
'2024-03-05'

Each name is imported when it is first used, so that a query pays for no model and no solver.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tkg.api.analysis import analyze, analyze_all
    from tkg.api.graph import Graph, open_graph
    from tkg.errors import TkgError
    from tkg.ingestion.run_stats import Counts
    from tkg.output import to_json
    from tkg.records import Analysis, Document, Event, Relation, Time
    from tkg.settings import Settings
    from tkg.sources import Reject, SourceOptions
    from tkg.times import find_times

__version__ = "0.2.0"

__all__ = [
    "Analysis",
    "Counts",
    "Document",
    "Event",
    "Graph",
    "Reject",
    "Relation",
    "Settings",
    "SourceOptions",
    "Time",
    "TkgError",
    "analyze",
    "analyze_all",
    "find_times",
    "open_graph",
    "to_json",
]

_HOMES = {
    "api.analysis": ("analyze", "analyze_all"),
    "api.graph": ("Graph", "open_graph"),
    "errors": ("TkgError",),
    "ingestion.run_stats": ("Counts",),
    "output": ("to_json",),
    "records": ("Analysis", "Document", "Event", "Relation", "Time"),
    "settings": ("Settings",),
    "sources": ("Reject", "SourceOptions"),
    "times": ("find_times",),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"tkg.{module}"), name)
    raise AttributeError(f"module 'tkg' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
