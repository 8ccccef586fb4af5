"""Runs the chosen systems on one paper, and turns their arrays into plain values."""

from collections.abc import Iterable, Sequence

import numpy as np

from citations.systems import lastus_summary, summary
from citations.systems.analysis import Analysis
from citations.systems.catalogue import (
    ACL_VECTORS,
    CLASSIFIERS,
    DEFAULT_MATCHER,
    DEFAULT_SUMMARIZER,
    GENERAL_VECTORS,
    MATCHERS,
    OFFLINE_MATCHER,
    SUMMARIZERS,
    StandIn,
)
from citations.systems.facet_features import PairFeatures
from citations.systems.facets import classify
from citations.systems.matchers import match
from citations.systems.models import Models
from citations.values import Candidate, Citance, Link, Linking, Style
from papers.document import Document
from papers.extract import Extract, Pick
from papers.nlp.encoder import EncoderUnavailableError, load_encoder
from papers.progress import Progress

_RUNNERS_UP = 5


def link(
    document: Document,
    citances: Sequence[Citance],
    matcher: str,
    classifier: str,
    models: Models,
    progress: Progress,
) -> Linking:
    encoder, notes = None, []
    if matcher == DEFAULT_MATCHER and citances:
        try:
            encoder = load_encoder(progress)
        except EncoderUnavailableError as error:
            matcher = OFFLINE_MATCHER
            notes.append(f"{error} The offline ranker was used instead.")
    analysis = Analysis(document, citances, models, encoder, progress)
    links = _links(analysis, matcher, classifier, progress) if citances else []
    notes += _stand_in_notes([*MATCHERS[matcher].stand_ins, *CLASSIFIERS[classifier]], models)
    return Linking(
        matcher, models.version, tuple(links[row] for row in analysis.rows), " ".join(notes)
    )


def _links(analysis: Analysis, matcher: str, classifier: str, progress: Progress) -> list[Link]:
    progress("Matching citances", None)
    matches = match(analysis, matcher)
    features = PairFeatures(analysis)
    model = analysis.models.stored(f"facets-{classifier}")
    links = []
    for row, (chances, taken) in enumerate(zip(matches.confidences, matches.chosen, strict=True)):
        progress("Finding facets", row / len(analysis.queries))
        count = int(taken.sum())
        best = np.lexsort((-chances, ~taken))[: count + _RUNNERS_UP].tolist()
        candidates = tuple(Candidate(analysis.sentences[at].id, float(chances[at])) for at in best)
        facet = classify(model, [features.of(row, at) for at in best[:count]])
        links.append(Link(candidates[:count], (facet,), candidates[count:]))
    return links


def summarize(
    document: Document, citances: Sequence[Citance], style: Style, summarizer: str, models: Models
) -> Extract:
    notes = _stand_in_notes(SUMMARIZERS[summarizer], models)
    if not citances:
        notes.append("The paper has no citances, so its title stood in for them.")
    analysis = Analysis(document, citances or [Citance(document.title)], models)
    quotations = summary.quotable(analysis)
    if summarizer == DEFAULT_SUMMARIZER:
        found = summary.occurrences(
            analysis, quotations, match(analysis, OFFLINE_MATCHER).confidences
        )
        chosen, scores = summary.select(models.stored("summary"), quotations, found, style)
        name = f"citations-{style}"
    else:
        features = lastus_summary.lastus_features(analysis)
        model = models.stored("summary-lastus")
        chosen, scores = lastus_summary.select(model, quotations, features, summarizer, style)
        name = f"citations-{summarizer}-{style}"
    ids = [sentence.id for sentence in analysis.sentences]
    picks = (Pick(quotations[at], ids[at], analysis.headings[at], scores[at]) for at in chosen)
    by_id = {ids[at]: score for at, score in scores.items()}
    return Extract(name, models.version, tuple(picks), by_id, " ".join(notes))


def _stand_in_notes(stand_ins: Iterable[StandIn], models: Models) -> list[str]:
    files = {
        GENERAL_VECTORS: models.own_vectors.get("general"),
        ACL_VECTORS: models.own_vectors.get("acl-300"),
    }
    used = [
        str(StandIn(each.original, file.name) if (file := files.get(each)) else each)
        for each in dict.fromkeys(stand_ins)
    ]
    return [f"Stand-ins: {'; '.join(used)}."] if used else []
