"""A rater's pages."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.cache import never_cache

from evaluation import guests
from evaluation.access import own_rater
from evaluation.forms.raters import JoinForm
from evaluation.models import ReturnLink, Study
from evaluation.selectors import screens, unblinding
from evaluation.services import joining, rating
from evaluation.work import WORK_KINDS
from scisumm_site.accounts.access import SignedInRequest, signed_in
from scisumm_site.accounts.models import User
from scisumm_site.feedback import cleaned, reporting_refusals
from scisumm_site.links import redirect_back


@signed_in
def home(request: SignedInRequest) -> HttpResponse:
    cards = [card for kind in WORK_KINDS.values() for card in kind.cards(request.user)]
    context = {
        "cards": sorted(cards, key=lambda card: not card.is_open),
        "return_url": guests.return_url(request, request.user),
    }
    return render(request, "rating/home.html", context)


def join(request: HttpRequest, token: str) -> HttpResponse:
    study = Study.objects.filter(join_token=token).first()
    if study is None:
        return render(request, "rating/link_revoked.html", status=404)
    user = request.user if isinstance(request.user, User) else None
    participant_id = request.GET.get(study.participant_parameter, "").strip()
    known = user and study.raters.filter(user=user).first()
    if known and participant_id in ("", known.participant_id) and not study.is_draft:
        return redirect("rating:rate", study.pk)
    if request.method == "POST":
        with reporting_refusals(request):
            given = cleaned(JoinForm(request.POST.dict() | {"participant_id": participant_id}))
            rater = joining.join(study, user, **given)
            if rater.user != user:
                guests.sign_guest_in(request, rater.user)
            return redirect("rating:rate", study.pk)
    elif participant_id and study.raters.filter(participant_id=participant_id).exists():
        return render(request, "rating/return.html")
    context = {
        "study": study,
        "is_unblinded": bool(user and unblinding.reasons_by_user(study, [user])),
        "name_field": None if user or participant_id else JoinForm()["name"],
        "is_shut": study.is_draft or study.is_closed,
    }
    return render(request, "rating/welcome.html", context)


@never_cache
@signed_in
def rate(request: SignedInRequest, study_id: int) -> HttpResponse:
    rater = own_rater(request.user, study_id)
    if rater.study.consent and rater.consented_at is None:
        if not request.POST.get("consents"):
            return render(request, "rating/welcome.html", {"study": rater.study})
        rating.give_consent(request.user, study_id)
        return redirect("rating:rate", study_id)
    return_url = guests.return_url(request, request.user)
    sign_in = return_url or reverse("accounts:sign_in")
    context = {
        "study": rater.study,
        "rater": rater,
        "return_url": return_url,
        "sign_in_url": f"{sign_in}?{urlencode({'next': request.path})}",
    }
    return render(request, "rating/rate.html", context)


@signed_in
def answers(request: SignedInRequest, study_id: int) -> HttpResponse:
    rater = own_rater(request.user, study_id)
    page = Paginator(screens.history(rater), 50).get_page(request.GET.get("page"))
    return render(request, "rating/answers.html", {"study": rater.study, "page": page})


def come_back(request: HttpRequest, token: str) -> HttpResponse:
    link = get_object_or_404(ReturnLink, token=token, user__is_guest=True, user__is_active=True)
    if request.method != "POST":
        return render(request, "rating/return.html")
    guests.sign_guest_in(request, link.user)
    return redirect_back(request, "rating:home")
