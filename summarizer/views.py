from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_GET, require_POST

from papers.errors import InputError
from scisumm_site.accounts.access import SignedInRequest, admin_required
from summarizer import services
from summarizer.forms import ModelUploadForm
from summarizer.highlights.catalogue import BUILT_IN, DEFAULT, SHIPPED
from summarizer.highlights.model_file import read_card
from summarizer.models import TrainedModel

PAGE_SIZE = 100


@admin_required
def models(request: SignedInRequest) -> HttpResponse:
    posted = request.method == "POST"
    form = ModelUploadForm(request.POST, request.FILES) if posted else ModelUploadForm()
    if form.is_valid():
        try:
            services.add_model(request.user, **form.cleaned_data)
        except InputError as error:
            form.add_error(None, str(error))
        else:
            return redirect("summarizer:models")
    context = {
        "form": form,
        "added": TrainedModel.objects.select_related("job"),
        "built_in": BUILT_IN,
        "shipped": SHIPPED,
        "default": DEFAULT,
    }
    return render(request, "summarizer/models.html", context)


@admin_required
@require_GET
def card(request: SignedInRequest, name: str) -> HttpResponse:
    if name in SHIPPED:
        model, label, path = None, BUILT_IN[name][0], SHIPPED[name]
    else:
        model = get_object_or_404(TrainedModel, name=name)
        label, path = model.label, model.path
    found = read_card(path)
    page = Paginator(found.papers, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {"name": name, "label": label, "model": model, "card": found, "page": page}
    return render(request, "summarizer/card.html", context)


@admin_required
@require_POST
def remove(request: SignedInRequest, name: str) -> HttpResponse:
    model = get_object_or_404(TrainedModel, name=name)
    services.remove_model(request.user, model)
    messages.success(request, f"Removed {model}. Its summaries and their ratings remain.")
    return redirect("summarizer:models")
