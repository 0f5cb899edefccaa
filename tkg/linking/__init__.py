"""Event clusters, stories, entities and the search index, derived when documents are written.

Each name is imported when it is first used, since questions read `reports` and `consensus` and need none of the rest.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tkg.linking.articles import Article, prepare
    from tkg.linking.check import problems
    from tkg.linking.linker import Linker
    from tkg.linking.record import clear, read_record, set_dictionary

__all__ = ["Article", "Linker", "clear", "prepare", "problems", "read_record", "set_dictionary"]

_MODULES = {"Article": "articles", "prepare": "articles", "problems": "check", "Linker": "linker"}


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES.get(name, 'record')}"), name)
