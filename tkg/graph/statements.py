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
_OPENING = frozenset(
    {"MATCH", "OPTIONAL", "WITH", "UNWIND", "RETURN", "CALL", "SHOW", "LET", "FOR", "FILTER", "WHEN", "{"}
)
_PREAMBLE = re.compile(r"(?:(?:EXPLAIN|PROFILE) |CYPHER (?:\d+ )?(?:\w+ = \w+ )*)*")
_ESCAPE = re.compile(r"\\\\|\\u([0-9a-fA-F]{4})")
_NEO4J_ADMINISTRATION = re.compile(
    r"CALL (?:DBMS\.(?:KILL|SET|SECURITY|UPGRADE|CLUSTER)|DB\.(?:CLEAR|CHECKPOINT|PREPARE|RESAMPLE)|TX\.SET"
    r"|APOC\.(?:LOAD|IMPORT|EXPORT|CYPHER|PERIODIC|BOLT|DO\.|WHEN|CASE|TRIGGER|SYSTEMDB))[\w.]*"
)
"""Procedures that a read-only transaction allows, and that change the server, reach files or run text as a query."""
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


def too_slow(timeout: float) -> QueryError:
    return QueryError(f"the query was stopped after {timeout:g} seconds; narrow it, or give it a longer timeout")


def require_read_only(query: str, *, embedded: bool) -> None:
    """Refuse a user's statement that could reach files or settings, which a read-only transaction still allows.

    Writing to the graph is refused by the database itself.
    """
    if embedded and "**/" in query:
        # The embedded parser does not always end a comment there, and what it would read next is not checked below.
        raise QueryError("close a comment with */ and no further star")
    if not embedded:
        # Neo4j replaces these escapes anywhere in a query, keywords included, before it reads it.
        query = _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)) if escape[1] else escape[0], query)
    tokens = _tokens(query)
    while tokens and tokens[-1] == ";":
        tokens.pop()
    if not tokens:
        raise QueryError("the query is empty")
    if ";" in tokens:
        raise QueryError("give one read-only statement at a time")
    opening = _PREAMBLE.sub("", " ".join(tokens) + " ", count=1).partition(" ")[0]
    if opening not in _OPENING:
        raise QueryError(f"queries are read-only and start with MATCH, WITH, UNWIND or RETURN, not {opening}")
    for token, following in pairwise(tokens):
        if _is_keyword(token, "LOAD") and following in ("FROM", "WITH", "CSV"):
            raise QueryError("queries are read-only and cannot LOAD files")
        if _is_keyword(token, "TERMINATE") and following.startswith("TRANSACTION"):
            raise QueryError("queries are read-only and cannot TERMINATE transactions")
        if embedded and _is_keyword(token, "CALL") and following not in _EMBEDDED_PROCEDURES:
            raise QueryError(
                f"queries are read-only and can CALL only {', '.join(sorted(_EMBEDDED_PROCEDURES)).lower()}"
            )
    code = " ".join(token.strip("`") for token in tokens if token[0] not in "'\"")
    if not embedded and (called := _NEO4J_ADMINISTRATION.search(re.sub(r" ?\. ?", ".", code))):
        raise QueryError(f"queries are read-only and cannot call {called[0].lower()}")
