"""The ratings as long and wide tables, with all that `read_ratings` needs for the same report."""

from collections import defaultdict
from collections.abc import Callable

from evaluation.reporting.dataset import ROUGE_METRICS, Dataset
from evaluation.reporting.disputes import joined_comments
from evaluation.reporting.reading.columns import wide_heading
from evaluation.stats import Rating
from papers.tables import Cell, Sheet


def long_table(dataset: Dataset) -> Sheet:
    details = _details(dataset)
    rows = ([*r, *(detail(r) for detail in details.values())] for r in sorted(dataset.ratings))
    return Sheet("Ratings", [*Rating._fields, *details], rows)


def wide_table(dataset: Dataset) -> Sheet:
    """A row for each rater and summary, with a column for each dimension."""
    details, dimensions = _details(dataset), dataset.ordered_dimensions()
    grouped = defaultdict(list)
    for rating in sorted(dataset.ratings):
        grouped[rating[:3]].append(rating)

    def row(ratings: list[Rating]) -> list[Cell]:
        scores = {rating.dimension: rating.score for rating in ratings}
        others = (detail(ratings[0]) for detail in details.values())
        return [*ratings[0][:3], *map(scores.get, dimensions), joined_comments(ratings), *others]

    headings = [*Rating._fields[:3], *map(wide_heading, dimensions), "comment", *details]
    return Sheet("Ratings, wide", headings, map(row, grouped.values()))


def _details(dataset: Dataset) -> dict[str, Callable[[Rating], Cell]]:
    """The optional columns that have something to say."""
    seen = {(item, system) for system, items in dataset.trained_on.items() for item in items}

    def rouge(metric: str) -> Callable[[Rating], Cell]:
        return lambda r: dataset.rouge_scores.get((r.item, r.system), {}).get(metric)

    def reason(reasons: dict[str, str]) -> Callable[[Rating], Cell]:
        return lambda r: (reasons[r.rater] or "yes") if r.rater in reasons else None

    columns: dict[str, Callable[[Rating], Cell]] = {
        "excluded": reason(dict(dataset.excluded)),
        "unblinded": reason(dict(dataset.unblinded)),
        "discipline": lambda r: dataset.paper(r.item).discipline or None,
        "title": lambda r: dataset.paper(r.item).title or None,
        "baseline": lambda r: int(r.system == dataset.baseline),
        "trained_on": lambda r: 1 if (r.item, r.system) in seen else None,
        **{metric: rouge(metric) for metric in ROUGE_METRICS},
        "scale_min": lambda r: dataset.scale.low,
        "scale_max": lambda r: dataset.scale.high,
    }
    return {
        name: column
        for name, column in columns.items()
        if any(column(rating) is not None for rating in dataset.ratings)
    }
