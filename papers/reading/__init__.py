"""Reads a paper in any supported format into a Document. There is no Django in here."""

from papers.reading.formats import read_bytes, read_file
from papers.reading.sentences import make_sentences

__all__ = ["make_sentences", "read_bytes", "read_file"]
