"""Compute a report: plain JSON values, from which every page and export is drawn."""

from collections import defaultdict
from dataclasses import asdict
from typing import Any

import numpy as np

from evaluation.reporting import prose, provenance
from evaluation.reporting.dataset import ROUGE_METRICS, Dataset, natural_order
from evaluation.reporting.disputes import most_disputed
from evaluation.reporting.planning import plan
from evaluation.stats import (
    Estimate,
    Ratings,
    Resampling,
    agreement,
    compare_systems,
    mean_score,
    rater_effects,
)
from evaluation.stats.correlation import correlations
from evaluation.stats.raters import RaterPairs
from evaluation.stats.resampling import DEFAULT_RESAMPLING
from papers.errors import InputError
from papers.progress import Progress, no_progress
from papers.version import VERSION

Report = dict[str, Any]

FORMAT = 1
RATERS_SHOWN = 20
PAIRS_WITH_INTERVALS = 2_000


def build_report(
    dataset: Dataset, resampling: Resampling = DEFAULT_RESAMPLING, progress: Progress = no_progress
) -> Report:
    """docs/statistics.md describes the keys."""
    if not dataset.ratings:
        raise InputError("There are no ratings yet.")
    progress("Arranging the ratings", 0)
    everyone = Ratings.of(dataset.ratings, dataset.scale)
    counted = without_excluded(everyone, dataset)
    analysis = _Analysis(dataset, counted, resampling)
    names = dataset.ordered_dimensions()
    dimensions, with_excluded = {}, {}
    for done, name in enumerate(names):
        progress(f"Resampling {name}", (done + 0.5) / (len(names) + 1))
        dimensions[name] = analysis.in_depth(counted.on(name))
        if len(counted) < len(everyone):
            with_excluded[name] = analysis.main_figures(everyone.on(name))
    report: Report = {
        "format": FORMAT,
        "title": dataset.title,
        "settings": {
            "version": VERSION,
            "scale": asdict(dataset.scale),
            "baseline": analysis.baseline,
            **asdict(resampling),
        },
        "counts": _counts(counted),
        "notes": list(dataset.notes),
        "flags": _flags(dataset, everyone),
        "systems": _ranked_systems(dimensions, analysis.baseline),
        "busiest_raters": sorted((counted.raters[r] for r in analysis.busiest), key=natural_order),
        "dimensions": dimensions,
        "with_excluded": with_excluded,
        "disputed": most_disputed(dataset, counted),
    }
    report["planning"] = plan(report)
    report["findings"] = prose.findings(report)
    report["methods"] = " ".join([*dataset.design, provenance.methods(report)])
    report["signature"] = provenance.signature(report)
    return report


def without_excluded(ratings: Ratings, dataset: Dataset) -> Ratings:
    counts = np.array([rater not in dataset.excluded for rater in ratings.raters], dtype=bool)
    return ratings.where(counts[ratings.rater])


def as_json(estimate: Estimate) -> dict[str, Any]:
    if estimate.value is None:
        return {"value": None, "reason": estimate.reason}
    ends = {"value": estimate.value, "low": estimate.low, "high": estimate.high, "n": estimate.n}
    return ends | ({"reason": estimate.reason} if estimate.reason else {})


def _all_as_json(estimates: dict[str, Estimate]) -> dict[str, Any]:
    return {name: as_json(estimate) for name, estimate in estimates.items()}


def _counts(ratings: Ratings) -> dict[str, int]:
    return {
        "items": len(np.unique(ratings.item * len(ratings.systems) + ratings.system)),
        "papers": len(np.unique(ratings.item)),
        "raters": len(np.unique(ratings.rater)),
        "ratings": len(ratings),
    }


