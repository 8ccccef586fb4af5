"""The learned ranker's features: one value for each citance and sentence.

Similarities are z-scores or ranks within the paper, so that they mean the same in a scanned
paper, a long one, or one from another field. A name begins with its family's.
"""

import numpy as np
from scipy.ndimage import convolve1d
from scipy.sparse import csr_array
from scipy.special import softmax

from citations.systems.analysis import Analysis
from citations.systems.lexicon import unit_rows
from citations.systems.sentence_features import Features, sentence_features, standardised
from citations.systems.spaces import count_terms, products
from papers.nlp.rouge import ngrams, stems

ENCODER_FAMILY = "encoder:"
_K1, _B = 1.2, 0.6
_UNRELATED_WORDS = 0.25
"""The cosine below which two word vectors say nothing of each other."""
_WINDOW = np.exp(-np.abs(np.arange(-12, 13)) / 4) * (np.arange(-12, 13) != 0)


def ranker_features(analysis: Analysis) -> Features:
    """Arrays that broadcast to (queries, sentences)."""
    features = _similarities(analysis)
    wording = standardised(
        sum(
            (
                features[f"match:{name}_{view}"]
                for name in ("characters", "bm25", "soft")
                for view in ("whole", "focus")
            ),
            features["match:bigrams_whole"],
        )
    )
    features |= _around(analysis, wording, "characters")
    features |= sentence_features(analysis) | _citance_features(analysis)
    if analysis.has_encoder:
        whole = standardised(analysis.cosines("encoder"))
        focus = standardised(analysis.cosines("encoder", analysis.focus))
        derived = _around(analysis, standardised(whole + focus), "encoder")
        features |= {
            f"{ENCODER_FAMILY}{name}": values
            for name, values in {"whole": whole, "focus": focus, **derived}.items()
        }
    return features


def ranks(scores: np.ndarray) -> np.ndarray:
    """0 for the best of each row; ties go to the earlier sentence."""
    return np.argsort(np.argsort(-scores, axis=-1, kind="stable"), axis=-1)


def _similarities(analysis: Analysis) -> Features:
    spaces = analysis.spaces
    counts, terms = spaces.stem_counts
    local_idf = spaces.local_idf(counts)
    carry = np.array(list(map(analysis.models.terms.carry, terms)), np.float32)
    term_weights = {
        "bm25": local_idf,
        "bm25_topical": local_idf * carry,
        "bm25_rare": np.sqrt(local_idf * spaces.idf) * carry,
    }
    saturated = _saturated(counts[analysis.paper])
    phrases, _ = count_terms([[*ngrams(s, 2), *ngrams(s, 3)] for s in map(stems, spaces.texts)])
    phrase_idf = spaces.local_idf(phrases)
    soft_matches = _soft_matches(analysis)
    raw = {"modified_jaccard": analysis.shared_stems[1]}
    for view, rows in (("whole", analysis.whole), ("focus", analysis.focus)):
        for space in ("tfidf", "words", "bigrams", "characters", "general", "acl-300"):
            raw[f"{space}_{view}"] = analysis.cosines(space, rows)
        for name, weights in term_weights.items():
            raw[f"{name}_{view}"] = _weighted_overlap(counts[rows], weights, saturated)
        shared = _weighted_overlap(phrases[rows], phrase_idf, phrases[analysis.paper].sign())
        raw[f"phrases_{view}"] = np.sqrt(shared)
        raw[f"soft_{view}"] = soft_matches[view]
    numbers = local_idf * np.array([term.isdigit() and len(term) > 1 for term in terms])
    first_uses = _first_uses(counts[analysis.paper], len(analysis.document.abstract))
    return {f"match:{name}": standardised(values) for name, values in raw.items()} | {
        "match:numbers": np.log1p(_weighted_overlap(counts[analysis.whole], numbers, saturated)),
        "match:first_use": np.log1p(
            _weighted_overlap(counts[analysis.focus], local_idf * carry, first_uses)
        ),
    }


def _weighted_overlap(queries: csr_array, weights: np.ndarray, sentences: csr_array) -> np.ndarray:
    return products(queries.sign().multiply(weights).tocsr(), sentences)


