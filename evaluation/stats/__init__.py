"""Statistics of human ratings, with no Django in them. docs/statistics.md defines each one.

ratings = Ratings.of([Rating("paper 1", "tagger", "R1", "Relevance", 3), ...], Scale(1, 4))
agreement(ratings.on("Relevance"))["alpha_ordinal"]
"""

from evaluation.stats.intervals import Estimate
from evaluation.stats.power import papers_needed, typical_spread
from evaluation.stats.raters import RaterEffect, rater_effects
from evaluation.stats.ratings import Rating, Ratings, Scale
from evaluation.stats.reliability import STATISTICS, agreement
from evaluation.stats.resampling import Resampling
from evaluation.stats.systems import Comparison, compare_systems, mean_score

__all__ = [
    "STATISTICS",
    "Comparison",
    "Estimate",
    "RaterEffect",
    "Rating",
    "Ratings",
    "Resampling",
    "Scale",
    "agreement",
    "compare_systems",
    "mean_score",
    "papers_needed",
    "rater_effects",
    "typical_spread",
]
