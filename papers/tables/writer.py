"""CSV and XLSX in which no text can be a formula. `read_table` gives the text back unchanged."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from papers.tables.formulas import guard

Cell = str | int | float | None


@dataclass(frozen=True)
class Sheet:
    name: str
    headings: Sequence[str]
    rows: Iterable[Sequence[Cell]]


def write_csv(headings: Sequence[str], rows: Iterable[Sequence[Cell]]) -> bytes:
    """UTF-8 with the byte order mark that Excel needs. Pass numbers as numbers, not as text."""
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(guard, headings))
    writer.writerows([guard(c) if isinstance(c, str) else c for c in row] for row in rows)
    return out.getvalue().encode("utf-8-sig", errors="replace")


def write_xlsx(sheets: Iterable[Sheet]) -> bytes:
    """A workbook with frozen, filterable headers. Excel cuts a cell at 32,767 characters."""
    from xlsxwriter import Workbook

    out = io.BytesIO()
    with Workbook(out, {"constant_memory": True}) as book:
        bold = book.add_format({"bold": True, "bottom": 1})
        for sheet in sheets:
            page = book.add_worksheet(re.sub(r"[\[\]:*?/\\']", " ", sheet.name)[:31])
            page.set_row(0, None, bold)
            widths = [0] * len(sheet.headings)
            _write_row(page, 0, sheet.headings, widths)
            last = 0
            for last, row in enumerate(sheet.rows, 1):
                _write_row(page, last, row, widths)
            for at, width in enumerate(widths):
                page.set_column(at, at, min(max(width + 3, 10), 60))
            page.freeze_panes(1, 0)
            page.autofilter(0, 0, last, len(widths) - 1)
    return out.getvalue()


def _write_row(page: Any, number: int, cells: Sequence[Cell], widths: list[int]) -> None:
    for at, cell in enumerate(cells):
        if isinstance(cell, str):
            widths[at] = max(widths[at], len(cell))
            if cell.startswith("<r>"):
                # XlsxWriter takes such a string for its own XML, unless it comes in pieces.
                page.write_rich_string(number, at, cell[0], cell[1], cell[2:32_767])
            elif cell:
                page.write_string(number, at, cell)
        elif cell is not None:
            page.write_number(number, at, cell)