def _saturated(counts: csr_array) -> csr_array:
    """BM25's term frequencies."""
    lengths = counts.sum(axis=1)
    relative = np.repeat(lengths / max(lengths.mean(), 1), np.diff(counts.indptr))
    result = counts.copy()
    result.data = counts.data * (_K1 + 1) / (counts.data + _K1 * (1 - _B + _B * relative))
    return result


def _first_uses(counts: csr_array, body_start: int) -> csr_array:
    """1 where the body first uses a term, which is often where it defines it."""
    rows, columns = counts[body_start:].nonzero()
    terms, first = np.unique(columns, return_index=True)
    return csr_array((np.ones(len(terms)), (rows[first] + body_start, terms)), counts.shape)


def _soft_matches(analysis: Analysis) -> Features:
    """Like BM25, but a word also earns credit from the sentence's word nearest to it in meaning."""
    counts, words = count_terms(analysis.spaces.words)
    vectors = analysis.models.vectors("acl-300")
    rows = [vectors.mean([word]) for word in words]
    matrix = unit_rows(np.reshape(rows, (-1, vectors.dimensions)))
    asked = np.unique(counts[analysis.whole.start : analysis.focus.stop].indices)
    nearness = matrix @ matrix[asked].T
    nearness[asked, np.arange(len(asked))] = 1
    nearness = ((nearness - _UNRELATED_WORDS) / (1 - _UNRELATED_WORDS)).clip(min=0)
    paper = counts[analysis.paper]
    best = np.array(
        [
            nearness[held].max(axis=0, initial=0)
            for held in np.split(paper.indices, paper.indptr[1:-1])
        ]
    )
    weighted = best * np.log((len(best) + 1) / (best.sum(axis=0) + 0.5))
    return {
        "whole": products(counts[analysis.whole].sign()[:, asked], weighted),
        "focus": products(counts[analysis.focus].sign()[:, asked], weighted),
    }


def _around(analysis: Analysis, scores: np.ndarray, space: str) -> Features:
    """What follows from one similarity: for neighbours, other citances and the paper's gist."""
    joined = np.diff(analysis.section_numbers) == 0
    window = convolve1d(np.ones(scores.shape[1]), _WINDOW, mode="constant").clip(min=1e-6)
    matrix = analysis.spaces[space]
    centroid = np.asarray(matrix[analysis.paper].mean(axis=0))
    features = {
        "match:score": scores,
        "match:rank": np.log1p(ranks(scores)),
        "neighbours:previous": np.pad(scores[:, :-1] * joined, ((0, 0), (1, 0))),
        "neighbours:next": np.pad(scores[:, 1:] * joined, ((0, 0), (0, 1))),
        "neighbours:window": convolve1d(scores, _WINDOW, mode="constant") / window,
        "gist:title": standardised(analysis.cosines(space, analysis.title)),
        "gist:centroid": standardised(matrix[analysis.paper] @ centroid),
        "gist:abstract": standardised(analysis.nearest_of_kind(space, "abstract")),
        "gist:conclusion": standardised(analysis.nearest_of_kind(space, "conclusion")),
    }
    alike = products(matrix[analysis.whole], matrix[analysis.whole])
    return features | _other_citances(scores, alike)


def _other_citances(scores: np.ndarray, alike: np.ndarray) -> Features:
    """Where the paper's other citances point: all of them, and those like this one."""
    others = 1 - np.eye(len(scores))
    votes = others @ (1 / (1 + ranks(scores))) / max(len(scores) - 1, 1)
    likeness = standardised(np.where(others, alike, alike.mean()))
    weights = softmax(1.5 * likeness, axis=1) * others
    return {
        "others:mean": standardised(others @ scores),
        "others:votes": np.log1p(20 * votes),
        "others:alike": standardised(weights @ scores),
    }


def _citance_features(analysis: Analysis) -> Features:
    """The same for every sentence: they let trees tell a vague citance from a precise one."""
    characters = analysis.spaces["characters"]
    values = {
        "length": np.log1p([len(words) for words in analysis.spaces.words[analysis.whole]]),
        "citations": np.log1p([query.citations for query in analysis.queries]),
        "narrative": np.array([query.narrative for query in analysis.queries]),
        "best_match": analysis.cosines("characters").max(axis=1),
        "title": products(characters[analysis.whole], characters[analysis.title]),
    }
    return {f"citance:{name}": column.reshape(-1, 1) for name, column in values.items()}
