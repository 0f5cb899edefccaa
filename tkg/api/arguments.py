"""Checks the library's arguments against their annotations, so that a wrong one is refused by name before any work."""

import inspect
import threading
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from functools import cache, wraps
from io import IOBase, TextIOBase
from numbers import Integral, Real
from os import PathLike
from types import SimpleNamespace, UnionType
from typing import Annotated, Any, Literal, ParamSpec, TextIO, TypeVar, Union, get_args, get_origin, get_type_hints

from tkg.errors import UsageError
from tkg.records import Document

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True)
class Takes:
    """In `Annotated`, the test of an argument that no type describes, or that validating would use up."""

    kind: str
    fits: Callable[[Any], bool]


def is_text(value: object) -> bool:
    """Bytes that a terminal in another encoding sent arrive as half surrogate pairs, which no database takes."""
    return isinstance(value, str) and value.encode(errors="ignore").decode() == value


def is_path(value: object) -> bool:
    return isinstance(value, str | PathLike) and "\0" not in str(value)


def is_several(value: object) -> bool:
    """Bytes and open files can be iterated too, but not into what their caller meant."""
    return isinstance(value, Iterable) and not isinstance(value, bytes | bytearray | IOBase)


def is_file(value: object) -> bool:
    if isinstance(value, IOBase):
        return isinstance(value, TextIOBase)
    return is_path(value) or hasattr(value, "write")


Location = Annotated[str | PathLike[str], Takes("a path or an address", is_path)]
File = Annotated[str | PathLike[str] | TextIO, Takes("a path or a text stream", is_file)]
News = Annotated[
    str | PathLike[str] | Document | Mapping[str, Any] | Iterable[str | PathLike[str] | Document | Mapping[str, Any]],
    Takes(
        "a path, an address, a Document, a dict or an iterable of them",
        lambda value: is_several(value) or isinstance(value, PathLike | Document),
    ),
]
Ids = Annotated[str | Iterable[str], Takes("an id or an iterable of ids", is_several)]
Seconds = Annotated[
    float, Takes("a number of seconds", lambda v: isinstance(v, Real) and 0 <= float(v) <= threading.TIMEOUT_MAX)
]


def guarded(function: Callable[P, T]) -> Callable[P, T]:
    """Raise UsageError for an argument that its annotation does not allow."""
    parameters = inspect.signature(function).parameters

    @cache
    def annotation(name: str) -> Any:
        # One at a time, so that a call imports only the types of the arguments that it was given.
        one = SimpleNamespace(__annotations__={name: parameters[name].annotation})
        return get_type_hints(one, inspect.unwrap(function).__globals__, include_extras=True)[name]

    @wraps(function)
    def call(*arguments: P.args, **named: P.kwargs) -> T:
        for name, value in (*zip(parameters, arguments, strict=False), *named.items()):
            if name != "self" and name in parameters and value is not parameters[name].default:
                _check(name, value, annotation(name))
        return function(*arguments, **named)

    return call


def written(value: str | date, zone: str) -> str:
    """A date or datetime as a user would type it, on the clocks of a zone."""
    if isinstance(value, datetime):
        from zoneinfo import ZoneInfo

        local = value.astimezone(ZoneInfo(zone)) if value.tzinfo else value
        return local.replace(tzinfo=None).isoformat(timespec="seconds")
    return value if isinstance(value, str) else value.isoformat()


def _check(name: str, value: Any, annotation: Any) -> None:
    options = get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)
    for takes in (mark for option in options for mark in getattr(option, "__metadata__", ())):
        if isinstance(takes, Takes):
            if not takes.fits(value):
                raise UsageError(f"{name} must be {takes.kind}, not {value!r:.60}")
            return
    if isinstance(value, str) and not is_text(value):
        raise UsageError(f"{name} must be a string of valid Unicode, not {value!r:.60}")
    # Importing pydantic would be a good part of a question's time on the command line, whose values are all plain.
    if not any(_is_plainly(option, value) for option in options):
        _validate(name, int(value) if isinstance(value, Integral) else value, annotation)


def _is_plainly(option: Any, value: Any) -> bool:
    if get_origin(option) is Literal:
        return isinstance(value, str) and value in get_args(option)
    if get_origin(option) is Callable:
        return callable(value)
    return option is Any or (isinstance(option, type) and isinstance(value, option))


def _validate(name: str, value: Any, annotation: Any) -> None:
    from pydantic import ValidationError

    try:
        _adapter(annotation).validate_python(value, strict=True)
    except ValidationError as error:
        kinds = dict.fromkeys(problem["msg"].removeprefix("Input should be ") for problem in error.errors())
        raise UsageError(f"{name} must be {' or '.join(kinds)}, not {value!r:.60}") from None


@cache
def _adapter(annotation: Any) -> Any:
    from pydantic import ConfigDict, TypeAdapter

    return TypeAdapter(annotation, config=ConfigDict(arbitrary_types_allowed=True))
