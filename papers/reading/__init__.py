"""Reads a paper in any supported format into a Document. There is no Django in here."""

from papers.reading.archives import unpack
from papers.reading.formats import SUFFIXES, read_bytes, read_file
from papers.reading.guard import read_guarded
from papers.reading.paths import read_paths
from papers.reading.sentences import make_sentences

__all__ = [
    "SUFFIXES",
    "make_sentences",
    "read_bytes",
    "read_file",
    "read_guarded",
    "read_paths",
    "unpack",
]
