"""Results as plain-text tables."""

from collections.abc import Iterable, Sequence
from typing import Any

from citations.values import Facet

Result = dict[str, Any]

_REFERENCES = ("abstract", "human", "community", "community_untagged")


def table(title: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    cells = [list(headings), *([_cell(value) for value in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)
    return "\n".join([title, *lines, ""])


def _cell(value: object) -> str:
    return f"{value:.3f}" if isinstance(value, float) else str(value or "-")


def run_line(record: Result) -> str:
    return (
        f"{record['topic']}: {record['citances']} citances by {record['matcher']}, "
        f"{record['words']} words by {record['summarizer']}"
    )


def trained(result: Result) -> str:
    return (
        f"Trained on {result['citances']} citances of {result['papers']} papers: "
        f"version {result['version']}, in {result['folder']}."
    )


def scores(result: Result) -> str:
    task_1 = (
        [name, each["gold_files"], *each["micro"].values(), each["macro"]["f1"]]
        for name, each in result.items()
        if name.startswith("1") and each["gold_files"]
    )
    measures = ("rouge2", "rouge_su_official", "rouge_su4_true")
    task_2 = (
        [name, each["gold_files"], *(each[measure]["f1"] for measure in measures)]
        for name in _REFERENCES
        if (each := result[f"2_{name}"])["gold_files"]
    )
    headings = ("Reference", "Gold files", "ROUGE-2", "SU4, official", "SU4, true")
    return "\n".join(
        [
            table("Task 1", ("", "Gold files", "Precision", "Recall", "F1", "Macro F1"), task_1),
            table("Task 2, F1", headings, task_2),
        ]
    )


def validation(result: Result) -> str:
    keys = ("precision", "recall", "f1", "low", "high", "official_1A", "official_1B")
    parts = [
        table(
            f"Task 1A: {result['citances']} citances of {result['papers']} held-out papers",
            ("Matcher", "Precision", "Recall", "F1", "95% from", "to", "Official 1A", "1B"),
            ([name, *(each[key] for key in keys)] for name, each in result["matchers"].items()),
        ),
        table(
            "Calibration",
            ("Matcher", "Up to", "Sentences", "Mean confidence", "Share chosen"),
            (
                [name, *band.values()]
                for name, each in result["matchers"].items()
                for band in each.get("calibration", ())
            ),
        ),
        table(
            "Task 1B, given the gold sentences",
            ("Classifier", "Accuracy", "Macro F1", *(facet.label for facet in Facet)),
            (
                [name, each["accuracy"], each["macro_f1"], *each["f1"].values()]
                for name, each in result["facets"].items()
            ),
        ),
    ]
    for measure, title in (("rouge2", "ROUGE-2"), ("rouge_su_official", "official SU4")):
        rows = [
            [r["summarizer"], r["style"], round(r["words"]), *map(r[measure].get, _REFERENCES)]
            for r in result["summaries"]
        ]
        headings = ("Summariser", "Style", "Words", *_REFERENCES)
        parts += [table(f"Task 2, {title} F1", headings, rows)] if rows else []
    return "\n".join(parts)


def comparison(result: Result) -> str:
    return table(
        "Ten-fold comparison, weighted by class size",
        ("Stage", "Classifier", "Precision", "Recall", "F1", "F1, folds by paper"),
        (
            [row["stage"], row["classifier"], *row["instances"].values(), row["papers"]["f1"]]
            for row in result["classifiers"]
        ),
    )
