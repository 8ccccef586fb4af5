"""A study's and a report's files as responses, for pages and the API alike."""

from django.http import Http404, HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from evaluation.models import Study
from evaluation.reporting.files import media_type
from evaluation.selectors import study_files
from evaluation.services.reports.keeping import Ready
from scisumm_site.accounts import audit
from scisumm_site.accounts.models import User


def report_file(ready: Ready, name: str) -> HttpResponse:
    if name not in ready.files:
        raise Http404("This report has no such file.")
    return HttpResponse(ready.files[name].write(), headers=_headers(ready.report["title"], name))


def study_file(actor: User, study: Study, name: str) -> StreamingHttpResponse:
    if name not in study_files.WRITERS:
        raise Http404("A study has no such file.")
    if name == study_files.NAMES_PEOPLE:
        audit.record(actor, "downloaded raters' names", study)
    parts = study_files.WRITERS[name](study)
    return StreamingHttpResponse(parts, headers=_headers(study.name, name))


def _headers(title: str, name: str) -> dict[str, str]:
    file_name = f"{slugify(title)[:60]}-{name}".lstrip("-")
    disposition = content_disposition_header(True, file_name) or ""
    return {"Content-Type": media_type(name), "Content-Disposition": disposition}
