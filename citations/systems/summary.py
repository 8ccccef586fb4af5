"""Our summariser: predict which word pairs a reference summary holds, then cover the likeliest."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.special import expit

from citations.systems.analysis import Analysis
from citations.systems.lastus_summary import similarities
from citations.systems.sentence_features import (
    Features,
    sentence_features,
    share_in_words,
    stacked,
    standardised,
)
from citations.systems.storage import Stored
from citations.systems.text import fold
from citations.values import SUMMARY_WORDS, Style
from papers.nlp.terms import content_stems

Bigram = tuple[str, str]

_MARKUP = re.compile(r"< ?/?[A-Za-z][^<>]{0,80}>|& ?#?\w{2,8} ?;")
_FEWEST_WORDS = 6
_REPEAT_VALUE = 0.5
"""What a pair is still worth once the summary has it: references repeat their main terms."""
_MOST_REPEATED = 0.6
_ABSTRACT_SHARE = 0.1
"""Other human summaries, such as ScisummNet's, keep more of the abstract than CL-SciSumm's."""


def quotable(analysis: Analysis) -> dict[int, str]:
    """By column, the sentences fit to stand in a summary: not fragments, tables or markup."""
    texts = [sentence.text.split() for sentence in analysis.sentences]
    fit = {
        at: text
        for at, words in enumerate(texts)
        if _FEWEST_WORDS <= len(words) <= SUMMARY_WORDS // 2
        and share_in_words(text := " ".join(words)) > 0.5
        and not _MARKUP.search(text)
    }
    return fit or {at: " ".join(words[:SUMMARY_WORDS]) for at, words in enumerate(texts)}


def bigrams(text: str) -> list[Bigram]:
    return list(pairwise(content_stems(fold(text))))


@dataclass(frozen=True, eq=False)
class Occurrences:
    """Each word pair of each quotable sentence, with its features."""

    pairs: dict[int, list[Bigram]]
    features: Features


def occurrences(analysis: Analysis, quotations: dict[int, str], linked: np.ndarray) -> Occurrences:
    """`linked` holds the ranker's confidence for each query and sentence."""
    pairs = {at: bigrams(text) for at, text in quotations.items()}
    flat = [pair for each in pairs.values() for pair in each]
    owners = np.array([at for at, each in pairs.items() for _ in each], dtype=int)
    cited = 1 - np.prod(1 - linked, axis=0)
    of_sentences = sentence_features(analysis) | {
        "cited": cited,
        "cited_log": np.log(cited + 0.01),
        **{name: standardised(values) for name, values in similarities(analysis).items()},
        "near_abstract": analysis.nearest_of_kind("words", "abstract"),
        "near_conclusion": analysis.nearest_of_kind("words", "conclusion"),
        "abstract_size": (analysis.kinds == "abstract") * np.log1p(len(analysis.document.abstract)),
    }
    features = {name: values[owners] for name, values in of_sentences.items()}
    groups = {
        "paper": analysis.texts,
        "title": [analysis.document.title],
        "citances": [query.focus for query in analysis.queries],
        **{
            kind: [
                text
                for text, its in zip(analysis.texts, analysis.kinds, strict=True)
                if its == kind
            ]
            for kind in ("abstract", "introduction", "conclusion")
        },
    }
    for name, texts in groups.items():
        features |= _frequencies(name, texts, flat)
    expected: Counter[Bigram] = Counter()
    for at, each in pairs.items():
        expected.update(dict.fromkeys(each, cited[at]))
    features["pair:cited"] = np.log([expected[pair] + 0.01 for pair in flat])
    idf = np.reshape([list(map(analysis.models.terms.idf, pair)) for pair in flat], (-1, 2))
    return Occurrences(pairs, features | {"words:rarer": idf.max(1), "words:commoner": idf.min(1)})


def _frequencies(name: str, texts: Iterable[str], pairs: Sequence[Bigram]) -> Features:
    held = list(map(bigrams, texts))
    pair_counts = Counter(pair for each in held for pair in set(each))
    word_counts = Counter(word for each in held for word in {w for pair in each for w in pair})
    counts = np.array([pair_counts[pair] for pair in pairs])
    words = np.log1p(np.reshape([[word_counts[word] for word in pair] for pair in pairs], (-1, 2)))
    return {
        f"pair:in_{name}": counts > 0,
        f"pair:{name}": np.log1p(counts),
        f"words:{name}_least": words.min(axis=1),
        f"words:{name}_most": words.max(axis=1),
    }


def select(
    model: Stored, quotations: dict[int, str], found: Occurrences, style: Style
) -> tuple[list[int], dict[int, float]]:
    """The chosen sentences in the paper's order, and each one's expected share of useful pairs."""
    rows = stacked(found.features, model.facts["features"])
    by_style = {name: expit(rows @ w[:-1] + w[-1]) for name, w in model.arrays.items()}
    flat = by_style[style]
    if style is Style.HUMAN:
        flat += _ABSTRACT_SHARE * (by_style.get(Style.ABSTRACT, flat) - flat)
    ends = np.cumsum([len(each) for each in found.pairs.values()])
    chances = dict(zip(found.pairs, np.split(flat, ends[:-1]), strict=True))
    chosen = _cover(quotations, found.pairs, chances, model.facts["reference_pairs"][style])
    return chosen, {at: float(each.sum()) / (len(each) + 1) for at, each in chances.items()}


def _cover(
    quotations: dict[int, str],
    pairs: dict[int, list[Bigram]],
    chances: dict[int, np.ndarray],
    reference_pairs: float,
) -> list[int]:
    """Add the sentence with most expected hits for its length, while expected ROUGE-2 F1 rises."""
    chosen: list[int] = []
    covered: Counter[Bigram] = Counter()
    hits, size, room = 0.0, reference_pairs, SUMMARY_WORDS
    while True:
        gains = {
            at: float(chances[at] @ [_REPEAT_VALUE ** covered[pair] for pair in pairs[at]])
            for at, text in quotations.items()
            if at not in chosen
            and len(text.split()) <= room
            and sum(pair in covered for pair in pairs[at]) <= _MOST_REPEATED * len(pairs[at])
        }
        # The 1 is the pair that joins a sentence to the one before it.
        best = max(gains, key=lambda at: gains[at] / (len(pairs[at]) + 1), default=None)
        if best is None or (chosen and gains[best] / (len(pairs[best]) + 1) <= hits / size):
            return sorted(chosen)
        chosen.append(best)
        covered.update(pairs[best])
        hits += gains[best]
        size += len(pairs[best]) + 1
        room -= len(quotations[best].split())
