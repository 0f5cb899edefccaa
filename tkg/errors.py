"""Failures that a user can act on. The message names the cause and needs no traceback."""

from collections.abc import Iterable
from typing import Any


class TkgError(Exception):
    """The work could not be done."""


class UsageError(TkgError, ValueError):
    """An argument or option has a value that tkg does not take."""


class InputError(TkgError):
    """A source, a corpus or one item of them cannot be read."""


class LimitError(InputError):
    """The input is past a stated limit."""


class ModelError(TkgError):
    """A model folder is missing or malformed."""


class NotFoundError(TkgError):
    """No document or event answers to what was asked for."""

    def __init__(self, message: str, suggestions: Iterable[Any] = ()) -> None:
        super().__init__(message)
        self.suggestions = tuple(suggestions)
        """The rows of the nearest events, best first."""


class ConflictError(TkgError):
    """A correction contradicts earlier ones."""

    def __init__(self, message: str, corrections: Iterable[Any] = ()) -> None:
        super().__init__(message)
        self.corrections = tuple(corrections)
        """The corrections that it contradicts, as `Graph.corrections` lists them."""


class StaleError(ConflictError):
    """A correction was made on a version of the article that is no longer the stored one."""


class ImplausibleError(UsageError):
    """A corrected date is probably mistyped, and the caller wanted to be asked first."""


class DatabaseError(TkgError):
    """The database cannot be reached, opened, read or written."""


class BusyError(DatabaseError):
    """Another process holds the embedded database's write lock; trying later may succeed."""


class QueryError(TkgError):
    """A user's Cypher query is malformed or would write."""
