"""Scoring a system against the authors' highlights."""

from papers.document import Document
from papers.extract import Extract
from papers.nlp.rouge import rouge_l


def rouge_of(extract: Extract, document: Document) -> float:
    """ROUGE-L F1, from 0 to 100, of the picks joined in the paper's order."""
    return 100 * rouge_l([pick.text for pick in extract.picks], document.author_highlights).f1
