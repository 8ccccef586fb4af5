"""The page on which one citance is linked, by an annotator or by an admin who settles it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from citations.descriptions import FACETS
from citations.linking.forms import AnswerForm
from citations.models import FrozenCitance
from citations.services.answers import MAX_SENTENCES
from citations.values import Answer, Facet, Link
from papers.document import Sentence
from papers.errors import InputError
from papers.full_text import lay_out
from scisumm_site.accounts.access import SignedInRequest


@dataclass(frozen=True)
class Offer:
    """Someone's answer, which can be taken over with one key."""

    label: str
    sentences: list[Sentence]
    facets: tuple[Facet, ...]


def citance_path(route: str, citance: FrozenCitance, number: int | None = None) -> str:
    paper = citance.paper
    return reverse(route, args=[paper.project_id, paper.pk, number or citance.number])


def linker(
    request: SignedInRequest,
    template: str,
    citance: FrozenCitance,
    *,
    saved: Answer | None,
    offers: Mapping[str, Answer | Link],
    save: Callable[[Answer], str],
    **context: object,
) -> HttpResponse:
    """`save` keeps a posted answer and returns the address to go on to."""
    document = citance.paper.document
    sentences = {sentence.id: sentence for sentence in document.sentences}
    form = AnswerForm(list(sentences), request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            return redirect(save(form.answer))
        except InputError as error:
            form.add_error(None, str(error))
    shown = form.answer if form.is_bound else saved or Answer(())
    route = request.resolver_match.view_name if request.resolver_match else ""
    total = citance.paper.citances.count()
    context |= {
        "citance": citance,
        "project": citance.paper.project,
        "total": total,
        "previous": citance.number > 1 and citance_path(route, citance, citance.number - 1),
        "next": citance.number < total and citance_path(route, citance, citance.number + 1),
        "parts": lay_out(document, marked=shown.sentence_ids),
        "saved": saved,
        "shown": shown,
        "errors": [error for errors in form.errors.values() for error in errors],
        "facets": FACETS.items(),
        "max_sentences": MAX_SENTENCES,
        "offers": [
            Offer(label, [sentences[at] for at in offer.sentence_ids], offer.facets)
            for label, offer in offers.items()
        ],
    }
    return render(request, template, context)
