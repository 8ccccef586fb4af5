"""The two things that have a report, behind one interface."""

import zlib
from dataclasses import dataclass

from evaluation.models import Assignment, Study, Upload
from evaluation.reporting import Dataset, pseudonymous, read_ratings
from evaluation.reporting.dataset import pseudonyms
from evaluation.selectors import results
from evaluation.stats import Scale
from scisumm_site.accounts.models import User

# A report on no more than this takes about a second, so it is built within the request.
QUICK_SCORES = 4_000
QUICK_BYTES = 150_000


@dataclass(frozen=True)
class StudySubject:
    row: Study
    kind = "study"

    @property
    def is_live(self) -> bool:
        return self.row.status == Study.Status.RUNNING

    def has_ratings(self) -> bool:
        reported = [Assignment.Standing.COUNTED, Assignment.Standing.EXCLUDED]
        rated = self.row.assignments.filter(state=Assignment.State.RATED)
        return rated.filter(standing__in=reported).exists()

    def is_quick(self) -> bool:
        return self.row.ratings_wanted * len(self.row.rubric.names) <= QUICK_SCORES

    def job_owner(self, viewer: User) -> User:
        return viewer

    def fingerprint(self) -> str:
        return results.study_fingerprint(self.row)

    def dataset(self) -> Dataset:
        return results.study_dataset(self.row)

    def rater_names(self) -> dict[str, str]:
        return results.rater_names(self.row)


@dataclass(frozen=True)
class UploadSubject:
    row: Upload
    kind = "upload"
    is_live = False

    def has_ratings(self) -> bool:
        return True

    def is_quick(self) -> bool:
        return self.row.file_size <= QUICK_BYTES

    def job_owner(self, viewer: User) -> User:
        return self.row.owner

    def fingerprint(self) -> str:
        return repr((self.row.title, self.row.scale, self.row.baseline))

    def dataset(self) -> Dataset:
        return pseudonymous(self._read())

    def rater_names(self) -> dict[str, str]:
        return {pseudonym: name for name, pseudonym in pseudonyms(self._read()).items()}

    def _read(self) -> Dataset:
        upload = self.row
        scale = Scale.parse(upload.scale) if upload.scale else None
        data = zlib.decompress(upload.packed_file)
        return read_ratings(data, str(upload), scale, upload.baseline)


Subject = StudySubject | UploadSubject
