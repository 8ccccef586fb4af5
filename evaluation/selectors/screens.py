"""All that a rater is ever sent about a summary. It has no field that could name a system."""

import math
from enum import StrEnum
from typing import Any, TypedDict

from django.db.models import QuerySet

from evaluation.design.formatting import TextSection
from evaluation.models import Assignment, Item, Rater, Study
from papers.errors import InputError


class Stage(StrEnum):
    CONSENT = "consent"
    RATING = "rating"
    WAITING = "waiting"
    """The rest is held by others, and may be offered again."""
    DONE = "done"
    PAUSED = "paused"
    CLOSED = "closed"
    ENDED = "ended"
    """After a failed practice round or an exclusion."""


class Feedback(TypedDict):
    dimension: str
    score: int
    low: int
    high: int
    is_accepted: bool
    why: str


class Draft(TypedDict):
    scores: dict[str, int]
    comment: str
    seconds: float | None


class Texts(TypedDict):
    title: str
    abstract: str
    sections: list[TextSection]
    summary: list[str]


class Page(Texts):
    id: str
    number: int
    state: str
    is_practice: bool
    scores: dict[str, int]
    comment: str
    revision: int
    draft: Draft | None
    feedback: list[Feedback] | None


class Progress(TypedDict):
    done: int
    at_most: int
    shown: int


class PracticeResult(TypedDict):
    score: int
    pass_mark: int
    is_passed: bool


class Screen(TypedDict):
    stage: str
    item: Page | None
    progress: Progress
    feedback: list[Feedback] | None
    practice: PracticeResult | None
    completion_code: str


def with_texts(assignments: QuerySet[Assignment]) -> QuerySet[Assignment]:
    return assignments.select_related("item__source")


def texts(study: Study, item: Item) -> Texts:
    source = item.source
    return Texts(
        title=source.title,
        abstract=source.abstract if study.show_abstract or item.kind == Item.Kind.PRACTICE else "",
        sections=source.sections if study.show_full_text else [],
        summary=item.lines,
    )


def page(study: Study, assignment: Assignment) -> Page:
    return Page(
        id=str(assignment.token),
        number=assignment.number or 0,
        state=assignment.state,
        is_practice=assignment.item.kind == Item.Kind.PRACTICE,
        scores=assignment.scores,
        comment=assignment.comment,
        revision=assignment.revision,
        draft=assignment.draft,
        feedback=feedback(assignment),
        **texts(study, assignment.item),
    )


def feedback(assignment: Assignment) -> list[Feedback] | None:
    """For a practice summary that has been rated."""
    answers: dict[str, Any] = assignment.item.answers
    if not (answers and assignment.scores):
        return None
    return [
        Feedback(
            dimension=name,
            score=assignment.scores[name],
            low=accepted["low"],
            high=accepted["high"],
            is_accepted=accepted["low"] <= assignment.scores[name] <= accepted["high"],
            why=accepted["why"],
        )
        for name, accepted in answers.items()
    ]


def progress(rater: Rater) -> Progress:
    """Checks count like any other summary, or the figures would give them away."""
    study = rater.study
    done = rater.rated + rater.checks_answered

    def with_checks(real: int) -> int:
        return real + (math.ceil(real / study.check_every) if study.check_every else 0)

    at_most = with_checks(min(study.cap or study.summary_count, study.summary_count))
    if rater.share and done <= with_checks(rater.share):
        at_most = with_checks(rater.share)
    return Progress(done=done, at_most=max(at_most, done), shown=rater.shown)


def screen(
    rater: Rater, stage: Stage, assignment: Assignment | None, given: list[Feedback] | None
) -> Screen:
    study, score = rater.study, rater.practice_score
    return Screen(
        stage=stage,
        item=page(study, assignment) if assignment else None,
        progress=progress(rater),
        feedback=given,
        practice=None
        if score is None
        else PracticeResult(score=score, pass_mark=study.pass_mark, is_passed=rater.is_qualified),
        completion_code=_code(rater, stage),
    )


def _code(rater: Rater, stage: Stage) -> str:
    """A crowd worker who came too late for any work still needs a code to hand in."""
    if rater.rated and stage in (Stage.DONE, Stage.WAITING, Stage.CLOSED):
        return rater.study.completion_code
    return rater.study.screened_out_code if stage in (Stage.ENDED, Stage.DONE, Stage.CLOSED) else ""


def history(rater: Rater) -> QuerySet[Assignment]:
    """What the rater has been shown, the latest first, without the long texts."""
    shown = with_texts(rater.assignments.exclude(number=None)).order_by("-number")
    return shown.defer("item__source__sections", "item__source__abstract")


def preview(study: Study, number: int) -> Screen:
    """For an admin, one of the summaries, counting from 1 and going round. Nothing is dealt."""
    items = study.items.filter(kind=Item.Kind.REAL, problem="")
    count = items.count()
    if not count:
        raise InputError("There is no summary to preview yet.")
    at = (number - 1) % count
    item = Item.objects.get(pk=items.order_by("source", "system").values_list("pk", flat=True)[at])
    return Screen(
        stage=Stage.RATING,
        item=page(study, Assignment(item=item, number=1)),
        progress=Progress(done=at, at_most=count, shown=1),
        feedback=None,
        practice=None,
        completion_code="",
    )
