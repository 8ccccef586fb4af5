"""One of a report's files as a response, for pages and the API alike."""

from django.http import Http404, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from evaluation.services.reports.keeping import Ready


def download(ready: Ready, name: str) -> HttpResponse:
    if name not in ready.files:
        raise Http404("This report has no such file.")
    export = ready.files[name]
    file_name = f"{slugify(ready.report['title'])[:60]}-{name}".lstrip("-")
    response = HttpResponse(export.write(), content_type=export.media_type)
    response["Content-Disposition"] = content_disposition_header(True, file_name) or ""
    return response
