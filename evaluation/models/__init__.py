from evaluation.models.assignment import Assignment, Revision, Slot
from evaluation.models.links import Joinable, ReturnLink
from evaluation.models.material import Item, PendingImport, Source, StudySystem
from evaluation.models.rater import Rater
from evaluation.models.reports import StoredReport, Upload
from evaluation.models.study import Study

__all__ = [
    "Assignment",
    "Item",
    "Joinable",
    "PendingImport",
    "Rater",
    "ReturnLink",
    "Revision",
    "Slot",
    "Source",
    "StoredReport",
    "Study",
    "StudySystem",
    "Upload",
]
