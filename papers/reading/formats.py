"""Tells a file's format from its content, and hands it to that format's reader."""

import re
from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from papers.document import Document
from papers.errors import InputError
from papers.reading import limits
from papers.reading.clscisumm import read_clscisumm
from papers.reading.elsevier import read_elsevier
from papers.reading.encoding import decode
from papers.reading.jats import read_jats
from papers.reading.text import read_text
from papers.reading.xml_tree import Element, parse_xml


class _File:
    def __init__(self, data: bytes) -> None:
        self.data = data

    @cached_property
    def text(self) -> str:
        return decode(self.data)

    @cached_property
    def xml(self) -> Element:
        return parse_xml(self.text)

    def has(self, path: str) -> bool:
        return self.text.lstrip().startswith("<") and self.xml.find(path) is not None


def _read_pdf(file: _File) -> Document:
    from papers.reading.pdf import read_pdf

    return read_pdf(file.data)


_READERS: list[tuple[Callable[[_File], object], Callable[[_File], Document]]] = [
    (lambda file: b"%PDF-" in file.data[:1024], _read_pdf),
    (lambda file: re.search("<PAPER>", file.text[:500]), lambda file: read_clscisumm(file.text)),
    (lambda file: file.has(".//item-info"), lambda file: read_elsevier(file.xml)),
    (lambda file: file.has(".//front"), lambda file: read_jats(file.xml)),
    (lambda file: True, lambda file: read_text(file.text)),
]


def read_bytes(data: bytes, name: str = "") -> Document:
    if not data.strip():
        raise InputError("The file is empty.")
    if len(data) > limits.MAX_FILE_BYTES:
        raise InputError("The file is larger than the limit of 100 MB.")
    file = _File(data)
    return next(read for recognises, read in _READERS if recognises(file))(file)


SUFFIXES = frozenset(
    {".pdf", ".xml", ".nxml", ".tei", ".json", ".docx", ".md", ".markdown", ".txt", ".zip"}
)


def read_file(path: str | Path) -> Document:
    return read_bytes(file_bytes(path), Path(path).name)


def file_bytes(path: str | Path) -> bytes:
    try:
        with Path(path).open("rb") as file:
            data = file.read(limits.MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"The file cannot be opened: {error.strerror}.") from error
    limits.check_size(len(data))
    return data
