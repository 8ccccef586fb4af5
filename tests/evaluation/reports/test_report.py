import json
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.agreement_simulation import Design
from evaluation.reporting import Dataset, build_report, exports, pseudonymous, read_ratings
from evaluation.reporting.prose import findings
from evaluation.stats import Rating, Resampling, Scale
from tests.evaluation.reports.samples import full_dataset
from tests.shared_data import SHARED, needs_shared

QUICK = Resampling(resamples=200)


@pytest.fixture(scope="module")
def report():
    return build_report(full_dataset(), QUICK)


def said(report):
    return " ".join(f"{finding['lead']} {finding['text']}" for finding in report["findings"])


def test_figures_are_given_without_and_with_excluded_raters(report):
    dataset = replace(full_dataset(), excluded={})
    kept = replace(dataset, ratings=[r for r in dataset.ratings if r.rater != "R5"])
    everyone, without = (build_report(d, QUICK)["dimensions"] for d in (dataset, kept))

    assert report["dimensions"] == without != everyone
    assert report["with_excluded"]["Aim"].items() <= everyone["Aim"].items()
    assert report["signature"].endswith(
        "|seed:0|test:randomisation,holm|baseline:author|excluded:R5"
    )
    assert "R5" not in json.dumps(report["disputed"])


def test_flags_lead_the_findings(report):
    assert [finding["lead"] for finding in report["findings"][:3]] == [
        "1 rater excluded.",
        "1 rater may not have been blind.",
        "tagger was trained on 2 of the rated papers.",
    ]


def test_means_by_discipline_stand_beside_the_baseline(report):
    dataset = full_dataset()
    by_paper = {}
    for r in dataset.ratings:
        wanted = (r.system, r.dimension, dataset.paper(r.item).discipline)
        if wanted == ("lead", "Aim", "Physics") and r.rater != "R5":
            by_paper.setdefault(r.item, []).append(r.score)
    mean = report["dimensions"]["Aim"]["by_system"]["lead"]["by_discipline"]["Physics"]

    assert mean["value"] == pytest.approx(sum(sum(s) / len(s) for s in by_paper.values()) / 6)
    assert report["systems"][-1] == "author"
    assert list(report["dimensions"]) == ["Zest", "Aim"]


def test_rouge_leaves_the_author_highlights_out(report):
    found = report["dimensions"]["Aim"]["rouge"]["rougeL"]
    assert (found["summary_spearman"]["n"], found["system_kendall"]["n"]) == (36, 3)


@pytest.mark.parametrize(
    ("gap", "words"),
    [(0, "does not make them equally good"), (2, "system0 scores significantly below system1")],
)
def test_a_comparison_with_the_baseline_is_put_in_words(gap, words):
    rows = Design(system_gap=gap).rows(12)
    assert words in said(build_report(Dataset("", Scale(1, 4), rows, baseline="system1"), QUICK))


def test_a_study_too_small_for_any_significant_gap_says_so():
    rows = Design(systems=3, system_gap=9).rows(6, ("a", "b"))
    text = said(build_report(Dataset("", Scale(1, 4), rows), QUICK))
    assert "No gap between systems can be significant with fewer than 7." in text
    assert "No system is significantly ahead on any dimension." in text


def test_a_rater_who_reverses_the_scale_is_pointed_out():
    rows = Design(raters=4, per_summary=4, noise_sd=0.3).rows(30)
    rows = [r._replace(score=5 - r.score) if r.rater == "rater2" else r for r in rows]
    assert "rater2 differs most" in said(build_report(Dataset("", Scale(1, 4), rows), QUICK))


def test_disputed_summaries_come_widest_first_with_their_comments():
    data = b"item,rater,score,comment\na,x,2,\na,y,3,\nb,x,1,Wrong\nb,y,4,\nc,x,2,\nc,y,2,"
    disputed = build_report(read_ratings(data), QUICK)["disputed"]
    assert [(case["item"], case["gap"]) for case in disputed] == [("b", 3), ("a", 1)]
    assert disputed[0]["ratings"][0] == {"rater": "x", "scores": {"score": 1}, "comment": "Wrong"}


