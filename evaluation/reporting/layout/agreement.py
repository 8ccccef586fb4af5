"""The sections on how far raters agree."""

from collections.abc import Iterator
from functools import partial

from evaluation.reporting.building import Report
from evaluation.reporting.dataset import natural_order
from evaluation.reporting.layout.blocks import (
    Block,
    Case,
    Cell,
    Paragraph,
    Table,
    Value,
    estimate,
    optional,
    statistic,
    whole,
)
from evaluation.reporting.pictures import figures as pictures
from evaluation.reporting.prose import verdict
from evaluation.reporting.wording import HEADLINE, LABELS, count, decimal
from evaluation.stats.reliability import COMPLETE_ICCS

_HOW_TO_READ = (
    "Exact agreement is how often two raters gave a summary the same score. Ordinal α and AC2 "
    "give part credit for near misses and discount chance: 1 is perfect and 0 is no better than "
    "chance. α is the stricter when most scores are alike; it counts as reliable from 0.80 and "
    "as tentative from 0.667. Each figure has its 95% interval, and n is the number of "
    "summaries with two or more ratings."
)
_DEFINITIONS = (
    "Each percentage is worked out for every summary with two or more ratings, then averaged. "
    "Exact: the share of the summary’s pairs of ratings that are equal. Within one point: the "
    "share that differ by at most one. With the majority: the share of its ratings that give the "
    "score chosen by more than half of its raters, or 0 if there is none. So ratings of 3, 3 and "
    "4 count as 33%, 100% and 67%. Nominal α, κ and AC1 treat every disagreement alike; ordinal α "
    "and AC2 use the order of scores; interval α and the ICCs use their distance. An ICC is the "
    "reliability of one rating (1) or of a summary’s mean rating (k)."
)
_TWO_WAY = (
    " The forms with brackets use only the summaries that every rater scored; consistency "
    "forgives a rater who is always harsher."
)


def _paired(figures: Report, name: str = "percent_agreement") -> Value:
    return whole(figures[name].get("n", 0))


def _headline(figures: Report) -> list[Cell]:
    return [*(statistic(figures, name) for name in HEADLINE), _paired(figures)]


def headline_table(report: Report) -> Table:
    return Table(
        "Agreement between raters",
        ["Dimension", *HEADLINE.values(), "n", "By α"],
        [[name, *_headline(f), verdict(f)] for name, f in report["dimensions"].items()],
        _HOW_TO_READ,
    )


def agreement(report: Report) -> Iterator[Block]:
    yield pictures.distributions(report)
    yield every_statistic(report)
    for kind in ("system", "discipline"):
        rows: list[list[Cell]] = [
            [name, part, *_headline(figures[f"by_{kind}"][part])]
            for name, figures in report["dimensions"].items()
            for part in sorted(figures[f"by_{kind}"], key=natural_order)
        ]
        if len(rows) > len(report["dimensions"]):
            yield Table(
                f"Agreement by {kind}",
                ["Dimension", kind.capitalize(), *HEADLINE.values(), "n"],
                rows,
                f"Summaries of one {kind} may differ less from each other, which lowers α. "
                "The XLSX and JSON exports have every statistic.",
                detail=True,
                inline_intervals=True,
            )


def every_statistic(report: Report) -> Table:
    columns = list(report["dimensions"].values())
    complete = any("n" in figures["icc_c_1"] for figures in columns)
    partly = any(_paired(figures, "icc_c_1") != _paired(figures) for figures in columns)
    hidden = COMPLETE_ICCS if not complete else () if partly else ("icc_1_1", "icc_1_k")
    rows: list[list[Cell]] = [
        [label, *(statistic(figures, name) for figures in columns)]
        for name, label in LABELS.items()
        if name not in hidden
    ]
    rows.append(["n: summaries with two or more ratings", *map(_paired, columns)])
    if complete and partly:
        rows.append(["n: summaries that all scored", *(_paired(f, "icc_c_1") for f in columns)])
    two_way = _TWO_WAY if complete else " Two-way ICCs need five summaries that every rater scored."
    headings = ["Statistic", *report["dimensions"]]
    return Table("Every agreement statistic", headings, rows, _DEFINITIONS + two_way)


