"""Reading anyone's summaries, with or without their source texts, from a table."""

import ast
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePath

from evaluation.design.formatting import normalise
from papers.errors import InputError
from papers.tables import Column, Row, Table, read_table

MAX_BYTES = 100 * 2**20
LONGEST_SUMMARY = 10_000
FAULTS_SHOWN = 10
_LONGEST = {"item": 200, "system": 100, "discipline": 100}
_ABOUT_THE_SOURCE = ("title", "abstract", "source", "discipline")

_COLUMNS = [
    Column(
        "item",
        ("item id", "id", "paper id", "doc id", "document id", "paper", "doi", "file", "file name"),
        required=False,
    ),
    Column("system", ("system name", "system id", "model", "model id", "method"), required=False),
    Column("summary", ("output", "prediction", "hypothesis", "decoded"), required=False),
    Column("source", ("source text", "full text", "article", "document", "text"), required=False),
    Column("title", ("paper title",), required=False),
    Column("abstract", required=False),
    Column("discipline", ("field", "subject", "domain"), required=False),
]


@dataclass
class ImportedSource:
    key: str
    row: int
    """The first that names it."""
    about: dict[str, str] = field(default_factory=dict)
    """Whichever of title, abstract, source and discipline the file gives."""
    summaries: dict[str, list[str]] = field(default_factory=dict)
    """By system."""

    @property
    def brings_text(self) -> bool:
        return "source" in self.about or "abstract" in self.about


def read_summaries(data: bytes, file_name: str) -> list[ImportedSource]:
    """One row a summary; or, without a summary column, one row a text and one column a system."""
    table = read_table(data, _COLUMNS, max_bytes=MAX_BYTES)
    if not (table.has("item") or table.has("title")):
        seen = ", ".join(heading[:40] for heading in table.headings[:12])
        raise InputError(f"The table has no column “item” (or “id”, “doi”, “title”), only: {seen}.")
    if not table.has("summary") and (table.has("system") or not table.other_columns):
        raise InputError("The table has no column named “summary”.")
    sources: dict[str, ImportedSource] = {}
    faults = []
    for row in table.rows:
        try:
            key = _name(row, "item", row["item" if table.has("item") else "title"])
            _add_row(row, key, dict(_summaries(table, row, PurePath(file_name).stem)), sources)
        except InputError as fault:
            faults.append(str(fault))
    refuse_if_any(faults + _two_spellings(sources.values()))
    return list(sources.values())


def refuse_if_any(faults: list[str]) -> None:
    if faults:
        more = len(faults) - FAULTS_SHOWN
        lines = faults[:FAULTS_SHOWN] + [f"There are {more:,} more faults."] * (more > 0)
        raise InputError("\n".join(["Nothing was imported.", *lines]))


def _two_spellings(sources: Iterable[ImportedSource]) -> list[str]:
    """Names that differ only in case or a last full stop would split a system or a text in two."""
    first: dict[tuple[str, str | None], str] = {}
    faults = {}
    for source in sources:
        text = source.about.get("source", "") + source.about.get("abstract", "")
        for name, of_text in [(source.key, text), *((system, None) for system in source.summaries)]:
            folded = unicodedata.normalize("NFKC", name).casefold().rstrip(".")
            if (earlier := first.setdefault((folded, of_text), name)) != name:
                faults[name] = f"“{name}” and “{earlier}” look like one name. Spell it one way."
    return list(faults.values())


def _summaries(table: Table, row: Row, default_system: str) -> Iterator[tuple[str, str]]:
    if table.has("summary"):
        yield row["system"] if table.has("system") else default_system, row["summary"]
    else:
        cells = ((heading, row.cells[at]) for at, heading in table.other_columns)
        yield from ((system, text) for system, text in cells if text.strip())


def _add_row(
    row: Row, key: str, summaries: dict[str, str], sources: dict[str, ImportedSource]
) -> None:
    source = sources.setdefault(key, ImportedSource(key, row.number))
    if row["discipline"]:
        _name(row, "discipline", row["discipline"])
    for column in filter(row.__getitem__, _ABOUT_THE_SOURCE):
        if source.about.setdefault(column, row[column]) != row[column]:
            raise row.error(f"the {column} of “{key}” differs from that in an earlier row.")
    if not summaries:
        raise row.error("it has no summary.")
    for name, text in summaries.items():
        system = _name(row, "system", name)
        if system in source.summaries:
            raise row.error(f"“{system}” already has a summary of “{key}”.")
        if len(text) > LONGEST_SUMMARY:
            raise row.error(f"the summary is longer than {LONGEST_SUMMARY:,} characters.")
        source.summaries[system] = normalise(_lines(text))
        if not source.summaries[system]:
            raise row.error("the summary is empty.")


def _lines(cell: str) -> list[str]:
    """pandas writes a list of sentences into a cell as Python would print it."""
    if cell.lstrip().startswith(("['", '["')):
        with suppress(SyntaxError, ValueError, TypeError, MemoryError, RecursionError):
            return [str(line) for line in ast.literal_eval(cell.strip())]
    return [cell]


def _name(row: Row, column: str, text: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(text.split()))
    if not name:
        raise row.error(f"the {column} is empty.")
    if len(name) > _LONGEST[column]:
        raise row.error(f"the {column} is longer than {_LONGEST[column]} characters.")
    return name
