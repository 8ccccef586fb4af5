"""Systems that need no training."""

import numpy as np

from papers.document import Document
from papers.errors import InputError
from papers.extract import Extract, Options
from papers.nlp.textrank import textrank as centralities
from summarizer.highlights.candidates import best, list_candidates, make_extract
from summarizer.highlights.catalogue import BASELINE_VERSION

# Its graph grows with their square, and takes over a gigabyte here.
_MOST_TEXTRANK_SENTENCES = 10_000


def lead(document: Document, options: Options) -> Extract:
    """The body's first sentences."""
    candidates = list_candidates(document, body_only=options.body_only or bool(document.body))
    scores = 1 / np.arange(1, len(candidates) + 1)
    chosen = best(candidates, scores, options.sentences)
    return make_extract("lead", BASELINE_VERSION, candidates, scores, chosen)


def abstract(document: Document, options: Options) -> Extract:
    """The abstract's last sentences, where its findings usually are."""
    if options.body_only:
        raise InputError("The abstract system cannot be limited to the body.")
    if not document.abstract:
        raise InputError("The paper has no abstract.")
    candidates = list_candidates(document, body_only=False)[: len(document.abstract)]
    scores = np.arange(1, len(candidates) + 1) / len(candidates)
    chosen = best(candidates, scores, options.sentences)
    return make_extract("abstract", BASELINE_VERSION, candidates, scores, chosen)


def textrank(document: Document, options: Options) -> Extract:
    """The sentences that share most words with the others."""
    candidates = list_candidates(document, body_only=options.body_only)
    if len(candidates) > _MOST_TEXTRANK_SENTENCES:
        raise InputError(
            f"TextRank takes at most {_MOST_TEXTRANK_SENTENCES:,} sentences, and this paper has "
            f"{len(candidates):,}. Choose another system."
        )
    scores = centralities([candidate.sentence.plain for candidate in candidates])
    chosen = best(candidates, scores, options.sentences)
    return make_extract("textrank", BASELINE_VERSION, candidates, scores, chosen)
