from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from papers import jobs
from papers.models import Job
from papers.services import intake
from scisumm_site.accounts.access import SignedInRequest, researcher_required
from scisumm_site.links import redirect_back


def load_job(request: SignedInRequest, job_id: int) -> Job:
    return get_object_or_404(Job.objects.visible_to(request.user), pk=job_id)


@researcher_required
def job_list(request: SignedInRequest) -> HttpResponse:
    visible = Job.objects.visible_to(request.user)
    status = request.GET.get("status")
    shown = visible.filter(status=status) if status in Job.Status.values else visible
    paginator = Paginator(shown.prefetch_related("owner", "paper"), 50)
    context = {
        "page": paginator.get_page(request.GET.get("page")),
        "status": status,
        "statuses": Job.Status.choices,
        "is_busy": visible.unfinished().exists(),
    }
    return render(request, "jobs/list.html", context)


@researcher_required
def progress(request: SignedInRequest, job_id: int) -> HttpResponse:
    job = load_job(request, job_id)
    if job.is_finished:
        return HttpResponseClientRefresh()
    return render(request, "jobs/progress.html", {"job": job})


@researcher_required
@require_POST
def retry(request: SignedInRequest, job_id: int) -> HttpResponse:
    jobs.retry(load_job(request, job_id))
    return redirect_back(request, "jobs:list")


@researcher_required
@require_POST
def dismiss(request: SignedInRequest, job_id: int) -> HttpResponse:
    intake.dismiss(load_job(request, job_id))
    return redirect_back(request, "jobs:list")
