"""Where a site keeps its database, uploads and secret key."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

from papers.errors import InputError


def open_data_folder() -> Path:
    folder = Path(os.environ.get("SCISUMM_DATA") or user_data_path("scisumm")).expanduser()
    with suppress(OSError):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not (os.access(folder, os.W_OK | os.X_OK) and folder.is_dir()):
        raise InputError(
            f"The data folder {folder} cannot be written. Set SCISUMM_DATA to another."
        )
    return folder.resolve()


def read_or_create_secret_key(folder: Path) -> str:
    path = folder / "secret_key"
    if not path.exists():
        # Web and workers start together: linking a finished file lets exactly one key win.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            os.link(draft.name, path)
    return path.read_text().strip()


def replace_secret_key(folder: Path, key: str) -> None:
    with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
        draft.write(key)
    Path(draft.name).replace(folder / "secret_key")
