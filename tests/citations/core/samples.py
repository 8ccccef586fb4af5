"""A small invented paper, far from computational linguistics, with annotated citances."""

import zlib
from dataclasses import replace

import numpy as np

from citations.values import Answer, Citance, Facet, Record, Style, Topic
from papers.document import Document, Section, SectionKind, Sentence

_PARTS = {
    ("Abstract", None): [
        "We present a new method for tracking honey bees as they forage in orchards.",
        "Colonies near wildflower strips stored more honey than colonies near bare fields.",
    ],
    ("Introduction", SectionKind.INTRODUCTION): [
        "Pollinators have declined across Europe for several decades.",
        "Earlier surveys relied on volunteers who counted insects by eye.",
        "In this paper we aim to measure how far honey bees travel for food.",
    ],
    ("Methods", SectionKind.METHODS): [
        "Each worker carried a tiny radio tag glued to its thorax.",
        "Antennas at the hive entrance logged every departure and arrival.",
        "Pollen grains were stained with fuchsin and identified under a microscope.",
        "Rainy days were excluded from the statistical analysis.",
    ],
    ("Results", SectionKind.RESULTS): [
        "Our results show that winter survival improved significantly, from 61% to 84%.",
        "Mite infestation did not differ between the two groups of hives.",
    ],
    ("Conclusion", SectionKind.CONCLUSION): [
        "Farmers should therefore sow wildflower strips beside their orchards.",
        "Future work will extend the study to solitary bees and hoverflies.",
    ],
}


def sentences(texts, first_id=1):
    return tuple(Sentence(at, text, text) for at, text in enumerate(texts, first_id))


def _paper():
    # Ids are not positions, as after a correction to a paper.
    parts = [
        (heading, kind, sentences(texts, 10 * at + 1))
        for at, ((heading, kind), texts) in enumerate(_PARTS.items())
    ]
    sections = tuple(Section(*part) for part in parts[1:])
    return Document("Tracking honey bees in orchards", parts[0][2], sections)


PAPER = _paper()
RECORDS = tuple(
    Record(Citance(text, f"citing-{at}", "Doe, 2020", str(at)), Answer(ids, (facet,), "annotator"))
    for at, (text, ids, facet) in enumerate(
        [
            ("We glued a radio tag to the thorax of each worker (Doe, 2020).", (21,), Facet.METHOD),
            ("Doe (2020) stained pollen grains with fuchsin.", (23,), Facet.METHOD),
            ("Winter survival improved significantly, to 84% (Doe, 2020).", (31,), Facet.RESULT),
        ],
        1,
    )
)
CITANCES = tuple(record.citance for record in RECORDS)
TOPIC = Topic("bees", PAPER, RECORDS)
SUMMARY = "The authors track honey bees with a radio tag. Winter survival improved."


def topics(count):
    summaries = dict.fromkeys(Style, SUMMARY)
    return [replace(TOPIC, id=f"B20-{1000 + at}", summaries=summaries) for at in range(count)]


class RandomEncoder:
    """Gives unrelated vectors, except to texts that hold one of the `synonyms`."""

    def __init__(self, *synonyms):
        self.synonyms = synonyms

    def encode(self, texts):
        seeds = [0 if any(s in t for s in self.synonyms) else zlib.crc32(t.encode()) for t in texts]
        return np.array([np.random.default_rng(seed).normal(size=400) / 20 for seed in seeds])
