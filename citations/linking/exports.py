"""A project's gold in the CL-SciSumm layout, and all of its answers as a table."""

import io
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from citations.corpus import topic_files
from citations.linking.cases import Case, cases_of
from citations.models import Project
from citations.values import Answer, Link, Record, Topic
from papers.errors import InputError
from papers.tables import write_csv

HEADINGS = [
    *("topic", "paper", "citance number", "citing paper", "citance", "status"),
    *("answered by", "sentence ids", "facets", "sentences", "saw suggestion"),
]


def gold_zip(project: Project) -> bytes:
    """One topic folder a paper, as `scisumm citations train` reads them once unzipped."""
    decided = [case for case in cases_of(project) if case.gold]
    if not decided:
        raise InputError("There is no gold yet: no citance has an undisputed answer.")
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for paper, cases in groupby(decided, key=lambda case: case.citance.paper):
            topic = Topic(paper.topic_id, paper.document, tuple(map(_record, cases)))
            for path, data in topic_files(topic).items():
                archive.writestr(path, data)
    return buffer.getvalue()


def _record(case: Case) -> Record:
    return Record(replace(case.citance.value, number=str(case.citance.number)), case.gold)


def answers_csv(project: Project) -> bytes:
    """One row for each annotator's answer, each ruling and each of the system's answers."""
    rows = []
    for paper, cases in groupby(cases_of(project), key=lambda case: case.citance.paper):
        texts = {sentence.id: sentence.text for sentence in paper.document.sentences}
        rows += [
            [
                *(paper.topic_id, paper.title, case.citance.number, case.citance.citing),
                *(case.citance.text, case.status.value, name),
                "; ".join(map(str, answer.sentence_ids)),
                "; ".join(answer.facets),
                "\n".join(texts[sentence_id] for sentence_id in answer.sentence_ids),
                saw_suggestion,
            ]
            for case in cases
            for name, answer, saw_suggestion in _answers(case)
        ]
    return write_csv(HEADINGS, rows)


def _answers(case: Case) -> Iterator[tuple[str, Answer | Link, str]]:
    for name, annotation in case.annotations.items():
        yield name, annotation.answer, "yes" if annotation.saw_suggestion else "no"
    if case.ruling:
        yield "ruling", case.ruling.answer, ""
    if link := case.citance.link:
        yield f"system: {case.citance.paper.used_matcher} {case.citance.paper.version}", link, ""
