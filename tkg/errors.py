"""Failures that a user can act on. The message names the cause and needs no traceback."""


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


class ConflictError(TkgError):
    """A correction contradicts earlier ones."""


class DatabaseError(TkgError):
    """The database cannot be reached, opened, read or written."""


class BusyError(DatabaseError):
    """Another process holds the embedded database's write lock; trying later may succeed."""


class QueryError(TkgError):
    """A user's Cypher query is malformed or would write."""
