"""Tables that line up when cells hold Chinese. Importing rich for this would cost a query a third of its time."""

import shutil
import sys
from calendar import monthrange
from collections.abc import Sequence
from unicodedata import category, east_asian_width

from tkg.cli.terminal import printable

GAP = "  "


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
    """Bounds put briefly: `2024-03`, `2024-03-05 14:28`, `2024-03-05 18:00 ~ 23:59`, `~ 2024-03-07`."""
    first_day, _, first_time = (earliest or "").partition("T")
    last_day, _, last_time = (latest or "").partition("T")
    from_midnight, to_midnight = first_time == "00:00:00", last_time == "23:59:59"
    if from_midnight and to_midnight:
        first_day, last_day = _whole_months(first_day, last_day)
        return first_day if first_day == last_day else f"{first_day} ~ {last_day}"
    opens = first_time.removesuffix(":00")
    closes = last_time[:5] if last_time.endswith((":00", ":59")) else last_time
    if first_day == last_day:
        return (f"{first_day} {opens}" if opens == closes else f"{first_day} {opens} ~ {closes}").strip() or "?"
    first = first_day if from_midnight else f"{first_day} {opens}"
    last = last_day if to_midnight else f"{last_day} {closes}"
    return f"{first} ~ {last}".strip()


def _whole_months(first: str, last: str) -> tuple[str, str]:
    """Two days as years or as months, if they span whole ones."""
    if first.endswith("-01-01") and last.endswith("-12-31"):
        return first[:-6], last[:-6]
    year, month, day = map(int, last.rsplit("-", 2))
    if first.endswith("-01") and day == monthrange(year, month)[1]:
        return first[:-3], last[:-3]
    return first, last
