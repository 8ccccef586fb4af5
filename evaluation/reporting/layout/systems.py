"""The sections on how the systems compare."""

from collections.abc import Iterator

from evaluation.reporting.building import Report
from evaluation.reporting.dataset import ROUGE_METRICS, natural_order
from evaluation.reporting.layout.blocks import (
    Block,
    Cell,
    Paragraph,
    Table,
    Value,
    estimate,
    optional,
    whole,
)
from evaluation.reporting.pictures import figures as pictures
from evaluation.reporting.prose import leaders
from evaluation.reporting.wording import count, decimal, p_value
from evaluation.stats.power import SIGNIFICANCE

_MEANS = (
    "The mean over n summaries of each summary’s mean rating, with a 95% interval that resamples "
    "papers."
)
_TESTS = (
    "The difference is the first system’s score less the second’s, on the n papers that they "
    "share; d is the difference in standard deviations, and won–tied–lost counts papers. p is from "
    "a paired randomisation test, and Holm’s p allows for all the pairs tested on the dimension: "
    "bold marks 0.05 or less. The intervals make no such allowance. “Not significantly worse” is "
    "not “as good”: read the interval for the gaps that remain possible."
)


def _label(report: Report, system: str) -> str:
    marks = ["baseline"] * (system == report["settings"]["baseline"])
    marks += [
        "trained on rated papers" for e in report["flags"]["trained_on"] if system == e["system"]
    ]
    return f"{system} ({', '.join(marks)})" if marks else system


def systems(report: Report) -> Iterator[Block]:
    if not report["systems"]:
        return
    yield pictures.means(report)
    yield means_table(report)
    yield from _by_discipline(report)
    if figure := pictures.distributions_by_system(report):
        yield figure
    yield from _comparisons(report["dimensions"], "Paired comparisons")


def means_table(report: Report) -> Table:
    columns = list(report["dimensions"].values())
    best = [leaders(figures) if figures["comparisons"] else [] for figures in columns]
    rows: list[list[Cell]] = []
    for system in report["systems"]:
        parts = [figures["by_system"].get(system, {}) for figures in columns]
        cells = [
            estimate(part.get("mean"), strong=system in top and len(top) < len(report["systems"]))
            for part, top in zip(parts, best, strict=True)
        ]
        rows.append([_label(report, system), *cells, whole(max(p.get("items", 0) for p in parts))])
    bold = any(isinstance(cell, Value) and cell.strong for row in rows for cell in row)
    key = " Where systems differ, bold marks the highest and those not significantly below it."
    return Table("Mean scores", ["System", *report["dimensions"], "n"], rows, _MEANS + key * bold)


def _by_discipline(report: Report) -> Iterator[Table]:
    columns = list(report["dimensions"].values())
    disciplines = sorted({name for f in columns for name in f["by_discipline"]}, key=natural_order)
    rows: list[list[Cell]] = []
    for discipline in [*disciplines, None] if disciplines else ():
        for system in report["systems"]:
            parts = [figures["by_system"].get(system, {}) for figures in columns]
            means = [
                part.get("by_discipline", {}).get(discipline) if discipline else part.get("mean")
                for part in parts
            ]
            if n := max(mean["n"] if mean else 0 for mean in means):
                names = [discipline or "All", _label(report, system)]
                rows.append([*names, *map(estimate, means), whole(n)])
    if rows:
        headings = ["Discipline", "System", *report["dimensions"], "n"]
        explanation = _MEANS + " An interval from a handful of papers is only a rough guide."
        yield Table("Mean scores by discipline", headings, rows, explanation)