@needs_shared
def test_rankmes_skewed_scores_are_explained():
    data = (SHARED / "data" / "ratings" / "rankme_likert.csv").read_bytes()
    text = said(build_report(read_ratings(data), QUICK))
    assert "high agreement and low α on naturalness and quality" in text
    assert "87% of the ratings are 6" in text


def test_a_crowd_gets_a_small_page_and_every_pair_in_the_export():
    dataset = Dataset("", Scale(1, 4), Design(1, 70, 70).rows(1))
    files = exports(build_report(dataset, QUICK), lambda: dataset)
    assert len(files["report.html"].write()) < 150_000
    assert len(files["rater-pairs.csv"].write().splitlines()) == 1 + 70 * 69 // 2


SCORES = st.dictionaries(
    st.tuples(*map(st.sampled_from, ("abc", "stu", "xyz", "de"))), st.integers(1, 3), min_size=1
)


@settings(max_examples=60)
@given(SCORES, st.randoms())
def test_any_small_study_renders_whatever_its_row_order_and_raters_names(scores, random):
    rows = [Rating(*key, score) for key, score in scores.items()]
    names = dict(zip("xyz", random.sample(["one", "two", "three"], 3), strict=True))
    changed = random.sample([row._replace(rater=names[row.rater]) for row in rows], len(rows))
    scale = Scale(min(scores.values()), max(scores.values()))
    rouge = {row[:2]: {"rougeL": random.choice([0.1, 0.2])} for row in rows}
    first, second = (
        pseudonymous(Dataset("", scale, r, baseline="s", rouge=rouge)) for r in (rows, changed)
    )
    assert build_report(first, QUICK) == build_report(second, QUICK)

    first = replace(first, excluded={random.choice(["R1", "R9"]): "Too fast"})
    for name, export in exports(build_report(first, QUICK), lambda: first).items():
        if not name.endswith((".pdf", ".xlsx")):
            assert not re.search(rb"\b(nan|NaN|inf|None)\b", export.write())


@pytest.mark.parametrize(
    ("alpha", "words"),
    [
        (0.797, "α is 0.797. That supports tentative"),
        (0.7999, "α is 0.799. That supports tentative"),
        (0.6661, "α is 0.666. That is below 0.667"),
        (0.803, "α is 0.80. That meets"),
    ],
)
def test_rounding_never_carries_alpha_over_the_bar_that_it_misses(alpha, words):
    report = build_report(Dataset("", Scale(1, 4), Design().rows(12)), QUICK)
    (figures,) = report["dimensions"].values()
    figures["alpha_ordinal"]["value"] = alpha

    assert words in said({"findings": findings(report)})


def test_a_significant_gap_below_an_erratic_leader_is_not_denied():
    scores = {"erratic": [9, 9, 9, 0] * 3, "steady": [6] * 12, "weak": [5] * 12}
    rows = [Rating(f"p{n}", s, "R1", "fit", x) for s in scores for n, x in enumerate(scores[s])]

    text = said(build_report(Dataset("", Scale(0, 9), rows), QUICK))

    assert "No system is significantly ahead" not in text
    assert "erratic scores highest (6.75). It is not significantly ahead of any other" in text


def test_rouge_leaves_out_the_highlights_under_any_name():
    data = (
        b"item,system,rater,score,summary,reference\n"
        b"a,ours,x,3,the cat sat,the cat sat\na,sys7,x,3,The cat sat.,the cat sat\n"
        b"b,ours,x,3,dogs ran,a dog ran off\nb,sys7,x,3,A dog ran off.,a dog ran off"
    )
    assert set(read_ratings(data).rouge_scores) == {("a", "ours"), ("b", "ours")}