class _Analysis:
    """Computes the figures of one dimension at a time."""

    def __init__(self, dataset: Dataset, counted: Ratings, resampling: Resampling) -> None:
        self.dataset, self.resampling = dataset, resampling
        self.baseline = dataset.baseline if dataset.baseline in counted.systems else None
        of_items = [dataset.paper(item).discipline for item in counted.items]
        self.disciplines = sorted(set(of_items) - {""}, key=natural_order)
        self.discipline_of_item = np.array(of_items, dtype=object)
        load = np.bincount(counted.rater)
        self.busiest = np.argsort(-load, kind="stable")[: min(np.count_nonzero(load), RATERS_SHOWN)]

    def main_figures(self, ratings: Ratings) -> dict[str, Any]:
        compared = compare_systems(ratings, self.resampling, self.baseline)
        return self._slice(ratings) | {
            "by_system": {
                name: self._slice(part)
                | {"by_discipline": {d: self._mean(p) for d, p in self._by_discipline(part)}}
                for name, part in self._by_system(ratings)
            },
            "comparisons": [
                vars(pair) | {"difference": as_json(pair.difference)} for pair in compared
            ],
        }

    def in_depth(self, ratings: Ratings) -> dict[str, Any]:
        effects = rater_effects(ratings)
        return self.main_figures(ratings) | {
            "by_discipline": {d: self._slice(part) for d, part in self._by_discipline(ratings)},
            "by_rater": {
                rater: vars(effects[rater])
                | {"alpha_without": as_json(effects[rater].alpha_without)}
                for rater in sorted(effects, key=natural_order)
            },
            **self._rater_pairs(ratings),
            "rouge": self._rouge(ratings),
        }

    def _slice(self, ratings: Ratings) -> dict[str, Any]:
        return {
            **_counts(ratings),
            **_all_as_json(agreement(ratings, self.resampling)),
            "mean": self._mean(ratings),
            "distribution": ratings.units.counts.sum(axis=0).astype(int).tolist(),
        }

    def _mean(self, ratings: Ratings) -> dict[str, Any]:
        return as_json(mean_score(ratings, self.resampling))

    def _by_system(self, ratings: Ratings) -> list[tuple[str, Ratings]]:
        present = np.unique(ratings.system)
        return [(ratings.systems[at], ratings.where(ratings.system == at)) for at in present]

    def _by_discipline(self, ratings: Ratings) -> list[tuple[str, Ratings]]:
        of_ratings = self.discipline_of_item[ratings.item]
        present = set(of_ratings)
        return [(d, ratings.where(of_ratings == d)) for d in self.disciplines if d in present]

    def _rater_pairs(self, ratings: Ratings) -> dict[str, Any]:
        """The pairs among the busiest raters, then those who share most summaries."""
        pairs = RaterPairs(ratings)
        on_map = np.isin(pairs.first, self.busiest) & np.isin(pairs.second, self.busiest)
        most = max(PAIRS_WITH_INTERVALS // max(len(ratings.dimensions), 1), on_map.sum())
        kept: list[dict[str, Any]] = []
        for pair in np.lexsort((-pairs.shared, ~on_map))[:most]:
            kept.append(
                {
                    "raters": sorted(pairs.names(pair), key=natural_order),
                    "shared": int(pairs.shared[pair]),
                    "kappa": as_json(pairs.estimate(pair, self.resampling)),
                }
            )
        kept.sort(key=lambda entry: [natural_order(name) for name in entry["raters"]])
        return {"rater_pairs": kept, "rater_pair_count": len(pairs)}

    def _rouge(self, ratings: Ratings) -> dict[str, Any]:
        units, known = ratings.units, self.dataset.rouge_scores
        scores = [
            known.get((ratings.items[item], ratings.systems[system]), {})
            for item, system in (zip(units.item, units.system, strict=True) if known else ())
        ]
        found = {}
        for metric in ROUGE_METRICS:
            values = np.array([score.get(metric, np.nan) for score in scores])
            if not np.isnan(values).all():
                found[metric] = _all_as_json(correlations(units, values, self.resampling))
        return found


def _ranked_systems(dimensions: dict[str, Any], baseline: str | None) -> list[str]:
    """Highest first by the mean over dimensions, with the baseline last."""
    means = defaultdict(list)
    for figures in dimensions.values():
        for system, part in figures["by_system"].items():
            means[system].append(part["mean"]["value"])
    return sorted(means, key=lambda s: (s == baseline, -round(np.mean(means[s]), 9), s))


def _flags(dataset: Dataset, everyone: Ratings) -> dict[str, Any]:
    load = dict(zip(everyone.raters, np.bincount(everyone.rater).tolist(), strict=True))
    return {
        kind: [
            {"rater": rater, "reason": reasons[rater], "ratings": load[rater]}
            for rater in sorted(reasons.keys() & load, key=natural_order)
        ]
        for kind, reasons in (("excluded", dataset.excluded), ("unblinded", dataset.unblinded))
    } | {
        "trained_on": [
            {"system": system, "items": rated}
            for system, items in sorted(dataset.trained_on.items())
            if (rated := sorted(set(items) & set(everyone.items))) and system in everyone.systems
        ]
    }
