from collections import defaultdict
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_POST, require_safe

from evaluation.access import load_subject, load_upload
from evaluation.downloads import report_file
from evaluation.forms.reports import GapForm, SettingsForm, UploadForm
from evaluation.models import Study, Upload
from evaluation.reporting.formats.html import section_html
from evaluation.reporting.layout.outline import overview, sections
from evaluation.reporting.planning import plan
from evaluation.services.reports import keeping
from evaluation.services.reports.subjects import Subject, UploadSubject
from papers.errors import InputError
from papers.models import Job
from scisumm_site.accounts.access import SignedInRequest, researcher_required

_STUDIES_LISTED = 10


@researcher_required
def report_list(request: SignedInRequest) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        try:
            return redirect(keeping.add_upload(request.user, **form.cleaned_data))
        except InputError as error:
            form.add_error(None, str(error))
    uploads = Paginator(Upload.objects.visible_to(request.user), 30)
    launched = Study.objects.exclude(status=Study.Status.DRAFT)
    context = {
        "form": form,
        "page": uploads.get_page(request.GET.get("page")),
        "studies": launched[:_STUDIES_LISTED] if request.user.is_admin else (),
    }
    return render(request, "reports/list.html", context, status=400 if form.errors else 200)


@researcher_required
@require_safe
def study_report(request: SignedInRequest, pk: int) -> HttpResponse:
    subject = load_subject(request.user, "study", pk)
    context = _report_context(request, subject) if subject.has_ratings() else {}
    return render(request, "reports/study.html", context | {"subject": subject})


@researcher_required
def upload_report(request: SignedInRequest, pk: int) -> HttpResponse:
    upload = load_upload(request.user, pk)
    form = SettingsForm(request.POST if request.method == "POST" else None, instance=upload)
    if form.is_valid():
        try:
            keeping.change_upload(upload, **form.cleaned_data)
            return redirect(upload)
        except InputError as error:
            form.add_error(None, str(error))
    # Afresh, since a refused form has left its values in `upload`.
    subject = UploadSubject(load_upload(request.user, pk))
    context = _report_context(request, subject) | {"subject": subject, "form": form}
    return render(request, "reports/upload.html", context, status=400 if form.errors else 200)


def _report_context(request: SignedInRequest, subject: Subject) -> dict[str, Any]:
    found = keeping.report_on(subject, request.user)
    if isinstance(found, Job):
        return {"job": found}
    gap_form = GapForm(request.GET)
    try:
        found.report["planning"] = plan(found.report, gap_form.given())
    except InputError as error:
        gap_form.add_error("gap", str(error))
    downloads = defaultdict(list)
    for export in found.files.values():
        downloads[export.group].append(export)
    return {
        "ready": found,
        "overview": overview(found.report),
        "sections": [(part, mark_safe(section_html(part))) for part in sections(found.report)],
        "downloads": dict(downloads),
        "gap_form": gap_form,
        "file_route": f"reports:{subject.kind}_file",
    }


@researcher_required
@require_safe
def file(request: SignedInRequest, kind: str, pk: int, name: str) -> HttpResponse:
    found = keeping.report_on(load_subject(request.user, kind, pk), request.user)
    if isinstance(found, Job):
        messages.info(request, "The report must be built first. Download the file when it is done.")
        return redirect(f"reports:{kind}", pk)
    return report_file(found, name)


@researcher_required
@require_POST
def delete_upload(request: SignedInRequest, pk: int) -> HttpResponse:
    upload = load_upload(request.user, pk)
    keeping.delete_upload(request.user, upload)
    messages.success(request, f"Deleted “{upload}”.")
    return redirect("reports:list")
