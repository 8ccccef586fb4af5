"""Holding rows until the transaction ends. A study is always taken before its raters."""

from django.db.models import QuerySet

from evaluation.models import Rater, Study
from papers.errors import InputError


def locked(study: Study) -> Study:
    """The study as it is now, held until the transaction ends."""
    return Study.objects.select_for_update(no_key=True).get(pk=study.pk)


def locked_draft(study: Study) -> Study:
    study = locked(study)
    if not study.is_draft:
        raise InputError("This study has been launched, so this is fixed. Clone it to change it.")
    return study


def raters_for_update() -> QuerySet[Rater]:
    return Rater.objects.select_for_update(of=["self"], no_key=True)


def lock_all_raters(study: Study) -> dict[int, Rater]:
    """For an admin's action that may touch anyone's seats. Hold the study first, so none joins."""
    return {rater.pk: rater for rater in raters_for_update().filter(study=study).order_by("pk")}
