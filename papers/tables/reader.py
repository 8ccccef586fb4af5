"""Find the header in a file's grids, and read the rows below it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from papers.errors import InputError
from papers.tables.grids import MAX_COLUMNS, Grid, grids_of
from papers.tables.table import Column, Row, Table, heading_key

MAX_BYTES = 100 * 2**20
MAX_ROWS = 1_000_000
MAX_CELLS = 20_000_000
_ROWS_SEARCHED_FOR_HEADER = 30


@dataclass(frozen=True)
class _Header:
    grid: Grid
    number: int
    headings: list[str]
    positions: dict[str, int | None]

    def missing(self, columns: Sequence[Column]) -> list[Column]:
        return [c for c in columns if c.required and self.positions[c.name] is None]

    def fit(self, columns: Sequence[Column]) -> tuple[int, int, bool]:
        found = sum(position is not None for position in self.positions.values())
        return -len(self.missing(columns)), found, sum(map(bool, self.headings)) > 1


def read_table(
    data: bytes, columns: Sequence[Column], *, max_bytes: int = MAX_BYTES, max_rows: int = MAX_ROWS
) -> Table:
    """Read CSV, TSV, XLSX, JSON Lines or a JSON array; the content tells which.

    The header is the row, on any sheet, that best matches `columns`. Rows above it, blank rows
    and repeats of the header are skipped. Every cell comes back as text. Raises `InputError`.
    """
    if len(data) > max_bytes:
        raise InputError(f"The file is larger than {max_bytes / 2**20:.3g} MB.")
    header = _find_header(grids_of(data), columns)
    rows = list(islice(_rows(header), max_rows + 1))
    if len(rows) > max_rows:
        raise InputError(f"The table has more than {max_rows:,} rows.")
    if not rows:
        raise InputError("The table has a header and no rows.")
    return Table(header.headings, rows, header.positions)


def _find_header(grids: Sequence[Grid], columns: Sequence[Column]) -> _Header:
    candidates = [header for grid in grids for header in _possible_headers(grid, columns)]
    best = max(candidates, key=lambda header: header.fit(columns), default=None)
    if best is None:
        for grid in grids:
            list(islice(grid(), _ROWS_SEARCHED_FOR_HEADER))  # Raises the fault, if there was one.
        raise InputError("The file holds no table.")
    if missing := best.missing(columns):
        wanted = " and no column ".join(_names(column) for column in missing)
        seen = ", ".join(heading[:40] for heading in best.headings[:12] if heading)
        raise InputError(f"The table has no column {wanted}. Its header reads: {seen}.")
    if len(best.headings) > MAX_COLUMNS:
        raise InputError(f"The table has more than {MAX_COLUMNS:,} columns.")
    keys = [heading_key(heading) for heading in best.headings]
    for at in best.positions.values():
        if at is not None and keys.count(keys[at]) > 1:
            raise InputError(f"Two columns are headed “{best.headings[at]}”. Rename or remove one.")
    return best


def _names(column: Column) -> str:
    others = ", ".join(f"“{alias}”" for alias in column.aliases[:3])
    return f"“{column.name}” (or {others})" if others else f"“{column.name}”"


def _possible_headers(grid: Grid, columns: Sequence[Column]) -> Iterator[_Header]:
    filled = (line for line in grid() if "".join(line[1]).strip())
    # A wrong delimiter makes quotes look misplaced; the right one's faults show in `_rows`.
    with suppress(InputError):
        for number, cells in islice(filled, _ROWS_SEARCHED_FOR_HEADER):
            headings = [cell.strip() for cell in cells]
            yield _Header(grid, number, headings, _positions(headings, columns))


def _positions(headings: Sequence[str], columns: Sequence[Column]) -> dict[str, int | None]:
    free = {heading_key(heading): at for at, heading in enumerate(headings)}
    positions = {column.name: free.pop(heading_key(column.name), None) for column in columns}
    for column in columns:
        for alias in column.aliases:
            if positions[column.name] is None:
                positions[column.name] = free.pop(heading_key(alias), None)
    return positions


def _rows(header: _Header) -> Iterator[Row]:
    width = len(header.headings)
    count = 0
    for number, cells in header.grid():
        if number <= header.number or not "".join(cells).strip():
            continue
        if len(cells) != width:
            if "".join(cells[width:]).strip():
                raise InputError(
                    f"Row {number}: it has more cells than the header's {width}. Give every "
                    "column a heading, and put text that holds the separator in quotation marks."
                )
            cells = cells[:width] + [""] * (width - len(cells))
        if (count := count + width) > MAX_CELLS:
            raise InputError(f"The table has more than {MAX_CELLS:,} cells.")
        if not _repeats(cells, header.headings):
            yield Row(number, cells, header.positions)


def _repeats(cells: Sequence[str], headings: Sequence[str]) -> bool:
    """Files joined end to end repeat their header, with its byte order mark."""
    return all(a.strip('\ufeff" ') == b for a, b in zip(cells, headings, strict=True))
