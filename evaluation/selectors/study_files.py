"""A study's material and raw answers as files. A report's own exports hold only what counts."""

import json
from collections.abc import Callable, Iterator

from evaluation.design.formatting import text_of
from evaluation.models import Assignment, Item, Source, Study
from evaluation.selectors.results import system_labels
from papers.tables import write_csv

NAMES_PEOPLE = "raters.csv"


def _texts(study: Study) -> Iterator[bytes]:
    """For running one's own system: add `system` and `summary` to each line, and import it."""
    sources = study.sources.exclude(origin=Source.Origin.PRACTICE).order_by("pk")
    rows = sources.values_list("key", "title", "paper__doi", "abstract", "sections")
    for key, title, doi, abstract, sections in rows.iterator(100):
        record = {"item": key, "title": title, "doi": doi or "", "abstract": abstract}
        yield json.dumps(record | {"source": text_of(sections)}).encode() + b"\n"


def _summaries(study: Study) -> Iterator[bytes]:
    labels = system_labels(study)
    items = study.items.filter(kind=Item.Kind.REAL, problem="").order_by("source", "system")
    rows = items.values_list("source__key", "source__title", "system", "lines")
    yield write_csv(
        ["item", "title", "system", "summary"],
        ([key, title, labels[system], "\n".join(lines)] for key, title, system, lines in rows),
    )


def _answers(study: Study) -> Iterator[bytes]:
    labels, names = system_labels(study), study.rubric.names
    about = {"kind": "item__kind"} | {
        name: name for name in ("state", "standing", "seconds", "comment", "skip_reason")
    }
    answers = study.assignments.exclude(state=Assignment.State.OPEN).order_by("rater", "number")
    rows = answers.values_list(
        "rater__number", "number", "item__source__key", "item__system", "scores", *about.values()
    )
    yield write_csv(
        ["rater", "turn", "item", "system", *about, *(f"score: {name}" for name in names)],
        (
            [f"R{rater}", turn, key.strip(), labels.get(system), *rest, *map(scores.get, names)]
            for rater, turn, key, system, scores, *rest in rows.iterator()
        ),
    )


def _raters(study: Study) -> Iterator[bytes]:
    """What it takes to approve and pay crowd workers."""
    columns = (
        *("name", "participant_id", "practice_score", "rated", "skipped"),
        *("checks_answered", "checks_failed", "exclusion_reason"),
    )
    rows = []
    for rater in study.raters.select_related("user"):
        consented = rater.consented_at.isoformat(timespec="seconds") if rater.consented_at else ""
        rows.append([rater.pseudonym, *(getattr(rater, column) for column in columns), consented])
    yield write_csv(["rater", *columns, "consented_at"], rows)


WRITERS: dict[str, Callable[[Study], Iterator[bytes]]] = {
    "texts.jsonl": _texts,
    "summaries.csv": _summaries,
    "answers.csv": _answers,
    NAMES_PEOPLE: _raters,
}
