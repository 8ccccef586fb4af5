"""Open a PDF and take its pages, or say why that cannot be done."""

import threading
from contextlib import closing
from dataclasses import dataclass

import pypdfium2
import pypdfium2.raw as pdfium

from papers.errors import InputError
from papers.reading import limits
from papers.reading.pdf.extraction import extract_page
from papers.reading.pdf.layout import Page

_PDFIUM = threading.Lock()
"""PDFium must never be entered by two threads at once."""


@dataclass(frozen=True, slots=True)
class Source:
    pages: list[Page]
    stated_title: str
    """From the file's metadata, and as often a file name as a title."""
    damaged_pages: list[int]
    """Counted from 1."""


def load(data: bytes) -> Source:
    with _PDFIUM, closing(_open(data)) as document:
        if len(document) > limits.MAX_PAGES:
            raise InputError(
                f"This PDF has {len(document):,} pages, and the limit is {limits.MAX_PAGES:,}."
            )
        pages, damaged = [], []
        characters = 0
        for number in range(len(document)):
            try:
                with closing(document[number]) as page:
                    pages.append(extract_page(page, number))
            except pypdfium2.PdfiumError:
                damaged.append(number + 1)
                continue
            characters += sum(len(line.text) for line in pages[-1].lines)
            if characters > limits.MAX_CHARACTERS:
                raise InputError(
                    f"This PDF holds more than the limit of {limits.MAX_CHARACTERS:,} characters."
                )
        if not pages:
            raise InputError("This PDF is damaged: none of its pages can be opened.")
        return Source(pages, _stated_title(document), damaged)


def _open(data: bytes) -> pypdfium2.PdfDocument:
    if b"%PDF-" not in data[:1024]:
        raise InputError("This file is not a PDF.")
    try:
        return pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            cause = "This PDF is encrypted. Open it with its password and save an unprotected copy."
        elif is_truncated(data):
            cause = "This PDF is truncated: its end is missing. Download it again."
        else:
            cause = "This PDF is damaged or has no pages, and cannot be opened."
        raise InputError(cause) from error


def is_truncated(data: bytes) -> bool:
    return b"%%EOF" not in data[-65536:].rstrip(b"\0 \r\n")[-2048:]


def _stated_title(document: pypdfium2.PdfDocument) -> str:
    try:
        return str(document.get_metadata_value("Title"))[:500]
    except UnicodeDecodeError:
        return ""
