"""What is learnt from ScisummNet, which has citances and summaries but no answers."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression, Ridge

from citations.systems import cues
from citations.systems.analysis import Analysis
from citations.systems.linear import RHETORICAL_CLASSES, wording
from citations.systems.models import Models
from citations.systems.storage import Stored
from citations.systems.text import count_citations, fold, without_citations
from citations.values import Topic
from papers.document import Section, SectionKind, Sentence
from papers.nlp.terms import content_stems

_MOST_TERMS = 30_000
_WEAK_LINKS = 3


def count_stems(topics: Sequence[Topic]) -> Stored:
    in_papers: Counter[str] = Counter()
    seen: Counter[str] = Counter()
    carried: Counter[str] = Counter()
    for topic in topics:
        document = topic.document
        in_papers.update(_stems(*(sentence.plain for sentence in document.sentences)))
        if len(document.abstract) > 1:
            opening = _stems(document.title, *(sentence.plain for sentence in document.abstract))
            citing = _stems(*(without_citations(citance.text) for citance in topic.citances))
            seen.update(citing)
            carried.update(citing & opening)
    return Stored(
        facts={
            "papers": len(topics),
            "in_papers": {stem: count for stem, count in in_papers.items() if count > 1},
            "in_citances": {stem: [n, carried[stem]] for stem, n in seen.items() if n > 1},
        }
    )


def train_rhetoric(topics: Sequence[Topic]) -> Stored:
    """Dr. Inventor's five classes, learnt from sentences that rules can label."""
    labelled = [
        (sentence.text, RHETORICAL_CLASSES.index(label))
        for topic in topics
        for section in topic.document.sections
        for sentence in section.sentences
        if (label := _rhetorical_class(section, sentence))
    ]
    # A blank example of each class keeps all five, even where the rules found none.
    labelled += [("", label) for label in range(len(RHETORICAL_CLASSES))]
    terms, matrix = _term_matrix([text for text, _ in labelled], _MOST_TERMS // 2)
    model = LogisticRegression(class_weight="balanced", max_iter=300)
    model.fit(matrix, [label for _, label in labelled])
    return _term_model(terms, model.coef_, model.intercept_)


def train_prior(topics: Sequence[Topic], models: Models) -> Stored:
    """From a sentence's wording alone: is it cited, and does it read like an abstract?

    The first label is weak: a sentence counts as cited when it is among a citance's nearest three.
    """
    texts: list[str] = []
    targets = []
    for topic in topics:
        analysis = Analysis(topic.document, topic.citances, models)
        nearness = analysis.cosines("tfidf") + analysis.cosines("words", analysis.focus)
        nearest = np.argsort(-nearness, axis=1)[:, :_WEAK_LINKS]
        votes = np.bincount(nearest.ravel(), minlength=len(analysis.texts))
        texts += analysis.texts
        targets.append(np.column_stack([np.log1p(votes), analysis.kinds == "abstract"]))
    terms, matrix = _term_matrix(texts, _MOST_TERMS)
    model = Ridge(alpha=20).fit(matrix, np.vstack(targets))
    return _term_model(terms, model.coef_, model.intercept_)


def _stems(*texts: str) -> set[str]:
    return set(content_stems(fold(" ".join(texts))))


def _rhetorical_class(section: Section, sentence: Sentence) -> str | None:
    text, kind = sentence.text, section.kind
    opening = kind in (SectionKind.INTRODUCTION, SectionKind.RELATED_WORK)
    closing = kind in (SectionKind.RESULTS, SectionKind.DISCUSSION, SectionKind.CONCLUSION)
    if cues.FUTURE.search(text):
        return "future_work"
    if opening and cues.CHALLENGE.search(text):
        return "challenge"
    if closing and cues.OUTCOME.search(text):
        return "outcome"
    if cues.CONTRIBUTION.search(text):
        return "approach"
    if kind is SectionKind.RELATED_WORK or (opening and count_citations(text)):
        return "background"
    return "approach" if kind is SectionKind.METHODS else None


def _term_matrix(texts: Sequence[str], most: int) -> tuple[list[str], csr_array]:
    """Scaled as `TermModel` reads it."""
    vectorizer = TfidfVectorizer(analyzer=wording, use_idf=False, max_features=most)
    matrix = vectorizer.fit_transform(texts)
    return list(vectorizer.get_feature_names_out()), matrix


def _term_model(terms: list[str], weights: np.ndarray, bias: np.ndarray) -> Stored:
    return Stored({"weights": weights.T.astype(np.float16), "bias": bias}, {"terms": terms})
