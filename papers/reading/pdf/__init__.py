"""Reads a PDF by its layout. `docs/pdf.md` describes the stages."""

from papers.reading.pdf.reader import read_pdf

__all__ = ["read_pdf"]
