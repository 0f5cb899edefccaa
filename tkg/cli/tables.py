"""Tables that line up when cells hold Chinese. Importing rich for this would cost a query a third of its time."""

import shutil
import sys
from calendar import monthrange
from collections.abc import Sequence
from unicodedata import category, east_asian_width

from tkg.cli.printing import printable

GAP = "  "

# How an instant ends when it is the first, and the last, second of its year, month, day and minute.
_OPENINGS = ("-01-01T00:00:00", "-01T00:00:00", "T00:00:00", ":00")
_CLOSINGS = ("-12-31T23:59:59", "T23:59:59", "T23:59:59", ":59")


def width(text: str) -> int:
    """The columns that the text takes on a terminal."""
    return sum(
        0 if category(char) in ("Mn", "Me", "Cf") else 2 if east_asian_width(char) in "WF" else 1 for char in text
    )


def print_table(header: Sequence[str], rows: Sequence[Sequence[object]], *, prose: int = 0) -> None:
    """The last `prose` columns hold sentences: on a terminal too narrow for them, they go under their row."""
    if not rows:
        return
    table = [[printable("" if cell is None else str(cell)) for cell in row] for row in (header, *rows)]
    widths = [max(map(width, column)) for column in zip(*table, strict=True)]
    too_wide = sys.stdout.isatty() and sum(widths) + len(GAP) * (len(widths) - 1) > shutil.get_terminal_size().columns
    beside = len(header) - prose if too_wide else len(header)
    for number, row in enumerate(table):
        print(
            GAP.join(
                cell + " " * (room - width(cell)) for cell, room in zip(row[:beside], widths, strict=False)
            ).rstrip()
        )
        for cell in filter(None, row[beside:] if number else ()):
            print(GAP * 2 + cell)


def period(earliest: str | None, latest: str | None) -> str:
    """Bounds as briefly as they can be put: `2024-03`, `2024-03-05 14:28`, `2024-03-05 ~ 2024-03-07`, `~ 2024`."""
    first = earliest and _shorten(earliest, earliest, latest)
    last = latest and _shorten(latest, earliest, latest)
    if first == last:
        return first or "?"
    return f"{first or ''} ~ {last or ''}".strip()


def _shorten(instant: str, earliest: str | None, latest: str | None) -> str:
    """The instant without the fields that say nothing at either end of the period."""
    for opening, closing in zip(_OPENINGS, _CLOSINGS, strict=True):
        if (earliest or opening).endswith(opening) and (latest or closing).endswith(closing):
            if opening == _OPENINGS[1] and latest and not _ends_month(latest):
                continue
            return instant[: -len(opening)].replace("T", " ")
    return instant.replace("T", " ")


def _ends_month(instant: str) -> bool:
    year, month, day = map(int, instant.partition("T")[0].rsplit("-", 2))
    return day == monthrange(year, month)[1]
