"""The list of papers, whole or one collection's, and what can be done from it."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, QuerySet
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from papers import access, downloads, exports
from papers.errors import InputError
from papers.forms import AddByTypingForm, SelectionForm, ShareForm
from papers.listing import list_entries
from papers.models import Collection, Job, Paper
from papers.reading import SUFFIXES, limits
from papers.services import intake, library
from scisumm_site.accounts.access import SignedInRequest, researcher_required
from scisumm_site.accounts.models import User
from scisumm_site.feedback import cleaned, reporting_refusals
from scisumm_site.links import redirect_back

PAGE_SIZE = 50


@researcher_required
def paper_list(request: SignedInRequest, collection_id: int | None = None) -> HttpResponse:
    user = request.user
    collection = None if collection_id is None else access.collection_to_read(user, collection_id)
    papers = Paper.objects.listed_for(user, request.GET.get("q", ""), collection)
    context: dict[str, Any] = {"can_add": True}
    if collection:
        context = {
            "collection": collection,
            "can_add": collection.is_editable_by(user),
            "share_form": ShareForm(None, collection),
        }
    paginator = Paginator(papers.prefetch_related("owner"), PAGE_SIZE)
    page = paginator.get_page(request.GET.get("page"))
    entries = list_entries(user, list(page))
    arrivals = user.jobs.filter(kind__in=[intake.UNPACK_JOB, intake.FETCH_JOB])
    context |= {
        "page": page,
        "entries": entries,
        "newest_id": papers.values_list("pk", flat=True).first() if paginator.count else None,
        "arrivals": arrivals.exclude(status=Job.Status.DONE)[:PAGE_SIZE],
        "is_busy": arrivals.unfinished().exists()
        or any(entry.job and not entry.job.is_finished for entry in entries),
        "jobs_left": user.jobs.unfinished().count(),
        "collections": Collection.objects.visible_to(user)
        .annotate(size=Count("papers"))
        .select_related("owner")
        .order_by("name", "pk"),  # Django drops the default order from a query that counts.
        "own_collections": Collection.objects.editable_by(user).select_related("owner"),
        "typing_form": AddByTypingForm(),
        "accepted_suffixes": ",".join(sorted(SUFFIXES)),
        "max_megabytes": limits.MAX_FILE_BYTES // limits.MEGABYTE,
        "export_formats": exports.WRITERS,
    }
    return render(request, "papers/library.html", context)


@researcher_required
@require_POST
def add(request: SignedInRequest, collection_id: int | None = None) -> HttpResponse:
    user = request.user
    collection = None if collection_id is None else access.collection_to_edit(user, collection_id)
    with reporting_refusals(request):
        typed = cleaned(AddByTypingForm(request.POST))
        uploads = request.FILES.getlist("files")
        receipts = intake.add_all(user, uploads, typed["identifiers"], typed["text"], collection)
        _report(request, receipts)
    return redirect(collection or "papers:library")


def _report(request: SignedInRequest, receipts: Sequence[intake.Receipt]) -> None:
    for receipt in receipts:
        if receipt.error:
            messages.error(request, f"{receipt.name}: {receipt.error}")
    if copies := [receipt.name for receipt in receipts if receipt.is_duplicate]:
        more = f" and {len(copies) - 5} more" if len(copies) > 5 else ""
        messages.info(request, f"Already in your library: {', '.join(copies[:5])}{more}.")


@researcher_required
@require_POST
def act_on_selection(request: SignedInRequest) -> HttpResponseBase:
    user, action = request.user, request.POST.get("action", "")
    with reporting_refusals(request):
        selection = cleaned(SelectionForm(request.POST))
        papers = _selected_papers(user, selection)
        if not papers:
            raise InputError("Tick some papers first.")
        if action in exports.WRITERS:
            return downloads.highlights_file(exports.chosen_summaries(user, papers), "", action)
        count = f"{len(papers)} paper{pluralize(len(papers))}"
        if action == "delete":
            library.delete_papers(user, list(papers))
            messages.success(request, f"Deleted {count}.")
        elif action == "remove":
            _chosen_collection(user, selection["within"]).papers.remove(*papers)
            messages.success(request, f"Took {count} out of the collection.")
        else:
            collection = _chosen_collection(user, selection["collection"])
            library.add_to_collection(user, collection, list(papers))
            messages.success(request, f"Added {count} to {collection}.")
    return redirect_back(request, "papers:library")


def _selected_papers(user: User, selection: dict[str, Any]) -> QuerySet[Paper]:
    if not selection["all_up_to"]:
        return Paper.objects.listed_for(user).filter(pk__in=selection["papers"])
    within = selection["within"] and access.collection_to_read(user, selection["within"])
    listed = Paper.objects.listed_for(user, selection["q"], within)
    return listed.filter(pk__lte=selection["all_up_to"])


def _chosen_collection(user: User, collection_id: int | None) -> Collection:
    if collection_id is None:
        raise InputError("Choose a collection.")
    return access.collection_to_edit(user, collection_id)
