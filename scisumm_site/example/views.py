from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from scisumm_site.accounts.access import SignedInRequest, researcher_required
from scisumm_site.example import services
from scisumm_site.example.models import Example


@researcher_required
def tour(request: SignedInRequest) -> HttpResponse:
    if request.method == "POST":
        services.request_example(request.user)
        return redirect("example:tour")
    example = Example.objects.filter(owner=request.user).first()
    return render(request, "example/tour.html", {"example": example})


@researcher_required
@require_POST
def remove(request: SignedInRequest) -> HttpResponse:
    if example := Example.objects.filter(owner=request.user).first():
        services.remove_example(example)
        messages.success(request, "The example project is gone.")
    return redirect("papers:library")
