"""The LaSTUS/TALN summariser: a linear regression scores sentences, and the best fill 250 words."""

import numpy as np

from citations.systems import cues
from citations.systems.analysis import Analysis
from citations.systems.catalogue import LASTUS_SPACES
from citations.systems.sentence_features import Features, stacked
from citations.systems.spaces import Matrix, products
from citations.systems.storage import Stored
from citations.values import SUMMARY_WORDS, Style
from papers.nlp.textrank import pagerank


def lastus_features(analysis: Analysis) -> Features:
    phrases = np.array([sum(len(p.findall(t)) for p in cues.FORMULAIC) for t in analysis.texts])
    sections = analysis.section_numbers
    features = {
        "position": 1 - analysis.positions,
        "section_position": 1 - sections / (sections[-1] + 1),
        "position_in_section": 1 - analysis.places_in_section / analysis.section_sizes,
        "cue_phrases": phrases / max(phrases.sum(), 1),
    }
    for space in LASTUS_SPACES.values():
        sentences = analysis.spaces[space][analysis.paper]
        graph = products(sentences, sentences).clip(min=0)
        np.fill_diagonal(graph, 0)
        textrank = pagerank(graph)
        features[f"textrank:{space}"] = textrank / textrank.max()
    return features | similarities(analysis)


def similarities(analysis: Analysis) -> Features:
    return {
        f"{name}:{space}": values
        for space in LASTUS_SPACES.values()
        for name, values in _similarities(analysis, space).items()
    }


def _similarities(analysis: Analysis, space: str) -> Features:
    sentences = analysis.spaces[space][analysis.paper]
    citing = analysis.cosines(space)
    return {
        "abstract": _to_centroid(sentences, sentences[: len(analysis.document.abstract)]),
        "centroid": _to_centroid(sentences, sentences),
        "title": analysis.cosines(space, analysis.title)[0],
        "citances_max": citing.max(axis=0),
        "citances_min": citing.min(axis=0),
        "citances_mean": citing.mean(axis=0),
    }


def _to_centroid(sentences: Matrix, members: Matrix) -> np.ndarray:
    centroid = np.asarray(members.sum(axis=0))
    return sentences @ centroid / max(float(np.linalg.norm(centroid)), 1e-6)


def select(
    model: Stored, quotations: dict[int, str], features: Features, name: str, style: Style
) -> tuple[list[int], dict[int, float]]:
    """The best sentences that fit, in the paper's order, and every sentence's score."""
    weights = model.arrays[f"{name}:{style}"]
    predicted = stacked(features, model.facts["features"]) @ weights[:-1] + weights[-1]
    scores = {at: float(predicted[at]) for at in quotations}
    chosen, room = [], SUMMARY_WORDS
    for at in sorted(scores, key=lambda at: -scores[at]):
        if (length := len(quotations[at].split())) <= room:
            chosen.append(at)
            room -= length
    return sorted(chosen), scores
