"""Telling Cypher that only reads from Cypher that may do more."""

import re
from collections.abc import Container
from functools import lru_cache
from itertools import pairwise

from tkg.errors import QueryError

_TOKEN = re.compile(
    r"""//[^\r\n]* | /\*.*?\*/ | '(?:[^'\\]|\\.)*' | "(?:[^"\\]|\\.)*" | `[^`]*` | \w+ | \S""",
    re.VERBOSE | re.DOTALL,
)
_WRITING = frozenset({"CREATE", "MERGE", "SET", "DELETE", "REMOVE"})
_OPENING = frozenset({"MATCH", "OPTIONAL", "WITH", "UNWIND", "RETURN", "CALL", "SHOW", "EXPLAIN", "PROFILE"})
_EMBEDDED_PROCEDURES = frozenset({"SHOW_TABLES", "TABLE_INFO", "SHOW_CONNECTION", "SHOW_INDEXES", "DB_VERSION"})


def _tokens(query: str) -> list[str]:
    return [token.upper() for token in _TOKEN.findall(query) if not token.startswith(("//", "/*"))]


def _is_keyword(token: str, keyword: str) -> bool:
    """A keyword may follow a number with no space between."""
    return token == keyword or (token[0].isdigit() and token.endswith(keyword))


@lru_cache(maxsize=256)
def writes(query: str) -> bool:
    """Whether one of tkg's own queries changes the graph."""
    return not _WRITING.isdisjoint(_tokens(query))


def require_parameters(query: str, given: Container[str]) -> None:
    """The embedded database would drop a condition whose parameter is missing, and answer another question."""
    for token, name in pairwise(_TOKEN.findall(query)):
        if token == "$" and name.strip("`") not in given:
            raise QueryError(f"the query needs a value for its parameter ${name}")


def require_read_only(query: str, *, embedded: bool) -> None:
    """Refuse a user's statement that could reach files or settings, which a read-only transaction still allows.

    Writing to the graph is refused by the database itself.
    """
    if embedded and "**/" in query:
        # The embedded parser does not always end a comment there, and what it would read next is not checked below.
        raise QueryError("close a comment with */ and no further star")
    tokens = _tokens(query)
    while tokens and tokens[-1] == ";":
        tokens.pop()
    if not tokens:
        raise QueryError("the query is empty")
    if ";" in tokens:
        raise QueryError("give one read-only statement at a time")
    opening = next((token for token in tokens if token not in ("EXPLAIN", "PROFILE")), "")
    if opening not in _OPENING:
        raise QueryError(f"queries are read-only and start with MATCH, WITH, UNWIND or RETURN, not {opening}")
    for token, following in pairwise(tokens):
        if _is_keyword(token, "LOAD") and following in ("FROM", "WITH", "CSV"):
            raise QueryError("queries are read-only and cannot LOAD files")
        if embedded and _is_keyword(token, "CALL") and following not in _EMBEDDED_PROCEDURES:
            raise QueryError(
                f"queries are read-only and can CALL only {', '.join(sorted(_EMBEDDED_PROCEDURES)).lower()}"
            )
