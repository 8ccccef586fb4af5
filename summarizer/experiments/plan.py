"""The models that the paper compares, and its own results for them."""

from dataclasses import dataclass
from typing import Any

from summarizer.learning.presets import COLLINS


@dataclass(frozen=True)
class Row:
    label: str
    changes: dict[str, Any]
    """To the experiment's settings, after those of `PLAIN`."""
    published: tuple[float, float, float, float] | None = None
    """Biology, Computing, Economics and All, on the paper's corpus."""


PLAIN = {
    "encoder": "cnn",
    "trainable_vectors": True,
    "sentence_features": False,
    "document_features": False,
    "extractor": "bilstm",
    "shuffle_sentences": False,
}
_FROZEN = {"trainable_vectors": False}
_SENTENCE, _DOCUMENT = {"sentence_features": True}, {"document_features": True}
_PLAIN_PUBLISHED = (21.03, 22.97, 21.61, 22.19)

BEST = Row("Sentence features", _SENTENCE, (21.45, 23.42, 21.97, 22.37))
BASELINE = Row("Collins baseline", COLLINS | _SENTENCE, (13.12, 13.42, 16.61, 12.96))

TABLES = {
    "Table 2: sentence encoders": (
        Row("CNN, frozen", _FROZEN, (20.87, 23.01, 21.92, 21.91)),
        Row("CNN, trainable", {}, _PLAIN_PUBLISHED),
        Row("MEAN, frozen", {"encoder": "mean"} | _FROZEN, (20.75, 22.50, 20.99, 21.79)),
        Row("MEAN, trainable", {"encoder": "mean"}, (20.90, 22.44, 21.02, 21.89)),
        Row("RNN, frozen", {"encoder": "rnn"} | _FROZEN, (20.85, 22.60, 21.31, 21.86)),
        Row("RNN, trainable", {"encoder": "rnn"}, (20.49, 22.33, 20.97, 21.51)),
    ),
    "Table 3: added features": (
        Row("No features", {}, _PLAIN_PUBLISHED),
        Row("Document features", _DOCUMENT, (20.88, 23.34, 21.49, 22.14)),
        BEST,
        Row("Both", _SENTENCE | _DOCUMENT, (20.57, 22.64, 21.05, 21.59)),
        BASELINE,
    ),
    "Table 4: sentence order": (
        Row("In order", {}, _PLAIN_PUBLISHED),
        Row("Shuffled", {"shuffle_sentences": True}, (20.11, 22.62, 21.09, 20.75)),
    ),
    "The loss's weight for labelled sentences": (
        Row("N0/N1", _SENTENCE | {"positive_weight": "n0/n1"}),
        Row("N1/N0, as printed", _SENTENCE | {"positive_weight": "n1/n0"}),
    ),
}
