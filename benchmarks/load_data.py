"""Simulated libraries and studies, written straight into a live site by `LiveSite.call`."""

import math
import uuid
from pathlib import Path
from typing import Any

from django.db import connection, transaction

from citations.services.citances import add_pasted
from citations.services.projects import create_project
from evaluation.design.formatting import sections_of
from evaluation.models import Study
from papers.models import Collection, Job, Paper, PaperContent, Summary
from papers.reading import read_file
from papers.services.intake import READ_JOB
from papers.services.summaries import SUMMARIZE_JOB, ensure_summary
from papers.systems import get_system
from scisumm_site.accounts.models import AuditEntry, User
from tests.evaluation.studies.building import running_study
from tests.evaluation.studies.filling import fill
from tests.factories import make_paper

SYSTEMS, RATINGS_PER_SUMMARY = 4, 3
RATINGS_PER_PAPER = SYSTEMS * RATINGS_PER_SUMMARY
BATCH_ROWS = 1000


def study_of_real_text(ratings: int, file: str) -> dict[str, Any]:
    """A running study that wants this many ratings. Each page carries the file's full text."""
    sections = sections_of(read_file(Path(file)))
    study = _launch(ratings, sections=sections)
    _analyse()
    return {"id": study.pk, "join_url": study.join_path}


def fill_site(papers: int, ratings: int, raters: int, file: str) -> dict[str, int]:
    """Returns the ids that the addresses of its pages need."""
    admin = User.objects.get(username="admin")
    with transaction.atomic():
        collection = Collection.objects.create(owner=admin, name=f"{papers} papers")
        library = _fill_library(admin, papers, file)
        collection.papers.add(*library)
        study = _launch(ratings)
        fill(study, ratings, raters)
        study.raters.filter(number=1).update(user=admin)
        for paper in library[:50]:
            add_pasted(admin, paper, "Shade cools pavement (Lime, 2020).")
        project = create_project(admin, library[:50], [admin], name=f"{papers} papers")
        AuditEntry.objects.bulk_create(AuditEntry(actor="admin") for _ in range(papers))
    _analyse()
    return {
        "collection": collection.pk,
        "paper": library[0].pk,
        "study": study.pk,
        "project": project.pk,
        "user": admin.pk,
    }


def _launch(ratings: int, **options: Any) -> Study:
    papers = math.ceil(ratings / RATINGS_PER_PAPER)
    admin = User.objects.get(username="admin")
    return running_study(admin, papers, SYSTEMS, is_simulated=True, **options)


def _fill_library(owner: User, size: int, file: str) -> list[Paper]:
    """Copies of one real paper's row, summary and jobs. To save room, their text is a short one."""
    real, short = make_paper(owner, read_file(Path(file))), make_paper(owner)
    for paper in (real, short):  # The factory's serial numbers start again in each process.
        Paper.objects.filter(pk=paper.pk).update(sha256=uuid.uuid4().hex)
    summary = ensure_summary(real, get_system("lead"))
    copies = Paper.objects.bulk_create(
        (
            _copy(real, sha256=key, doi=key, title_key=key, title=f"{real.title} ({key[:6]})")
            for key in (uuid.uuid4().hex for _ in range(size - 2))
        ),
        BATCH_ROWS,
    )
    PaperContent.objects.bulk_create(
        (PaperContent(paper=paper, document=short.content.document) for paper in copies), BATCH_ROWS
    )
    Summary.objects.bulk_create((_copy(summary, paper_id=paper.pk) for paper in copies), BATCH_ROWS)
    Job.objects.bulk_create(
        (
            Job(kind=kind, label=kind, owner=owner, paper=paper, queue="long", status="done")
            for paper in copies
            for kind in (READ_JOB, SUMMARIZE_JOB)
        ),
        BATCH_ROWS,
    )
    return [real, short, *copies]


def _copy(row: Any, **changes: Any) -> Any:
    fields = (field.attname for field in row._meta.concrete_fields if not field.primary_key)
    return type(row)(**{name: getattr(row, name) for name in fields} | changes)


def _analyse() -> None:
    """PostgreSQL does this by itself within a minute of a large change."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")
