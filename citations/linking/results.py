"""How far annotators agree, and how the system scores against them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations

from citations.linking.cases import Case, Status
from citations.scoring import Overlap, sentence_overlap
from citations.values import Answer, Facet, Link
from evaluation.stats import Estimate, Rating, Ratings, Scale, agreement

ALL_FACETS = "All facets together"
ALL_ANSWERS = "Every answer"
GOLD = "The gold"


@dataclass(frozen=True)
class Score:
    name: str
    compared: int
    """How many pairs of answers it rests on."""
    sentences: Overlap
    facets: Overlap


@dataclass(frozen=True)
class FacetAgreement:
    name: str
    alpha: Estimate


@dataclass(frozen=True)
class Results:
    statuses: dict[str, int]
    gold: int
    answers: int
    answers_with_suggestions: int
    overall: Score
    pairs: list[Score]
    facets: list[FacetAgreement]
    system: list[Score]


def results_of(cases: Sequence[Case]) -> Results:
    by_pair = defaultdict(list)
    by_annotator = defaultdict(list)
    for case in cases:
        answers, link = case.answers, case.citance.link
        for one, other in combinations(answers, 2):
            by_pair[f"{one} and {other}"].append((answers[one], answers[other]))
        for name, answer in answers.items():
            if link:
                by_annotator[name].append((answer, link))
    with_gold = [(gold, case.citance.link) for case in cases if (gold := case.gold)]
    annotations = [annotation for case in cases for annotation in case.annotations.values()]
    statuses = Counter(case.status for case in cases)
    system = [
        _score(ALL_ANSWERS, [pair for pairs in by_annotator.values() for pair in pairs]),
        _score(GOLD, [(gold, link) for gold, link in with_gold if link]),
        *(_score(name, by_annotator[name]) for name in sorted(by_annotator, key=_naturally)),
    ]
    return Results(
        statuses={status.value: statuses[status] for status in Status},
        gold=len(with_gold),
        answers=len(annotations),
        answers_with_suggestions=sum(annotation.saw_suggestion for annotation in annotations),
        overall=_score("All pairs", [pair for pairs in by_pair.values() for pair in pairs]),
        pairs=[_score(name, by_pair[name]) for name in sorted(by_pair, key=_naturally)],
        facets=_facet_agreement(cases),
        system=[score for score in system if score.compared],
    )


def _naturally(name: str) -> list[tuple[int, str]]:
    """A2 before A10."""
    return [(len(word), word) for word in name.split()]


def _score(name: str, pairs: Sequence[tuple[Answer, Answer | Link]]) -> Score:
    return Score(
        name,
        len(pairs),
        sentence_overlap((one.sentence_ids, other.sentence_ids) for one, other in pairs),
        sentence_overlap((one.facets, other.facets) for one, other in pairs),
    )


def _facet_agreement(cases: Sequence[Case]) -> list[FacetAgreement]:
    """An answer may have several facets: alpha is given for whole sets, then for each alone."""
    chosen = [
        (str(case.citance.pk), name, answer.facets)
        for case in cases
        for name, answer in case.answers.items()
        if answer.facets
    ]
    if max(Counter(item for item, _, _ in chosen).values(), default=0) < 2:
        return []
    sets = sorted({facets for _, _, facets in chosen})

    def alpha(code: Callable[[tuple[Facet, ...]], int], top: int) -> Estimate:
        rows = (Rating(item, "", name, "", code(facets)) for item, name, facets in chosen)
        return _in_our_words(agreement(Ratings.of(rows, Scale(0, top)))["alpha_nominal"])

    return [
        FacetAgreement(ALL_FACETS, alpha(sets.index, len(sets))),
        *(FacetAgreement(facet.label, alpha(partial(_has, facet), 1)) for facet in Facet),
    ]


def _has(facet: Facet, facets: Iterable[Facet]) -> int:
    return int(facet in facets)


def _in_our_words(estimate: Estimate) -> Estimate:
    """The statistics speak of papers and scores; here the units are citances and facets."""
    if estimate.value is None:
        return Estimate.undefined("Every answer is the same on this.", estimate.n)
    if estimate.low is None:
        return Estimate(estimate.value, n=estimate.n, reason="Too few citances for an interval.")
    return estimate
