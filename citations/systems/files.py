"""Where the trained files are, and which version they make up. Cheap to import."""

import hashlib
import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path

SHIPPED = Path(__file__).parent.parent / "shipped"
FOLDER_VARIABLE = "SCISUMM_CITATION_MODELS"


def configured_folder() -> Path:
    return Path(os.environ.get(FOLDER_VARIABLE) or SHIPPED)


def find(folder: Path, name: str) -> Path:
    return folder / name if (folder / name).is_file() else SHIPPED / name


def version_of(folder: Path, others: Iterable[Path] = ()) -> str:
    """Changes whenever any of the files in use does."""
    digest = hashlib.sha256()
    names = sorted(p.name for p in SHIPPED.iterdir() if p.suffix in (".model", ".vectors"))
    for path in [*(find(folder, name) for name in names), *others]:
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:8]


_remembered_version = cache(version_of)


def models_version() -> str:
    """The version that links and summaries carry when no other models are asked for."""
    return _remembered_version(configured_folder())
