"""How often 95% intervals hold the true value, and how often tests reject a true null.

The truth is each statistic's value on a very large study. The real populations are drawn from,
paper by paper, with replacement. The coverage target is for the mean over the populations, so
read the single cells too. Takes about five minutes.
"""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from benchmarks.agreement_simulation import Design
from evaluation.reporting import read_ratings
from evaluation.stats import (
    Estimate,
    Ratings,
    Resampling,
    agreement,
    compare_systems,
    mean_score,
    papers_needed,
)
from evaluation.stats.correlation import correlations
from evaluation.stats.raters import RaterPairs
from evaluation.stats.reliability import replicates
from tests.shared_data import SHARED

Population = Callable[[int, np.random.Generator], Ratings]

STUDIES, SIZES, VERY_MANY = 1_000, (12, 100), 60_000
COVERAGE, REJECTION, POWER = (93, 98), (2, 6.5), (75, 85)
DESIGNS = {
    "typical": Design(),
    "1 system": Design(systems=1),
    "low": Design(paper_sd=0.3, summary_sd=0.3, noise_sd=1),
    "high": Design(raters=3, paper_sd=0.7, summary_sd=0.7, noise_sd=0.3),
    "skewed": Design(cuts=(-2.2, -1.5, -0.7)),
    "clustered": Design(6, 3, paper_sd=0.9, summary_sd=0.3, cuts=(-1.5, -0.5, 0.5, 1.5)),
}
REAL = {
    "SE coh.": ("summeval_expert", "coherence"),
    "SE flu.": ("summeval_expert", "fluency"),
    "Newsroom": ("newsroom", "informativeness"),
}


def populations() -> Iterator[tuple[str, Population]]:
    yield from ((name, design.ratings) for name, design in DESIGNS.items())
    for name, (file, dimension) in REAL.items():
        if (path := SHARED / "data" / "ratings" / f"{file}.csv").exists():
            dataset = read_ratings(path.read_bytes())
            yield name, _drawing_from(Ratings.of(dataset.ratings, dataset.scale).on(dimension))


def _drawing_from(real: Ratings) -> Population:
    rows = np.arange(len(real)).reshape(len(real.items), -1)

    def draw(papers: int, random: np.random.Generator) -> Ratings:
        chosen = rows[random.integers(len(rows), size=papers)].ravel()
        names = ("system", "rater", "dimension", "score")
        columns = {name: getattr(real, name)[chosen] for name in names}
        return replace(real, item=np.arange(papers).repeat(rows.shape[1]), **columns)

    return draw


def estimates(ratings: Ratings, random: np.random.Generator) -> dict[str, Estimate]:
    resampling = Resampling(seed=int(random.integers(2**31)))
    found = agreement(ratings, resampling)
    found["mean"] = mean_score(ratings.where(ratings.system == 0), resampling)
    first_two = ratings.where(ratings.system < 2)
    for pair in compare_systems(first_two, resampling, baseline=ratings.systems[0]):
        found["difference"] = pair.difference
    if len(ratings.raters) == 3:
        found["pair_kappa"] = RaterPairs(ratings).estimate(0, resampling)
    units = ratings.units
    metric = units.mean + random.normal(0, 1.5, len(units))
    by_summary = correlations(units, metric, resampling)
    return found | {name: by_summary[name] for name in ("summary_pearson", "summary_spearman")}


def other_methods(ratings: Ratings) -> dict[str, tuple[float, float]]:
    """Intervals for ordinal alpha that the report's own should beat."""
    samples, _ = replicates(ratings, Resampling())
    alpha = replace(samples, values=samples.values[4:5], lowest=-1.0)
    drawn = alpha.values[0, -alpha.resampling.resamples :]
    ends = {"percentile": np.nanquantile(drawn, [0.025, 0.975])[:, None]}
    ends |= {"BCa alone": alpha.bca(), "Wilson alone": alpha.wilson()}
    return {f"(α by {name})": (low[0], high[0]) for name, (low, high) in ends.items()}


def coverage(population: Population, papers: int, truth: dict[str, float]) -> dict[str, float]:
    random, hits = np.random.default_rng(papers), defaultdict(list)
    for _ in range(STUDIES):
        ratings = population(papers, random)
        for name, found in estimates(ratings, random).items():
            if found.low is not None and name in truth:
                hits[name].append(found.low <= truth[name] <= found.high)
        for name, (low, high) in other_methods(ratings).items():
            hits[name].append(low <= truth["alpha_ordinal"] <= high)
    return {name: 100 * float(np.mean(values)) for name, values in hits.items()}


def rejections(design: Design, papers: int, studies: int) -> float:
    """The percentage of studies in which any pair differs significantly after Holm."""
    random = np.random.default_rng(papers)
    tests = (
        compare_systems(design.ratings(papers, random), Resampling(200, seed))
        for seed in range(studies)
    )
    return 100 * float(np.mean([min(pair.p_holm for pair in pairs) <= 0.05 for pairs in tests]))


def check(name: str, value: float, target: tuple[float, float], detail: str = "") -> bool:
    met = target[0] <= value <= target[1]
    print(
        f"{name:28}{detail}{value:7.1f}  (target {target[0]} to {target[1]}){' MISSED' * (not met)}"
    )
    return met


def check_intervals() -> Iterator[bool]:
    found: dict[int, dict[str, dict[str, float]]] = {papers: {} for papers in SIZES}
    for name, population in populations():
        random = np.random.default_rng(0)
        on_very_many = estimates(population(VERY_MANY, random), random)
        truth = {key: e.value for key, e in on_very_many.items() if e.value is not None}
        for papers in SIZES:
            found[papers][name] = coverage(population, papers, truth)
    for papers, columns in found.items():
        print(f"\n{f'Coverage at {papers} papers':28}{''.join(f'{c:>10}' for c in columns)}   mean")
        for statistic in sorted({name for column in columns.values() for name in column}):
            values = [column.get(statistic, np.nan) for column in columns.values()]
            cells = "".join(f"{value:10.1f}" for value in values).replace("nan", "  -")
            if statistic.startswith("("):
                print(f"{statistic:28}{cells}{np.nanmean(values):7.1f}")
            else:
                yield check(statistic, float(np.nanmean(values)), COVERAGE, cells)


def check_tests() -> Iterator[bool]:
    print("\nRejections of a true null")
    nulls = {
        "one pair": Design(),
        "skewed": DESIGNS["skewed"],
        "few ties": Design(cuts=tuple(np.linspace(-3, 3, 100))),
        "six pairs": Design(systems=4),
    }
    for papers in SIZES:
        for name, design in nulls.items():
            rate = rejections(replace(design, system_gap=0), papers, 2 * STUDIES)
            yield check(f"{name}, {papers} papers", rate, REJECTION)
    [pair] = compare_systems(Design().ratings(VERY_MANY, np.random.default_rng(0)))
    papers = papers_needed(pair.difference.value or 0, pair.spread or 0)
    print("\nPower at the number of papers advised")
    yield check(f"{papers} papers", rejections(Design(), papers, STUDIES), POWER)


if __name__ == "__main__":
    sys.exit(int(not all([*check_intervals(), *check_tests()])))
