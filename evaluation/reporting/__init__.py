"""Reports on ratings, with no Django in them: reading, building, and every export."""

from evaluation.reporting.dataset import Dataset, RatedPaper

__all__ = ["Dataset", "RatedPaper"]
