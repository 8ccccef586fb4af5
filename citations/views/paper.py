"""A paper's Citations tab."""

from django.core.paginator import Paginator
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from citations import cited_text, downloads
from citations.forms import MatchingForm
from citations.services import citances, matching
from citations.systems import MATCHERS
from citations.values import Style
from papers.access import paper_to_edit, paper_to_read
from scisumm_site.accounts.access import SignedInRequest, researcher_required
from scisumm_site.feedback import cleaned
from scisumm_site.links import redirect_back

PAGE_SIZE = 50


@researcher_required
def citations_tab(request: SignedInRequest, paper_id: int) -> HttpResponse:
    paper = paper_to_read(request.user, paper_id)
    entries = cited_text.entries_of(paper.document, paper.citances.all())
    sentence = request.GET.get("sentence")
    listed = [e for e in entries if sentence in (None, *(str(m.sentence.id) for m in e.chosen))]
    chosen = matching.matching_of(paper)
    context = {
        "paper": paper,
        "can_edit": paper.is_editable_by(request.user),
        "total": len(entries),
        "page": Paginator(listed, PAGE_SIZE).get_page(request.GET.get("page")),
        "is_filtered": sentence is not None,
        "parts": cited_text.shaded_text(paper.document, entries),
        "job": matching.current_job(paper),
        "matching": chosen,
        "matcher": MATCHERS.get(chosen.used_matcher),
        "summary": matching.summary_of(chosen),
        "form": MatchingForm(initial={"matcher": chosen.matcher, "style": chosen.style}),
    }
    return render(request, "citations/paper.html", context)


@researcher_required
@require_POST
def match(request: SignedInRequest, paper_id: int) -> HttpResponse:
    paper = paper_to_edit(request.user, paper_id)
    choice = cleaned(MatchingForm(request.POST))
    matching.choose(request.user, paper, choice["matcher"], Style(choice["style"]))
    return redirect("citations:paper", paper.pk)


@researcher_required
@require_POST
def remove_citance(request: SignedInRequest, paper_id: int, citance_id: int) -> HttpResponse:
    paper = paper_to_edit(request.user, paper_id)
    citances.remove(request.user, get_object_or_404(paper.citances, pk=citance_id))
    return redirect_back(request, reverse("citations:paper", args=[paper.pk]))


@researcher_required
def download(request: SignedInRequest, paper_id: int) -> FileResponse:
    return downloads.citances_table(paper_to_read(request.user, paper_id))
