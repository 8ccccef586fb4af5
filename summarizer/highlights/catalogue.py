"""The built-in highlights systems: their names, and where their models are."""

from pathlib import Path

from summarizer.highlights.model_file import SUFFIX

DATA = Path(__file__).parent.parent / "data"
DEFAULT = "ranker"
SHIPPED = {name: DATA / f"{name}{SUFFIX}" for name in ("ranker", "tagger")}
BASELINE_VERSION = "1"
BUILT_IN = {
    "ranker": (
        "SciSumm ranker",
        "Predicts what the authors would write, and picks the set of sentences closest to that.",
    ),
    "tagger": (
        "CNN tagger",
        "The published sequence tagger: a CNN sentence encoder, sentence features and a BiLSTM. "
        "Its word vectors are a stand-in for GloVe.",
    ),
    "lead": ("Lead", "A baseline: the body's first sentences."),
    "abstract": ("End of the abstract", "A baseline: the abstract's last sentences."),
    "textrank": ("TextRank", "A baseline: the sentences that share most words with the others."),
}
"""Each system's label and description."""
NAMES = tuple(BUILT_IN)
