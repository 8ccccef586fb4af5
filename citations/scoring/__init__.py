"""The shared task's measures."""

from citations.scoring.overlap import Overlap, sentence_overlap

__all__ = ["Overlap", "sentence_overlap"]
