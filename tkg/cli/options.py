"""Options that several commands share."""

from typing import Annotated

from typer import Option

Db = Annotated[
    str | None,
    Option(
        "--db",
        metavar="PATH|ADDRESS",
        help="A path, or a bolt:// or neo4j:// address.  [default: $TKG_DB, else tkg.db]",
    ),
]
Json = Annotated[bool, Option("--json", help="Print JSON Lines.")]
Doc = Annotated[str | None, Option("--doc", metavar="ID", help="Keep to one document.")]
Wait = Annotated[float, Option(min=0, max=86_400, metavar="SECONDS", help="How long to wait for another writer.")]
