"""The pages that set a study up."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from evaluation.access import study_to_manage
from evaluation.design.imports import MAX_BYTES
from evaluation.forms.rubric import PracticeForm, RubricForm
from evaluation.forms.setup import (
    BasicsForm,
    ImportForm,
    LabelsForm,
    PaperChoiceForm,
    SettingsForm,
    SystemsForm,
)
from evaluation.models import Study
from evaluation.selectors import dashboard
from evaluation.services import drafts, importing
from papers.errors import InputError
from papers.models import Paper
from papers.systems import AUTHOR_HIGHLIGHTS, default_system
from scisumm_site.accounts.access import SignedInRequest, admin_required
from scisumm_site.feedback import cleaned, reporting_refusals
from scisumm_site.links import redirect_back

PAPERS_OFFERED = 20


@admin_required
def new_study(request: SignedInRequest) -> HttpResponse:
    is_preset = request.GET.get("preset") == "paper"
    initial, data = _initial_choices(is_preset), _posted(request)
    basics, choice = BasicsForm(data, initial=initial), PaperChoiceForm(data, initial=initial)
    systems = SystemsForm(data, initial=initial)
    if all([form.is_valid() for form in (basics, choice, systems)]):  # noqa: C419
        is_import = choice.cleaned_data["method"] == "import"
        with reporting_refusals(request):
            paper_ids, note = choice.choose()
            study = drafts.create_study(
                request.user,
                paper_ids=paper_ids,
                systems=[] if is_import else systems.cleaned_data["systems"],
                selection_note=note,
                **basics.settings(),
            )
            return redirect("studies:systems" if is_import else "studies:study", study.pk)
    context = {"basics": basics, "choice": choice, "systems": systems, "is_preset": is_preset}
    return render(request, "studies/new.html", context | _paper_offer(request.POST))


@admin_required
def paper_search(request: SignedInRequest, study_id: int | None = None) -> HttpResponse:
    study = None if study_id is None else study_to_manage(request.user, study_id)
    return render(request, "studies/paper_offer.html", _paper_offer(request.POST, study))


@admin_required
def papers(request: SignedInRequest, study_id: int) -> HttpResponse:
    study = study_to_manage(request.user, study_id)
    choice = PaperChoiceForm(_posted(request), initial={"method": "hand"})
    if choice.is_valid():
        with reporting_refusals(request):
            drafts.add_papers(request.user, study, *choice.choose(study))
            return redirect("studies:papers", study.pk)
    paginator = Paginator(dashboard.sources_with_summaries(study), 25)
    context = {
        "study": study,
        "choice": choice,
        "page": paginator.get_page(request.GET.get("page")),
    }
    return render(request, "studies/papers.html", context | _paper_offer(request.POST, study))


@admin_required
@require_POST
def remove_paper(request: SignedInRequest, study_id: int, source_id: int) -> HttpResponse:
    study = study_to_manage(request.user, study_id)
    with reporting_refusals(request):
        drafts.remove_source(study, source_id)
    return redirect_back(request, study.get_absolute_url())


@admin_required
def systems(request: SignedInRequest, study_id: int) -> HttpResponse:
    study = study_to_manage(request.user, study_id)
    if not study.is_draft:
        return _labels(request, study)
    form = SystemsForm(_posted(request), study)
    if form.is_valid():
        with reporting_refusals(request):
            names = form.cleaned_data["systems"]
            drafts.set_systems(request.user, study, names, form.baseline_choice())
            return redirect(study)
    context = {"study": study, "form": form, "import_form": ImportForm()}
    return render(request, "studies/systems.html", context)


@admin_required
@require_POST
def import_file(request: SignedInRequest, study_id: int) -> HttpResponse:
    """Previews a file, or imports the one that was previewed."""
    study = study_to_manage(request.user, study_id)
    context: dict[str, Any] = {"study": study, "import_form": ImportForm()}
    try:
        if digest := request.POST.get("digest", "").replace("\0", ""):
            count = sum(importing.import_held(request.user, study, digest)["summaries"].values())
            messages.success(request, f"Summaries imported: {count:,}.")
            return redirect(study)
        file = cleaned(ImportForm(request.POST, request.FILES))["file"]
        data = file.read(MAX_BYTES + 1)
        preview = importing.preview(study, data, file.name)
        context |= {"preview": preview, "summaries": list(preview["summaries"].items())}
        context |= {"digest": importing.hold(study, data, file.name), "file_name": file.name}
    except InputError as error:
        return render(request, "studies/import.html", context | {"error": error}, status=400)
    return render(request, "studies/import.html", context)


@admin_required
def settings(request: SignedInRequest, study_id: int) -> HttpResponse:
    study = study_to_manage(request.user, study_id)
    form = SettingsForm(_posted(request), study)
    return _edit(request, study, form, "settings", form.changes)


@admin_required
def rubric(request: SignedInRequest, study_id: int) -> HttpResponse:
    study = study_to_manage(request.user, study_id)
    form = RubricForm(_posted(request), study.rubric)
    return _edit(request, study, form, "rubric", lambda: {"stored_rubric": form.rubric().to_json()})


@admin_required
def practice(request: SignedInRequest, study_id: int) -> HttpResponse:
    study = study_to_manage(request.user, study_id)
    form = PracticeForm(_posted(request), study.rubric, study.practice)
    return _edit(request, study, form, "practice", lambda: {"practice": form.practice()})


def _labels(request: SignedInRequest, study: Study) -> HttpResponse:
    form = LabelsForm(_posted(request), study)
    if form.is_valid():
        with reporting_refusals(request):
            drafts.relabel_systems(request.user, study, form.labels())
            messages.success(request, "Saved.")
            return redirect("studies:systems", study.pk)
    return render(request, "studies/systems.html", {"study": study, "form": form})


def _edit(
    request: SignedInRequest,
    study: Study,
    form: forms.BaseForm,
    page: str,
    changes: Callable[[], dict[str, Any]],
) -> HttpResponse:
    if form.is_valid():
        with reporting_refusals(request):
            drafts.update_study(request.user, study, changes())
            messages.success(request, "Saved.")
            return redirect(f"studies:{page}", study.pk)
    elif form.is_bound:
        messages.error(request, "Nothing was saved. Correct the fields that are marked.")
    return render(request, f"studies/{page}.html", {"study": study, "form": form})


def _posted(request: SignedInRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def _initial_choices(is_preset: bool) -> dict[str, Any]:
    ready = Paper.objects.ready()
    with_highlights = ready.filter(has_author_highlights=True).count()
    available = with_highlights or ready.count()
    initial = drafts.RECOMMENDED | {
        "name": f"Study of {timezone.localdate():%-d %B %Y}",
        "method": "sample" if available else "import",
        "size": min(available, drafts.PAPER_DESIGN_SIZE) or None,
        "with_highlights": bool(with_highlights),
        "systems": [default_system().name] + [AUTHOR_HIGHLIGHTS] * bool(with_highlights),
    }
    if not is_preset:
        return initial
    preset = {"method": "sample", "size": drafts.PAPER_DESIGN_SIZE, "with_highlights": True}
    return initial | drafts.PAPER_DESIGN | preset | {"systems": drafts.preset_systems()}


def _paper_offer(data: QueryDict, study: Study | None = None) -> dict[str, Any]:
    """The papers already ticked, then the first few that match the search."""
    papers = Paper.objects.ready().defer("search_text")
    if study:
        papers = papers.exclude(pk__in=study.sources.exclude(paper=None).values("paper"))
    ids = [
        int(pk) for pk in data.getlist("papers") if pk.isascii() and pk.isdigit() and len(pk) < 18
    ]
    matches = papers.matching(data.get("q", "")).exclude(pk__in=ids)[:PAPERS_OFFERED]
    return {"ticked": papers.filter(pk__in=ids), "matches": matches}
