"""Uploads are on the disk before they are acknowledged, and whole or absent."""

import os
from pathlib import Path

from django.core.files import File
from django.core.files.storage import FileSystemStorage


class DurableStorage(FileSystemStorage):
    def _save(self, name: str, content: File) -> str:
        try:
            name = super()._save(name, content)  # type: ignore[misc]
            path = Path(self.path(name))
            _flush(path)
            _flush(path.parent)
        except OSError:
            self.delete(name)  # Or its first half would go on filling the disk.
            raise
        return name


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
