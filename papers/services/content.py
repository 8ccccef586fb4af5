"""Storing a paper's Document, and the columns that repeat parts of it."""

import re

from django.db import transaction

from papers.disciplines import discipline_of
from papers.document import Document
from papers.document_json import document_to_json
from papers.models import Paper, PaperContent
from papers.searching import fold

# Shorter titles, such as "Editorial", are shared by different papers.
MIN_LETTERS_IN_DISTINCTIVE_TITLE = 20


@transaction.atomic
def store_document(paper: Paper, document: Document) -> None:
    paper.revision = Paper.objects.select_for_update().get(pk=paper.pk).revision + 1
    paper.is_ready = True
    paper.title = document.title
    paper.byline = _byline(document)
    paper.doi = document.doi.lower()[:255]
    paper.discipline = discipline_of(document.subject_codes)
    paper.has_author_highlights = bool(document.author_highlights)
    paper.has_warnings = bool(document.warnings)
    paper.title_key = _title_key(document.title)
    paper.search_text = _search_text(paper, document)
    paper.save()
    paper.content, _ = PaperContent.objects.update_or_create(
        paper=paper, defaults={"document": document_to_json(document)}
    )
    paper.document = document


def _byline(document: Document) -> str:
    authors = ", ".join(document.authors[:3]) + (" et al." if len(document.authors) > 3 else "")
    return " · ".join(str(part) for part in (authors, document.journal, document.year) if part)


def _title_key(title: str) -> str:
    letters = re.sub(r"[\W_]+", "", fold(title))
    return letters[:255] if len(letters) >= MIN_LETTERS_IN_DISTINCTIVE_TITLE else ""


def _search_text(paper: Paper, document: Document) -> str:
    parts = [paper.file_name, document.title, document.doi, document.journal, paper.discipline]
    parts += [*document.authors, *document.keywords, *(s.text for s in document.abstract)]
    return fold(" ".join(parts))