def raters(report: Report) -> Iterator[Block]:
    if report["counts"]["raters"] < 2:
        return
    if figure := pictures.rater_map(report):
        yield figure
    yield _left_out(report)
    dimensions = report["dimensions"]
    rows: list[list[Cell]] = [
        [name, " and ".join(pair["raters"]), estimate(pair["kappa"]), whole(pair["shared"])]
        for name, figures in dimensions.items()
        for pair in figures["rater_pairs"]
    ]
    if rows:
        yield Table(
            "Weighted κ for each pair of raters",
            ["Dimension", "Raters", "Cohen’s κ", "n"],
            rows,
            "Cohen’s κ with quadratic weights, on the n summaries that both raters scored. "
            "The rater-pairs export lists every pair.",
            detail=True,
            inline_intervals=True,
        )


def _left_out(report: Report) -> Table:
    columns = list(report["dimensions"].values())
    names = sorted({rater for f in columns for rater in f["by_rater"]}, key=natural_order)
    alphas = [estimate(_without_interval(f["alpha_ordinal"]), strong=True) for f in columns]
    rows: list[list[Cell]] = [["No one", whole(report["counts"]["ratings"]), Value(""), *alphas]]
    for rater in names:
        own = [f["by_rater"][rater] for f in columns if rater in f["by_rater"]]
        gaps = [effect["leniency"] for effect in own if effect["leniency"] is not None]
        rows.append(
            [
                rater,
                whole(sum(effect["ratings"] for effect in own)),
                optional(sum(gaps) / len(gaps) if gaps else None, partial(decimal, signed=True)),
                *(estimate(f["by_rater"].get(rater, {}).get("alpha_without")) for f in columns),
            ]
        )
    return Table(
        "Ordinal α with each rater left out",
        ["Left out", "Scores", "Leniency", *report["dimensions"]],
        rows,
        "Where α rises without a rater, that rater differs from the rest. Leniency is how far "
        "their scores lie above the others’ for the same summaries, in points.",
    )


def _without_interval(found: Report) -> Report:
    return found if found["value"] is None else {"value": found["value"]}


def exclusions(report: Report) -> Iterator[Block]:
    if not (excluded := report["flags"]["excluded"]):
        return
    yield Paragraph(
        "Dropping raters after seeing their scores inflates agreement, so here are the main "
        "figures both ways. Every other table leaves these raters out."
    )
    yield Table(
        "Who was excluded",
        ["Rater", "Scores", "Reason"],
        [[entry["rater"], whole(entry["ratings"]), entry["reason"]] for entry in excluded],
    )
    both = [
        (name, label, report[key][name])
        for name in report["with_excluded"]
        for label, key in (("without", "dimensions"), ("with", "with_excluded"))
    ]
    yield Table(
        "Agreement without and with the excluded raters",
        ["Dimension", "Excluded raters", *HEADLINE.values(), "n"],
        [[name, label, *_headline(figures)] for name, label, figures in both],
    )


def disputes(report: Report) -> Iterator[Block]:
    if not report["disputed"]:
        return
    yield Paragraph(
        "These are the summaries on which two raters’ scores lie furthest apart, on average over "
        "the dimensions. They often show where the rubric can be read in two ways."
    )
    for case in report["disputed"]:
        rated = case["ratings"]
        names = [n for n in report["dimensions"] if any(n in entry["scores"] for entry in rated)]
        comments = any(entry["comment"] for entry in rated)
        rows: list[list[Cell]] = [
            [entry["rater"], *(optional(entry["scores"].get(name), str) for name in names)]
            + [entry["comment"]] * comments
            for entry in rated
        ]
        system = f"{case['system']}: " if len(report["systems"]) > 1 else ""
        everyone = count(case["raters"], "rater")
        yield Case(
            system + (case["title"] or f"Item {case['item']}"),
            case["summary"],
            Table(
                f"{decimal(case['gap'])} points apart",
                ["Rater", *names] + ["Comment"] * comments,
                rows,
                f"The harshest and kindest of {everyone}." if case["raters"] > len(rows) else "",
            ),
        )
