"""The page on which CL-SciSumm topics become papers."""

from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect, render

from citations.forms import TopicsForm
from citations.services import topics
from papers.errors import InputError
from scisumm_site.accounts.access import SignedInRequest, researcher_required


@researcher_required
def import_topics(request: SignedInRequest) -> HttpResponse:
    form = TopicsForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        try:
            topics.request_import(request.user, form.cleaned_data["file"])
            return redirect("citation_topics")
        except InputError as error:
            form.add_error("file", str(error))
    job = topics.latest_import(request.user)
    papers = request.user.papers.filter(pk__in=job.result.get("papers", []) if job else [])
    context = {
        "form": form,
        "job": job,
        "papers": papers.annotate(citance_count=Count("citances")).order_by("file_name"),
        "work": request.user.jobs.unfinished().filter(paper__in=papers).last(),
    }
    return render(request, "citations/topics.html", context)
