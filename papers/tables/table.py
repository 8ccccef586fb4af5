"""The columns that a caller expects, and the rows that it gets."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from papers.errors import InputError


def heading_key(heading: str) -> str:
    """A heading without what people vary: "Paper ID", "paper_id" and "paperId" are one."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", heading).casefold())


@dataclass(frozen=True)
class Column:
    """An expected column. Where a table has several of its names, the earliest listed wins."""

    name: str
    aliases: Sequence[str] = ()
    required: bool = True


@dataclass(frozen=True, slots=True)
class Row:
    """One row, with the number that a spreadsheet or an editor shows beside it."""

    number: int
    cells: Sequence[str]
    """As written, one for each of the table's headings."""
    _positions: Mapping[str, int | None] = field(repr=False)

    def __getitem__(self, name: str) -> str:
        """An expected column's text without outer spaces; "" where the table lacks the column."""
        position = self._positions[name]
        return "" if position is None else self.cells[position].strip()

    def error(self, message: str) -> InputError:
        """An error, to be raised, that names this row."""
        return InputError(f"Row {self.number}: {message}")


@dataclass(frozen=True)
class Table:
    headings: Sequence[str]
    rows: Sequence[Row]
    positions: Mapping[str, int | None]
    """Where each expected column stands, or None."""

    def has(self, name: str) -> bool:
        return self.positions[name] is not None

    @property
    def other_columns(self) -> list[tuple[int, str]]:
        """The position and heading of each headed column that was not expected."""
        taken = set(self.positions.values())
        return [(at, text) for at, text in enumerate(self.headings) if text and at not in taken]
