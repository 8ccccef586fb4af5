"""An admin's pages about single raters."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST

from evaluation import guests
from evaluation.access import rater_to_manage, study_to_manage
from evaluation.forms.raters import AddRaterForm, ReasonForm
from evaluation.selectors import dashboard
from evaluation.services import joining, privacy, quality
from evaluation.work import WORK_KINDS
from scisumm_site.accounts.access import SignedInRequest, admin_required
from scisumm_site.accounts.models import User
from scisumm_site.feedback import cleaned, reporting_refusals


@admin_required
@require_POST
def add(request: SignedInRequest, study_id: int) -> HttpResponse:
    study = study_to_manage(request.user, study_id)
    with reporting_refusals(request):
        user = cleaned(AddRaterForm(request.POST, study))["user"]
        rater = joining.add_rater(request.user, study, user)
        messages.success(request, f"{user} is rater {rater}, and finds the study under My work.")
    return redirect(study)


@admin_required
def detail(request: SignedInRequest, study_id: int, number: int) -> HttpResponse:
    rater = rater_to_manage(request.user, study_id, number)
    shown = dashboard.with_details(rater.assignments.exclude(number=None)).order_by("-number")
    context = {
        "study": rater.study,
        "rater": rater,
        "rows": dashboard.rater_quality(rater.study, [rater]),
        "recent": dashboard.RECENT,
        "page": Paginator(shown.prefetch_related("revisions", "study"), 50).get_page(
            request.GET.get("page")
        ),
        "reason_form": ReasonForm(),
        "return_url": guests.return_url(request, rater.user),
    }
    return render(request, "studies/rater.html", context)


@admin_required
@require_POST
def act(request: SignedInRequest, study_id: int, number: int, action: str) -> HttpResponse:
    rater = rater_to_manage(request.user, study_id, number)
    with reporting_refusals(request):
        match action:
            case "exclude":
                quality.exclude(request.user, rater, cleaned(ReasonForm(request.POST))["reason"])
            case "reinstate":
                quality.reinstate(request.user, rater)
            case "let-in":
                quality.let_in(request.user, rater)
            case "remove":
                joining.remove_rater(request.user, rater)
                return redirect(rater.study)
            case _:
                raise Http404
    return redirect("studies:rater", study_id, number)


@admin_required
def person_data(request: SignedInRequest, user_id: int) -> HttpResponse:
    person = get_object_or_404(User, pk=user_id)
    if request.method == "POST":
        privacy.erase_person(request.user, person)
        messages.success(request, "Their data is erased, and their seats are open to others.")
        return redirect("studies:list")
    cards = [card for kind in WORK_KINDS.values() for card in kind.cards(person)]
    return render(request, "studies/person_data.html", {"person": person, "cards": cards})


@admin_required
def person_export(request: SignedInRequest, user_id: int) -> HttpResponse:
    data = privacy.export_person(request.user, get_object_or_404(User, pk=user_id))
    disposition = content_disposition_header(True, f"rater-data-{user_id}.json")
    return JsonResponse(
        data,
        json_dumps_params={"indent": 1, "ensure_ascii": False},
        headers={"Content-Disposition": disposition},
    )
