"""An annotator's own share of a project: for their pages, their export and their erasure."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.urls import reverse

from citations.models import Annotation, Annotator, FrozenCitance, FrozenPaper
from evaluation.work import WorkCard, WorkKind
from scisumm_site.accounts.models import User


def papers_with_progress(annotator: Annotator) -> QuerySet[FrozenPaper]:
    """Their papers, each with its number of citances (`total`) and of their answers (`done`)."""
    answered = annotator.annotations.filter(citance__paper=OuterRef("pk")).order_by()
    count = answered.values("annotator").annotate(count=Count("pk")).values("count")
    papers = annotator.papers.annotate(total=Count("citances"), done=Coalesce(Subquery(count), 0))
    return papers.order_by("pk")


def next_citance(annotator: Annotator, after: FrozenCitance | None = None) -> FrozenCitance | None:
    """The next that they have not answered: later in the same paper, else earlier, else any."""
    left = _assigned_citances(annotator).exclude(annotations__annotator=annotator)
    if after is None:
        return left.first()
    same_paper = left.filter(paper=after.paper_id)
    return same_paper.filter(number__gt=after.number).first() or same_paper.first() or left.first()


def _assigned_citances(annotator: Annotator) -> QuerySet[FrozenCitance]:
    return FrozenCitance.objects.filter(paper__annotators=annotator)


def _by_project(citances: QuerySet[FrozenCitance]) -> dict[int, int]:
    return dict(citances.order_by().values_list("paper__project").annotate(Count("pk")))


def _cards(user: User) -> Iterator[WorkCard]:
    theirs = FrozenCitance.objects.filter(paper__annotators__user=user)
    totals = _by_project(theirs)
    answered = _by_project(theirs.filter(annotations__annotator__user=user))
    for annotator in Annotator.objects.filter(user=user).select_related("project"):
        project = annotator.project
        done, total = answered.get(project.pk, 0), totals.get(project.pk, 0)
        yield WorkCard(
            project.name,
            reverse("linking:work", args=[project.pk]),
            f"{done} of {total} citances linked" + ("" if project.is_open else "; closed"),
            is_open=project.is_open and done < total,
        )


def _export(user: User) -> list[dict[str, Any]]:
    return [
        {
            "project": annotator.project.name,
            "pseudonym": annotator.pseudonym,
            "given_name": annotator.given_name,
            "assigned_papers": [paper.title for paper in annotator.papers.all()],
            "answers": list(_answers(annotator.annotations.all())),
        }
        for annotator in Annotator.objects.filter(user=user).select_related("project")
    ]


def _answers(annotations: QuerySet[Annotation]) -> Iterator[dict[str, Any]]:
    own = ("sentence_ids", "facets", "saw_suggestion", "updated_at")
    for row in annotations.values_list("citance__paper__title", "citance__text", *own):
        yield dict(zip(("paper", "citance", *own), row, strict=True))


def _erase(user: User) -> None:
    Annotator.objects.filter(user=user).delete()


LINKING = WorkKind("citance_linking", _cards, _export, _erase)
