"""Rows as JSON that means the same in SQLite and PostgreSQL.

Django's own fixtures would cut microseconds, forget sequences and fit only today's models.
"""

import base64
import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from django.db import connection, models
from django.db.migrations.loader import MigrationLoader
from django.utils.duration import duration_iso_string

Model = type[models.Model]
Migration = tuple[str, str]

BATCH_ROWS = 200
NOT_FOR_POSTGRESQL = re.compile("[\0\ud800-\udfff]")


def applied_migrations() -> list[Migration]:
    return sorted(MigrationLoader(connection).applied_migrations)


def unknown_migrations(migrations: list[Migration]) -> set[Migration]:
    return set(migrations) - set(MigrationLoader(None).disk_migrations)


def models_after(migrations: list[Migration]) -> dict[str, Model]:
    """The models as they were after these migrations, by table name."""
    state = MigrationLoader(None, replace_migrations=False).project_state(migrations)
    return {
        model._meta.db_table: model
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }


def stored_fields(model: Model) -> dict[str, models.Field]:
    fields = model._meta.local_concrete_fields
    return {str(field.column): field for field in fields if not field.generated}


def dump_rows(model: Model) -> Iterator[bytes]:
    names = [field.attname for field in stored_fields(model).values()]
    for row in model._base_manager.order_by("pk").values_list(*names).iterator(BATCH_ROWS):
        yield json.dumps(row, default=_as_text).encode() + b"\n"


def _as_text(value: Any) -> str:
    if isinstance(value, bytes | memoryview):
        return base64.b64encode(value).decode()
    return duration_iso_string(value) if hasattr(value, "total_seconds") else str(value)


class RowLoader:
    """Inserts dumped rows, and counts those in which PostgreSQL needed a character replaced."""

    def __init__(self, model: Model, columns: list[str]) -> None:
        self.model = model
        self.fields = [stored_fields(model)[column] for column in columns]
        self.rows = self.altered_rows = 0
        for field in self.fields:
            if isinstance(field, models.DateField | models.TimeField):
                field.auto_now = field.auto_now_add = False  # On a migration's copy of the model.

    def load(self, lines: Iterable[bytes]) -> None:
        instances = map(self._instance, lines)
        while batch := list(islice(instances, BATCH_ROWS)):
            self.model._base_manager.bulk_create(batch)
            self.rows += len(batch)

    def _instance(self, line: bytes) -> models.Model:
        row = json.loads(line)
        if connection.vendor == "postgresql" and (b"\\u0000" in line or b"\\ud" in line):
            row, original = _storable(row), row
            self.altered_rows += row != original
        pairs = zip(self.fields, row, strict=True)
        return self.model(**{field.attname: _from_json(field, value) for field, value in pairs})


def _from_json(field: models.Field, value: Any) -> Any:
    if value is None and isinstance(field, models.JSONField) and not field.null:
        return models.Value(None, models.JSONField())
    return None if value is None else field.to_python(value)


def _storable(value: Any) -> Any:
    if isinstance(value, str):
        return NOT_FOR_POSTGRESQL.sub("\ufffd", value)
    if isinstance(value, list):
        return [_storable(item) for item in value]
    if isinstance(value, dict):
        return {_storable(key): _storable(item) for key, item in value.items()}
    return value


def last_id(model: Model) -> int | None:
    if not (field := model._meta.auto_field):
        return None
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        else:
            cursor.execute(
                "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))",
                [connection.ops.quote_name(table), field.column],
            )
        return cursor.fetchone()[0]


def continue_ids_after(model: Model, value: int | None) -> None:
    if not (field := model._meta.auto_field):
        return
    table = model._meta.db_table
    value = max(value or 0, model._base_manager.aggregate(top=models.Max("pk"))["top"] or 0)
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, value])
        elif value:
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, %s), %s)",
                [connection.ops.quote_name(table), field.column, value],
            )
