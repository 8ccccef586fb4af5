from django.http import HttpResponse
from django.shortcuts import render

from evaluation.access import study_to_manage
from evaluation.models import Study
from scisumm_site.accounts.access import SignedInRequest, admin_required


@admin_required
def study_list(request: SignedInRequest) -> HttpResponse:
    return render(request, "studies/list.html", {"page": Study.objects.all()})


@admin_required
def study(request: SignedInRequest, study_id: int) -> HttpResponse:
    return render(request, "studies/list.html", {"page": [study_to_manage(request.user, study_id)]})
