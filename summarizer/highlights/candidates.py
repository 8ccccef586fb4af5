"""The sentences that a system may choose from, and the Extract made of its choice."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from papers.document import Document, SectionKind, Sentence
from papers.errors import InputError
from papers.extract import Extract, Pick
from papers.nlp.rouge import words

ABSTRACT = "Abstract"


@dataclass(frozen=True, slots=True)
class Candidate:
    sentence: Sentence
    heading: str
    kind: SectionKind
    in_abstract: bool = False


def list_candidates(document: Document, *, body_only: bool) -> list[Candidate]:
    """Every sentence that may be chosen, in the paper's order; never an empty list."""
    abstract = () if body_only else document.abstract
    found = [Candidate(sentence, ABSTRACT, SectionKind.OTHER, True) for sentence in abstract]
    for section in document.sections:
        found += [Candidate(each, section.heading, section.kind) for each in section.sentences]
    if not found:
        raise InputError(f"The paper has no {'body ' * body_only}sentences to choose from.")
    return found


def best(
    candidates: Sequence[Candidate],
    scores: np.ndarray,
    count: int,
    preferred: np.ndarray | None = None,
) -> list[int]:
    """Positions of the highest scores, the `preferred` first, and each wording only once."""
    order = np.lexsort([-scores] if preferred is None else [-scores, ~preferred])
    chosen: dict[str, int] = {}
    for position in order.tolist():
        if len(chosen) == count:
            break
        text = candidates[position].sentence.text
        chosen.setdefault(" ".join(words(text)) if text.isascii() else text, position)
    return list(chosen.values())


def make_extract(
    system: str,
    version: str,
    candidates: Sequence[Candidate],
    scores: np.ndarray,
    chosen: Iterable[int],
    note: str = "",
) -> Extract:
    by_id = {
        candidate.sentence.id: round(float(score), 6)
        for candidate, score in zip(candidates, scores, strict=True)
    }
    picks = tuple(
        Pick(each.sentence.text, each.sentence.id, each.heading, by_id[each.sentence.id])
        for each in (candidates[position] for position in sorted(chosen))
    )
    return Extract(system, version, picks, by_id, note)
