"""The summaries on which raters differ most."""

from collections import defaultdict
from typing import Any

import numpy as np

from evaluation.reporting.dataset import Dataset, UnitKey, natural_order
from evaluation.stats import Rating, Ratings

SUMMARIES_SHOWN = 10
_RATERS_SHOWN = 12


def most_disputed(dataset: Dataset, counted: Ratings) -> list[dict[str, Any]]:
    """Ranked by `gap`: the mean distance between two raters' scores, over all dimensions."""
    gaps = _gaps(counted)
    ranked = sorted((key for key in gaps if gaps[key]), key=lambda key: (-gaps[key], key))
    chosen: dict[UnitKey, list[Rating]] = {key: [] for key in ranked[:SUMMARIES_SHOWN]}
    for rating in dataset.ratings:
        if rating[:2] in chosen and rating.rater not in dataset.excluded:
            chosen[rating[:2]].append(rating)
    return [
        {
            "item": item,
            "system": system,
            "title": dataset.paper(item).title,
            "summary": dataset.summaries.get((item, system), ""),
            "gap": gaps[item, system],
            "raters": len({rating.rater for rating in ratings}),
            "ratings": _by_rater(ratings),
        }
        for (item, system), ratings in chosen.items()
    ]


def _gaps(ratings: Ratings) -> dict[UnitKey, float]:
    distance = np.abs(np.subtract.outer(ratings.scale.points, ratings.scale.points))
    found = defaultdict(list)
    for name in ratings.dimensions:
        units = ratings.on(name).units
        total = ((units.counts @ distance) * units.counts).sum(axis=1)
        gap = total / np.maximum(units.size * (units.size - 1), 1)
        for at in np.flatnonzero(units.size >= 2):
            found[ratings.items[units.item[at]], ratings.systems[units.system[at]]].append(gap[at])
    return {key: round(float(sum(gaps)) / len(gaps), 9) for key, gaps in found.items()}


def _by_rater(ratings: list[Rating]) -> list[dict[str, Any]]:
    """Every rater's scores; of a crowd, those of the harshest and the kindest."""
    grouped = defaultdict(list)
    for rating in sorted(ratings):
        grouped[rating.rater].append(rating)
    raters = sorted(grouped, key=lambda rater: np.mean([r.score for r in grouped[rater]]))
    if len(raters) > _RATERS_SHOWN:
        raters = raters[: _RATERS_SHOWN // 2] + raters[-_RATERS_SHOWN // 2 :]
    return [
        {
            "rater": rater,
            "scores": {rating.dimension: rating.score for rating in grouped[rater]},
            "comment": joined_comments(grouped[rater]),
        }
        for rater in sorted(raters, key=natural_order)
    ]


def joined_comments(ratings: list[Rating]) -> str:
    """One rater's comments on one summary. A study repeats one comment on each dimension."""
    return "\n".join(dict.fromkeys(rating.comment for rating in ratings if rating.comment))
