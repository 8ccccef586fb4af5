"""Reading, comparing and editing a paper's highlights."""

from itertools import zip_longest
from typing import Any

from django.contrib import messages
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import urlencode
from django.views.decorators.http import require_POST

from papers import access, downloads, exports
from papers.comparison import rouge_against_authors
from papers.forms import EditedSummaryForm, SummaryChoiceForm
from papers.full_text import Part, heat_by_rank, lay_out
from papers.models import Paper, Summary
from papers.services import summaries
from papers.services.library import find_duplicates
from papers.systems import AUTHOR_HIGHLIGHTS, System, all_systems
from scisumm_site.accounts.access import SignedInRequest, researcher_required
from scisumm_site.feedback import cleaned, reporting_refusals

ELSEVIER_MAX_CHARACTERS = 85
ALTERNATIVES_OFFERED = 30


@researcher_required
def paper_page(request: SignedInRequest, paper_id: int) -> HttpResponse:
    paper = get_object_or_404(Paper.objects.visible_to(request.user), pk=paper_id)
    if not paper.is_ready:
        can_edit = paper.is_editable_by(request.user)
        context = {"paper": paper, "job": paper.jobs.first(), "can_edit": can_edit}
        return render(request, "papers/unread.html", context)
    form = SummaryChoiceForm(request.GET)
    summary, job = (
        summaries.summary_or_job(paper, *form.chosen()) if form.is_valid() else (None, None)
    )
    own = paper.summaries.filter(editor=request.user).first()
    return render(
        request,
        "papers/paper.html",
        {
            "paper": paper,
            "form": form,
            "job": job,
            "card": summary and _card(summary, form.systems),
            "own_card": own and _card(own, form.systems),
            "parts": _marked_text(paper, summary),
            "duplicate_of": find_duplicates(request.user, [paper]).get(paper.pk),
        },
    )


@researcher_required
@require_POST
def summarize(request: SignedInRequest, paper_id: int) -> HttpResponse:
    paper = access.paper_to_read(request.user, paper_id)
    form = SummaryChoiceForm(request.POST)
    with reporting_refusals(request):
        choice = cleaned(form)
        if not summaries.find_summary(paper, *form.chosen()):
            summaries.request_summary(request.user, paper, *form.chosen())
        return redirect(f"{paper.get_absolute_url()}?{urlencode(choice)}")
    return redirect(paper)


@researcher_required
def compare(request: SignedInRequest, paper_id: int) -> HttpResponse:
    paper = access.paper_to_read(request.user, paper_id)
    systems = all_systems()
    offered = [system for system in systems.values() if system.name != AUTHOR_HIGHLIGHTS]
    if request.method == "POST":
        for system in offered:
            if system.name in request.POST.getlist("systems"):
                summaries.request_summary(request.user, paper, system)
        return redirect("papers:compare", paper.pk)
    outcomes = {system.name: summaries.summary_or_job(paper, system) for system in offered}
    jobs = [job for _, job in outcomes.values() if job]
    stored = paper.summaries.visible_to(request.user).exclude(system=AUTHOR_HIGHLIGHTS, editor=None)
    context = {
        "paper": paper,
        "cards": [_card(summary, systems) for summary in stored],
        "jobs": jobs,
        "missing": [system for system in offered if outcomes[system.name] == (None, None)],
    }
    return render(request, "papers/compare.html", context)


@researcher_required
def edit(request: SignedInRequest, summary_id: int) -> HttpResponse:
    summary = _summary_being_edited(request, summary_id)
    paper = summary.paper
    lines = [(pick.text, pick.sentence_id) for pick in summary.picks]
    if request.method == "POST":
        sources = [int(s[:9]) if s.isdecimal() else None for s in request.POST.getlist("source")]
        lines = [(t or "", s) for t, s in zip_longest(request.POST.getlist("text"), sources)]
        with reporting_refusals(request):
            summaries.save_own_version(request.user, summary, lines)
            messages.success(request, "Your version is saved.")
            return redirect(paper)
    scores = summary.scores
    context = {
        "paper": paper,
        "summary": summary,
        "lines": lines,
        "replaces_own": paper.summaries.filter(editor=request.user).exclude(pk=summary.pk).exists(),
        "parts": _marked_text(paper, summary),
        "alternatives": sorted(scores, key=scores.__getitem__, reverse=True)[:ALTERNATIVES_OFFERED],
        "max_characters": ELSEVIER_MAX_CHARACTERS,
    }
    return render(request, "papers/edit_highlights.html", context)


@researcher_required
@require_POST
def delete_own_version(request: SignedInRequest, summary_id: int) -> HttpResponse:
    summary = get_object_or_404(Summary, pk=summary_id, editor=request.user)
    summary.delete()
    return redirect(summary.paper)


@researcher_required
def download(request: SignedInRequest, summary_id: int, extension: str) -> FileResponse:
    summary = access.summary_to_read(request.user, summary_id)
    return downloads.highlights_file([summary], summary.paper, extension)


def _summary_being_edited(request: SignedInRequest, summary_id: int) -> Summary:
    """A correction replaces a paper's summaries, which must not lose what someone has typed."""
    try:
        return access.summary_to_read(request.user, summary_id)
    except Http404:
        form = EditedSummaryForm(request.POST)
        if not form.is_valid():
            raise
    paper = access.paper_to_read(request.user, form.cleaned_data.pop("paper"))
    return Summary(pk=summary_id, paper=paper, stored_picks=[], **form.cleaned_data)


def _card(summary: Summary, systems: dict[str, System]) -> dict[str, Any]:
    system = systems.get(summary.system)
    return {
        "summary": summary,
        "system": system,
        "was_trained_on": system and system.was_trained_on(summary.paper),
        "rouge": rouge_against_authors(summary, summary.paper.document.author_highlights),
        "bullets": exports.as_bullets(summary.lines),
        "formats": exports.WRITERS,
    }


def _marked_text(paper: Paper, summary: Summary | None) -> list[Part]:
    if summary is None:
        return lay_out(paper.document)
    scores = summary.scores
    marked = {pick.sentence_id for pick in summary.picks if pick.sentence_id is not None}
    hints = {sentence_id: f"{score:.2f}" for sentence_id, score in scores.items()}
    return lay_out(paper.document, marked, heat_by_rank(scores), hints)