def _comparisons(dimensions: Report, caption: str, *, detail: bool = False) -> Iterator[Table]:
    rows: list[list[Cell]] = [
        [
            name,
            f"{pair['first']} − {pair['second']}",
            estimate(pair["difference"], signed=True),
            optional(pair["effect_size"]),
            Value(f"{pair['wins']}–{pair['ties']}–{pair['losses']}"),
            Value(p_value(pair["p"])),
            Value(p_value(pair["p_holm"]), strong=pair["p_holm"] <= SIGNIFICANCE),
            whole(pair["difference"]["n"]),
        ]
        for name, figures in dimensions.items()
        for pair in sorted(
            figures["comparisons"],
            key=lambda pair: (natural_order(pair["first"]), natural_order(pair["second"])),
        )
    ]
    headings = ["Dimension", "Systems", "Difference", "d", "Won–tied–lost", "p", "Holm’s p", "n"]
    if rows:
        yield Table(caption, headings, rows, _TESTS, detail=detail, inline_intervals=True)


def with_excluded(report: Report) -> Iterator[Block]:
    if not (everyone := report["with_excluded"]):
        return
    names = dict.fromkeys(
        [*report["systems"], *(s for f in everyone.values() for s in f["by_system"])]
    )
    rows: list[list[Cell]] = [
        [_label(report, system), label]
        + [estimate(f["by_system"].get(system, {}).get("mean")) for f in report[key].values()]
        for system in names
        for label, key in (("without", "dimensions"), ("with", "with_excluded"))
    ]
    headings = ["System", "Excluded raters", *everyone]
    yield Table("Mean scores without and with the excluded raters", headings, rows)
    yield from _comparisons(everyone, "Paired comparisons with the excluded raters", detail=True)


def planning(report: Report) -> Iterator[Block]:
    if not (plans := list(report["planning"].values())):
        return
    several = any(plan["comparisons"] > 1 for plan in plans)
    rows: list[list[Cell]] = [
        [f"{needs[0]['gap']:g} point" + "s" * (needs[0]["gap"] != 1)]
        + [
            Value(f"{n['papers']:,}" + (f" ({n['papers_corrected']:,})" if several else ""))
            for n in needs
        ]
        for needs in zip(*(plan["needed"] for plan in plans), strict=True)
    ]
    rows.append(["SD of differences", *(Value(decimal(plan["spread"])) for plan in plans)])
    yield Table(
        "Papers needed to detect a gap",
        ["True gap", *report["planning"]],
        rows,
        "The papers that give an 80% chance of a significant result at the 5% level, for one pair "
        "of systems rated as these were"
        + ("; in brackets, when all pairs are tested together" if several else "")
        + f". This study has {count(report['counts']['papers'], 'paper')}.",
    )


def rouge(report: Report) -> Iterator[Block]:
    columns = {
        "summary_spearman": "By summary, ρ",
        "summary_pearson": "By summary, r",
    }
    found_by_metric = [
        found for f in report["dimensions"].values() for found in f["rouge"].values()
    ]
    by_system = "By system, it is undefined: that needs three or more whose scores vary."
    if any(found["system_kendall"]["value"] is not None for found in found_by_metric):
        columns |= {"system_kendall": "By system, τ", "system_pearson": "By system, r"}
        by_system = (
            "By system, each system’s mean is one point (Kendall’s τ-b, Pearson’s r), and the "
            "interval speaks only for these systems."
        )
    rows: list[list[Cell]] = [
        [
            name,
            ROUGE_METRICS[metric],
            *(estimate(found[key]) for key in columns),
            whole(found["summary_pearson"].get("n", 0)),
        ]
        for name, figures in report["dimensions"].items()
        for metric, found in figures["rouge"].items()
    ]
    if rows:
        yield Paragraph(
            "Could ROUGE have stood in for the raters? A correlation of 1 means that it ranks "
            "summaries as they did, and 0 that it says nothing about their scores."
        )
        yield Table(
            "Correlation of ROUGE with the ratings",
            ["Dimension", "Metric", *columns.values(), "n"],
            rows,
            "ROUGE is F1 against the author highlights. They and the baseline are left out. By "
            "summary, each of n summaries is one point (Spearman’s ρ, Pearson’s r). " + by_system,
        )
