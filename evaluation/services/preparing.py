"""Copying papers into a draft, with a summary of each by each of SciSumm's chosen systems."""

from typing import Any

from django.db import transaction

from evaluation.design.formatting import normalise, sections_of
from evaluation.models import Study, StudySystem
from evaluation.selectors.readiness import stale_sources
from papers.errors import InputError
from papers.extract import Options
from papers.models import Paper
from papers.progress import Progress, no_progress
from papers.services.summaries import ensure_summary
from papers.systems import System, all_systems


def prepare(study_id: int, progress: Progress = no_progress) -> None:
    """Bring a draft up to date. Summaries that failed before are tried again."""
    drafts = Study.objects.filter(pk=study_id, status=Study.Status.DRAFT)
    registered = all_systems()
    with transaction.atomic():
        study = drafts.select_for_update(no_key=True).first()
        if study is None:
            return
        _drop_what_is_stale(study, registered)
    systems = list(study.systems.filter(is_imported=False))
    made = set(study.items.filter(problem="").values_list("source", "system"))
    changed = set(stale_sources(study).values_list("pk", flat=True))
    sources = list(study.sources.order_by("pk").values_list("pk", "paper"))
    options = Options(study.sentences, study.body_only)
    for done, (source, paper_id) in enumerate(sources):
        wanted = [system for system in systems if (source, system.pk) not in made]
        if not wanted and source not in changed:
            continue
        progress(f"Paper {done + 1} of {len(sources)}", done / len(sources))
        paper = Paper.objects.filter(pk=paper_id).first() if paper_id else None
        items = {each: _summarise(paper, registered.get(each.name), options) for each in wanted}
        with transaction.atomic():
            same = drafts.filter(sentences=options.sentences, body_only=options.body_only)
            if same.select_for_update(no_key=True).first() is None:
                return  # Launched, deleted, or changed and waiting for another run.
            _store(study, source, paper, items)


def _drop_what_is_stale(study: Study, registered: dict[str, System]) -> None:
    stale_sources(study).filter(paper=None).delete()
    study.items.filter(system__is_imported=False, source__in=stale_sources(study)).delete()
    for own in study.systems.filter(is_imported=False, name__in=registered):
        if own.version != registered[own.name].version:
            own.items.all().delete()
            own.version = registered[own.name].version
            own.save()


def _summarise(paper: Paper | None, system: System | None, options: Options) -> dict[str, Any]:
    """An Item's fields."""
    try:
        if system is None:
            raise InputError("This system is no longer installed.")
        if paper is None:
            raise InputError("SciSumm's systems run only on papers of the library.")
        summary = ensure_summary(paper, system, options)
        if summary.system != system.name:
            raise InputError(
                f"It could not run here, and {summary.system} answered instead. {summary.note}"
            )
        if not (lines := normalise(summary.lines)):
            raise InputError("Its summary is empty.")
    except InputError as error:
        return {"problem": str(error).strip()}
    return {"lines": lines, "problem": "", "was_trained_on": system.was_trained_on(paper)}


def _store(
    study: Study, source: int, paper: Paper | None, items: dict[StudySystem, dict[str, Any]]
) -> None:
    sources = study.sources.filter(pk=source)
    if not sources.exists():
        return
    if paper:
        document = paper.document
        sources.update(
            paper_revision=paper.revision,
            title=document.title,
            discipline=paper.discipline,
            reference="\n".join(document.author_highlights),
            abstract=" ".join(sentence.text for sentence in document.abstract),
            sections=sections_of(document),
        )
    remaining = set(study.systems.all())
    for system, fields in items.items():
        if system in remaining:
            study.items.update_or_create(source_id=source, system=system, defaults=fields)
