"""CSV, TSV and xlsx."""

import csv
import io
import logging
import re
import warnings
import zipfile
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from datetime import date, datetime, time
from itertools import chain, islice
from typing import Any

from tkg.errors import InputError, LimitError
from tkg.sources.columns import find_columns, plain_name
from tkg.sources.content import Content
from tkg.sources.items import Item, Reject, printable
from tkg.sources.limits import LARGEST_WHOLE, LONGEST_LINE, MB
from tkg.sources.options import SourceOptions

log = logging.getLogger(__name__)

_SEPARATORS = ",\t;|，"
_ROWS_ABOVE_HEADER = 30
_MOST_COLUMNS = 1_000
_ROWS_OF_A_SHEET = 1_048_576

Row = tuple[int, Sequence[Any]]


def separator_of(opening: str, options: SourceOptions) -> tuple[str, int]:
    """The separator under which some line reads best as a header, and how many known columns that has."""
    lines = [line[:10_000] for line in opening.splitlines()[:1_000] if line.strip(" \t,;")][:_ROWS_ABOVE_HEADER]
    known = {
        separator: max((_known(line.split(separator), options) for line in lines), default=0)
        for separator in _SEPARATORS
    }
    best = max(known, key=lambda separator: (known[separator], any(separator in line for line in lines[:1])))
    if known[best] == 1 and any(_known([line], options) for line in lines):
        return "\0", 1  # One column: every comma is part of the text.
    return best, known[best]


def read_csv(content: Content, options: SourceOptions) -> Iterator[Item | Reject]:
    separator, known = separator_of(content.opening, options)
    if not known:
        content.check_decoded(content.opening[:1_000])
    yield from _read_table(content.name, _csv_rows(content, separator), options)


def _csv_rows(content: Content, separator: str) -> Iterator[Row | Reject]:
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))
    lines = _RowLines(content)
    while True:
        lines.taken.clear()
        try:
            cells = next(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True), None)
            if cells is None:
                return
            content.check_decoded("".join(cells))
        except csv.Error:
            number, line = lines.give_back()
            if separator in "\t\0":  # Such files are often written with no quoting at all.
                content.check_decoded(line)
                yield number, line.split(separator)
            else:
                yield Reject(content.name, number, 'a quote is not closed, or not doubled ("") within a cell', line)
        except InputError as error:
            if not lines.taken or lines.failed:
                raise
            written = "".join(line for _, line in lines.taken)
            yield Reject(content.name, lines.taken[0][0], str(error), written or None)
        else:
            yield lines.taken[0][0], cells


class _RowLines:
    """The lines of a file, of which those of the current row can be read again."""

    def __init__(self, content: Content) -> None:
        self._fresh = enumerate(content.lines(), 1)
        self._again: deque[tuple[int, str]] = deque()
        self._given_back = 0
        self._length = 0
        self.taken: list[tuple[int, str]] = []
        self.failed = False

    def __iter__(self) -> "_RowLines":
        return self

    def __next__(self) -> str:
        self.failed = True
        number, line = self._again.popleft() if self._again else next(self._fresh)
        self.failed = False
        self._length = (self._length if self.taken else 0) + len(line or "")
        self.taken.append((number, line or ""))
        if line is None or self._length > LONGEST_LINE:
            raise LimitError(f"the row is longer than the limit of {LONGEST_LINE:,} characters")
        return line

    def give_back(self) -> tuple[int, str]:
        """The row's first line. An open quote took in the rows after it, which are read again, though only once."""
        (number, line), *rest = self.taken
        if number <= self._given_back and len(rest) > 1:
            return number, "".join(line for _, line in self.taken)
        self._given_back = self.taken[-1][0] - 1
        self._again.extendleft(reversed(rest))
        return number, line


def read_xlsx(content: Content, options: SourceOptions) -> Iterator[Item | Reject]:
    with closing(_open_workbook(io.BytesIO(content.data(LARGEST_WHOLE, "the workbook")))) as workbook:
        sheets = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
        passed_over = []
        for sheet in sheets:
            name = content.name if len(sheets) == 1 else f"{content.name}[{sheet.title}]"
            try:
                yield from _read_table(name, _sheet_rows(sheet), options)
            except _NoHeaderError as error:
                passed_over.append((name, error))
        if passed_over and len(passed_over) == len(sheets):
            raise passed_over[0][1]
        for name, reason in passed_over:
            log.warning("%s", printable(f"{name} was passed over: {reason}"))


