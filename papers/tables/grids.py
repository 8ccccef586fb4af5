"""Each file format as grids of text. A file may offer several: its sheets, or its delimiters."""

import csv
import datetime
import io
import json
import warnings
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from papers.errors import InputError
from papers.reading.encoding import decode
from papers.tables.formulas import unguard

Line = tuple[int, list[str]]
Grid = Callable[[], Iterator[Line]]
"""Starts a fresh pass over a grid's numbered rows."""

MAX_COLUMNS = 5_000
_UNPACKED_BYTES = range(20 * 2**20, 500 * 2**20)
_MOST_COMPRESSION = 100
_SAVE_AS = "Save the table as XLSX or CSV."
_DAMAGED = f"This workbook is damaged. {_SAVE_AS}"
# What zipfile, the XML parsers and openpyxl raise on a broken workbook.
_WORKBOOK_FAULTS = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    LookupError,
    OSError,
    RuntimeError,
    SyntaxError,
    TypeError,
    ValueError,
)


def grids_of(data: bytes) -> list[Grid]:
    if data.startswith(b"PK\x03\x04"):
        return _sheets(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"This is an old (.xls) or password-protected Office file. {_SAVE_AS}")
    if data.startswith((b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b", b"PAR1")):
        raise InputError("This is not a table. Use CSV, TSV, XLSX or JSON Lines.")
    text = decode(data).lstrip("\ufeff").rstrip("\x1a\x00")
    start = "".join(text[:1000].split())
    if not text.strip():
        raise InputError("The file is empty.")
    if start.startswith(('{"', "[{", "{}", "[]")):
        lines = _json_grid(text)
        return [lambda: iter(lines)]
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    return [partial(_delimited, text, delimiter) for delimiter in ",\t;|"]


def _delimited(text: str, delimiter: str) -> Iterator[Line]:
    # Programs often write TSV with no quoting, so that a cell may begin with a lone quote.
    unquoted = delimiter == "\t" and not _quotes_pair_up(text, delimiter)
    rows = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=delimiter,
        quoting=csv.QUOTE_NONE if unquoted else csv.QUOTE_MINIMAL,
        skipinitialspace=True,
        strict=True,
    )
    number = 0
    while True:
        number += 1
        try:
            yield number, [unguard(cell) for cell in next(rows)]
        except StopIteration:
            return
        except csv.Error as error:
            raise InputError(
                f"Row {number}: a quotation mark is unclosed or misplaced. Put the whole cell "
                "in quotation marks, and double those inside it."
            ) from error


def _quotes_pair_up(text: str, delimiter: str) -> bool:
    if '"' not in text or delimiter not in text:
        return True
    try:
        for _ in csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True):
            pass
    except csv.Error:
        return False
    return True


def _json_grid(text: str) -> list[Line]:
    records = list(_json_records(text))
    keys = list(dict.fromkeys(key for _, record in records for key in record))
    if len(keys) > MAX_COLUMNS:
        raise InputError(f"The table has more than {MAX_COLUMNS:,} columns.")
    rows = [(number, [_text(record.get(key)) for key in keys]) for number, record in records]
    return [(0, [_text(key) for key in keys]), *rows]


def _json_records(text: str) -> Iterator[tuple[int, dict[str, Any]]]:
    if text.lstrip().startswith("["):
        values = list(enumerate(_json(text, first_line=1), 1))
    else:
        lines = enumerate(io.StringIO(text, newline=None), 1)
        values = [(at, _json(line.strip(), first_line=at)) for at, line in lines if line.strip()]
    for number, value in values:
        if not isinstance(value, dict):
            raise InputError(f'Row {number}: expected a JSON object, such as {{"name": "value"}}.')
        yield number, value


def _json(text: str, first_line: int) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        raise InputError(f"Row {line}: this is not valid JSON ({error.msg}).") from error
    except (RecursionError, ValueError) as error:
        raise InputError(f"Row {first_line}: this JSON is too deep or too long.") from error


def _text(value: object) -> str:
    match value:
        case None:
            return ""
        case str():
            # JSON can hold NULs and half characters, which no database stores.
            return value.replace("\0", "").encode(errors="replace").decode()
        case float() if value.is_integer():
            return str(int(value))
        case datetime.datetime():
            return value.isoformat(" ").removesuffix(" 00:00:00")
        case list() if all(isinstance(part, str) for part in value):
            return _text("\n".join(value))
        case list() | dict():
            return json.dumps(value)
    return str(value)


def _sheets(data: bytes) -> list[Grid]:
    from openpyxl import load_workbook

    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        if not any(part.filename.startswith("xl/") for part in parts):
            raise InputError(f"This is not an XLSX workbook. {_SAVE_AS}")
        limit = min(_UNPACKED_BYTES.start + _MOST_COMPRESSION * len(data), _UNPACKED_BYTES.stop)
        if sum(part.file_size for part in parts) > limit:
            raise InputError(f"The workbook unpacks to over {limit >> 20} MB. Save it as CSV.")
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    except _WORKBOOK_FAULTS as error:
        raise InputError(_DAMAGED) from error
    sheets = sorted(book.worksheets, key=lambda sheet: sheet.sheet_state != "visible")
    return [partial(_sheet_rows, sheet) for sheet in sheets]


def _sheet_rows(sheet: Any) -> Iterator[Line]:
    from openpyxl.utils.escape import unescape

    sheet.reset_dimensions()  # Some programs declare a wrong size.
    try:
        for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
            yield number, [_text(unescape(v) if isinstance(v, str) else v) for v in row]
    except _WORKBOOK_FAULTS as error:
        raise InputError(_DAMAGED) from error
