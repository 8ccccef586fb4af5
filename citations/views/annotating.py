"""An annotator's pages. They show nobody else's answers."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from citations.descriptions import FACETS
from citations.linking import work
from citations.linking.access import assigned_paper, numbered_citance, own_place
from citations.linking.forms import JoinForm
from citations.models import Project
from citations.services import answers, projects
from citations.values import Answer
from citations.views.linker import citance_path, linker
from evaluation import guests
from scisumm_site.accounts.access import SignedInRequest, signed_in


def join(request: HttpRequest, token: str) -> HttpResponse:
    project = get_object_or_404(Project, join_token=token)
    if request.user.is_authenticated and project.annotators.filter(user=request.user).exists():
        return redirect("linking:work", project.pk)
    form = JoinForm(request.POST if request.method == "POST" else None)
    if project.is_open and form.is_valid():
        projects.join(project, guests.admit(request), form.cleaned_data["name"])
        return redirect("linking:work", project.pk)
    return render(request, "linking/join.html", {"project": project, "form": form})


@signed_in
def overview(request: SignedInRequest, project_id: int) -> HttpResponse:
    annotator = own_place(request.user, project_id)
    upcoming = work.next_citance(annotator)
    context = {
        "project": annotator.project,
        "papers": work.papers_with_progress(annotator),
        "upcoming": upcoming and citance_path("linking:link", upcoming),
        "has_begun": annotator.annotations.exists(),
        "facets": FACETS.items(),
        "max_sentences": answers.MAX_SENTENCES,
        "return_url": guests.return_url(request, request.user),
    }
    return render(request, "linking/work.html", context)


@signed_in
def link(request: SignedInRequest, project_id: int, paper_id: int, number: int) -> HttpResponse:
    annotator, paper = assigned_paper(request.user, project_id, paper_id)
    citance = numbered_citance(paper, number)
    own = annotator.annotations.filter(citance=citance).first()
    suggestion = answers.suggestion_for(annotator.project, citance)

    def save(answer: Answer) -> str:
        answers.save_answer(annotator, citance, answer)
        if upcoming := work.next_citance(annotator, after=citance):
            return citance_path("linking:link", upcoming)
        return reverse("linking:work", args=[project_id])

    return linker(
        request,
        "linking/link.html",
        citance,
        saved=own.answer if own else None,
        offers={"Suggestion": suggestion} if suggestion else {},
        save=save,
        done=annotator.annotations.filter(citance__paper=paper).count(),
        is_closed=not annotator.project.is_open,
    )
