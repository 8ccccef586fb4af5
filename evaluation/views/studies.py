"""An admin's list of studies, and the page and controls of one."""

from urllib.parse import urlsplit

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from evaluation.access import study_to_manage
from evaluation.downloads import study_file
from evaluation.forms.raters import AddRaterForm, JoinForm
from evaluation.forms.reports import GapForm
from evaluation.models import Study
from evaluation.selectors import dashboard, results, screens
from evaluation.selectors.readiness import Readiness, bias_warnings
from evaluation.services import drafts, joining, lifecycle
from scisumm_site.accounts.access import SignedInRequest, admin_required
from scisumm_site.feedback import reporting_refusals
from scisumm_site.links import absolute_url


@admin_required
def study_list(request: SignedInRequest) -> HttpResponse:
    page = Paginator(dashboard.studies_with_progress(), 25).get_page(request.GET.get("page"))
    return render(request, "studies/list.html", {"page": page})


@admin_required
def overview(request: SignedInRequest, study_id: int) -> HttpResponse:
    study = study_to_manage(request.user, study_id)
    context = {
        "study": study,
        "rules": results.exclusion_rules(study),
        "rater_form": AddRaterForm(None, study),
    }
    if study.is_draft:
        gap_form = GapForm(request.GET)
        context |= {
            "readiness": Readiness(
                study, request.GET.get("incomplete") == "keep", gap_form.given()
            ),
            "gap_form": gap_form,
            "raters": study.raters.select_related("user"),
        }
        return render(request, "studies/draft.html", context)
    join_url = study.join_path and absolute_url(request, study.join_path)
    context |= {
        "join_url": join_url,
        "prolific_url": f"{join_url}?{study.participant_parameter}={{{{%PROLIFIC_PID%}}}}",
        "is_local": urlsplit(join_url or "").hostname in ("127.0.0.1", "localhost", "::1"),
        "warnings": bias_warnings(study),
    }
    return render(request, "studies/dashboard.html", context | _live_figures(request, study))


@admin_required
def live(request: SignedInRequest, study_id: int) -> HttpResponse:
    study = study_to_manage(request.user, study_id)
    return render(request, "studies/live.html", {"study": study} | _live_figures(request, study))


@admin_required
def preview(request: SignedInRequest, study_id: int, number: int) -> HttpResponse:
    study = study_to_manage(request.user, study_id)
    if number == 0:
        context = {"study": study, "name_field": JoinForm()["name"]}
        return render(request, "studies/preview_welcome.html", context)
    with reporting_refusals(request):
        context = {"study": study, "screen": screens.preview(study, number), "number": number}
        return render(request, "studies/preview.html", context)
    return redirect(study)


@admin_required
def file(request: SignedInRequest, study_id: int, name: str) -> HttpResponseBase:
    return study_file(request.user, study_to_manage(request.user, study_id), name)


@admin_required
@require_POST
def act(request: SignedInRequest, study_id: int, action: str) -> HttpResponse:
    actor, study = request.user, study_to_manage(request.user, study_id)
    with reporting_refusals(request):
        match action:
            case "launch":
                keep = request.POST.get("incomplete") == "keep"
                lifecycle.launch(actor, study, keep_incomplete=keep)
                messages.success(request, "The study is running. Send its link to your raters.")
            case "prepare":
                drafts.prepare_again(actor, study)
            case "renew-link" | "revoke-link":
                joining.set_link(actor, study, is_active=action == "renew-link")
            case "clone":
                study = drafts.clone_study(actor, study)
                messages.success(request, "This is the copy: a draft with no raters.")
            case "delete":
                drafts.delete_study(actor, study)
                messages.success(request, f"Deleted {study}.")
                return redirect("studies:list")
            case _ if action in lifecycle.MOVES:
                lifecycle.MOVES[action](actor, study)
            case _:
                raise Http404
    return redirect(study)


def _live_figures(request: SignedInRequest, study: Study) -> dict[str, object]:
    raters = Paginator(study.raters.select_related("user"), dashboard.RATERS_A_PAGE)
    page = raters.get_page(request.GET.get("page"))
    return {
        "progress": dashboard.study_progress(study),
        "page": page,
        "rows": dashboard.rater_quality(study, list(page)),
        "skips": dashboard.latest_skips(study),
        "recent": dashboard.RECENT,
    }
