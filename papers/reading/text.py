"""Plain and pasted text."""

import re

from papers.document import Document
from papers.reading.builder import DocumentBuilder
from papers.reading.headings import is_known_heading


def read_text(text: str) -> Document:
    builder = DocumentBuilder("text")
    for block in re.split(r"\n\s*\n", text.strip()):
        if is_known_heading(block):
            builder.add_heading(block)
        elif not builder.title and len(block) < 250 and not block.endswith("."):
            builder.title = block
        else:
            builder.add_paragraph(block)
    return builder.build()
