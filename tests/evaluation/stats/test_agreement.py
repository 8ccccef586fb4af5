import json
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import cohen_kappa_score

from benchmarks.agreement_simulation import Design
from evaluation.reporting import read_ratings
from evaluation.stats import (
    STATISTICS,
    Rating,
    Ratings,
    Resampling,
    Scale,
    agreement,
    rater_effects,
)
from evaluation.stats.raters import RaterPairs
from papers.errors import InputError
from tests.shared_data import SHARED, needs_shared

QUICK = Resampling(resamples=200)


def rows_of(*units):
    """Each unit is a string with one digit, or a dot, for each rater."""
    return [
        Rating(f"p{item}", "s", f"r{rater}", "d", int(score))
        for item, unit in enumerate(units)
        for rater, score in enumerate(unit)
        if score != "."
    ]


def measure(*units, top=5):
    return agreement(Ratings.of(rows_of(*units), Scale(1, top)), QUICK)


def test_krippendorffs_published_example():
    units = "11.1 2232 3333 3333 2222 1234 4444 1121 2222 .555 ..11 .3.."
    found = measure(*units.split())
    alphas = [found[f"alpha_{metric}"].value for metric in ("nominal", "ordinal", "interval")]
    assert alphas == pytest.approx([0.743, 0.815, 0.849], abs=5e-4)
    assert found["alpha_ordinal"].n == 11


def test_shrout_and_fleiss_published_example():
    table = [[9, 2, 5, 8], [6, 1, 3, 2], [8, 4, 6, 8], [7, 1, 2, 6], [10, 5, 6, 9], [6, 2, 4, 7]]
    found = measure(*table, top=10)
    published = {"1_1": 0.17, "a_1": 0.29, "c_1": 0.71, "1_k": 0.44, "a_k": 0.62, "c_k": 0.91}
    assert {form: round(found[f"icc_{form}"].value, 2) for form in published} == published


def test_percentages_by_hand():
    found = measure("334", "124", "22.", "4..")
    assert found["percent_agreement"].value == pytest.approx((1 / 3 + 0 + 1) / 3)
    assert found["percent_within_one"].value == pytest.approx((1 + 1 / 3 + 1) / 3)
    assert found["percent_majority"].value == pytest.approx((2 / 3 + 0 + 1) / 3)


def test_interval_alpha_on_a_slider_matches_its_definition():
    scores = np.random.default_rng(0).integers(1, 101, (300, 4))
    alpha = measure(*scores.tolist(), top=100)["alpha_interval"]
    assert alpha.value == pytest.approx(1 - scores.var(axis=1, ddof=1).mean() / scores.var(ddof=1))


def test_one_way_icc_with_unequal_numbers_of_ratings_by_hand():
    between, within, k = 10.8, 2 / 3, 2.4
    expected = (between - within) / (between + (k - 1) * within)
    assert measure("123", ".55")["icc_oneway"].value == pytest.approx(expected)


@needs_shared
def test_every_statistic_matches_the_reference_packages():
    folder = SHARED / "data" / "ratings"
    files = json.loads((folder / "expected.json").read_text())
    compared = 0
    for file, dimensions in files.items():
        for name, known in dimensions.items():
            if "_" in (file[0], name[0]):
                continue
            scale = Scale(known["categories"][0], known["categories"][-1])
            rows = read_ratings((folder / f"{file}.csv").read_bytes()).ratings
            found = agreement(Ratings.of(rows, scale).on(name), QUICK)
            expected = {key: known[key] for key in STATISTICS if isinstance(known.get(key), float)}
            expected["fleiss_kappa"] = known["fleiss_kappa_irrcac"]["value"]
            expected["gwet_ac1"] = known["gwet_ac1"]["value"]
            expected["gwet_ac2"] = known["gwet_ac2"]["ordinal"]["value"]
            for form, icc in (known["icc"] or {}).items():
                if form.startswith("ICC"):
                    expected[f"icc_{form[4].lower()}_{form[6]}"] = icc["value"]
            assert {key: found[key].value for key in expected} == pytest.approx(expected, abs=1e-6)
            assert found["alpha_ordinal"].n == known["n_pairable_units"]
            compared += len(expected)
    assert compared == 14 * 7 + 11 * 6


@pytest.mark.parametrize(
    ("units", "reason"),
    [((), "no ratings"), (("1", "2", "3"), "only one rater"), (("1.", ".2"), "No summary was")],
)
def test_without_shared_summaries_everything_is_undefined(units, reason):
    for estimate in measure(*units).values():
        assert estimate.value is None
        assert reason in estimate.reason


