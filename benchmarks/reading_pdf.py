"""How well and how fast PDFs are read: `python -m benchmarks.reading_pdf`."""

import io
import re
import sys
import time
import tracemalloc
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

import pypdfium2
from rapidfuzz import fuzz, process

from papers.document import Document
from papers.errors import InputError
from papers.reading import read_file
from papers.reading.pdf import read_pdf

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
MATCH = 90
_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")


def letters(text: str) -> str:
    return re.sub("[^a-z]", "", text.lower())


def comparable(sentences: Iterable[str]) -> list[str]:
    keys = (letters(_BRACKETED.sub("", sentence)) for sentence in sentences)
    return [key for key in keys if len(key) >= 40]


def share_found(wanted: Sequence[str], among: Sequence[str]) -> float:
    found = sum(
        process.extractOne(key, among, scorer=fuzz.ratio, score_cutoff=MATCH) is not None
        for key in wanted
    )
    return found / len(wanted) if wanted else 0.0


def raw_sentences(data: bytes) -> list[str]:
    """The baseline: PDFium's own text, split at full stops."""
    pages = (page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(data))
    return re.split(r"(?<=[.!?])\s+(?=[A-Z])", " ".join(" ".join(pages).split()))


@dataclass(frozen=True)
class Scores:
    recall: float
    precision: float
    raw_recall: float
    raw_precision: float
    title: bool
    abstract: bool
    right_abstract: bool | None
    """At least 80% of the sentences agree, both ways. None if the twin has no abstract."""
    author_recall: float
    reference_count: bool
    doi: bool
    year: bool


def score(path: Path) -> Scores:
    data, twin = path.read_bytes(), read_file(path.with_suffix(".xml"))
    try:
        document = read_pdf(data)
    except InputError:
        document = Document()
    gold, read, gold_abstract, abstract = (
        comparable(sentence.text for sentence in sentences)
        for sentences in (twin.sentences, document.sentences, twin.abstract, document.abstract)
    )
    raw = comparable(raw_sentences(data))
    agreement = min(share_found(gold_abstract, abstract), share_found(abstract, gold_abstract))
    return Scores(
        recall=share_found(gold, read),
        precision=share_found(read, gold),
        raw_recall=share_found(gold, raw),
        raw_precision=share_found(raw, gold),
        title=fuzz.ratio(letters(document.title), letters(twin.title)) >= MATCH,
        abstract=bool(document.abstract),
        right_abstract=agreement >= 0.8 if gold_abstract else None,
        author_recall=share_found(*([*map(letters, d.authors)] for d in (twin, document))),
        reference_count=abs(len(document.references) - len(twin.references))
        <= 0.05 * len(twin.references),
        doi=document.doi.lower() == twin.doi.lower(),
        year=document.year == twin.year,
    )


def quality(pairs: list[Path]) -> bool:
    scores = [score(path) for path in pairs]
    # Every third pair was held out of development; docs/pdf.md has the details.
    groups = (
        [each for index, each in enumerate(scores) if index % 3 != 1],
        scores[1::3],
        scores,
    )
    rows = (
        ("sentence recall", "recall", 0.93),
        ("  raw PDFium text", "raw_recall", None),
        ("sentence precision", "precision", 0.88),
        ("  raw PDFium text", "raw_precision", None),
        ("right title", "title", 0.9),
        ("an abstract", "abstract", 0.9),
        ("the twin's abstract", "right_abstract", None),
        ("authors found", "author_recall", None),
        ("references within 5%", "reference_count", None),
        ("right DOI", "doi", None),
        ("right year", "year", None),
    )
    names = (f"{n} ({len(g)})" for n, g in zip(("dev", "held out", "all"), groups, strict=True))
    print(f"{'':24}" + "".join(f"{name:>14}" for name in (*names, "target")))
    met = True
    for label, name, target in rows:
        means = [mean(v for s in group if (v := getattr(s, name)) is not None) for group in groups]
        print(f"{label:24}" + "".join(f"{v:14.3f}" for v in (*means, target) if v is not None))
        met &= target is None or means[-1] >= target
    return met


def old_papers(paths: list[Path]) -> None:
    """Any outcome but a Document or an InputError ends the benchmark with a traceback."""
    documents = []
    for path in paths:
        try:
            documents.append(read_pdf(path.read_bytes()))
        except InputError as error:
            print(f"  {path.name} refused: {error}")
    print(
        f"CL-SciSumm: {len(documents)} of {len(paths)} read and the rest refused with a cause; "
        f"{sum(bool(d.title) for d in documents)} with a title, "
        f"{sum(bool(d.abstract) for d in documents)} with an abstract, "
        f"{sum(bool(d.references) for d in documents)} with references"
    )


def speed(files: list[bytes]) -> bool:
    pages = sum(len(pypdfium2.PdfDocument(data)) for data in files)
    wall, processor = time.perf_counter(), time.process_time()
    for data in files:
        read_pdf(data)
    wall, processor = time.perf_counter() - wall, time.process_time() - processor
    print(
        f"pages a second: {pages / processor:.0f} by processor time, "
        f"{pages / wall:.0f} by the clock (target 25)"
    )
    return pages / processor >= 25


def repeated(data: bytes, times: int) -> bytes:
    """The paper with the pages between its first and its references printed `times` over."""
    original, copy = pypdfium2.PdfDocument(data), pypdfium2.PdfDocument.new()
    middle = list(range(1, len(original) * 2 // 3))
    extra = (middle * times * 3)[: len(original) * (times - 1)]
    copy.import_pages(original, [0, *extra, *range(1, len(original))])
    copy.save(buffer := io.BytesIO())
    return buffer.getvalue()


def cost(data: bytes) -> tuple[float, int]:
    """Processor seconds, and the peak of Python's memory. PDFium holds one page at a time."""
    start = time.process_time()
    read_pdf(data)
    seconds = time.process_time() - start
    tracemalloc.start()
    read_pdf(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak


def growth(data: bytes) -> bool:
    (seconds, peak), (long_seconds, long_peak) = (cost(repeated(data, times)) for times in (1, 10))
    print(
        f"ten times the pages: {long_seconds / seconds:.1f} times the time ({long_seconds:.1f} s), "
        f"{long_peak / peak:.1f} times the memory ({long_peak / 2**20:.0f} MB) "
        "(target: linear, taken as 13 at most)"
    )
    return max(long_seconds / seconds, long_peak / peak) <= 13


def main() -> int:
    pairs = sorted((DATA / "pdf-pairs").glob("*.pdf"))
    if not pairs:
        sys.exit(f"No PDFs in {DATA / 'pdf-pairs'}.")
    files = [path.read_bytes() for path in pairs]
    met = [quality(pairs), speed(files), growth(files[0])]
    old_papers(sorted((DATA / "cl-scisumm" / "pdf").glob("*.pdf")))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
