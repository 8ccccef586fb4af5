"""What a rater sees outside the rating page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from evaluation import guests
from evaluation.models import ReturnLink
from evaluation.work import WORK_KINDS
from scisumm_site.accounts.access import SignedInRequest, signed_in
from scisumm_site.links import redirect_back


@signed_in
def home(request: SignedInRequest) -> HttpResponse:
    cards = [card for kind in WORK_KINDS.values() for card in kind.cards(request.user)]
    context = {
        "cards": sorted(cards, key=lambda card: not card.is_open),
        "return_url": guests.return_url(request, request.user),
    }
    return render(request, "rating/home.html", context)


def come_back(request: HttpRequest, token: str) -> HttpResponse:
    link = get_object_or_404(ReturnLink, token=token, user__is_guest=True, user__is_active=True)
    if request.method != "POST":
        return render(request, "rating/return.html")
    guests.sign_guest_in(request, link.user)
    return redirect_back(request, "rating:home")
