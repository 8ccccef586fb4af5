"""Named settings for `scisumm train`. Each shipped model is the preset of its name."""

from summarizer.ranker.settings import RankerSettings
from summarizer.tagger.settings import TaggerSettings

PAPER = TaggerSettings()
# The paper's rate suits its 83,153 papers. A few hundred give too few steps for it.
QUICK = PAPER.changed({"learning_rate": 0.003, "epochs": 8, "patience": 2})
COLLINS = {"encoder": "rnn", "extractor": "independent"}

PRESETS: dict[str, TaggerSettings | RankerSettings] = {
    "ranker": RankerSettings(),
    # Labels after the first few go to whichever short sentences do least harm. From a small
    # corpus, the model learns little else, so the shipped tagger has four.
    "tagger": QUICK.changed({"labels": 4, "readable_only": True}),
    "paper": PAPER,
    "quick": QUICK,
    "collins": QUICK.changed(COLLINS),
}
