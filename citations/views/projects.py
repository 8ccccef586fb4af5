"""An admin's pages for setting up a linking project."""

from collections import Counter

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from citations.linking import forms
from citations.linking.access import project_paper
from citations.models import Annotation, Annotator, Project
from citations.services import projects
from citations.views.choices import paper_choices
from papers.models import Job
from scisumm_site.accounts.access import SignedInRequest, admin_required
from scisumm_site.feedback import cleaned, reporting_refusals
from scisumm_site.links import absolute_url


@admin_required
def project_list(request: SignedInRequest) -> HttpResponse:
    page = Paginator(Project.objects.all(), 50).get_page(request.GET.get("page"))
    shown = Project.objects.filter(pk__in=[project.pk for project in page])
    counts = [
        dict(shown.annotate(count=Count(relation)).values_list("pk", "count"))
        for relation in ("papers", "annotators", "annotators__annotations")
    ]
    rows = [(project, [column.get(project.pk, 0) for column in counts]) for project in page]
    return render(request, "linking/list.html", {"page": page, "rows": rows})


@admin_required
def new(request: SignedInRequest) -> HttpResponse:
    form = forms.NewProjectForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        return redirect(projects.create_project(request.user, **form.cleaned_data))
    context = {"form": form, **paper_choices(request, forms.cited_papers(), "papers")}
    return render(request, "linking/new.html", context)


@admin_required
def choices(request: SignedInRequest) -> HttpResponse:
    context = paper_choices(request, forms.cited_papers(), "papers")
    return render(request, "citations/paper_choices.html", context)


@admin_required
def overview(request: SignedInRequest, project_id: int) -> HttpResponse:
    project = get_object_or_404(Project, pk=project_id)
    annotators = list(project.annotators.select_related("user"))
    places = Annotator.papers.through.objects.filter(annotator__project=project)
    assigned = set(places.values_list("annotator", "frozenpaper"))
    answers = Annotation.objects.filter(annotator__project=project)
    done = Counter(answers.values_list("annotator", "citance__paper"))
    papers = project.papers.annotate(total=Count("citances")).order_by("pk")
    jobs = Job.objects.filter(pk__in=project.papers.values("job")).order_by("pk")
    outsiders = forms.possible_annotators().exclude(linking_places__project=project)
    unused = forms.cited_papers().exclude(
        pk__in=project.papers.exclude(original=None).values("original")
    )
    context = {
        "project": project,
        "annotators": annotators,
        "rows": [
            (paper, [(a, (a.pk, paper.pk) in assigned, done[a.pk, paper.pk]) for a in annotators])
            for paper in papers
        ],
        "answered_papers": {paper_id for _, paper_id in done},
        "jobs": [*jobs.filter(status=Job.Status.FAILED), *jobs.unfinished().reverse()[:1]],
        "outsiders": outsiders,
        "join_url": project.join_path and absolute_url(request, project.join_path),
        **paper_choices(request, unused, "papers"),
    }
    return render(request, "linking/project.html", context)


@admin_required
def settings(request: SignedInRequest, project_id: int) -> HttpResponse:
    project = get_object_or_404(Project, pk=project_id)
    initial = {name: getattr(project, name) for name in forms.SettingsForm.Meta.fields}
    form = forms.SettingsForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        projects.change_settings(request.user, project, **form.cleaned_data)
        messages.success(request, "The settings were saved.")
        return redirect(project)
    return render(request, "linking/settings.html", {"project": project, "form": form})


@admin_required
@require_POST
def delete(request: SignedInRequest, project_id: int) -> HttpResponse:
    with reporting_refusals(request):
        projects.delete_project(request.user, get_object_or_404(Project, pk=project_id))
        return redirect("linking:list")
    return redirect("linking:settings", project_id)


@admin_required
@require_POST
def join_link(request: SignedInRequest, project_id: int) -> HttpResponse:
    project = get_object_or_404(Project, pk=project_id)
    projects.set_join_link(request.user, project, is_active="revoke" not in request.POST)
    return redirect(project)


@admin_required
@require_POST
def add_papers(request: SignedInRequest, project_id: int) -> HttpResponse:
    project = get_object_or_404(Project, pk=project_id)
    with reporting_refusals(request):
        projects.add_papers(request.user, project, **cleaned(forms.PapersForm(request.POST)))
        messages.success(request, "Added. Tick who is to work on the new papers.")
    return redirect(project)


@admin_required
@require_POST
def remove_paper(request: SignedInRequest, project_id: int, paper_id: int) -> HttpResponse:
    with reporting_refusals(request):
        projects.remove_paper(request.user, project_paper(project_id, paper_id))
    return redirect("linking:project", project_id)


@admin_required
@require_POST
def add_annotators(request: SignedInRequest, project_id: int) -> HttpResponse:
    project = get_object_or_404(Project, pk=project_id)
    with reporting_refusals(request):
        people = cleaned(forms.AnnotatorsForm(request.POST))["annotators"]
        projects.add_annotators(request.user, project, people)
    return redirect(project)


@admin_required
@require_POST
def assign(request: SignedInRequest, project_id: int) -> HttpResponse:
    project = get_object_or_404(Project, pk=project_id)
    papers = list(project.papers.values_list("pk", flat=True))
    for annotator in project.annotators.all():
        # Whoever joined after the page was drawn has no column in it, and keeps their papers.
        if annotator.pseudonym in request.POST.getlist("annotators"):
            ticked = request.POST.getlist(annotator.pseudonym)
            projects.assign(request.user, annotator, (pk for pk in papers if str(pk) in ticked))
    messages.success(request, "The assignments were saved.")
    return redirect(project)
