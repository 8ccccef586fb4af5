"""Read tables as people save them, and write tables in which text stays text."""

from papers.tables.reader import read_table
from papers.tables.table import Column, Row, Table, heading_key
from papers.tables.writer import Cell, Sheet, write_csv, write_xlsx

__all__ = [
    "Cell",
    "Column",
    "Row",
    "Sheet",
    "Table",
    "heading_key",
    "read_table",
    "write_csv",
    "write_xlsx",
]
