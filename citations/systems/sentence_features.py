"""What makes a sentence worth citing or quoting, whoever asks."""

import re
from collections.abc import Sequence

import numpy as np
from scipy.special import softmax

from citations.systems import cues
from citations.systems.analysis import Analysis
from citations.systems.linear import RHETORICAL_CLASSES, wording
from citations.systems.text import count_citations

Features = dict[str, np.ndarray]

_KINDS = ("abstract", "introduction", "related_work", "methods", "results", "conclusion")
_CUES = {
    "contribution": cues.CONTRIBUTION,
    "our_work": cues.OUR_WORK,
    "outcome": cues.OUTCOME,
    "signpost": cues.SIGNPOST,
    "self": re.compile(r"\b(?:we|our)\b", re.IGNORECASE),
    "percentage": re.compile(r"\d ?%"),
}


def standardised(values: np.ndarray) -> np.ndarray:
    """Z-scores among the paper's sentences, which carry from one kind of paper to another."""
    centred = values - values.mean(axis=-1, keepdims=True)
    return centred / centred.std(axis=-1, keepdims=True).clip(min=1e-4)


def stacked(features: Features, names: Sequence[str]) -> np.ndarray:
    """The named features in one array, along its last axis."""
    arrays = np.broadcast_arrays(*(features[name] for name in names))
    return np.stack(arrays, axis=-1, dtype=np.float32)


def sentence_features(analysis: Analysis) -> Features:
    texts, lengths = analysis.texts, analysis.lengths
    wordings = list(map(wording, texts))
    cited, abstract_like = analysis.models.prior.scores(wordings).T
    rhetoric = softmax(analysis.models.rhetoric.scores(wordings), axis=1)
    return {
        "place:position": analysis.positions,
        "place:log_position": np.log1p(np.arange(len(texts))),
        "place:in_section": np.log1p(analysis.places_in_section),
        "place:first_in_section": analysis.places_in_section == 0,
        "place:section_size": np.log(analysis.section_sizes),
        **{f"place:{kind}": analysis.kinds == kind for kind in _KINDS},
        "form:length": np.log(lengths.clip(3, 45)),
        "form:short": lengths < 8,
        "form:long": lengths > 60,
        "form:letters": np.array([share_in_words(text) for text in texts]),
        "form:cites": np.array(
            [bool(s.citations or count_citations(s.text)) for s in analysis.sentences]
        ),
        **{
            f"cue:{name}": np.array([bool(pattern.search(text)) for text in texts])
            for name, pattern in _CUES.items()
        },
        **{f"cue:{name}_class": rhetoric[:, at] for at, name in enumerate(RHETORICAL_CLASSES)},
        "weak:cited": standardised(cited),
        "weak:abstract_like": standardised(abstract_like),
    }


def share_in_words(text: str) -> float:
    """Low for tables, formulae and extraction noise."""
    return sum(map(len, re.findall("[A-Za-z]{3,}", text))) / (len(text.replace(" ", "")) or 1)
