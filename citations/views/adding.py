"""The page on which citances are added, and which says what each source gave."""

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from citations.forms import CitingPapersForm, ImportForm, PasteForm
from citations.services import citances, matching, sources
from citations.views.choices import paper_choices
from papers.access import paper_to_edit
from papers.errors import InputError
from papers.models import Paper
from scisumm_site.accounts.access import SignedInRequest, researcher_required


@researcher_required
def add(request: SignedInRequest, paper_id: int) -> HttpResponse:
    paper = paper_to_edit(request.user, paper_id)
    way = request.POST.get("way", "")

    def data(name: str) -> dict:
        return {"data": request.POST, "files": request.FILES} if way == name else {}

    cited_as = {"cited_as": sources.usual_citation(paper)}
    ways: dict[str, forms.Form] = {
        "paste": PasteForm(**data("paste")),
        "list": ImportForm(**data("list")),
        "citing": CitingPapersForm(request.user, initial=cited_as, **data("citing")),
    }
    if way in ways and ways[way].is_valid():
        try:
            return _add(request, paper, ways[way])
        except InputError as error:
            ways[way].add_error(None, str(error))
    paginator = Paginator(paper.citance_sources.prefetch_related("citances"), 50)
    context = {
        "paper": paper,
        "forms": ways,
        "job": matching.current_job(paper),
        "page": paginator.get_page(request.GET.get("page")),
        "citance_count": paper.citances.count(),
    }
    return render(request, "citations/add.html", context | _library_choices(request, paper))


def _add(request: SignedInRequest, paper: Paper, form: forms.Form) -> HttpResponse:
    if isinstance(form, PasteForm):
        added = citances.add_pasted(request.user, paper, form.cleaned_data["text"])
        repeated = f" {added.repeated} had been added before." if added.repeated else ""
        messages.success(request, f"Added {added.new} citance{pluralize(added.new)}.{repeated}")
        return redirect("citations:paper", paper.pk)
    if isinstance(form, ImportForm):
        sources.import_lists(request.user, paper, form.cleaned_data["lists"])
    else:
        sources.search_citing_papers(request.user, paper, **form.cleaned_data)
    return redirect("citations:add", paper.pk)


@researcher_required
def library_choices(request: SignedInRequest, paper_id: int) -> HttpResponse:
    context = _library_choices(request, paper_to_edit(request.user, paper_id))
    return render(request, "citations/paper_choices.html", context)


def _library_choices(request: SignedInRequest, paper: Paper) -> dict[str, object]:
    others = Paper.objects.visible_to(request.user).ready().exclude(pk=paper.pk)
    return paper_choices(request, others, "library_papers")


@researcher_required
@require_POST
def remove_source(request: SignedInRequest, paper_id: int, source_id: int) -> HttpResponse:
    paper = paper_to_edit(request.user, paper_id)
    citances.remove(request.user, get_object_or_404(paper.citance_sources, pk=source_id))
    return redirect("citations:add", paper.pk)
