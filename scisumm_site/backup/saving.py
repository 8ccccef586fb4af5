"""Writing a backup of one instant, without holding up the running site."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings
from django.db import connection, models
from django.utils import timezone

from papers.errors import InputError
from papers.version import VERSION
from scisumm_site import database
from scisumm_site.backup import archive, tables
from scisumm_site.backup.archive import Manifest, Outcome, Table
from scisumm_site.data_folder import read_or_create_secret_key


def save_backup(output: IO[bytes]) -> Outcome:
    database.connect()
    with (
        tempfile.TemporaryDirectory(prefix="backup-", dir=settings.DATA_DIR) as folder,
        ZipFile(output, "w", ZIP_DEFLATED, compresslevel=3, strict_timestamps=False) as zipped,
    ):
        held = Path(folder)
        # Before and after the instant, to catch both the files deleted and those added around it.
        _hold_files(held)
        with _one_instant():
            manifest = Manifest(VERSION, timezone.now().isoformat(), _migrations())
            _hold_files(held)
            warnings: list[str] = []
            for name, model in tables.models_after(manifest.migrations).items():
                manifest.tables[name] = _save_table(zipped, name, model)
                warnings += _missing_files(model, held)
        for path in sorted(filter(Path.is_file, held.rglob("*"))):
            manifest.files.append(path.relative_to(held).as_posix())
            zipped.write(path, archive.FILES + manifest.files[-1])
        if read_or_create_secret_key(settings.DATA_DIR) == settings.SECRET_KEY:
            zipped.writestr(archive.SECRET_KEY, settings.SECRET_KEY)
        zipped.writestr(archive.MANIFEST, manifest.to_json())
    return Outcome(manifest, warnings)


def _migrations() -> list[tables.Migration]:
    migrations = tables.applied_migrations()
    if not migrations:
        raise InputError(
            f"There is no site to back up in {settings.DATA_DIR}. "
            "Set SCISUMM_DATA and DATABASE_URL as for `scisumm serve`."
        )
    if tables.unknown_migrations(migrations):
        raise InputError("A newer SciSumm has used this database. Back it up with that release.")
    return migrations


@contextmanager
def _one_instant() -> Iterator[None]:
    # Not atomic(), which on SQLite takes the write lock and would stop all rating meanwhile.
    is_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" if is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _hold_files(held: Path) -> None:
    """Link every stored file into `held`, where it outlives its deletion from the site."""
    for folder, _, names in os.walk(settings.MEDIA_ROOT):
        for path in (Path(folder, name) for name in names):
            link = held / path.relative_to(settings.MEDIA_ROOT)
            link.parent.mkdir(parents=True, exist_ok=True)
            with suppress(FileNotFoundError):
                if not link.exists():
                    _link_or_copy(path, link)


def _link_or_copy(path: Path, link: Path) -> None:
    try:
        link.hardlink_to(path)
    except OSError:
        shutil.copyfile(path, link)


def _save_table(zipped: ZipFile, name: str, model: tables.Model) -> Table:
    rows = 0
    with zipped.open(archive.table_member(name), "w", force_zip64=True) as member:
        for line in tables.dump_rows(model):
            member.write(line)
            rows += 1
    return Table(list(tables.stored_fields(model)), rows, tables.last_id(model))


def _missing_files(model: tables.Model, held: Path) -> Iterator[str]:
    for field in tables.stored_fields(model).values():
        if isinstance(field, models.FileField):
            for key, name in model._base_manager.values_list("pk", field.attname):
                if name and not (held / name).exists():
                    yield f"The file of {model._meta.model_name} {key} is not on the disk: {name}"
