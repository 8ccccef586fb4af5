"""Load a study or a rater's work and check the right to it in one step."""

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404

from evaluation.models import Rater, Study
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
