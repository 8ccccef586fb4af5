"""Load a study, a rater's work or a report's subject and check the right to it in one step."""

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404

from evaluation.models import Rater, Study, Upload
from evaluation.services.reports.subjects import StudySubject, Subject, UploadSubject
from scisumm_site.accounts.models import User


def study_to_manage(user: User, study_id: int) -> Study:
    if not user.is_admin:
        raise PermissionDenied
    return get_object_or_404(Study, pk=study_id)


def rater_to_manage(user: User, study_id: int, number: int) -> Rater:
    study = study_to_manage(user, study_id)
    return get_object_or_404(study.raters.select_related("user"), number=number)


def own_rater(user: User, study_id: int) -> Rater:
    raters = user.raters.select_related("study").exclude(study__status=Study.Status.DRAFT)
    return get_object_or_404(raters, study=study_id)


def load_upload(user: User, upload_id: int) -> Upload:
    return get_object_or_404(Upload.objects.visible_to(user), pk=upload_id)


def load_subject(user: User, kind: str, pk: int) -> Subject:
    if kind == StudySubject.kind:
        return StudySubject(study_to_manage(user, pk))
    return UploadSubject(load_upload(user, pk))
