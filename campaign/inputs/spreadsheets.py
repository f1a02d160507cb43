"""Rows of content in CSV, in XLSX or pasted, and the workbook that people fill in.

openpyxl is imported where it is used, since a server seldom needs it and it holds 6 MB.
"""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from campaign.inputs import files, limits
from campaign.inputs.loose import LooseJson, folded
from campaign.inputs.uploads import Upload
from rules.reference import listed
from rules.refusal import Refused

_SEPARATORS = "\t;,|"
_ROWS_ABOVE_A_HEADER = 30
_MOST_COLUMNS = 60
_MOST_ROWS = 4 * limits.PACK_ENTRIES
_MOST_SHEETS = 30
_UNPACKED_BYTES = 5 * limits.FILE_BYTES

Cells = Sequence[str]


class Column(NamedTuple):
    title: str
    example: str = ""
    also: str = ""  # other titles, between commas

    @property
    def spellings(self) -> set[str]:
        return set(map(folded, filter(None, (self.title, *self.also.split(",")))))


class Layout(NamedTuple):
    """The columns of one kind of list. The first is the name."""

    game: str
    id: str
    columns: tuple[Column, ...]

    def places_in(self, header: Cells) -> dict[str, int]:
        """Where a header has each of them."""
        titles = [(folded(cell), folded(re.sub(r"\(.*", "", cell))) for cell in header[:_MOST_COLUMNS]]
        places: dict[str, int] = {}
        for column in self.columns:
            its = (at for at, both in enumerate(titles) if column.spellings.intersection(both))
            exact = (at for at, both in enumerate(titles) if both[0] == folded(column.title))
            if (place := next(exact, next(its, None))) is not None and place not in places.values():
                places[column.title] = place
        return places if self.columns[0].title in places and len(places) > 1 else {}


class Row(NamedTuple):
    where: str
    cells: LooseJson  # by the layout's titles


@dataclass
class Table:
    layout: Layout
    rows: list[Row]
    skipped: list[str]
    warnings: list[str]


class _Header(NamedTuple):
    size: int
    number: int
    layouts: list[Layout]  # that fit it equally well


def tables_in(upload: Upload, layouts: Sequence[Layout]) -> tuple[list[Table], list[str]]:
    """Each sheet that has a header, and the names of those that have none."""
    if upload.is_zip:
        sheets = _workbook(upload.raw)
    else:
        # The separator is the one by which a header's titles come apart.
        starts = {
            each: list(islice(_lines(upload.text, each, strict=False), _ROWS_ABOVE_A_HEADER))
            for each in _SEPARATORS
        }
        separator = max(starts, key=lambda each: _header(starts[each], layouts).size)
        has_one = _header(starts[separator], layouts).size
        sheets = {"": list(islice(_lines(upload.text, separator), _MOST_ROWS + 1))} if has_one else {}
    headers = {title: _header(rows, layouts) for title, rows in sheets.items()}
    tables = [
        _table(title if len(sheets) > 1 else "", sheets[title], header)
        for title, header in headers.items()
        if header.size
    ]
    return tables, [
        title for title, header in headers.items() if not header.size and any(map(any, sheets[title]))
    ]


def _lines(text: str, separator: str, *, strict: bool = True) -> Iterator[Cells]:
    reader = csv.reader(
        io.StringIO(text.replace("\0", ""), newline=""), delimiter=separator, skipinitialspace=True
    )
    try:
        yield from ([cell.strip() for cell in row] for row in reader)
    except csv.Error:
        if strict:
            raise Refused(
                f"Line {reader.line_num} has a cell that is far too long. Is a quote left open?"
            ) from None


