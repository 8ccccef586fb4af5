"""Every agreement statistic for one dimension's ratings, with its interval or its reason."""

import numpy as np

from evaluation.stats import coefficients, icc
from evaluation.stats.intervals import Estimate, Replicates
from evaluation.stats.ratings import Floats, Ratings
from evaluation.stats.resampling import DEFAULT_RESAMPLING, Papers, Resampling, resample

PERCENTAGES = ("percent_agreement", "percent_within_one", "percent_majority")
COEFFICIENTS = (
    "alpha_nominal",
    "alpha_ordinal",
    "alpha_interval",
    "fleiss_kappa",
    "gwet_ac1",
    "gwet_ac2",
    "icc_oneway",
)
COMPLETE_ICCS = ("icc_1_1", "icc_a_1", "icc_c_1", "icc_1_k", "icc_a_k", "icc_c_k")
STATISTICS = (*PERCENTAGES, *COEFFICIENTS, "icc_oneway_mean", *COMPLETE_ICCS)

MIN_COMPLETE_UNITS = 5
_NO_VARIATION = "Every score is the same, so agreement cannot be told from chance."
_NO_SPREAD = "An ICC needs two or more summaries whose mean scores differ."


def agreement(ratings: Ratings, resampling: Resampling = DEFAULT_RESAMPLING) -> dict[str, Estimate]:
    """An estimate for each of STATISTICS; `n` counts the summaries with two or more ratings."""
    if reason := _why_undefined(ratings):
        return dict.fromkeys(STATISTICS, Estimate.undefined(reason))
    samples, per_unit = replicates(ratings, resampling)
    found = dict(zip(PERCENTAGES + COEFFICIENTS, samples.estimates(_NO_SPREAD), strict=True))
    if not _varies(ratings):
        found |= dict.fromkeys(COEFFICIENTS, Estimate.undefined(_NO_VARIATION, samples.n))
    found["icc_oneway_mean"] = _of_the_mean(found["icc_oneway"], per_unit)
    return found | _complete_iccs(ratings, resampling)


def replicates(ratings: Ratings, resampling: Resampling) -> tuple[Replicates, float]:
    """PERCENTAGES and COEFFICIENTS on every resample, and the mean number of ratings a unit."""
    units, papers = ratings.units, Papers(ratings.units.item)
    pairs = coefficients.disagreeing_pairs(units.counts)
    by_paper = coefficients.agreement_sums(units, papers) | icc.icc_sums(ratings, papers)
    by_paper["coincidences"] = coefficients.coincidences(
        units.counts, pairs, papers.group, papers.groups
    )
    sums = resample(by_paper, resampling)
    values = [
        coefficients.percent(sums, "exact"),
        coefficients.percent(sums, "within_one"),
        coefficients.percent(sums, "majority"),
        coefficients.krippendorff_alpha(sums, pairs, "nominal"),
        coefficients.krippendorff_alpha(sums, pairs, "ordinal"),
        coefficients.krippendorff_alpha(sums, pairs, "interval"),
        coefficients.fleiss_kappa(sums),
        coefficients.gwet_ac1(sums),
        coefficients.gwet_ac2(sums),
        icc.one_way(sums),
    ]
    lowest = np.repeat([0.0, -1.0], [len(PERCENTAGES), len(COEFFICIENTS)])
    paired_papers, paired = np.count_nonzero(by_paper["paired"]), int(sums["paired"][0])
    samples = Replicates(np.array(values), resampling, int(paired_papers), paired, lowest)
    return samples, float(icc.ratings_per_unit(sums)[0])


def _why_undefined(ratings: Ratings) -> str:
    if not len(ratings):
        return "There are no ratings."
    if ratings.rater.min() == ratings.rater.max():
        return "There is only one rater."
    if ratings.units.size.max() < 2:
        return "No summary was rated by two or more raters."
    return ""


def _varies(ratings: Ratings) -> bool:
    units = ratings.units
    return bool(np.count_nonzero(units.counts[units.size >= 2].sum(axis=0)) > 1)


def _complete_iccs(ratings: Ratings, resampling: Resampling) -> dict[str, Estimate]:
    """The six textbook forms, on the summaries that every rater scored."""
    raters = len(np.unique(ratings.rater))
    complete = ratings.where((ratings.units.size == raters)[ratings.units.of_rating])
    units = complete.units
    if len(units) < MIN_COMPLETE_UNITS:
        reason = f"Fewer than {MIN_COMPLETE_UNITS} summaries were scored by every rater."
        return dict.fromkeys(COMPLETE_ICCS, Estimate.undefined(reason, len(units)))
    papers = Papers(units.item)
    by_paper = icc.icc_sums(complete, papers) | {"rater_totals": icc.rater_totals(complete)}
    sums = resample(by_paper, resampling)
    values: Floats = np.array(
        [icc.one_way(sums), icc.two_way_agreement(sums), icc.two_way_consistency(sums)]
    )
    reason = _NO_SPREAD if _varies(complete) else _NO_VARIATION
    single = Replicates(values, resampling, papers.groups, len(units)).estimates(reason)
    means = [_of_the_mean(estimate, raters) for estimate in single]
    return dict(zip(COMPLETE_ICCS, single + means, strict=True))


def _of_the_mean(single: Estimate, k: float) -> Estimate:
    """Spearman-Brown: k r / (1 + (k - 1) r), the reliability of a mean of k ratings.

    It falls without limit as r nears -1 / (k - 1), so the interval is cut at -1.
    """

    def stepped_up(r: float) -> float:
        return k * r / (1 + (k - 1) * r) if 1 + (k - 1) * r > 1e-9 else -np.inf

    if single.value is None:
        return single
    if np.isinf(value := stepped_up(single.value)):
        return Estimate.undefined(_NO_SPREAD, single.n)
    if single.low is None or single.high is None:
        return Estimate(value, n=single.n, reason=single.reason)
    low = max(stepped_up(single.low), min(value, -1))
    return Estimate(value, low, stepped_up(single.high), single.n)
