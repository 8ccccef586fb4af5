"""What an admin does to a linking project, and how people come into it."""

import re
from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import Any

from django.db import transaction
from django.db.models import Max

from citations.models import Annotation, Annotator, FrozenCitance, FrozenPaper, Project, Ruling
from citations.systems import link_citances
from evaluation.work import show_my_work
from papers.errors import InputError
from papers.jobs import enqueue
from papers.models import Job, Paper
from papers.progress import Progress
from scisumm_site.accounts import audit
from scisumm_site.accounts.models import User

SUGGEST_JOB = "citations.suggest"
_ANTHOLOGY_ID = re.compile(r"[A-Z]\d\d-\d{4}")


def lock(project: Project) -> Project:
    return Project.objects.select_for_update().get(pk=project.pk)


@transaction.atomic
def create_project(
    admin: User, papers: Sequence[Paper], annotators: Iterable[User] = (), **settings: Any
) -> Project:
    """`settings` are the project's fields. Each annotator is given every paper."""
    project = Project.objects.create(**settings)
    audit.record(admin, "created linking project", project)
    add_papers(admin, project, papers)
    add_annotators(admin, project, annotators)
    return project


@transaction.atomic
def change_settings(admin: User, project: Project, **settings: Any) -> None:
    stored = lock(project)
    changed = {name: value for name, value in settings.items() if getattr(stored, name) != value}
    if changed:
        Project.objects.filter(pk=project.pk).update(**changed)
        detail = "; ".join(f"{name}: {value}" for name, value in changed.items())
        audit.record(admin, "changed linking project", stored, detail)
    project.refresh_from_db()


@transaction.atomic
def delete_project(admin: User, project: Project) -> None:
    project = lock(project)
    answers = Annotation.objects.filter(annotator__project=project).count()
    if answers and project.is_open:
        raise InputError("This project has answers. Close it before you delete it.")
    audit.record(admin, "deleted linking project", project, f"Answers: {answers}")
    project.delete()


@transaction.atomic
def set_join_link(admin: User, project: Project, *, is_active: bool) -> None:
    """Replace the link with a new one, or revoke it. People who have joined stay."""
    if is_active:
        project.renew_link()
    else:
        project.revoke_link()
    audit.record(admin, "renewed join link" if is_active else "revoked join link", project)


@transaction.atomic
def add_papers(admin: User, project: Project, papers: Sequence[Paper]) -> None:
    """Copy papers with their citances, and have a worker answer them for the system."""
    if not papers:
        raise InputError("Choose at least one paper.")
    lock(project)
    for paper in papers:
        if not project.papers.filter(original=paper).exists():
            _freeze(admin, project, paper)
            audit.record(admin, "added paper to linking project", project, str(paper))


@transaction.atomic
def remove_paper(admin: User, paper: FrozenPaper) -> None:
    lock(paper.project)
    if any(kind.objects.filter(citance__paper=paper).exists() for kind in (Annotation, Ruling)):
        raise InputError("This paper has answers, so it stays. Unassign it to stop the work on it.")
    audit.record(admin, "removed paper from linking project", paper.project, paper.title)
    paper.delete()


@transaction.atomic
def add_annotators(admin: User, project: Project, users: Iterable[User]) -> None:
    for user in users:
        _enrol(project, user, gets_every_paper=True)
        audit.record(admin, "added annotator to linking project", project, user.username)


@transaction.atomic
def join(project: Project, user: User, given_name: str = "") -> Annotator:
    if not project.is_open:
        raise InputError("This project is closed.")
    return _enrol(project, user, given_name, gets_every_paper=project.assigns_on_joining)


@transaction.atomic
def assign(admin: User, annotator: Annotator, paper_ids: Iterable[int]) -> None:
    """These become the annotator's papers. Answers to any others are kept."""
    wanted = set(paper_ids)
    papers = [paper for paper in lock(annotator.project).papers.all() if paper.pk in wanted]
    if len(papers) < len(wanted):
        raise InputError("Only this project's papers can be assigned.")
    if set(papers) != set(annotator.papers.all()):
        annotator.papers.set(papers)
        detail = f"{annotator}: {', '.join(paper.topic_id for paper in papers) or 'none'}"
        audit.record(admin, "assigned papers", annotator.project, detail)


def suggest(paper: FrozenPaper, progress: Progress) -> None:
    rows = list(paper.citances.all())
    citances = [row.value for row in rows]
    linking = link_citances(paper.document, citances, paper.project.matcher, progress=progress)
    for row, link in zip(rows, linking.links, strict=True):
        row.set_link(link)
    with transaction.atomic():
        unanswered = FrozenPaper.objects.filter(pk=paper.pk, used_matcher="")
        if unanswered.update(
            used_matcher=linking.matcher, version=linking.version, note=linking.note
        ):
            FrozenCitance.objects.bulk_update(rows, ["stored_link"], batch_size=200)


def _freeze(admin: User, project: Project, paper: Paper) -> None:
    citances = list(paper.citances.all())
    if not citances:
        raise InputError(f"“{paper}” has no citances. Add some on its Citations tab.")
    stem = PurePath(paper.file_name).stem
    is_named = _ANTHOLOGY_ID.fullmatch(stem) and not project.papers.filter(topic_id=stem).exists()
    frozen = project.papers.create(
        original=paper,
        title=str(paper),
        topic_id=stem if is_named else f"paper-{paper.pk}",
        stored_document=paper.content.document,
    )
    FrozenCitance.objects.bulk_create(
        FrozenCitance(paper=frozen, number=number, text=c.text, citing=c.citing, marker=c.marker)
        for number, c in enumerate(citances, 1)
    )
    frozen.job = enqueue(
        SUGGEST_JOB,
        {"frozen_paper": frozen.pk},
        owner=admin,
        label=f"Match the citances of {frozen.topic_id}",
        queue=Job.Queue.LONG,
    )
    frozen.save(update_fields=["job"])


def _enrol(project: Project, user: User, name: str = "", *, gets_every_paper: bool) -> Annotator:
    show_my_work(user)
    last = lock(project).annotators.aggregate(last=Max("number", default=0))["last"]
    annotator, is_new = project.annotators.get_or_create(
        user=user, defaults={"number": last + 1, "given_name": name}
    )
    if is_new and gets_every_paper:
        annotator.papers.set(project.papers.all())
    return annotator