def _workbook(raw: bytes) -> dict[str, list[Cells]]:
    import openpyxl

    try:
        if sum(each.file_size for each in zipfile.ZipFile(io.BytesIO(raw)).infolist()) > _UNPACKED_BYTES:
            raise Refused(
                f"That workbook unpacks to over {files.megabytes(_UNPACKED_BYTES)}, which is the limit."
            )
        with warnings.catch_warnings(action="ignore"):  # of styles and the like
            book = openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=True)
            if len(book.worksheets) > _MOST_SHEETS:
                raise Refused(f"That workbook has more than {_MOST_SHEETS} sheets, which is the limit.")
            return {
                LooseJson(sheet.title).line(): [
                    ["" if cell is None else str(cell).strip() for cell in row]
                    for row in sheet.iter_rows(
                        max_row=_MOST_ROWS + 1, max_col=_MOST_COLUMNS, values_only=True
                    )
                ]
                for sheet in book.worksheets
            }
    except Refused:
        raise
    except Exception:  # the library has no error of its own for a damaged file
        raise Refused(
            "That file is a zip file, but no XLSX workbook that can be read. Save it as XLSX or CSV."
        ) from None


def _header(rows: Sequence[Cells], layouts: Sequence[Layout]) -> _Header:
    best = _Header(0, 0, [])
    for number, row in enumerate(rows[:_ROWS_ABOVE_A_HEADER], 1):
        sizes = [len(each.places_in(row)) for each in layouts]
        if max(sizes, default=0) > best.size:
            best = _Header(
                max(sizes),
                number,
                [each for each, size in zip(layouts, sizes, strict=True) if size == max(sizes)],
            )
    return best


def _table(title: str, rows: Sequence[Cells], header: _Header) -> Table:
    sheet, titles = f"{title}, row" if title else "Row", rows[header.number - 1]
    layout, *others = header.layouts
    if others:
        raise Refused(
            f"{sheet} {header.number} could be the header of "
            f"{listed((each.id for each in header.layouts), 'or')}. "
            "Add a column that only one of them has, as in the templates."
        )
    if any(map(any, rows[_MOST_ROWS:])):
        raise Refused(f"That sheet has more than {_MOST_ROWS:,} rows. Split it.")
    places, table = layout.places_in(titles), Table(layout, [], [], [])
    width = max(at for at, cell in enumerate(titles) if cell) + 1
    if unread := [
        LooseJson(cell).line(40)
        for at, cell in enumerate(titles[:_MOST_COLUMNS])
        if cell and at not in places.values()
    ]:
        table.warnings.append(
            f"These columns are left out, as {layout.id} have no place for them: {listed(unread)}."
        )
    for number, row in enumerate(rows[header.number :], header.number + 1):
        cells = {name: row[at] for name, at in places.items() if at < len(row) and row[at]}
        if not any(row) or list(row) == list(titles):
            continue
        if fault := _fault_in(cells, layout, overflows=any(row[width:])):
            table.skipped.append(
                f"{sheet} {number} ({LooseJson(next(filter(None, row))).line(40)}): {fault}."
            )
        else:
            table.rows.append(Row(f"{sheet} {number}", LooseJson(cells)))
    return table


def _fault_in(cells: dict[str, str], layout: Layout, *, overflows: bool) -> str:
    name = cells.get(layout.columns[0].title)
    if not name:
        return "it has no name"
    if folded(name) in ("total", "totals", "subtotal", "grandtotal", "sum"):
        return "it is taken to be a row of totals"
    if len(name) > limits.NAME:
        return f"its name is over {limits.NAME} characters. Is a quote left open?"
    if overflows:
        return "it has more cells than the header. A cell with a separator in it needs quotes"
    return "it has nothing but a name" if len(cells) == 1 else ""


def workbook(layout: Layout, rows: Iterable[Sequence[object]]) -> io.BytesIO:
    """Every cell is text, so that “+2” keeps its sign and nobody's words become a formula."""
    import openpyxl
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.title = layout.id.capitalize()
    for number, row in enumerate(([each.title for each in layout.columns], *rows), 1):
        for place, value in enumerate(row, 1):
            cell = sheet.cell(number, place, ILLEGAL_CHARACTERS_RE.sub("", str(value)))
            cell.data_type, cell.number_format, cell.font = "s", "@", Font(bold=number == 1)
    for place, column in enumerate(layout.columns, 1):
        dimensions = sheet.column_dimensions[get_column_letter(place)]
        dimensions.width = min(max(len(column.title), len(column.example)) + 4, 50)
        dimensions.number_format = "@"
    book.save(saved := io.BytesIO())
    return saved
