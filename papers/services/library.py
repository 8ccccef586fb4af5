"""Correcting, sharing, collecting and deleting papers."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet

from papers.disciplines import check_subject_codes
from papers.document import Document, Sentence
from papers.errors import InputError
from papers.models import Collection, Paper
from papers.reading import make_sentences
from papers.reading.doubts import doubted_afresh
from papers.reading.runs import tidy
from papers.services import files
from papers.services.content import store_document
from papers.services.summaries import request_summary
from papers.systems import all_systems, default_system
from scisumm_site.accounts import audit
from scisumm_site.accounts.models import User


@transaction.atomic
def correct_paper(
    actor: User,
    paper: Paper,
    *,
    title: str | None = None,
    abstract: str | None = None,
    keywords: Sequence[str] | None = None,
    subject_codes: Sequence[str] | None = None,
    author_highlights: Sequence[str] | None = None,
) -> None:
    """Change the parts given, and make the systems' summaries again. Own versions stay."""
    check_subject_codes(subject_codes or ())
    before = Paper.objects.select_for_update().get(pk=paper.pk).document
    lists = {
        "keywords": keywords,
        "subject_codes": subject_codes,
        "author_highlights": author_highlights,
    }
    changes: dict[str, Any] = {
        name: tuple(filter(None, map(tidy, new))) for name, new in lists.items() if new is not None
    }
    if title is not None:
        changes["title"] = tidy(title)
    if abstract is not None and abstract.split() != abstract_text(before).split():
        changes["abstract"] = _corrected_abstract(before, abstract)
    after = replace(before, **changes)
    if after != before:
        store_document(paper, doubted_afresh(before, after))
        _summarise_again(actor, paper)
        audit.record(actor, "corrected paper", paper)


def abstract_text(document: Document) -> str:
    return " ".join(sentence.text for sentence in document.abstract)


def _corrected_abstract(document: Document, text: str) -> tuple[Sentence, ...]:
    """Sentences that did not change keep their ids, which summaries and links point at."""
    unchanged = {sentence.text: sentence.id for sentence in document.abstract}
    first_free_id = max((sentence.id for sentence in document.sentences), default=0) + 1
    return tuple(
        replace(sentence, id=unchanged.pop(sentence.text, sentence.id))
        for sentence in make_sentences(text, first_free_id, document.references)
    )


def _summarise_again(actor: User, paper: Paper) -> None:
    systems = all_systems()
    outdated = paper.summaries.filter(editor=None)
    request_summary(actor, paper, default_system())
    for summary in outdated.filter(system__in=systems):
        request_summary(actor, paper, systems[summary.system], summary.options)
    outdated.delete()


@transaction.atomic
def delete_papers(actor: User, papers: Sequence[Paper]) -> None:
    if not all(paper.is_editable_by(actor) for paper in papers):
        raise InputError("Only a paper's owner or an admin can delete it. Nothing was deleted.")
    for paper in papers:
        audit.record(actor, "deleted paper", paper)
        files.delete_on_commit(str(paper.original))
    # Together: one at a time, a large library keeps SQLite's write lock from raters for a minute.
    Paper.objects.filter(pk__in=[paper.pk for paper in papers]).only("pk").delete()


def find_duplicates(user: User, papers: Sequence[Paper]) -> dict[int, Paper]:
    """For each paper's id, the earliest other paper with its DOI or title that the user can see."""
    dois = {paper.doi for paper in papers} - {""}
    titles = {paper.title_key for paper in papers} - {""}
    alike = Paper.objects.visible_to(user).filter(Q(doi__in=dois) | Q(title_key__in=titles))
    earliest: dict[str, Paper] = {}
    for other in alike.only("doi", "title_key", "title", "file_name").order_by("pk"):
        for key in filter(None, (other.doi, other.title_key)):
            earliest.setdefault(key, other)
    return {
        paper.pk: earliest[key]
        for paper in papers
        for key in (paper.title_key, paper.doi)
        if key in earliest and earliest[key].pk != paper.pk
    }


@transaction.atomic
def share(actor: User, shared: Paper | Collection, usernames: Iterable[str]) -> None:
    """Let exactly these colleagues read a paper, or every paper in a collection."""
    researchers = User.objects.filter(Q(is_researcher=True) | Q(is_admin=True))
    exact = {researcher.username: researcher for researcher in researchers}
    any_case = {name.casefold(): researcher for name, researcher in exact.items()}
    found = {name: exact.get(name) or any_case.get(name.casefold()) for name in usernames}
    if unknown := sorted(name for name, colleague in found.items() if colleague is None):
        raise InputError(f"No researcher has the username {', '.join(unknown)}.")
    shared.shared_with.set(filter(None, found.values()))
    audit.record(actor, "shared", shared, ", ".join(sorted(found)) or "with nobody")


def readers_through_collections(paper: Paper) -> QuerySet[User]:
    """Those besides its owner and the admins who can read a paper because a collection holds it."""
    holders = paper.collections.all()
    return (
        User.objects.filter(Q(collections__in=holders) | Q(shared_collections__in=holders))
        .filter(is_researcher=True, is_admin=False)
        .exclude(pk=paper.owner_id)
        .distinct()
    )


def save_collection(collection: Collection, name: str) -> None:
    collection.name = name
    try:
        with transaction.atomic():
            collection.save()
    except IntegrityError:
        raise InputError(f"There is already a collection named {name}.") from None


@transaction.atomic
def add_to_collection(actor: User, collection: Collection, papers: Sequence[Paper]) -> None:
    # A collection can be shared, so collecting a colleague's paper would pass it on.
    if not all(paper.is_editable_by(actor) for paper in papers):
        raise InputError("Only your own papers can go in your collections.")
    collection.papers.add(*papers)
    for paper in papers:
        if paper.owner_id != actor.pk:
            audit.record(actor, "collected paper", paper, collection.name)


@transaction.atomic
def delete_collection(actor: User, collection: Collection) -> None:
    """Its papers stay in the library."""
    audit.record(actor, "deleted collection", collection)
    collection.delete()
