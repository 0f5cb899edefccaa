"""Tables that line up when cells hold Chinese. Importing rich for this would cost a query a third of its time."""

import shutil
import sys
from collections.abc import Sequence
from unicodedata import category, east_asian_width

from tkg.cli.terminal import printable

GAP = "  "


def width(text: str) -> int:
    """The columns that the text takes on a terminal."""
    return sum(
        0 if category(char) in ("Mn", "Me", "Cf") else 2 if east_asian_width(char) in "WF" else 1 for char in text
    )


def fits(rows: Sequence[Sequence[str]]) -> bool:
    """Whether a table has room on the terminal. A file or a pipe has room for any."""
    needed = sum(max(map(width, column)) + len(GAP) for column in zip(*rows, strict=True)) - len(GAP)
    return not sys.stdout.isatty() or needed <= shutil.get_terminal_size().columns


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(width, column)) for column in zip(*rows, strict=True)]
    padded = ((cell + " " * (room - width(cell)) for cell, room in zip(row, widths, strict=True)) for row in rows)
    return [GAP.join(cells).rstrip() for cells in padded]


def print_table(header: Sequence[str], rows: Sequence[Sequence[object]], *, prose: int = 0) -> None:
    """The last `prose` columns hold sentences: on a terminal too narrow for them, they go under their row."""
    if not rows:
        return
    table = [[printable("" if cell is None else str(cell)) for cell in row] for row in (header, *rows)]
    beside = len(header) if fits(table) else len(header) - prose
    for number, text in enumerate(aligned([row[:beside] for row in table])):
        print(text)
        for cell in filter(None, table[number][beside:] if number else ()):
            print(GAP * 2 + cell)
