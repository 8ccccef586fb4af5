"""An admin's pages for a linking project's results, disagreements and gold."""

from django.core.paginator import Paginator
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from citations import downloads
from citations.linking.access import numbered_citance, project_paper
from citations.linking.cases import Status, cases_of
from citations.linking.results import results_of
from citations.models import Project
from citations.services import answers
from citations.systems import MATCHERS
from citations.values import Answer, Link
from citations.views.linker import citance_path, linker
from scisumm_site.accounts.access import SignedInRequest, admin_required


@admin_required
def results(request: SignedInRequest, project_id: int) -> HttpResponse:
    project = get_object_or_404(Project, pk=project_id)
    used = dict(project.papers.values_list("used_matcher", "note"))
    context = {
        "project": project,
        "results": results_of(cases_of(project)),
        "matchers": [matcher for name, matcher in MATCHERS.items() if name in used],
        "notes": used.values(),
    }
    return render(request, "linking/results.html", context)


@admin_required
def citances(request: SignedInRequest, project_id: int) -> HttpResponse:
    project = get_object_or_404(Project, pk=project_id)
    cases = cases_of(project)
    by_status = {status: [case for case in cases if case.status == status] for status in Status}
    status = request.GET.get("status", "")
    shown = by_status[Status(status)] if status in Status.values else cases
    context = {
        "project": project,
        "page": Paginator(shown, 50).get_page(request.GET.get("page")),
        "status": status,
        "counts": [(each, len(found)) for each, found in by_status.items()],
        "total": len(cases),
        "gold": sum(bool(case.gold) for case in cases),
        "disputed": by_status[Status.DISPUTED],
    }
    return render(request, "linking/citances.html", context)


@admin_required
def settle(request: SignedInRequest, project_id: int, paper_id: int, number: int) -> HttpResponse:
    citance = numbered_citance(project_paper(project_id, paper_id), number)
    project = citance.paper.project
    [case] = cases_of(project, pk=citance.pk)
    offers: dict[str, Answer | Link] = {**case.answers}

    def save(answer: Answer) -> str:
        answers.settle(request.user, citance, answer)
        disputed = [c.citance for c in cases_of(project) if c.status == Status.DISPUTED]
        later = [c for c in disputed if (c.paper_id, c.number) > (paper_id, number)]
        if upcoming := later or disputed:
            return citance_path("linking:settle", upcoming[0])
        return reverse("linking:citances", args=[project_id])

    saved = case.ruling.answer if case.ruling else None
    template = "linking/settle.html"
    return linker(request, template, citance, saved=saved, offers=offers, save=save, case=case)


@admin_required
@require_POST
def withdraw(request: SignedInRequest, project_id: int, paper_id: int, number: int) -> HttpResponse:
    citance = numbered_citance(project_paper(project_id, paper_id), number)
    answers.withdraw_ruling(request.user, citance)
    return redirect(citance_path("linking:settle", citance))


@admin_required
def gold(request: SignedInRequest, project_id: int) -> FileResponse:
    return downloads.gold(request.user, get_object_or_404(Project, pk=project_id))


@admin_required
def all_answers(request: SignedInRequest, project_id: int) -> FileResponse:
    return downloads.answers_table(request.user, get_object_or_404(Project, pk=project_id))
