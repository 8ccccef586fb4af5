"""Each citance of a project with all of its answers, and the gold that follows from them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from django.db import models

from citations.models import Annotation, FrozenCitance, Project, Ruling
from citations.values import Answer


class Status(models.TextChoices):
    UNANSWERED = "unanswered"
    SINGLE = "single", "One answer"
    AGREED = "agreed"
    DISPUTED = "disputed"
    SETTLED = "settled"


@dataclass(frozen=True)
class Case:
    citance: FrozenCitance
    annotations: Mapping[str, Annotation]
    """By the annotators' pseudonyms."""
    ruling: Ruling | None

    @property
    def answers(self) -> dict[str, Answer]:
        return {name: annotation.answer for name, annotation in self.annotations.items()}

    @property
    def status(self) -> Status:
        if self.ruling:
            return Status.SETTLED
        if len(self.annotations) < 2:
            return Status.SINGLE if self.annotations else Status.UNANSWERED
        return Status.AGREED if len(set(self.answers.values())) == 1 else Status.DISPUTED

    @property
    def gold(self) -> Answer | None:
        """None while it is unanswered or disputed, and if no sentence fits."""
        if self.status in (Status.UNANSWERED, Status.DISPUTED):
            return None
        choice = self.ruling or next(iter(self.annotations.values()))
        source = "ruling" if self.ruling else "+".join(self.annotations)
        return replace(choice.answer, annotator=source) if choice.sentence_ids else None


def cases_of(project: Project, **only: object) -> list[Case]:
    """In order of paper and number. `only` filters the citances."""
    citances = FrozenCitance.objects.filter(paper__project=project, **only)
    names = {annotator.pk: annotator.pseudonym for annotator in project.annotators.all()}
    papers = project.papers.in_bulk()
    rulings = {ruling.citance_id: ruling for ruling in Ruling.objects.filter(citance__in=citances)}
    answers: dict[int, dict[str, Annotation]] = {}
    for annotation in Annotation.objects.filter(citance__in=citances, annotator__in=names):
        answers.setdefault(annotation.citance_id, {})[names[annotation.annotator_id]] = annotation
    cases = []
    for citance in citances.filter(paper__in=papers):
        citance.paper = papers[citance.paper_id]
        cases.append(Case(citance, answers.get(citance.pk, {}), rulings.get(citance.pk)))
    return cases
