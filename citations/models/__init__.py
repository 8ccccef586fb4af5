from citations.models.citances import Matching, PaperCitance, Source
from citations.models.linking import (
    Annotation,
    Annotator,
    FrozenCitance,
    FrozenPaper,
    Project,
    Ruling,
)

__all__ = [
    "Annotation",
    "Annotator",
    "FrozenCitance",
    "FrozenPaper",
    "Matching",
    "PaperCitance",
    "Project",
    "Ruling",
    "Source",
]