def _open_workbook(file: io.BytesIO) -> Any:
    import openpyxl

    try:
        # zipfile gives no more of a member than its stated size.
        members = zipfile.ZipFile(file).infolist()
        if sum(member.file_size for member in members) > LARGEST_WHOLE:
            raise LimitError(f"the workbook unpacks to more than the limit of {LARGEST_WHOLE // MB} MB")
        if not any(member.filename.startswith("xl/") for member in members):
            raise InputError("a zip archive or an office document, not an xlsx workbook; unpack it or save it as text")
        with warnings.catch_warnings(action="ignore"):
            return openpyxl.load_workbook(file, read_only=True, data_only=True)
    except InputError:
        raise
    except Exception as error:  # openpyxl has no error class for a damaged file.
        raise InputError(f"the workbook is damaged: {error}") from None


def _sheet_rows(sheet: Any) -> Iterator[Row]:
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # Some programs write a wrong size, which would hide rows.
    rows = enumerate(sheet.iter_rows(values_only=True), 1)
    while True:
        try:
            with warnings.catch_warnings(action="ignore"):
                batch = list(islice(rows, 100))
        except Exception as error:
            raise InputError(f"the workbook is damaged: {error}") from None
        if not batch:
            return
        if batch[-1][0] > _ROWS_OF_A_SHEET:
            raise LimitError(f"the sheet has more than the limit of {_ROWS_OF_A_SHEET:,} rows")
        for number, cells in batch:
            yield number, [unescape(cell) if isinstance(cell, str) else cell for cell in cells]


class _NoHeaderError(InputError):
    """The table has no column of text."""


def _read_table(name: str, rows: Iterable[Row | Reject], options: SourceOptions) -> Iterator[Item | Reject]:
    filled = (row for row in map(_tidy, rows) if isinstance(row, Reject) or row[1])
    first = list(islice(filled, _ROWS_ABOVE_HEADER))
    if not first:
        return
    at, header = _find_header(first, options)
    names = _column_names(header)
    for row in chain(first[at + 1 :], filled):
        if isinstance(row, Reject):
            yield row
            continue
        number, cells = row
        record = dict.fromkeys(names) | dict(zip(names, cells, strict=False))
        if len(cells) > len(names):
            reason = f"the row has {len(cells)} cells and the header {len(names)}; quote a cell that holds a separator"
            yield Reject(name, number, reason, _with_cells_joined(names, cells, options))
        elif cells != header:
            yield Item(number, record, source=name)


def _with_cells_joined(names: list[str], cells: Sequence[Any], options: SourceOptions) -> dict[str, Any]:
    """The likeliest reading of a row with too many cells, for the user to look over: the text was split."""
    first = names.index(find_columns(tuple(names), options.columns)["text"][0])
    end = first + len(cells) - len(names) + 1
    text = ",".join(str(cell or "") for cell in cells[first:end])
    return dict(zip(names, [*cells[:first], text, *cells[end:]], strict=True))


def _tidy(row: Row | Reject) -> Row | Reject:
    if isinstance(row, Reject):
        return row
    cells = [_cell(cell) for cell in row[1]]
    while cells and cells[-1] is None:
        cells.pop()
    return row[0], cells


def _cell(value: Any) -> Any:
    if isinstance(value, str):
        return re.sub(r"\r\n?", "\n", value).strip().lstrip("\ufeff\x1a") or None
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()  # A spreadsheet keeps a day as its midnight.
    return value.isoformat() if isinstance(value, date | time) else value


def _find_header(rows: list[Row | Reject], options: SourceOptions) -> tuple[int, Sequence[Any]]:
    cells = [() if isinstance(row, Reject) else row[1] for row in rows]
    at = max(range(len(rows)), key=lambda n: _known(cells[n], options))
    if not _known(cells[at], options):
        seen = ", ".join(str(cell)[:20] for cell in max(cells[:5], key=len)[:12] if cell is not None)
        wanted = repr(options.text_column) if options.text_column else "text, content or 正文"
        raise _NoHeaderError(f"no column is named {wanted} (found: {seen}); name the text's with --text-column")
    plain = [plain_name(cell) for cell in cells[at]]
    for field, choice in options.columns:
        if plain_name(choice) not in plain:
            raise _NoHeaderError(f"no column is named {choice!r}, which --{field}-column asks for")
    for field, names in find_columns(tuple(map(str, cells[at])), options.columns).items():
        if field != "publisher" and names and plain.count(plain_name(names[0])) > 1:
            raise InputError(f"two columns are named {names[0]!r}; rename one")
    return at, cells[at]


def _column_names(header: Sequence[Any]) -> list[str]:
    return [f"column {number}" if cell is None else str(cell) for number, cell in enumerate(header, 1)]


def _known(cells: Sequence[Any], options: SourceOptions) -> int:
    """How many fields a row names, if the text is among them."""
    names = tuple(cell for cell in cells[:_MOST_COLUMNS] if isinstance(cell, str) and len(cell) < 100)
    columns = find_columns(names, options.columns)
    return sum(map(bool, columns.values())) if columns["text"] else 0
