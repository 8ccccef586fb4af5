"""The ranker's training settings."""

from dataclasses import dataclass

from summarizer.settings import Settings, setting


@dataclass(frozen=True)
class RankerSettings(Settings):
    ensemble: int = setting(3, "ranker: networks averaged for each prediction", high=20)
