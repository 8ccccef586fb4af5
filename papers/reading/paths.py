"""Reads the files, folders and ZIPs named on a command line."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from papers.document import Document
from papers.errors import InputError
from papers.reading.archives import is_clutter, unpack
from papers.reading.formats import SUFFIXES, file_bytes
from papers.reading.guard import read_guarded

Reading = tuple[str, Document | InputError]


def read_paths(paths: Iterable[str | Path]) -> Iterator[Reading]:
    """Yield (label, Document or the reason for refusing it) for every paper, lazily and in order.

    A file's label is its path as given, and a ZIP member's is "papers.zip/member.pdf". A folder
    gives the files beneath it that are named like papers, so a manifest beside them is passed over.
    """
    for path in paths:
        files = _papers_under(Path(path)) if _is_folder(path) else [str(path)]
        if not files:
            yield str(path), InputError("The folder holds no papers.")
        for file in files:
            yield from _read(file)


def _is_folder(path: str | Path) -> bool:
    try:
        return bool(str(path)) and Path(path).is_dir()
    except OSError:
        return False  # opening it will give the cause


def _papers_under(folder: Path) -> list[str]:
    return [
        str(path)
        for path in sorted(folder.rglob("*"))
        if path.suffix.lower() in SUFFIXES
        and not is_clutter(path.relative_to(folder).as_posix())
        and not path.is_dir()
    ]


def _read(file: str) -> Iterator[Reading]:
    try:
        data = file_bytes(file)
    except InputError as error:
        yield file, error
        return
    for name, content in unpack(data):
        label = f"{file}/{name}" if name else file
        try:
            yield (
                label,
                content if isinstance(content, InputError) else read_guarded(content, label),
            )
        except InputError as error:
            yield label, error
