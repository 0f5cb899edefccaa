"""Neo4j and the embedded database behind one small interface."""

import os

from tkg.errors import DatabaseError, UsageError
from tkg.graph.database import Database, Transaction

__all__ = ["Database", "Transaction", "connect"]


def connect(
    address: str | os.PathLike[str], *, create: bool = False, zone: str | None = None, wait: float = 60.0
) -> Database:
    """Open the graph at a path, or at a `bolt://` or `neo4j://` address.

    `create` makes the graph if there is none, in `zone`; a zone that an existing graph does not have is refused.
    `wait` is how many seconds to wait for another writer, or for a Neo4j server that went away.
    """
    address = os.fspath(address)
    scheme, is_url, _ = address.partition("://")
    database: Database
    if not is_url and address:
        if os.name == "nt":
            raise DatabaseError("the embedded database needs Linux, macOS or WSL; on Windows, use Neo4j")
        from tkg.graph.embedded import Embedded

        database = Embedded(address, wait)
    elif scheme.lower().partition("+")[0] in ("bolt", "neo4j"):
        from tkg.graph.bolt import Neo4j

        database = Neo4j(address, wait)
    else:
        raise UsageError("a database is a path, or an address that starts with bolt:// or neo4j://")
    try:
        database.open(create=create, zone=zone)
    except BaseException:
        database.close()
        raise
    return database
