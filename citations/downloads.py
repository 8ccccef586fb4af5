"""The files that the pages and the API alike hand out."""

from io import BytesIO

from django.http import FileResponse

from citations import cited_text
from citations.linking import exports
from citations.models import Project
from papers.models import Paper
from scisumm_site.accounts import audit
from scisumm_site.accounts.models import User


def citances_table(paper: Paper) -> FileResponse:
    entries = cited_text.entries_of(paper.document, paper.citances.all())
    return _file(cited_text.as_csv(entries), f"citances-{paper.pk}.csv")


def gold(admin: User, project: Project) -> FileResponse:
    data = exports.gold_zip(project)
    audit.record(admin, "exported gold", project)
    return _file(data, f"linking-{project.pk}-gold.zip")


def answers_table(admin: User, project: Project) -> FileResponse:
    data = exports.answers_csv(project)
    audit.record(admin, "exported linking answers", project)
    return _file(data, f"linking-{project.pk}-answers.csv")


def _file(data: bytes, name: str) -> FileResponse:
    return FileResponse(BytesIO(data), as_attachment=True, filename=name)
