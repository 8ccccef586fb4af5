"""Word vectors: GloVe and word2vec files, text or binary, and a compact format of our own."""

import gzip
import json
import zlib
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from io import BufferedReader
from itertools import chain, islice
from pathlib import Path
from typing import cast

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from papers.errors import InputError

__all__ = ["WordVectors", "load_vectors"]

FORMAT_VERSION = 1
_GZIP_MAGIC = b"\x1f\x8b"
_BOM = b"\xef\xbb\xbf"
_SAMPLE_BYTES = 4096

_Entry = tuple[str, np.ndarray]


@dataclass(frozen=True, eq=False)
class WordVectors:
    words: tuple[str, ...]
    matrix: np.ndarray
    """float32, one row for each word."""

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    @property
    def dimensions(self) -> int:
        return self.matrix.shape[1]

    def mean(self, words: Iterable[str]) -> np.ndarray:
        """The mean vector of the known words; zeros if there are none."""
        rows = [self.index[word] for word in words if word in self.index]
        return self.matrix[rows].mean(axis=0) if rows else np.zeros(self.dimensions, np.float32)

    def save(self, path: Path) -> None:
        """Write a safetensors file with one byte for each number."""
        scales = np.abs(self.matrix).max(axis=1, keepdims=True).clip(min=1e-12) / 127
        arrays = {
            "levels": np.ascontiguousarray(np.round(self.matrix / scales), dtype=np.int8),
            "scales": scales.astype(np.float32),
        }
        header = {"format_version": str(FORMAT_VERSION), "words": json.dumps(self.words)}
        path.write_bytes(save(arrays, header))


def load_vectors(
    path: Path, *, keep: Container[str] | None = None, limit: int | None = None
) -> WordVectors:
    """Read vectors in any supported format, gzipped or not, whatever the file is called.

    Words are lower-cased, and the first of a word's spellings wins. `keep` names the only words
    wanted and `limit` the most entries to read, which saves memory with a large file.
    """
    rows: dict[str, np.ndarray] = {}
    try:
        for word, vector in islice(_entries(path), limit):
            if keep is None or word.lower() in keep:
                rows.setdefault(word.lower(), vector)
    except (ValueError, KeyError, EOFError, gzip.BadGzipFile, zlib.error, SafetensorError) as error:
        raise InputError(f"{path.name} is not a GloVe or word2vec file: {error}.") from error
    if not rows:
        raise InputError(f"{path.name} has no vector for any word that is needed.")
    matrix = np.array(list(rows.values()), dtype=np.float32)
    if not np.isfinite(matrix).all():
        raise InputError(f"{path.name} has vectors with infinite or missing numbers.")
    return WordVectors(tuple(rows), matrix)


def _entries(path: Path) -> Iterator[_Entry]:
    with path.open("rb") as file:
        start = file.read(10)
    if start[5:] == b'\0\0\0{"':
        yield from _compact_entries(path)
        return
    opened = gzip.open(path) if start.startswith(_GZIP_MAGIC) else path.open("rb")  # noqa: SIM115
    with cast(BufferedReader, opened) as file:
        first = file.readline().removeprefix(_BOM)
        fields = first.split()
        if len(fields) < 2:
            raise ValueError("its first line is neither a header nor a vector")
        if len(fields) > 2 or not all(field.isdigit() for field in fields):
            yield from _text_entries(chain([first], file), len(fields) - 1)
        elif _is_text(file, int(fields[1])):
            yield from _text_entries(file, int(fields[1]))
        else:
            yield from _binary_entries(file, int(fields[0]), int(fields[1]))


def _is_text(file: BufferedReader, dimensions: int) -> bool:
    start = file.tell()
    line = file.readline(_SAMPLE_BYTES + 32 * dimensions)
    file.seek(start)
    try:
        return bool(list(_text_entries([line], dimensions)))
    except ValueError:
        return False


def _text_entries(lines: Iterable[bytes], dimensions: int) -> Iterator[_Entry]:
    for line in filter(bytes.strip, lines):
        # From the right, because some of GloVe's words contain spaces.
        word, *numbers = line.rsplit(maxsplit=dimensions)
        text = word.decode(errors="replace")
        if len(numbers) != dimensions:
            raise ValueError(f"{text[:30]!r} has {len(numbers)} numbers, not {dimensions}")
        yield text, np.array(numbers, dtype=np.float32)


def _binary_entries(file: BufferedReader, count: int, dimensions: int) -> Iterator[_Entry]:
    for _ in range(count):
        word = b"".join(iter(lambda: file.read(1).strip(b" "), b""))
        numbers = file.read(4 * dimensions)
        if len(numbers) < 4 * dimensions:
            raise ValueError("it ends before its last vector")
        yield word.strip().decode(errors="replace"), np.frombuffer(numbers, dtype="<f4")


def _compact_entries(path: Path) -> Iterator[_Entry]:
    with safe_open(path, "numpy") as file:
        header = file.metadata() or {}
        if int(header["format_version"]) > FORMAT_VERSION:
            raise InputError(f"{path.name} was written by a newer SciSumm. Upgrade to open it.")
        matrix = file.get_tensor("levels") * file.get_tensor("scales")
    return zip(json.loads(header["words"]), matrix, strict=True)
