import numpy as np
import pytest
from scipy import stats

from benchmarks.agreement_simulation import Design
from evaluation.stats import (
    Rating,
    Ratings,
    Resampling,
    Scale,
    compare_systems,
    mean_score,
    papers_needed,
    typical_spread,
)
from evaluation.stats.correlation import correlations
from evaluation.stats.systems import holm


def simulated(papers, **design):
    return Design(**design).ratings(papers, np.random.default_rng(1))


def gaps(ratings):
    means = ratings.units.mean.reshape(-1, 2)
    return means[:, 1] - means[:, 0]


def test_each_summary_counts_once_however_many_rated_it():
    rows = [Rating("a", "s", rater, "d", 4) for rater in "xyz"] + [Rating("b", "s", "x", "d", 1)]
    assert mean_score(Ratings.of(rows, Scale(1, 4))).value == 2.5


@pytest.mark.parametrize("papers", [100, 3_000])
def test_a_large_studys_interval_is_close_to_the_t_interval(papers):
    ratings = simulated(papers)
    by_paper = ratings.units.mean.reshape(-1, 2).mean(axis=1)
    low, high = stats.ttest_1samp(by_paper, 0).confidence_interval()
    found = mean_score(ratings)
    assert (found.low, found.high) == pytest.approx((low, high), abs=0.08 * (high - low))


@pytest.mark.parametrize(("papers", "tolerance"), [(12, 1e-12), (16, 0.015)])
def test_comparison_matches_scipys_exact_test(papers, tolerance):
    ratings = simulated(papers)
    [pair] = compare_systems(ratings, baseline="system0")
    exact = stats.permutation_test(
        (gaps(ratings),), np.mean, permutation_type="samples", n_resamples=np.inf
    )
    assert (pair.first, pair.second) == ("system1", "system0")
    assert pair.p == pytest.approx(exact.pvalue, abs=tolerance)
    assert pair.difference.value == pytest.approx(gaps(ratings).mean())
    t = stats.ttest_1samp(gaps(ratings), 0).statistic
    assert pair.effect_size == pytest.approx(t / np.sqrt(papers))
    assert (pair.wins, pair.losses) == ((gaps(ratings) > 0).sum(), (gaps(ratings) < 0).sum())


def test_systems_are_compared_only_on_papers_that_they_share():
    scores = [("a", "x", 4), ("a", "y", 3), ("b", "x", 1), ("c", "z", 2)]
    rows = [Rating(item, system, "r", "d", score) for item, system, score in scores]
    [pair] = compare_systems(Ratings.of(rows, Scale(1, 4)))
    assert (pair.first, pair.difference.value, pair.difference.n, pair.p) == ("x", 1, 1, 1)


def test_holm_by_hand():
    assert holm(np.array([0.04, 0.01, 0.03, 0.005])) == pytest.approx([0.06, 0.03, 0.06, 0.02])
    assert holm(np.array([0.6, 0.9])) == pytest.approx([1, 1])


def test_a_clear_gap_stays_significant_among_many_systems():
    pairs = compare_systems(simulated(40, systems=12, system_gap=3), Resampling(200))
    assert min(pair.p_holm for pair in pairs) < 0.01


def test_papers_needed_matches_published_tables_for_the_paired_t_test():
    assert [papers_needed(d, 1) for d in (0.2, 0.5, 0.8)] == [199, 34, 15]
    assert papers_needed(0.5, 1, comparisons=5) == 51


def test_papers_needed_leaves_a_randomisation_test_able_to_reject():
    assert papers_needed(1, 0) == papers_needed(50, 1) == 6


def test_more_ratings_a_summary_need_fewer_papers():
    one, five = (papers_needed(0.3, typical_spread(Scale(1, 4), k)) for k in (1, 5))
    assert one > 2 * five


def test_correlations_match_scipy_and_skip_unknown_metrics():
    units = simulated(15, systems=6).units
    metric = (units.mean + np.random.default_rng(0).normal(0, 2, len(units))).round(1)
    metric[units.system == 5] = np.nan
    found = correlations(units, metric, Resampling(200))
    x, y = (values.reshape(15, 6)[:, :5] for values in (metric, units.mean))
    assert {name: estimate.value for name, estimate in found.items()} == pytest.approx(
        {
            "summary_pearson": stats.pearsonr(x.ravel(), y.ravel()).statistic,
            "summary_spearman": stats.spearmanr(x.ravel(), y.ravel()).statistic,
            "system_pearson": stats.pearsonr(x.mean(axis=0), y.mean(axis=0)).statistic,
            "system_kendall": stats.kendalltau(x.mean(0).round(9), y.mean(0).round(9)).statistic,
        }
    )


def test_correlations_say_why_they_are_undefined():
    units = simulated(5).units
    found = correlations(units, np.full(len(units), 0.3), Resampling(200))
    assert "do not vary" in found["summary_spearman"].reason
    assert "three systems" in found["system_kendall"].reason
