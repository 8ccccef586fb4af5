"""Scans, and files that must be refused with their cause."""

import os
import shutil
from contextlib import suppress

import pypdfium2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.lib.utils import ImageReader

from papers.errors import InputError
from papers.jobs import run_next
from papers.models import Job, Paper
from papers.reading import limits, read_file
from papers.reading.pdf import read_pdf
from papers.services import intake
from tests.papers.pdf.typesetting import (
    ABSTRACT,
    HEIGHT,
    SENTENCES,
    TITLE,
    WIDTH,
    Layout,
    drawn,
    put,
    texts,
)
from tests.shared_data import SHARED, needs_shared

needs_ocr = pytest.mark.skipif(
    not shutil.which("ocrmypdf") and not os.environ.get("CI"), reason="ocrmypdf is not installed"
)
PLAIN = Layout(size=11)
PAPER = PLAIN.paper(pageCompression=0)


def first_page(canvas):
    put(canvas, [*PLAIN.front(), *PLAIN.body()[:3]])


def scanned_page(canvas):
    image = pypdfium2.PdfDocument(drawn(first_page))[0].render(2.5, grayscale=True).to_pil()
    canvas.drawImage(ImageReader(image), 0, 0, WIDTH, HEIGHT)


def garbled_page(canvas):
    shifted = "".join(chr(ord(c) + 3) if "a" <= c < "x" else c for c in " ".join(SENTENCES[:12]))
    put(canvas, [PLAIN.text(shifted)])


@pytest.fixture
def no_ocr(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))


@pytest.mark.usefixtures("no_ocr")
@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "not a PDF"),
        (lambda: PAPER[: len(PAPER) // 20], "truncated"),
        (lambda: PAPER[: len(PAPER) // 2], "truncated"),
        (lambda: b"%PDF-1.4\nnothing\n%%EOF", "damaged"),
        (lambda: PLAIN.paper(encrypt="secret"), "encrypted"),
        (lambda: drawn(lambda canvas: None), "blank"),
        (lambda: drawn(*[lambda canvas: None] * (limits.MAX_PAGES + 1)), "1,001 pages"),
        (lambda: drawn(scanned_page), "scan without text. Install ocrmypdf"),
        (lambda: drawn(garbled_page), "garbled"),
    ],
)
def test_a_refusal_names_its_cause(make, cause):
    with pytest.raises(InputError, match=cause):
        read_pdf(make())


def test_a_file_that_opens_without_a_password_is_read():
    assert read_pdf(PLAIN.paper(encrypt=StandardEncryption("", "owner"))).title == TITLE


@pytest.mark.parametrize(("page", "warning"), [(scanned_page, "image"), (garbled_page, "Garbled")])
def test_one_unreadable_page_is_named(page, warning):
    document = read_pdf(drawn(first_page, page))
    assert texts(document.body) == SENTENCES[:12]
    assert [warning in text and "page 2" in text for text in document.warnings] == [True]


@needs_ocr
def test_a_scan_is_read_by_ocr():
    document = read_pdf(drawn(scanned_page))
    assert (document.title, texts(document.abstract)) == (TITLE, ABSTRACT)
    assert texts(document.body) == SENTENCES[:12]
    assert "read by OCR" in document.warnings[0]


@needs_ocr
def test_an_uploaded_scan_moves_to_the_long_queue(cast):
    intake.add_file(cast.owner, "scan.pdf", drawn(scanned_page))

    assert run_next(Job.Queue.QUICK)
    assert not Paper.objects.get().is_ready
    assert [job.queue for job in Job.objects.unfinished()] == [Job.Queue.LONG]

    assert run_next(Job.Queue.LONG)
    assert Paper.objects.get().title == TITLE


@pytest.mark.usefixtures("no_ocr")
def test_a_failure_of_ocr_is_a_refusal(tmp_path):
    (tmp_path / "ocrmypdf").write_text("#!/bin/sh\nexit 1\n")
    (tmp_path / "ocrmypdf").chmod(0o755)
    with pytest.raises(InputError, match="OCR, which failed"):
        read_pdf(drawn(scanned_page))


def read_or_refused(data):
    """Anything but an InputError fails the test."""
    with suppress(InputError):
        for sentence in read_pdf(data).sentences:
            assert sentence.text.encode() == sentence.text.strip().encode() != b""
            assert all(0 <= m.start < m.end <= len(sentence.text) for m in sentence.citations)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.integers(0, len(PAPER) - 1), st.integers(0, 255)), max_size=200))
def test_damaged_bytes(changes):
    data = bytearray(PAPER)
    for place, value in changes:
        data[place] = value
    read_or_refused(bytes(data))


_SCRAPS = st.sampled_from(
    [
        *("Abstract", "Abstract:", "References", "Highlights", "Keywords:", "1 Introduction"),
        *("Table 1", "Figure 2.", "•", "-", "1", "[1]", "W", "x = 1", "\x0c", "(2)", "*"),
        *(SENTENCES[0], SENTENCES[1].lower()[:-1], "1. Alpha A. 2001."),
    ]
)
_PLACED_SCRAPS = st.tuples(
    _SCRAPS,
    st.sampled_from([-20, 60, 72, 90, 300]),
    st.integers(40, 70).map(lambda row: 12 * row),
    st.sampled_from(["Times-Roman", "Times-Bold", "Symbol"]),
    st.sampled_from([-10, 0.5, 6, 10, 10, 30]),
)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.lists(_PLACED_SCRAPS, max_size=25), min_size=1, max_size=3))
def test_scraps_of_a_paper_thrown_on_the_page(pages):
    def page_of(scraps):
        def draw(canvas):
            for text, x, y, font, size in scraps:
                canvas.setFont(font, size)
                canvas.drawString(x, y, text)

        return draw

    read_or_refused(drawn(*map(page_of, pages)))


@needs_shared
def test_a_published_paper_agrees_with_its_xml():
    path = SHARED / "data" / "pdf-pairs" / "PMC7553375.pdf"
    document, twin = read_file(path), read_file(path.with_suffix(".xml"))
    for part in ("title", "authors", "doi", "year", "keywords", "author_highlights"):
        assert getattr(document, part) == getattr(twin, part)
    assert len(document.references) == len(twin.references)
    assert len(set(texts(document.body)) & set(texts(twin.body))) > 0.85 * len(twin.body)
