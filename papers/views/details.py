"""A paper's file, corrections and sharing."""

from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from papers import access, downloads
from papers.forms import CorrectionForm, ShareForm
from papers.models import Collection, Paper
from papers.services import library
from scisumm_site.accounts.access import SignedInRequest, researcher_required
from scisumm_site.feedback import cleaned, reporting_refusals


@researcher_required
def details(request: SignedInRequest, paper_id: int) -> HttpResponse:
    load = access.paper_to_edit if request.method == "POST" else access.paper_to_read
    paper = load(request.user, paper_id)
    form = CorrectionForm(request.POST or None, paper)
    if form.is_valid():
        library.correct_paper(request.user, paper, **form.cleaned_data)
        messages.success(request, "Saved. Launched studies keep the text that they began with.")
        return redirect(paper)
    context = {
        "paper": paper,
        "can_edit": paper.is_editable_by(request.user),
        "form": form,
        "share_form": ShareForm(None, paper),
        "other_readers": library.readers_through_collections(paper),
        "collections": Collection.objects.visible_to(request.user).filter(papers=paper),
    }
    return render(request, "papers/details.html", context)


@researcher_required
@require_POST
def share(request: SignedInRequest, paper_id: int) -> HttpResponse:
    paper = access.paper_to_edit(request.user, paper_id)
    with reporting_refusals(request):
        library.share(request.user, paper, cleaned(ShareForm(request.POST, paper))["usernames"])
        messages.success(request, "Sharing saved.")
    return redirect("papers:details", paper.pk)


@researcher_required
@require_POST
def delete(request: SignedInRequest, paper_id: int) -> HttpResponse:
    paper = get_object_or_404(Paper.objects.editable_by(request.user), pk=paper_id)
    library.delete_papers(request.user, [paper])
    messages.success(request, f"Deleted {paper}.")
    return redirect("papers:library")


@researcher_required
def original(request: SignedInRequest, paper_id: int) -> FileResponse:
    paper = get_object_or_404(Paper.objects.visible_to(request.user), pk=paper_id)
    return downloads.original_file(paper)
