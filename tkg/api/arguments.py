"""What the library's arguments take. A name means the same in every call, so one table checks them all."""

import inspect
import threading
from collections.abc import Callable, Iterable, Mapping
from datetime import date
from functools import wraps
from io import IOBase, TextIOBase
from numbers import Integral, Real
from os import PathLike
from typing import Any, ParamSpec, TypeVar

import tkg
from tkg.errors import UsageError

P = ParamSpec("P")
T = TypeVar("T")


def is_text(value: object) -> bool:
    """Bytes that a terminal in another encoding sent arrive as half surrogate pairs, which no database takes."""
    return isinstance(value, str) and value.encode(errors="ignore").decode() == value


def _is_path(value: object) -> bool:
    return isinstance(value, str | PathLike) and "\0" not in str(value)


def _is_several(value: object) -> bool:
    """Bytes and open files can be iterated too, but not into what their caller meant."""
    return isinstance(value, Iterable) and not isinstance(value, bytes | bytearray | IOBase)


def _is_file(value: object) -> bool:
    if isinstance(value, IOBase):
        return isinstance(value, TextIOBase)
    return _is_path(value) or hasattr(value, "write")


_KINDS: list[tuple[str, str, Callable[[Any], bool]]] = [
    ("id document event a b words question relation type query zone scheduler", "a string of valid Unicode", is_text),
    ("x start end as_of date", "a date or a string of valid Unicode", lambda v: is_text(v) or isinstance(v, date)),
    ("ids", "an id or an iterable of ids", _is_several),
    ("limit offset workers", "a whole number", lambda v: isinstance(v, Integral)),
    ("wait every", "a number of seconds", lambda v: isinstance(v, Real) and 0 <= float(v) <= threading.TIMEOUT_MAX),
    ("db", "a path or an address", _is_path),
    ("target", "a path or a text stream", _is_file),
    ("source", "a path or a text stream", lambda v: _is_file(v) or hasattr(v, "analyses")),
    (
        "sources",
        "a path, an address, a Document, a dict or an iterable of them",
        lambda v: _is_several(v) or isinstance(v, PathLike | tkg.Document),
    ),
    ("parameters", "a dict", lambda v: isinstance(v, Mapping)),
    ("options", "a tkg.SourceOptions", lambda v: isinstance(v, tkg.SourceOptions)),
    ("settings", "a tkg.Settings", lambda v: isinstance(v, tkg.Settings)),
    ("stop", "a threading.Event", lambda v: hasattr(v, "is_set")),
    ("on_reject on_progress", "a function", callable),
]
_TAKES = {name: (kind, fits) for names, kind, fits in _KINDS for name in names.split()}


def guarded(function: Callable[P, T]) -> Callable[P, T]:
    """Refuses an argument of the wrong type by its name, before any work is begun."""
    parameters = inspect.signature(function).parameters

    @wraps(function)
    def call(*arguments: P.args, **named: P.kwargs) -> T:
        for name, value in (*zip(parameters, arguments, strict=False), *named.items()):
            if name in _TAKES and name in parameters and value is not parameters[name].default:
                kind, fits = _TAKES[name]
                if not fits(value):
                    raise UsageError(f"{name} must be {kind}, not {value!r:.60}")
        return function(*arguments, **named)

    return call
