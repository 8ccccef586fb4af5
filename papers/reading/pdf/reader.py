"""Decide whether a PDF's text can be trusted, turn to OCR if not, and build the Document."""

from papers.document import Document
from papers.errors import InputError, NeedsOcrError
from papers.reading.builder import DocumentBuilder
from papers.reading.pdf import ocr
from papers.reading.pdf.assembly import assemble
from papers.reading.pdf.legibility import Flaw, page_flaw
from papers.reading.pdf.source import Source, is_truncated, load

_CAUSES = {
    Flaw.SCAN: "This PDF is a scan without text",
    Flaw.GARBLED: "The text of this PDF is garbled, as its fonts do not name their letters",
}


def read_pdf(data: bytes, *, allow_ocr: bool = True) -> Document:
    """Raises InputError, with the cause, for a file that cannot be read."""
    builder = DocumentBuilder("pdf")
    source = load(data)
    if is_truncated(data):
        builder.warn("The end of this PDF is missing, so the paper may be incomplete.")
    if source.damaged_pages:
        builder.warn(f"Damaged and left out: {_name_pages(source.damaged_pages)}.")
    source = _legible(source, data, builder, allow_ocr)
    assemble(source.pages, source.stated_title, builder)
    return builder.build()


def _legible(source: Source, data: bytes, builder: DocumentBuilder, allow_ocr: bool) -> Source:
    flaws = {page.number + 1: page_flaw(page) for page in source.pages}
    pages = {flaw: [number for number in flaws if flaws[number] is flaw] for flaw in Flaw}
    flaw = max(_CAUSES, key=lambda flaw: len(pages[flaw]))
    flawed, legible = len(pages[flaw]), len(pages[Flaw.NONE])
    # A scan may have a cover sheet, and a manuscript more pages of figures than of text.
    if flawed > (legible if legible <= 2 or flaw is Flaw.GARBLED else 3 * legible):
        source = _recognised(data, flaw, len(flaws), allow_ocr)
        builder.warn(f"{_CAUSES[flaw]}. It was read by OCR, so expect some misread words.")
        return source
    if not any(page.lines for page in source.pages):
        raise InputError("This PDF has no text: its pages are blank.")
    if images := [page.number + 1 for page in source.pages if page.scanned and not page.lines]:
        builder.warn(f"Only an image, and not read: {_name_pages(images)}.")
    if pages[Flaw.GARBLED]:
        builder.warn(f"Garbled text, which was left out: {_name_pages(pages[Flaw.GARBLED])}.")
    for page in source.pages:
        if flaws[page.number + 1] is Flaw.GARBLED:
            page.lines = []
    if sum(page.scanned and bool(page.lines) for page in source.pages) > len(flaws) / 2:
        builder.warn("This PDF is a scan whose text came from OCR, so expect some misread words.")
    return source


def _recognised(data: bytes, flaw: Flaw, page_count: int, allow_ocr: bool) -> Source:
    cause = _CAUSES[flaw]
    if not ocr.is_available():
        raise InputError(f"{cause}. Install ocrmypdf to have it read by OCR.")
    if page_count > ocr.MAX_PAGES:
        raise InputError(
            f"{cause}, and OCR is limited to {ocr.MAX_PAGES} pages. Run ocrmypdf on it first."
        )
    if not allow_ocr:
        raise NeedsOcrError(f"{cause}, so it needs OCR.")
    source = load(ocr.recognise(data, replace_text=flaw is Flaw.GARBLED))
    if not any(page_flaw(page) is Flaw.NONE for page in source.pages):
        raise InputError(f"{cause}, and OCR found no words in it.")
    return source


def _name_pages(numbers: list[int]) -> str:
    listed = ", ".join(map(str, numbers[:10]))
    more = f" and {len(numbers) - 10} more" if len(numbers) > 10 else ""
    return f"page{'s' * (len(numbers) > 1)} {listed}{more}"
