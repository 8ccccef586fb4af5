"""One invented paper in every format, and makers of smaller files."""

import io
import zipfile
from functools import cache
from pathlib import Path

import docx

from papers.reading import read_bytes

FOLDER = Path(__file__).parent / "moss"
TEXT_SAMPLES = sorted(path.name for path in FOLDER.iterdir())
SAMPLES = [*TEXT_SAMPLES, "moss.docx"]


@cache
def sample(name):
    return _moss_docx() if name == "moss.docx" else (FOLDER / name).read_bytes()


def texts(sentences):
    return [sentence.text for sentence in sentences]


def jats(body, meta="", back=""):
    source = f"<article><front><article-meta>{meta}</article-meta></front>"
    return read_bytes(f"{source}<body>{body}</body><back>{back}</back></article>".encode())


def zipped(members, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def saved(document):
    buffer = io.BytesIO()
    document.save(buffer)
    return buffer.getvalue()


def _moss_docx():
    styles = {
        "How moss": "Title",
        "1 ": "Heading 1",
        "2 ": "Heading 1",
        "2.1 ": "Heading 2",
        "3 ": "Heading 1",
        "•": "List Bullet",
        "Figure": "Caption",
    }
    document = docx.Document()
    for line in sample("moss.txt").decode().splitlines():
        style = next((style for start, style in styles.items() if line.startswith(start)), None)
        document.add_paragraph(line.removeprefix("• "), style)
        if style == "Caption":
            document.add_table(1, 1).cell(0, 0).text = "A cell of a table is no sentence."
    return saved(document)
