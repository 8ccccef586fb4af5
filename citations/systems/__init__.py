"""Link citances to the sentences that they cite, and summarise a paper from its citances."""

from collections.abc import Sequence

from citations.systems.catalogue import DEFAULT_MATCHER, MATCHERS, Matcher, StandIn, matcher_named
from citations.values import SUMMARY_WORDS, Candidate, Citance, Facet, Link, Linking, Style
from papers.document import Document
from papers.errors import InputError
from papers.extract import Extract, Pick
from papers.progress import Progress, no_progress

__all__ = ["DEFAULT_MATCHER", "MATCHERS", "Matcher", "StandIn", "link_citances", "summarize"]


def link_citances(
    document: Document,
    citances: Sequence[Citance],
    matcher: str = DEFAULT_MATCHER,
    *,
    progress: Progress = no_progress,
) -> Linking:
    """Find each citance's sentences and facet. Pass all of a paper's citances together."""
    matcher_named(matcher)
    if not document.sentences:
        raise InputError("The paper has no sentences to match citances to.")
    links = []
    for index, citance in enumerate(citances):
        progress("Matching citances", index / len(citances))
        words = set(citance.text.lower().split())
        candidates = []
        for sentence in document.sentences:
            other = set(sentence.plain.lower().split())
            candidates.append(
                Candidate(sentence.id, len(words & other) / (len(words | other) or 1))
            )
        candidates.sort(key=lambda candidate: -candidate.confidence)
        links.append(Link(tuple(candidates[:2]), (Facet.METHOD,), tuple(candidates[2:7])))
    return Linking("modified-jaccard", "0", tuple(links), "Plain word overlap was used.")


def summarize(
    document: Document,
    citances: Sequence[Citance],
    style: Style = Style.HUMAN,
    *,
    progress: Progress = no_progress,
) -> Extract:
    """Summarise the paper in 250 words at most, from its own sentences."""
    linking = link_citances(document, citances, progress=progress)
    cited = {sentence_id for link in linking.links for sentence_id in link.sentence_ids}
    picks, room = [], SUMMARY_WORDS
    for sentence in document.sentences:
        if sentence.id in cited and len(sentence.plain.split()) <= room:
            room -= len(sentence.plain.split())
            picks.append(Pick(sentence.plain, sentence.id))
    return Extract(f"citations-{style}", "0", tuple(picks), note=linking.note)
