"""What can be said of each sentence from its place and wording alone."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from papers.document import SectionKind
from summarizer.ranker.text import Text

ABSTRACT_ZONE, CONCLUSION_ZONE = 1, 11
_CUES = [
    re.compile(rf"\b(?:{cue})")
    for cue in (
        r"(?:this|present|current|our) (?:paper|study|work|article|review|letter|research)|here\b",
        r"(?:we|our)\b",
        r"in (?:conclusion|summary)|conclude|to summari|overall\b|taken together|collectively",
        r"show|demonstrat|reveal|found\b|finding|indicat|suggest|confirm",
        r"propos|present(?:ed|s)?\b|develop|introduc|novel\b|new\b|first time",
        r"aim|objective|purpose|goal\b|investigat|examin|explor",
        r"significant|increas|decreas|reduc|improv|enhanc|higher|lower|better",
        r"future\b|further (?:work|stud|research)|limitation|needed\b|remains?\b",
        r"previous|recent|et al\b|reported\b|literature",
        r"(?:may|might|could|would|should)\b",
        r"(?:was|were)\b",
        r"(?:is|are|can)\b",
        r"(?:however|although|but|whereas|while)\b",
    )
]


class Layout:
    def __init__(self, text: Text) -> None:
        candidates, size = text.candidates, len(text)
        body = ~text.in_abstract
        kinds = np.array([[each.kind == kind for kind in SectionKind] for each in candidates])
        kinds &= body[:, None]
        introduction, _, _, _, discussion, conclusion, _ = kinds.T
        lowered = [each.sentence.text.lower() for each in candidates]
        cues = np.array([[bool(cue.search(each)) for cue in _CUES] for each in lowered])
        self.place, _, to_end = _runs(body.tolist())
        in_kind, from_kind_start, to_kind_end = _runs([each.kind for each in candidates], body)
        in_section, from_heading, to_heading = _runs([each.heading for each in candidates])
        paragraphs = [(each.heading, each.sentence.paragraph) for each in candidates]
        _, from_paragraph_start, to_paragraph_end = _runs(paragraphs)

        self.zones = np.column_stack(
            [
                np.ones(size),
                text.in_abstract,
                text.in_abstract * self.place,
                text.in_abstract * (to_end < 2),
                text.in_abstract * (self.place * size < 1),
                text.in_abstract * cues[:, 3],
                text.in_abstract * 20 / (text.lengths + 5),
                kinds[:, [0, 2, 3, 4, 5]],
                introduction * (to_kind_end < 5),
                discussion * (from_kind_start < 5),
                conclusion * (from_kind_start < 5),
                body * (to_end < 10),
                body[:, None] * cues[:, :5],
                text.cites,
            ]
        ).astype(np.float32)
        """Sentences by parts of the paper in which a word's occurrence says something."""

        distances = [
            to_end,
            from_kind_start,
            to_kind_end,
            from_heading,
            to_heading,
            from_paragraph_start,
            to_paragraph_end,
        ]
        marks = [
            [sum(map(each.count, group)) for group in ("([", ",;", "=<>±%", ":")]
            for each in lowered
        ]
        self.features = np.column_stack(
            [
                text.in_abstract,
                text.in_abstract * self.place,
                body * self.place,
                body * (self.place - 0.5) ** 2,
                kinds,
                in_kind,
                in_section,
                introduction * in_kind,
                discussion * in_kind,
                1 / np.sqrt(1 + np.column_stack(distances)),
                cues,
                text.cites,
                np.log1p(marks),
                np.log(text.lengths),
                np.minimum(text.lengths, 60),
                np.tile(np.log1p([size, text.in_abstract.sum(), conclusion.sum()]), (size, 1)),
            ]
        ).astype(np.float32)


def _runs(
    labels: Sequence[object], split: np.ndarray | None = None
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Within its run of equal labels: each item's place from 0 to 1, items before, items after."""
    changes = np.array([True, *(a != b for a, b in pairwise(labels))])
    if split is not None:
        changes[1:] |= split[1:] != split[:-1]
    starts = np.flatnonzero(changes)
    sizes = np.diff(starts, append=len(labels))
    before = np.arange(len(labels)) - np.repeat(starts, sizes)
    after = np.repeat(sizes, sizes) - 1 - before
    return before / np.maximum(before + after, 1), before, after
