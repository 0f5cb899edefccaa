"""An answer as CSV (RFC 4180) that a spreadsheet opens as it is."""

import io
from collections.abc import Iterable
from csv import writer

from tkg.formats.dates import days
from tkg.formats.lines import citations, link, plain
from tkg.questions.answers import Row

COLUMNS = (
    "date", "summary", "state", "articles", "sources", "url", "sentence", "disagreement", "type", "earliest", "latest",
    "id", "cluster", "story",
)  # fmt: skip


def csv(rows: Iterable[Row]) -> str:
    """It opens with a byte order mark, without which Excel does not read UTF-8."""
    from tkg.graph import tables  # Its XML writer is slow to import.

    text = io.StringIO()
    table = writer(text)
    table.writerow(COLUMNS)
    for row in rows:
        made = {
            "date": days(row.earliest, row.latest),
            "sources": "; ".join(citation.name for citation in citations(row)),
            "url": link(row.url),
        }
        values = (made[column] if column in made else getattr(row, column) for column in COLUMNS)
        table.writerow(tables.spreadsheet_cell(plain(value) if isinstance(value, str) else value) for value in values)
    return "\ufeff" + text.getvalue()
