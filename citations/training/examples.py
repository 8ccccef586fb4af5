"""Annotated topics, measured once for every model and fold that learns from them."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TypeVar

import numpy as np

from citations.scoring.overlap import Overlap
from citations.systems.analysis import Analysis
from citations.systems.facet_features import Pair, PairFeatures
from citations.systems.lastus_summary import lastus_features
from citations.systems.models import Models
from citations.systems.ranker_features import ranker_features
from citations.systems.sentence_features import Features
from citations.systems.spaces import Encoder
from citations.systems.summary import quotable
from citations.values import Facet, Topic

T = TypeVar("T")


class Example:
    def __init__(self, topic: Topic, models: Models, encoder: Encoder | None) -> None:
        self.topic = topic
        self.analysis = Analysis(topic.document, topic.citances, models, encoder)
        pairs = zip(self.analysis.rows, topic.records, strict=True)
        answered = [(row, record.answer) for row, record in pairs if record.answer]
        self.rows = [row for row, _ in answered]
        """The query of each answered citance."""
        self.answers = [answer for _, answer in answered]
        ids = [sentence.id for sentence in self.analysis.sentences]
        cited = [np.isin(ids, answer.sentence_ids) for answer in self.answers]
        self.cited = np.array(cited, dtype=bool).reshape(-1, len(ids))

    @cached_property
    def features(self) -> Features:
        return ranker_features(self.analysis)

    @cached_property
    def facet_cases(self) -> list[tuple[list[Pair], tuple[Facet, ...]]]:
        """For each citance with a facet: a pair for each sentence that it cites, and its facets."""
        features = PairFeatures(self.analysis)
        return [
            ([features.of(row, int(column)) for column in np.flatnonzero(cited)], answer.facets)
            for row, cited, answer in zip(self.rows, self.cited, self.answers, strict=True)
            if answer.facets and cited.any()
        ]

    @cached_property
    def quotations(self) -> dict[int, str]:
        return quotable(self.analysis)

    @cached_property
    def lastus_features(self) -> Features:
        return lastus_features(self.analysis)

    def overlap(self, chosen: np.ndarray) -> Overlap:
        """Of a choice for each query. An answer that names the title still counts as wanted."""
        given = chosen[self.rows]
        wanted = sum(len(answer.sentence_ids) for answer in self.answers)
        return Overlap(int((given & self.cited).sum()), int(given.sum()), wanted)


def folds(items: Sequence[T], count: int) -> Iterator[tuple[list[T], list[T]]]:
    """Training and held-out items; the nth item is held out in fold n modulo `count`.

    A lone item is both, for want of anything else to calibrate on.
    """
    if len(items) == 1:
        yield list(items), list(items)
        return
    count = min(count, len(items))
    for fold in range(count):
        yield (
            [item for at, item in enumerate(items) if at % count != fold],
            list(items[fold::count]),
        )
