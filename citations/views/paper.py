"""A paper's Citations tab."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST

from citations import cited_text
from citations.descriptions import SUMMARY_STAND_INS, stand_in_sentence
from citations.forms import MatchingForm
from citations.services import citances, matching
from citations.systems import MATCHERS
from citations.values import Style
from papers.access import paper_to_edit, paper_to_read
from papers.errors import InputError
from papers.models import Paper
from scisumm_site.accounts.access import SignedInRequest, researcher_required
from scisumm_site.links import redirect_back


@researcher_required
def citations_tab(request: SignedInRequest, paper_id: int) -> HttpResponse:
    paper = paper_to_read(request.user, paper_id)
    entries = cited_text.entries_of(paper.document, paper.citances.all())
    chosen = matching.matching_of(paper)
    used = MATCHERS.get(chosen.used_matcher)
    context = {
        "paper": paper,
        "can_edit": paper.is_editable_by(request.user),
        "entries": entries,
        "parts": cited_text.shaded_text(paper.document, entries),
        "job": matching.current_job(paper),
        "matching": chosen,
        "matcher": used,
        "stand_ins": stand_in_sentence([*(used.stand_ins if used else ()), *SUMMARY_STAND_INS]),
        "summary": matching.summary_of(chosen),
        "form": MatchingForm(initial={"matcher": chosen.matcher, "style": chosen.style}),
    }
    return render(request, "citations/paper.html", context)


@researcher_required
@require_POST
def match(request: SignedInRequest, paper_id: int) -> HttpResponse:
    paper = paper_to_edit(request.user, paper_id)
    form = MatchingForm(request.POST)
    if not form.is_valid():
        raise InputError("Choose a matcher and a style from the lists.")
    choice = form.cleaned_data
    matching.choose(request.user, paper, choice["matcher"], Style(choice["style"]))
    return redirect("citations:paper", paper.pk)


@researcher_required
@require_POST
def remove_citance(request: SignedInRequest, paper_id: int, citance_id: int) -> HttpResponse:
    paper = paper_to_edit(request.user, paper_id)
    citances.remove(request.user, get_object_or_404(paper.citances, pk=citance_id))
    return redirect_back(request, reverse("citations:paper", args=[paper.pk]))


@researcher_required
def download(request: SignedInRequest, paper_id: int) -> HttpResponse:
    return citances_download(paper_to_read(request.user, paper_id))


def citances_download(paper: Paper) -> HttpResponse:
    table = cited_text.as_csv(cited_text.entries_of(paper.document, paper.citances.all()))
    return attachment(table, f"citances-{paper.pk}.csv", "text/csv; charset=utf-8")


def attachment(data: bytes, name: str, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(True, name)
    return HttpResponse(data, content_type, headers={"Content-Disposition": disposition})
