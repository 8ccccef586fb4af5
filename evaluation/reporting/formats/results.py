"""The report's numbers as tidy tables, unrounded."""

from collections.abc import Iterable, Iterator
from itertools import chain

from evaluation.reporting.building import Report, as_json, without_excluded
from evaluation.reporting.dataset import Dataset, natural_order
from evaluation.reporting.formats.ratings import long_table
from evaluation.stats import STATISTICS, Ratings
from evaluation.stats.raters import RaterPairs
from papers.tables import Cell, Sheet, write_xlsx

Rows = Iterator[list[Cell]]

_ESTIMATE = ("value", "low", "high", "n", "reason")
_SLICE = ("dimension", "system", "discipline", "excluded_raters")


def _cells(estimate: Report) -> list[Cell]:
    return [estimate.get(key) for key in _ESTIMATE]


def _versions(report: Report) -> Iterator[tuple[str, str, Report]]:
    """Each dimension's figures without the excluded raters, then with them."""
    for label, key in (("left out", "dimensions"), ("included", "with_excluded")):
        yield from ((name, label, figures) for name, figures in report[key].items())


def _slices(report: Report) -> Iterator[tuple[list[Cell], Report]]:
    for name, label, figures in _versions(report):
        yield [name, None, None, label], figures
        for system, part in figures["by_system"].items():
            yield [name, system, None, label], part
        for discipline, part in figures.get("by_discipline", {}).items():
            yield [name, None, discipline, label], part


def agreement(report: Report) -> Sheet:
    rows = ([*key, s, *_cells(part[s])] for key, part in _slices(report) for s in STATISTICS)
    return Sheet("Agreement", [*_SLICE, "statistic", *_ESTIMATE], rows)


def means(report: Report) -> Sheet:
    def rows() -> Rows:
        for (name, system, discipline, label), part in _slices(report):
            yield [name, system, discipline, label, *_cells(part["mean"])]
            for within, mean in part["by_discipline"].items() if system else ():
                yield [name, system, within, label, *_cells(mean)]

    return Sheet("Means", [*_SLICE, "mean", *_ESTIMATE[1:]], rows())


def comparisons(report: Report) -> Sheet:
    facts = ("spread", "effect_size", "wins", "ties", "losses", "p", "p_holm")
    rows = (
        [name, label, c["first"], c["second"], *_cells(c["difference"]), *(c[f] for f in facts)]
        for name, label, figures in _versions(report)
        for c in figures["comparisons"]
    )
    headings = ["dimension", "excluded_raters", "first", "second", "difference", *_ESTIMATE[1:]]
    return Sheet("Comparisons", [*headings, *facts], rows)


def rater_pairs(report: Report, dataset: Dataset | None = None) -> Sheet:
    """The report's pairs. With `dataset`, all other pairs follow, without intervals."""
    counted = dataset and without_excluded(Ratings.of(dataset.ratings, dataset.scale), dataset)

    def rows() -> Rows:
        for name, figures in report["dimensions"].items():
            pairs: Iterable[Report] = figures["rater_pairs"]
            if counted and len(figures["rater_pairs"]) < figures["rater_pair_count"]:
                pairs = chain(pairs, _other_pairs(counted.on(name), figures["rater_pairs"]))
            for pair in pairs:
                yield [name, *pair["raters"], *_cells(pair["kappa"] | {"n": pair["shared"]})]

    return Sheet("Rater pairs", ["dimension", "first", "second", "kappa", *_ESTIMATE[1:]], rows())


def _other_pairs(ratings: Ratings, known: list[Report]) -> Iterator[Report]:
    pairs, listed = RaterPairs(ratings), {tuple(pair["raters"]) for pair in known}
    order = {rater: natural_order(rater) for rater in ratings.raters}
    for at in range(len(pairs)):
        names = sorted(pairs.names(at), key=order.__getitem__)
        if tuple(names) not in listed:
            kappa = pairs.point_estimate(at)
            yield {"raters": names, "shared": kappa.n, "kappa": as_json(kappa)}


def workbook(report: Report, dataset: Dataset) -> bytes:
    sheets = [agreement(report), means(report), comparisons(report), *_further_sheets(report)]
    return write_xlsx([_about(report), *sheets, rater_pairs(report), long_table(dataset)])


def _about(report: Report) -> Sheet:
    rows = [
        ["Title", report["title"]],
        *(["Finding", f"{finding['lead']} {finding['text']}"] for finding in report["findings"]),
        *(["Note", note] for note in report["notes"]),
        ["Methods", report["methods"]],
        ["Signature", report["signature"]],
    ]
    return Sheet("About", ["part", "text"], rows)


def _further_sheets(report: Report) -> Iterator[Sheet]:
    dimensions = report["dimensions"].items()
    yield Sheet(
        "Papers needed",
        ["dimension", "spread", "gap", "papers", "papers_corrected"],
        (
            [name, plan["spread"], need["gap"], need["papers"], need["papers_corrected"]]
            for name, plan in report["planning"].items()
            for need in plan["needed"]
        ),
    )
    yield Sheet(
        "ROUGE",
        ["dimension", "metric", "correlation", *_ESTIMATE],
        (
            [name, metric, kind, *_cells(estimate)]
            for name, figures in dimensions
            for metric, found in figures["rouge"].items()
            for kind, estimate in found.items()
        ),
    )
    yield Sheet(
        "Raters",
        ["dimension", "rater", "ratings", "mean", "leniency", "alpha_ordinal_without"],
        (
            [name, rater, e["ratings"], e["mean"], e["leniency"], e["alpha_without"]["value"]]
            for name, figures in dimensions
            for rater, e in figures["by_rater"].items()
        ),
    )
    yield Sheet(
        "Most disputed",
        ["item", "system", "gap", "summary"],
        ([c["item"], c["system"], c["gap"], c["summary"]] for c in report["disputed"]),
    )
