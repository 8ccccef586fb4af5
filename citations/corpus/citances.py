"""Read citances, and any answers, from a table or a CL-SciSumm annotation file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from citations.corpus.markup import one_line, strip_markup
from citations.values import Answer, Citance, Facet, Record
from papers.errors import InputError
from papers.reading.encoding import decode
from papers.tables import Column, read_table

NUMBER = "Citance Number"
CITED = "Reference Article"
CITING = "Citing Article"
MARKER = "Citation Marker"
TEXT = "Citation Text"
CLEAN_TEXT = "Citation Text Clean"
OFFSETS = "Reference Offset"
CITED_TEXT = "Reference Text"
FACETS = "Discourse Facet"
ANNOTATOR = "Annotator"

_ALIASES = {
    NUMBER: ("Citation Number", "citance_No", "number", "id"),
    CITED: (),
    CITING: ("citing_paper_id", "citing paper", "citing", "source"),
    "Citation Marker Offset": (),
    MARKER: ("marker",),
    "Citation Offset": (),
    TEXT: ("raw_text", "citance", "citance text", "text", "sentence", "citation", "context"),
    CLEAN_TEXT: ("clean_text",),
    OFFSETS: (),
    CITED_TEXT: (),
    FACETS: ("Reference Citation", "facet", "facets"),
    ANNOTATOR: (),
}
RUN_COLUMNS = tuple(name for name in _ALIASES if name != ANNOTATOR)

_RECORD_START = re.compile(r"^[ \t\ufeff]*Cita(?:nce|tion) Number\s*:", re.MULTILINE)
# Values hold pipes of their own, so only a pipe before a known name ends a field.
_FIELD_START = re.compile(rf"\|\s*({'|'.join(_ALIASES)})\s*:")
_NO_VALUE = ("", "NA")

Entry = tuple[str, dict[str, str]]
"""Where an entry stands in its file, and its fields."""


@dataclass(frozen=True, slots=True)
class CitanceFile:
    records: tuple[Record, ...]
    problems: tuple[str, ...]
    """What was damaged, and what was done about it."""


def read_citances(data: bytes, name: str) -> CitanceFile:
    """Read CSV, TSV, XLSX, JSON (as ScisummNet's) or `.ann.txt`. `name` is for messages.

    A table needs only a column of citance texts. Raises `InputError` if there is no citance.
    """
    records: list[Record] = []
    problems: list[str] = []
    try:
        for place, fields in _entries(data):
            record, faults = _record(fields)
            records += [record] if record else []
            problems += [f"{name}, {place}: {fault}" for fault in faults]
    except InputError as error:
        raise InputError(f"{name}: {error}") from error
    if not records:
        raise InputError(f"{name}: it holds no citance text.")
    return CitanceFile(tuple(records), tuple(problems))


def _entries(data: bytes) -> Iterator[Entry]:
    # Without its NULs, UTF-16 reads well enough to recognise the format.
    if re.search(rb"Cita(nce|tion) Number\s*:[^|\n]*\|", data[:10_000].replace(b"\0", b"")):
        return _annotation_entries(re.sub(r"\r\n?", "\n", decode(data)))
    return _table_entries(data)


def _annotation_entries(text: str) -> Iterator[Entry]:
    before, *records = _RECORD_START.split(text)
    if _FIELD_START.search(before):
        records.insert(0, before)
    for count, record in enumerate(records, 1):
        number, *rest = _FIELD_START.split(record)
        pairs = zip([NUMBER, *rest[::2]], [number, *rest[1::2]], strict=True)
        yield f"record {count}", {key: one_line(value).rstrip("| ") for key, value in pairs}


def _table_entries(data: bytes) -> Iterator[Entry]:
    columns = [Column(name, aliases, required=False) for name, aliases in _ALIASES.items()]
    table = read_table(data, columns)
    if not (table.has(TEXT) or table.has(CLEAN_TEXT)):
        seen = ", ".join(heading[:40] for heading in table.headings[:12] if heading)
        raise InputError(f"No column is headed “{TEXT}”, “citance” or “text”. It has: {seen}.")
    present = {name: at for name, at in table.positions.items() if at is not None}
    for row in table.rows:
        yield f"row {row.number}", {name: row.cells[at] for name, at in present.items()}


def _record(fields: dict[str, str]) -> tuple[Record | None, list[str]]:
    def value(name: str) -> str:
        text = strip_markup(fields.get(name, ""))
        return "" if text in _NO_VALUE else text

    text = value(CLEAN_TEXT) or value(TEXT)
    if not text:
        return None, ["it has no citance text, so it was left out."]
    citance = Citance(
        text=text,
        citing=re.sub(r"\.(xml|txt)$", "", value(CITING)),
        # A spreadsheet has turned some markers and numbers into "2009.0".
        marker=re.sub(r"^(\d+)\.0$", r"\1", value(MARKER)),
        number=value(NUMBER).removesuffix(".0"),
    )
    if not value(OFFSETS):
        unanswered = fields.get(OFFSETS, "").strip() or value(CITED_TEXT) or value(FACETS)
        faults = ["it names no cited sentence, so it has no answer."] if unanswered else []
        return Record(citance, None, fields), faults
    ids, id_faults = _sentence_ids(value(OFFSETS))
    facets, facet_faults = _facets(value(FACETS))
    answer = Answer(ids, facets, value(ANNOTATOR)) if ids else None
    return Record(citance, answer, fields), id_faults + facet_faults


def _sentence_ids(cell: str) -> tuple[tuple[int, ...], list[str]]:
    numbers = re.findall(r"(?<!\d)(\d{1,9})(?:\.0+)?(?!\d)", cell)
    ids = tuple(dict.fromkeys(map(int, numbers)))
    if not ids:
        return (), [f"the offsets “{cell}” name no sentence, so it has no answer."]
    items = cell.removeprefix("[").removesuffix("]").split(",")
    if all(re.fullmatch(r"""(['"]?)\d+\1""", item.strip()) for item in items):
        return ids, []
    return ids, [f"the broken list “{cell}” was read as {', '.join(map(str, ids))}."]


def _facets(cell: str) -> tuple[tuple[Facet, ...], list[str]]:
    words = [word for word in re.findall("[A-Za-z]+", cell) if word.lower() != "citation"]
    if not words:
        return (), ["it has no facet."]
    facets = tuple(dict.fromkeys(facet for word in words if (facet := Facet.named(word))))
    unknown = [word for word in words if not Facet.named(word)]
    return facets, [f"“{word}” is not a facet, so it was left out." for word in unknown]
