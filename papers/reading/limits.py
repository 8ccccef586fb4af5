"""The most that is read from one file. `docs/formats.md` states these for users."""

from papers.errors import InputError

MEGABYTE = 1024 * 1024

MAX_FILE_BYTES = 100 * MEGABYTE
MAX_PAGES = 1000
MAX_CHARACTERS = 10_000_000
"""Of one paper's text: about twice what 1,000 dense pages hold."""

MAX_ZIP_MEMBERS = 2000
MAX_UNPACKED_BYTES = 2048 * MEGABYTE
MAX_COMPRESSION_RATIO = 200
"""Articles in XML shrink about tenfold; only a bomb shrinks this much."""

MAX_SECONDS = 120
"""Of processor time, for one file."""
MAX_WALL_SECONDS = 900
"""Leaves room for OCR, which runs in processes of its own."""
MAX_MEMORY_BYTES = 2048 * MEGABYTE


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(f"The file is larger than the limit of {MAX_FILE_BYTES // MEGABYTE} MB.")


def check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise InputError(f"The text is longer than the limit of {MAX_CHARACTERS:,} characters.")
