"""An experiment's tables and plots, as Markdown, JSON and SVG."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np

from papers.progress import Progress
from papers.version import VERSION
from summarizer.experiments.plan import BASELINE, BEST, TABLES, Row
from summarizer.experiments.plots import plot_lengths, plot_sections, section_shares
from summarizer.experiments.running import Experiment, Outcome, Sample
from summarizer.highlights.scoring import randomisation_test

FORMAT_VERSION = 1
ALL = "All"


def write_report(experiment: Experiment, folder: Path, progress: Progress) -> str:
    """Run whatever has not been run, write the results into `folder`, and return their text."""
    tables = {
        title: compare([(row, experiment.outcomes(row, progress)) for row in rows])
        for title, rows in TABLES.items()
    }
    best, baseline = (experiment.outcomes(row, progress) for row in (BEST, BASELINE))
    samples = experiment.references() | {
        "CNN tagger": Sample.joined(each.picks for each in best),
        "Collins baseline": Sample.joined(each.picks for each in baseline),
    }
    disciplines = Counter({each.paper: each.discipline for each in best}.values())
    results = {
        "format_version": FORMAT_VERSION,
        "scisumm": VERSION,
        "settings": asdict(experiment.settings),
        "vectors": experiment.vectors.name if experiment.vectors else "a stand-in for GloVe",
        "folds": experiment.folds,
        "papers": dict(sorted(disciplines.items())) | {ALL: disciplines.total()},
        "tables": tables,
        "sections": {name: section_shares(each) for name, each in samples.items() if each.sections},
        "mean_words": {name: fmean(each.lengths) for name, each in samples.items()},
    }
    folder.mkdir(parents=True, exist_ok=True)
    plot_sections(samples, folder / "sections.svg")
    plot_lengths(samples, folder / "lengths.svg")
    (folder / "results.json").write_text(json.dumps(results, indent=1) + "\n")
    text = _markdown(results)
    (folder / "tables.md").write_text(text, encoding="utf-8")
    return text


def compare(rows: Sequence[tuple[Row, list[Outcome]]]) -> list[dict[str, Any]]:
    """Each row's means, and the p-value of its difference from the best row."""
    scores = [_paper_means(outcomes) for _, outcomes in rows]
    best = max(scores, key=lambda each: each[ALL].mean())
    return [
        {
            "model": row.label,
            "rouge_l": {name: float(values.mean()) for name, values in own.items()},
            "p": None if own is best else randomisation_test(own[ALL], best[ALL]),
            "published": row.published,
        }
        for (row, _), own in zip(rows, scores, strict=True)
    ]


def _paper_means(outcomes: list[Outcome]) -> dict[str, np.ndarray]:
    """By discipline: each paper's mean over the runs that scored it."""
    by_paper, by_discipline = defaultdict(list), defaultdict(list)
    for each in outcomes:
        by_paper[each.paper, each.discipline].append(each.rouge)
    for (_, discipline), values in sorted(by_paper.items()):
        for group in (discipline, ALL):
            by_discipline[group].append(fmean(values))
    return {group: np.array(values) for group, values in by_discipline.items()}


def _markdown(results: dict[str, Any]) -> str:
    groups, settings = results["papers"], results["settings"]
    parts = [
        f"# The tagger with {settings['labels']} labels a paper",
        f"ROUGE-L F1 at four body sentences. One run was scored on each of folds {results['folds']}"
        f" and trained on the others, at a learning rate of {settings['learning_rate']}. "
        f"Word vectors: {results['vectors']}.\n"
        "p compares a row with its table's best, by approximate randomisation over papers, "
        "uncorrected.\nPublished figures come from another corpus: compare their order, not size.",
    ]
    columns = [f"{group} (n={count})" for group, count in groups.items()]
    headings = ["Model", *columns, "p", "Published: Biology / Computing / Economics / All"]
    for title, rows in results["tables"].items():
        cells = (
            [
                row["model"],
                *(f"{row['rouge_l'][group]:.1f}" for group in groups),
                "best" if row["p"] is None else f"{row['p']:.4f}",
                " / ".join(f"{value:.2f}" for value in row["published"] or ()),
            ]
            for row in rows
        )
        parts += [f"## {title}", _table(headings, cells)]
    sections = results["sections"]
    shares = ([name, *(f"{x:.1f}" for x in each.values())] for name, each in sections.items())
    lengths = ([name, f"{mean:.1f}"] for name, mean in results["mean_words"].items())
    parts += [
        "## Sections",
        _table(["% of sentences", *next(iter(sections.values()))], shares),
        "![The share of sentences from each kind of section](sections.svg)",
        "## Lengths",
        _table(["Sentences", "Mean words"], lengths),
        "![The spread of sentence lengths](lengths.svg)",
    ]
    return "\n\n".join(parts) + "\n"


def _table(headings: list[str], rows: Iterable[list[str]]) -> str:
    lines = [headings, ["---"] + ["--:"] * (len(headings) - 1), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