def test_without_variation_only_the_percentages_are_defined():
    for name, estimate in measure(*["333"] * 6, "5..").items():
        if name.startswith("percent"):
            assert estimate.value == 1
            assert estimate.low < 0.7
        else:
            assert estimate.value is None
            assert "Every score is the same" in estimate.reason


def test_one_paper_gives_a_value_and_no_interval():
    estimate = measure("334")["percent_agreement"]
    assert (estimate.value, estimate.low) == (pytest.approx(1 / 3), None)
    assert "two or more papers" in estimate.reason


@given(st.lists(st.text("1234.", min_size=3, max_size=3), max_size=7), st.randoms())
def test_row_order_and_raters_names_change_nothing(units, random):
    rows = rows_of(*units)
    names = dict(zip(["r0", "r1", "r2"], random.sample("xyz", 3), strict=True))
    changed = random.sample([row._replace(rater=names[row.rater]) for row in rows], len(rows))
    before, after = (agreement(Ratings.of(r, Scale(1, 4)), QUICK) for r in (rows, changed))
    for name, estimate in before.items():
        assert vars(after[name]) == pytest.approx(vars(estimate))
        if estimate.low is not None:
            assert -np.inf < estimate.low <= estimate.value <= estimate.high <= 1 + 1e-9
        else:
            assert estimate.reason


def test_copying_a_papers_summaries_does_not_narrow_the_interval():
    rows = Design(systems=1).rows(20)
    copies = [row._replace(system=str(copy)) for row in rows for copy in range(10)]
    once, copied = (agreement(Ratings.of(r, Scale(1, 4)))["gwet_ac2"] for r in (rows, copies))
    assert (copied.low, copied.high) == pytest.approx((once.low, once.high))


def test_intervals_follow_the_seed():
    ratings = Design().ratings(12, np.random.default_rng(0))
    first, again, other = (agreement(ratings, Resampling(seed=seed)) for seed in (1, 1, 2))
    assert first == again != other


def test_intervals_cover_the_truth_at_twelve_papers():
    random = np.random.default_rng(5)
    truth = agreement(Design().ratings(20_000, random), QUICK)
    studies = [agreement(Design().ratings(12, random)) for _ in range(300)]
    for name in ("percent_agreement", "alpha_ordinal", "gwet_ac2"):
        covered = np.mean([s[name].low <= truth[name].value <= s[name].high for s in studies])
        assert 0.93 <= covered <= 0.99


def test_leaving_a_rater_out_equals_deleting_their_rows():
    rows = [row for at, row in enumerate(Design().rows(15)) if at % 5]
    for rater, effect in rater_effects(Ratings.of(rows, Scale(1, 4))).items():
        rest = Ratings.of([row for row in rows if row.rater != rater], Scale(1, 4))
        expected = agreement(rest, QUICK)["alpha_ordinal"]
        assert effect.alpha_without.value == pytest.approx(expected.value)
        assert effect.alpha_without.n == expected.n


def test_leniency_by_hand():
    effects = rater_effects(Ratings.of(rows_of("422", "21.", "1.."), Scale(1, 4)))
    assert effects["r0"].leniency == pytest.approx((2 + 1) / 2)


def test_pairs_kappa_matches_scikit_learn():
    rows = Design(raters=4).rows(20)
    pairs = RaterPairs(Ratings.of(rows, Scale(1, 4)))
    assert [*map(pairs.names, range(6))] == [*combinations(sorted({r.rater for r in rows}), 2)]
    for at in range(6):
        a, b = ({r[:2]: r.score for r in rows if r.rater == name} for name in pairs.names(at))
        shared = sorted(a.keys() & b)
        expected = cohen_kappa_score(
            [a[u] for u in shared], [b[u] for u in shared], labels=[1, 2, 3, 4], weights="quadratic"
        )
        found = pairs.estimate(at, QUICK)
        assert (found.value, found.n) == (pytest.approx(expected), len(shared))


def test_pairs_kappa_is_undefined_when_a_rater_never_varies():
    pairs = RaterPairs(Ratings.of(rows_of("41", "42", "44"), Scale(1, 4)))
    assert pairs.estimate(0, QUICK).value is None


def test_ratings_refuse_what_would_give_wrong_figures():
    with pytest.raises(InputError, match="not on the scale"):
        Ratings.of(rows_of("15"), Scale(1, 4))
    with pytest.raises(InputError, match="twice"):
        Ratings.of(rows_of("12") * 2, Scale(1, 4))
    with pytest.raises(ValueError, match="one dimension at a time"):
        agreement(Ratings.of(Design().rows(2, ("a", "b")), Scale(1, 4)))
