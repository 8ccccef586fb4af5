"""The ranker's training settings."""

from dataclasses import dataclass

from summarizer.learning.hyperparameters import Settings, setting


@dataclass(frozen=True)
class RankerSettings(Settings):
    ensemble: int = setting(3, "ranker: networks averaged for each prediction", high=20)
