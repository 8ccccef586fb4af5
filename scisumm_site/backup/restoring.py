"""Loading a backup into an empty site.

The tables are first given the shape that they had at the backup. The rows go in, all or none, and
the ordinary migrations then bring them up to date.
"""

import shutil
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from papers.errors import InputError
from scisumm_site import database
from scisumm_site.accounts.models import User
from scisumm_site.backup import archive, tables
from scisumm_site.backup.archive import Manifest, Outcome
from scisumm_site.data_folder import read_or_create_secret_key, replace_secret_key

# What zipfile and json raise on bytes that are not what we wrote.
DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, TypeError, ValueError)


def restore_backup(source: IO[bytes]) -> Outcome:
    database.connect()
    _refuse_unless_empty()
    with tempfile.TemporaryDirectory(prefix="restore-", dir=settings.DATA_DIR) as folder:
        unpacked = Path(folder)
        with _refusing_damage():
            manifest = _unpack(source, unpacked)
        try:
            _shape_tables(manifest.migrations)
            with transaction.atomic():
                _refuse_unless_empty()  # Someone may have used the first-admin link meanwhile.
                warnings = _load_tables(manifest, unpacked)
                _move_files(manifest, unpacked)
            warnings += _restore_secret_key(unpacked / archive.SECRET_KEY)
        finally:
            database.migrate()
    return Outcome(manifest, warnings)


def _refuse_unless_empty() -> None:
    present = set(connection.introspection.table_names())
    migrations = tables.applied_migrations()
    is_ours = not tables.unknown_migrations(migrations) and present <= {
        *tables.models_after(migrations),
        MigrationRecorder.Migration._meta.db_table,
    }
    if not is_ours or (User._meta.db_table in present and User.objects.exists()):
        raise InputError(
            "This site already has data, and a restore never overwrites any. "
            "Point SCISUMM_DATA at a new folder (and DATABASE_URL at an empty database)."
        )


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except DAMAGE as error:
        raise InputError(
            f"This file is damaged, or is not a SciSumm backup ({error}). Nothing was restored."
        ) from error


def _unpack(source: IO[bytes], folder: Path) -> Manifest:
    """Check the whole archive, by its checksums and its manifest, before anything changes."""
    with ZipFile(source) as zipped:
        manifest = Manifest.from_json(zipped.read(archive.MANIFEST))
        if tables.unknown_migrations(manifest.migrations):
            raise archive.newer_release(manifest.version)
        if set(manifest.tables) != set(tables.models_after(manifest.migrations)):
            raise ValueError("its tables do not match its migrations")
        members = [
            *map(archive.table_member, manifest.tables),
            *(archive.FILES + name for name in manifest.files),
        ]
        for member in members:
            if ".." in member.split("/") or "//" in member:
                raise ValueError(f"{member} leads out of the data folder")
        zipped.extractall(folder, {*members, *zipped.namelist()})
    return manifest


def _shape_tables(migrations: list[tables.Migration]) -> None:
    if not set(tables.applied_migrations()) <= set(migrations):
        with connection.schema_editor() as editor:
            for table in connection.introspection.table_names():
                editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})
    executor = MigrationExecutor(connection)
    order = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [step for step in order if (step[0].app_label, step[0].name) in migrations]
    executor.migrate(migrations, plan=plan)


def _load_tables(manifest: Manifest, unpacked: Path) -> list[str]:
    models = tables.models_after(manifest.migrations)
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), list(models)))
    warnings = []
    for name, table in manifest.tables.items():
        path = unpacked / archive.table_member(name)
        with _refusing_damage(), _refusing_misfits(name), path.open("rb") as lines:
            loader = tables.RowLoader(models[name], table.columns)
            loader.load(lines)
            if loader.rows != table.rows:
                raise ValueError(f"{name} has {loader.rows} rows, not {table.rows}")
        tables.continue_ids_after(models[name], table.last_id)
        if loader.altered_rows:
            warnings.append(
                f"In {loader.altered_rows} rows of {name}, characters that PostgreSQL cannot "
                "store (such as NUL) became U+FFFD."
            )
    with _refusing_misfits("a link between tables"):
        connection.check_constraints()
    return warnings


@contextmanager
def _refusing_misfits(place: str) -> Iterator[None]:
    try:
        yield
    except (DataError, IntegrityError) as error:
        raise InputError(
            f"The database refused {place}: {str(error).strip()}. Nothing was restored."
        ) from error


def _move_files(manifest: Manifest, unpacked: Path) -> None:
    for name in manifest.files:
        target = Path(settings.MEDIA_ROOT, name)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(unpacked / archive.FILES / name, target)
        target.chmod(0o600)


def _restore_secret_key(saved: Path) -> list[str]:
    if not saved.exists():
        return ["The old site had SCISUMM_SECRET_KEY set. Set the same, or everyone is signed out."]
    key = saved.read_text()
    is_from_environment = read_or_create_secret_key(settings.DATA_DIR) != settings.SECRET_KEY
    replace_secret_key(settings.DATA_DIR, key)
    if is_from_environment and key != settings.SECRET_KEY:
        return [
            "SCISUMM_SECRET_KEY overrides the backup's key. Unset it, or everyone is signed out."
        ]
    return []
