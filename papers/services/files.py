"""Keeping uploaded files."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction


@contextmanager
def saved_file(path: str, data: bytes) -> Iterator[str]:
    """Write a file through to the disk, then open a transaction for the rows that point at it.

    A row never points at a missing file, and a failure leaves no file behind.
    """
    try:
        path = default_storage.save(path, ContentFile(data))
        with default_storage.open(path) as file:
            os.fsync(file.fileno())
        with transaction.atomic():
            yield path
    except BaseException:
        default_storage.delete(path)
        raise


def read_saved_file(path: str) -> bytes:
    with default_storage.open(path) as file:
        return file.read()


def delete_on_commit(path: str) -> None:
    transaction.on_commit(lambda: default_storage.delete(path))
