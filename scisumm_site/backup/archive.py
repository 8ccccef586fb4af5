"""What a backup holds. Backups are kept for ever: a change here needs a new FORMAT.

manifest.json        a Manifest
tables/NAME.jsonl    one JSON array for each row, in the order of the table's columns
files/...            the uploaded files and trained models
secret_key           if the site generated its own; sessions depend on it
"""

import json
from dataclasses import asdict, dataclass, field
from typing import Self

from django.template.defaultfilters import pluralize

from papers.errors import InputError

FORMAT = 1
MANIFEST = "manifest.json"
SECRET_KEY = "secret_key"
FILES = "files/"


def table_member(name: str) -> str:
    return f"tables/{name}.jsonl"


@dataclass(frozen=True)
class Table:
    columns: list[str]
    rows: int
    last_id: int | None
    """The highest id ever given, so that a deleted row's id is not given again."""


@dataclass(frozen=True)
class Manifest:
    version: str
    created_at: str
    migrations: list[tuple[str, str]]
    tables: dict[str, Table] = field(default_factory=dict)
    files: list[str] = field(default_factory=list)

    def to_json(self) -> str:
        return json.dumps({"format": FORMAT, **asdict(self)}, indent=1)

    @classmethod
    def from_json(cls, text: bytes) -> Self:
        stored = json.loads(text)
        if stored["format"] > FORMAT:
            raise newer_release(stored["version"])
        return cls(
            stored["version"],
            stored["created_at"],
            [(app, name) for app, name in stored["migrations"]],
            {name: Table(**table) for name, table in stored["tables"].items()},
            stored["files"],
        )


def newer_release(version: str) -> InputError:
    return InputError(f"This backup is from a newer SciSumm ({version}). Upgrade, then restore it.")


@dataclass(frozen=True)
class Outcome:
    manifest: Manifest
    warnings: list[str]

    @property
    def contents(self) -> str:
        rows = sum(table.rows for table in self.manifest.tables.values())
        files = len(self.manifest.files)
        return f"{rows:,} rows and {files:,} file{pluralize(files)}"
