"""Cross-validation's outputs, as figures."""

import tempfile
from collections import defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from citations.corpus.runs import write_answers, write_summary
from citations.scoring.facets import facet_scores
from citations.scoring.official import score_run
from citations.scoring.overlap import Overlap
from citations.systems.matchers import RANKERS
from citations.training.validation import ABSTRACT_BASELINE, LEAD_BASELINE, HeldOut
from citations.values import Facet

_CONFIDENCE_BINS = (0, 0.05, 0.1, 0.2, 0.3, 0.5, 1)
_RESAMPLES = 2_000


def report(results: Sequence[HeldOut], gold: Path, stop_words: Collection[str]) -> dict[str, Any]:
    """The figures of all three tasks. `gold` is the same topics, laid out for the scorer."""
    return {
        "papers": len(results),
        "citances": sum(len(result.example.answers) for result in results),
        "matchers": {name: _matcher_figures(results, name, gold) for name in results[0].chosen},
        "facets": _facet_figures(results),
        "summaries": _summary_figures(results, gold, stop_words),
    }


def _matcher_figures(results: Sequence[HeldOut], name: str, gold: Path) -> dict[str, Any]:
    overlaps = [result.example.overlap(result.chosen[name]) for result in results]
    total = sum(overlaps, Overlap())
    with tempfile.TemporaryDirectory() as run:
        for result in results:
            write_answers(result.example.topic, result.answers[name], Path(run))
        official = score_run(gold, Path(run), ())
    low, high = f1_interval(overlaps)
    figures: dict[str, Any] = {
        "precision": total.precision,
        "recall": total.recall,
        "f1": total.f1,
        "low": low,
        "high": high,
        "official_1A": official["1A"]["micro"]["f1"],
        "official_1B": official["1B"]["micro"]["f1"],
    }
    return figures | ({"calibration": _reliability(results, name)} if name in RANKERS else {})


def f1_interval(overlaps: Sequence[Overlap]) -> list[float]:
    """The 95% bootstrap interval of micro F1, resampling papers."""
    counts = np.array([(2 * each.shared, each.given + each.wanted) for each in overlaps])
    samples = np.random.default_rng(0).choice(counts, (_RESAMPLES, len(counts))).sum(axis=1)
    return np.percentile(samples[:, 0] / samples[:, 1], [2.5, 97.5]).tolist()


def _reliability(results: Sequence[HeldOut], name: str) -> list[dict[str, float]]:
    """For each band of confidence, how often the annotator really chose the sentence."""
    said = np.concatenate([r.confidences[name][r.example.rows] for r in results], axis=None)
    cited = np.concatenate([result.example.cited for result in results], axis=None)
    bands = np.digitize(said, _CONFIDENCE_BINS[1:-1])
    return [
        {
            "up_to": _CONFIDENCE_BINS[band + 1],
            "sentences": int((bands == band).sum()),
            "confidence": float(said[bands == band].mean()),
            "chosen": float(cited[bands == band].mean()),
        }
        for band in np.unique(bands)
    ]


def _facet_figures(results: Sequence[HeldOut]) -> dict[str, Any]:
    gold: dict[str, list[tuple[Facet, ...]]] = defaultdict(list)
    answers: dict[str, list[Facet]] = defaultdict(list)
    for result in results:
        for name, facets in result.facets.items():
            gold[name] += [wanted for _, wanted in result.example.facet_cases]
            answers[name] += facets
    scores = {name: facet_scores(gold[name], answers[name]) for name in gold}
    return {
        name: {"accuracy": each.accuracy, "macro_f1": each.macro_f1, "f1": each.f1}
        for name, each in scores.items()
    }


def _summary_figures(
    results: Sequence[HeldOut], gold: Path, stop_words: Collection[str]
) -> list[dict[str, Any]]:
    """Each summariser and style against every kind of reference."""
    figures: list[dict[str, Any]] = []
    for name, style in dict.fromkeys(key for result in results for key in result.summaries):
        is_baseline = name in (ABSTRACT_BASELINE, LEAD_BASELINE)
        if is_baseline and any(row["summarizer"] == name for row in figures):
            continue
        made = {r.example.topic.id: r.summaries.get((name, style), []) for r in results}
        with tempfile.TemporaryDirectory() as run:
            for topic_id, lines in made.items():
                write_summary(topic_id, lines, Path(run))
            scores = score_run(gold, Path(run), stop_words)
        row: dict[str, Any] = {
            "summarizer": name,
            "style": None if is_baseline else style,
            "words": float(np.mean([len(" ".join(lines).split()) for lines in made.values()])),
        }
        for measure in ("rouge2", "rouge_su_official"):
            row[measure] = {k[2:]: v[measure]["f1"] for k, v in scores.items() if k[:2] == "2_"}
        figures.append(row)
    return sorted(figures, key=lambda row: (row["style"] is not None, row["summarizer"]))
