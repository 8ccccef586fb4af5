"""Tells a file's format from its content, and hands it to that format's reader."""

import re
import zipfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import AnyStr

from papers.document import Document
from papers.errors import InputError
from papers.reading import limits
from papers.reading.archives import is_single_document, is_zip, open_zip
from papers.reading.clscisumm import read_clscisumm
from papers.reading.elsevier import read_elsevier
from papers.reading.elsevier_json import read_elsevier_json
from papers.reading.encoding import decode
from papers.reading.jats import read_jats
from papers.reading.markdown import looks_like_markdown, read_markdown
from papers.reading.tei import read_tei
from papers.reading.text import read_text
from papers.reading.word import is_docx, read_docx
from papers.reading.xml_tree import Element, parse_xml

_SUPPORTED = "SciSumm reads PDF, DOCX, JATS, Elsevier and TEI XML, Markdown and plain text."
_SIGNATURES = {
    rb"\xd0\xcf\x11\xe0": "an old Word file (.doc) or an encrypted Office file. "
    "Save it as DOCX or PDF, without a password",
    rb"\{\\rtf": "an RTF file. Save it as DOCX",
    rb"%!PS": "a PostScript file. Convert it to PDF",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*": "an image. Save the scanned pages as a PDF",
    rb"\x1f\x8b|\xfd7zXZ|BZh\d1AY|7z\xbc\xaf|Rar!|.{257}ustar": "an archive other than ZIP. "
    "Unpack it first",
}
_TEXT_SIGNATURES = {
    r"(?i)(?:<\?xml[^>]*>|<!--.*?-->|\s)*+<(?:!doctype html|html|head|body)\b": "a web page, "
    "perhaps a sign-in or error page. Download the paper as PDF or XML",
    r"(?:.*\n)?\\documentclass\b": "LaTeX source. Compile it and add the PDF",
}
_XML_START = re.compile(r"\s*(?:<!--.*?-->\s*)*+<(?:\?xml|!DOCTYPE|[\w:.\-]+[\s>/])", re.DOTALL)
_JSON_START = re.compile(r'\s*(?:\[\s*)?\{\s*["}]')
_HEAD = 4096
_MIN_SENTENCES_IF_MISLABELLED = 10


class _File:
    """Decodes or parses only when a reader asks, and only once."""

    def __init__(self, data: bytes, name: str, allow_ocr: bool) -> None:
        self.data, self.allow_ocr = data, allow_ocr
        self.suffix = PurePosixPath(name).suffix.lower()

    @cached_property
    def archive(self) -> zipfile.ZipFile:
        return open_zip(self.data)

    @cached_property
    def text(self) -> str:
        if is_zip(self.data):
            if is_single_document(self.archive):
                raise InputError(f"This is an office document other than DOCX. {_SUPPORTED}")
            raise InputError("This is a ZIP file where one paper was expected. Unpack it first.")
        _refuse(_SIGNATURES, self.data[:_HEAD])
        text = decode(self.data)
        if not text.strip():
            raise InputError("The file is empty.")
        _refuse(_TEXT_SIGNATURES, text[:_HEAD])
        return text

    @cached_property
    def is_markup(self) -> bool:
        """Markdown too may open with a tag."""
        head = self.text[:_HEAD]
        declared = head.lstrip().startswith(("<?xml", "<!DOCTYPE"))
        return declared or (bool(_XML_START.match(head)) and not looks_like_markdown(head))

    @cached_property
    def xml(self) -> Element:
        return parse_xml(self.text)

    def has(self, *paths: str) -> bool:
        return self.is_markup and any(self.xml.find(path) is not None for path in paths)


@dataclass(frozen=True)
class _Format:
    suffixes: tuple[str, ...]
    recognises: Callable[[_File], object]
    read: Callable[[_File], Document]


def _read_pdf(file: _File) -> Document:
    from papers.reading.pdf import read_pdf  # PDFium is slow to load

    return read_pdf(file.data, allow_ocr=file.allow_ocr)


# To add a format, write its reader and give it a row here. The first row that fits wins.
_FORMATS = (
    _Format(
        (".docx",),
        lambda file: is_zip(file.data) and is_docx(file.archive),
        lambda file: read_docx(file.archive),
    ),
    _Format(
        (".pdf",),
        lambda file: not is_zip(file.data) and re.search(rb"%PDF-\d", file.data[:1024]),
        _read_pdf,
    ),
    _Format(
        (".xml",),
        lambda file: file.is_markup and re.search(r"<PAPER[\s>]", file.text[:_HEAD]),
        lambda file: read_clscisumm(file.text),
    ),
    _Format(
        (".xml",),
        lambda file: file.has(".//item-info", ".//coredata"),
        lambda file: read_elsevier(file.xml),
    ),
    _Format(
        (".xml", ".tei"),
        lambda file: file.has(".//teiHeader"),
        lambda file: read_tei(file.xml),
    ),
    _Format(
        (".xml", ".nxml"),
        lambda file: (
            file.has(".//article/front") or (file.has("front") and file.xml.tag == "article")
        ),
        lambda file: read_jats(file.xml),
    ),
    _Format(
        (".json",),
        lambda file: _JSON_START.match(file.text) or '"body_text":' in file.text,
        lambda file: read_elsevier_json(file.text),
    ),
    _Format(
        (".md", ".markdown", ".txt"),
        lambda file: (
            not file.is_markup
            and (file.suffix in (".md", ".markdown") or looks_like_markdown(file.text))
        ),
        lambda file: read_markdown(file.text),
    ),
    _Format((".txt",), lambda file: not file.is_markup, lambda file: read_text(file.text)),
)

SUFFIXES = frozenset({".zip", *(suffix for each in _FORMATS for suffix in each.suffixes)})
"""How files that can be read are usually named."""


def read_bytes(data: bytes, name: str = "", *, allow_ocr: bool = True) -> Document:
    """Read one paper in this process, or raise InputError. The content decides the format."""
    limits.check_size(len(data))
    file = _File(data, name, allow_ocr)
    found = next((each for each in _FORMATS if each.recognises(file)), None)
    if found is None:
        root = file.xml.tag[:40]
        raise InputError(f"This XML (<{root}>) is not a paper in a known format. {_SUPPORTED}")
    try:
        document = found.read(file)
    except RecursionError as error:
        raise InputError("The file is nested too deeply to be a paper.") from error
    if file.suffix not in SUFFIXES - {".txt", *found.suffixes}:
        return document
    if ".txt" in found.suffixes and len(document.sentences) < _MIN_SENTENCES_IF_MISLABELLED:
        raise InputError(
            f"The file is named {file.suffix} but is not in that format: it holds only a little "
            "text, perhaps an error message from a download."
        )
    warning = f"The file is named {file.suffix} but was read as {document.source_format}."
    return replace(document, warnings=(warning, *document.warnings))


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


def _refuse(signatures: dict[AnyStr, str], head: AnyStr) -> None:
    for signature, what in signatures.items():
        if re.match(signature, head, re.DOTALL):
            raise InputError(f"This is {what}.")
