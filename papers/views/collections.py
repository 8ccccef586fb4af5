from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from papers import access, downloads, exports
from papers.forms import CollectionNameForm, ShareForm
from papers.models import Collection
from papers.services import library
from scisumm_site.accounts.access import SignedInRequest, researcher_required
from scisumm_site.feedback import cleaned, reporting_refusals


@researcher_required
@require_POST
def create(request: SignedInRequest) -> HttpResponse:
    collection = Collection(owner=request.user)
    with reporting_refusals(request):
        library.save_collection(collection, cleaned(CollectionNameForm(request.POST))["name"])
        return redirect(collection)
    return redirect("papers:library")


@researcher_required
@require_POST
def update(request: SignedInRequest, collection_id: int) -> HttpResponse:
    collection = access.collection_to_edit(request.user, collection_id)
    with reporting_refusals(request):
        library.save_collection(collection, cleaned(CollectionNameForm(request.POST))["name"])
        usernames = cleaned(ShareForm(request.POST, collection))["usernames"]
        library.share(request.user, collection, usernames)
        messages.success(request, "Saved.")
    return redirect(collection)


@researcher_required
@require_POST
def delete(request: SignedInRequest, collection_id: int) -> HttpResponse:
    library.delete_collection(request.user, access.collection_to_edit(request.user, collection_id))
    messages.success(request, "The collection is gone. Its papers are still in the library.")
    return redirect("papers:library")


@researcher_required
def download(request: SignedInRequest, collection_id: int, extension: str) -> FileResponse:
    collection = access.collection_to_read(request.user, collection_id)
    summaries = exports.chosen_summaries(request.user, collection.papers.all())
    return downloads.highlights_file(summaries, collection, extension)
