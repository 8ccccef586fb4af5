"""Saving annotators' answers and admins' rulings."""

from django.db import transaction

from citations.models import Annotation, Annotator, FrozenCitance, Project, Ruling
from citations.services.projects import lock
from citations.values import Answer, Link
from papers.errors import InputError
from scisumm_site.accounts import audit
from scisumm_site.accounts.models import User

MAX_SENTENCES = 10


def suggestion_for(project: Project, citance: FrozenCitance) -> Link | None:
    """The system's answer, if annotators may see it."""
    return citance.link if project.shows_suggestions else None


def save_answer(annotator: Annotator, citance: FrozenCitance, answer: Answer) -> Annotation:
    """Keep it in place of their earlier one. An empty answer says that no sentence fits."""
    fields = _checked(citance, answer)
    with transaction.atomic():
        project = lock(annotator.project)
        if not project.is_open:
            raise InputError("This project is closed, so answers can no longer be changed.")
        if not annotator.papers.filter(pk=citance.paper_id).exists():
            raise InputError("This paper is no longer assigned to you.")
        if suggestion_for(project, citance):
            fields["saw_suggestion"] = True
        annotation, _ = annotator.annotations.update_or_create(citance=citance, defaults=fields)
    return annotation


@transaction.atomic
def settle(admin: User, citance: FrozenCitance, answer: Answer) -> Ruling:
    project = lock(citance.paper.project)
    ruling, _ = Ruling.objects.update_or_create(citance=citance, defaults=_checked(citance, answer))
    audit.record(admin, "settled citance", project, f"{_named(citance)}: {ruling}")
    return ruling


@transaction.atomic
def withdraw_ruling(admin: User, citance: FrozenCitance) -> None:
    deleted, _ = Ruling.objects.filter(citance=citance).delete()
    if deleted:
        audit.record(admin, "withdrew ruling", citance.paper.project, _named(citance))


def _named(citance: FrozenCitance) -> str:
    return f"{citance.paper.topic_id}, citance {citance.number}"


def _checked(citance: FrozenCitance, answer: Answer) -> dict[str, object]:
    sentence_ids = set(answer.sentence_ids)
    if unknown := sentence_ids - {sentence.id for sentence in citance.paper.document.sentences}:
        raise InputError(f"The paper has no sentence {min(unknown)}.")
    if len(sentence_ids) > MAX_SENTENCES:
        raise InputError(f"Choose {MAX_SENTENCES} sentences at most.")
    if sentence_ids and not answer.facets:
        raise InputError("Choose a facet too.")
    if answer.facets and not sentence_ids:
        raise InputError("Choose a sentence too.")
    return {"sentence_ids": sorted(sentence_ids), "facets": sorted(set(answer.facets))}
