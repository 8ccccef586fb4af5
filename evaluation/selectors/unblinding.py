"""Which raters could learn a summary's system through another role."""

from collections.abc import Iterable

from evaluation.models import Rater, Study
from papers.models import Paper
from scisumm_site.accounts.models import User

AS_ADMIN = "Is an admin, and can see which system made each summary."
AS_READER = "Can open some of the rated papers in the library, with their summaries."


def reasons_by_user(study: Study, users: Iterable[User]) -> dict[int, str]:
    """In one query, however many people there are."""
    users = list(users)
    researchers = [user.pk for user in users if user.is_researcher and not user.is_admin]
    papers = Paper.objects.filter(pk__in=study.sources.values("paper")).order_by()
    first, *others = (
        papers.filter(**{f"{way}__in": researchers}).values_list(way)
        for way in ("owner", "shared_with", "collections__owner", "collections__shared_with")
    )
    readers = {pk: AS_READER for (pk,) in first.union(*others)}
    return readers | {user.pk: AS_ADMIN for user in users if user.is_admin}


def reasons_by_rater(study: Study, raters: Iterable[Rater]) -> dict[str, str]:
    """By pseudonym. A role that was held on joining counts, though it has been given up since."""
    raters = list(raters)
    now = reasons_by_user(study, (rater.user for rater in raters))
    reasons = {rater.pseudonym: now.get(rater.user_id, rater.unblinded) for rater in raters}
    return {pseudonym: reason for pseudonym, reason in reasons.items() if reason}
