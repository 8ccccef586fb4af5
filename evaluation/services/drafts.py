"""Creating a study and changing it before launch."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction

from evaluation.design import defaults, practice
from evaluation.design.rubric import Rubric
from evaluation.design.sampling import stratified_sample
from evaluation.models import Item, Source, Study
from evaluation.services.locks import locked, locked_draft
from papers.errors import InputError
from papers.jobs import enqueue
from papers.models import Collection, Job, Paper
from papers.systems import AUTHOR_HIGHLIGHTS, all_systems, default_system, get_system
from scisumm_site.accounts import audit
from scisumm_site.accounts.models import User

PREPARE_JOB = "evaluation.prepare"
LONGEST_QUICK_PREPARATION = 50  # Papers

CHANGEABLE_AFTER_LAUNCH = ("name", "cap", "lease_minutes", "completion_code", "screened_out_code")
RECOMMENDED: dict[str, Any] = {"has_practice": True, "check_every": 10, "max_failed_checks": 2}
PAPER_DESIGN: dict[str, Any] = {"ratings_per_summary": 3, "planned_raters": 7, "same_raters": True}
PAPER_DESIGN_SIZE = 12
PAPER_DESIGN_SYSTEM = "tagger"


@transaction.atomic
def create_study(
    actor: User,
    name: str,
    paper_ids: Iterable[int] = (),
    systems: Sequence[str] = (),
    **settings: Any,
) -> Study:
    """A draft. `settings` are fields of Study. A job makes the summaries that it lacks."""
    study = Study(name=name, created_by=actor, **settings)
    if "practice" not in settings:
        study.practice = practice.carried_over(study.practice, defaults.RUBRIC, study.rubric)
    _validate(study)
    study.save()
    audit.record(actor, "created study", study)
    add_sources(study, paper_ids)
    set_systems(actor, study, systems)
    study.refresh_from_db()
    return study


@transaction.atomic
def update_study(actor: User, study: Study, changes: Mapping[str, Any]) -> Study:
    study = locked(study)
    changed = {name: value for name, value in changes.items() if getattr(study, name) != value}
    if study.is_draft and "stored_rubric" in changed and "practice" not in changes:
        rubric = Rubric.from_json(changed["stored_rubric"])
        changed["practice"] = practice.carried_over(study.practice, study.rubric, rubric)
    if not study.is_draft and (fixed := set(changed) - set(CHANGEABLE_AFTER_LAUNCH)):
        raise InputError(f"Fixed at launch: {', '.join(sorted(fixed))}. Clone the study instead.")
    for name, value in changed.items():
        setattr(study, name, value)
    _validate(study)
    if study.cap and study.cap < study.largest_batch:
        raise InputError(f"The cap must be at least {study.largest_batch}, one paper's summaries.")
    study.save()
    if changed.keys() & {"sentences", "body_only"}:
        study.items.filter(system__is_imported=False, source__paper__isnull=False).delete()
        request_preparation(actor, study)
    if changed:
        audit.record(actor, "changed study", study, ", ".join(changed))
    return study


def choose_papers(
    study: Study | None = None,
    collection: Collection | None = None,
    *,
    with_highlights: bool = False,
    size: int | None = None,
    seed: int = 0,
) -> tuple[list[int], str]:
    """The ids of all papers that qualify, or of a sample of them, and a sentence that says which.

    Those already in `study` do not qualify, nor does a second copy of a paper.
    """
    papers = Paper.objects.ready().order_by("pk")
    where = f"the collection “{collection}”" if collection else "the library"
    if collection:
        papers = papers.filter(collections=collection)
    if with_highlights:
        papers, where = papers.filter(has_author_highlights=True), f"{where} with author highlights"
    present = study.sources.values_list("paper", "paper__doi", "paper__sha256") if study else ()
    seen = {name for names in present for name in names if name}
    disciplines = {}
    for pk, doi, digest, discipline in papers.values_list("pk", "doi", "sha256", "discipline"):
        if seen.isdisjoint(names := {pk, doi or pk, digest}):
            disciplines[pk] = discipline
        seen |= names
    found = len(disciplines)
    if found < (size or 1):
        raise InputError(
            f"There are too few papers: {found} can be added from {where}. Upload more under "
            "Papers, or choose them another way."
        )
    if size is None:
        return list(disciplines), f"All {found} papers of {where} were chosen."
    note = f"{size} of the {found} papers of {where} were drawn at random with seed {seed}"
    return stratified_sample(disciplines, size, seed), f"{note}, evenly across disciplines."


def chosen_by_hand(paper_ids: list[int]) -> tuple[list[int], str]:
    return paper_ids, f"Papers chosen by hand: {len(set(paper_ids))}." if paper_ids else ""


def add_note(study: Study, note: str) -> None:
    """The report's methods say how the papers came to be there."""
    study.selection_note = f"{study.selection_note} {note}".strip()
    study.save(update_fields=["selection_note"])


def preset_systems() -> list[str]:
    """The paper's own: its best model, and author highlights as the baseline."""
    best = PAPER_DESIGN_SYSTEM if PAPER_DESIGN_SYSTEM in all_systems() else default_system().name
    return [best, AUTHOR_HIGHLIGHTS]


@transaction.atomic
def add_papers(actor: User, study: Study, paper_ids: Iterable[int], note: str = "") -> None:
    study = locked_draft(study)
    add_sources(study, paper_ids)
    add_note(study, note)
    request_preparation(actor, study)


@transaction.atomic
def remove_source(study: Study, source_id: int) -> None:
    study = locked_draft(study)
    removed, _ = study.sources.filter(pk=source_id).delete()
    afterthought = "Some were then removed by hand."
    if removed and study.selection_note and afterthought not in study.selection_note:
        add_note(study, afterthought)


@transaction.atomic
def set_systems(
    actor: User, study: Study, names: Sequence[str], baseline: str | None = None
) -> None:
    """Keep just these systems, adding those of SciSumm's own that are new to the study.

    The `baseline` is unchanged if None and absent if empty; author highlights are the default.
    """
    study = locked_draft(study)
    study.systems.exclude(name__in=names).delete()
    present = set(study.systems.values_list("name", flat=True))
    for system in (get_system(name) for name in dict.fromkeys(names) if name not in present):
        study.systems.create(name=system.name, label=system.label, version=system.version)
        if system.name == AUTHOR_HIGHLIGHTS and baseline is None:
            baseline = system.name
    if baseline and baseline not in names:
        raise InputError("The baseline must be one of the study's systems.")
    if baseline is not None:
        study.systems.update(is_baseline=False)
        study.systems.filter(name=baseline).update(is_baseline=True)
    request_preparation(actor, study)


@transaction.atomic
def relabel_systems(actor: User, study: Study, labels: Mapping[str, str]) -> None:
    """Change what reports call the systems. Raters never see that, so launch does not fix it."""
    systems = {system.name: system for system in locked(study).systems.all()}
    for name, label in labels.items():
        if name not in systems:
            raise InputError(f"The study has no system named {name!r}.")
        systems[name].label = " ".join(label.split())
    if len({system.label.casefold() for system in systems.values()} - {""}) < len(systems):
        raise InputError("Each system needs a name of its own.")
    study.systems.bulk_update(systems.values(), ["label"])
    audit.record(actor, "renamed systems", study)


@transaction.atomic
def prepare_again(actor: User, study: Study) -> None:
    """After a paper has changed, or to retry the summaries that failed."""
    request_preparation(actor, locked_draft(study))


def request_preparation(actor: User, study: Study) -> None:
    """Have a worker copy the papers' texts and make the missing summaries."""
    size = study.sources.count()
    if not size:
        return
    study.preparation = enqueue(
        PREPARE_JOB,
        {"study": study.pk},
        owner=actor,
        label=f"Prepare the summaries of {study}",
        queue=Job.Queue.QUICK if size <= LONGEST_QUICK_PREPARATION else Job.Queue.LONG,
    )
    study.save(update_fields=["preparation"])


@transaction.atomic
def clone_study(actor: User, study: Study) -> Study:
    """A draft with the same design and texts, and no raters."""
    fresh = {"id", "name", "status", "join_token", "created_by", "created_at", "launched_at"}
    fresh |= {"preparation", "summary_count", "largest_batch", "raters_joined", "ratings_erased"}
    fresh |= {"is_simulated"}
    design = {
        f.name: getattr(study, f.name) for f in Study._meta.concrete_fields if f.name not in fresh
    }
    clone = Study.objects.create(name=f"Copy of {study.name}"[:200], created_by=actor, **design)
    sources = list(study.sources.exclude(origin=Source.Origin.PRACTICE))
    for source in sources:
        if source.paper_id is None:  # Its paper is gone, so the copy stands on its own.
            source.origin = Source.Origin.IMPORT
    new_source, new_system = _copy(sources, clone), _copy(list(study.systems.all()), clone)
    items = list(study.items.filter(kind=Item.Kind.REAL))
    for item in items:
        item.source_id, item.system_id = new_source[item.source_id], new_system[item.system_id]
        item.batch = None
    _copy(items, clone)
    request_preparation(actor, clone)
    audit.record(actor, "cloned study", study)
    return clone


@transaction.atomic
def delete_study(actor: User, study: Study) -> None:
    """Only a draft or a simulated study: nothing removes ratings that people gave."""
    study = locked(study)
    if not (study.is_draft or study.is_simulated):
        raise InputError("A launched study cannot be deleted. Close it instead.")
    guests = list(study.raters.filter(user__is_guest=True).values_list("user", flat=True))
    audit.record(actor, "deleted study", study)
    study.delete()
    # Those who never signed in were made for the simulation.
    User.objects.filter(pk__in=guests, last_login=None, raters=None).delete()


def _copy(rows: list[Any], study: Study) -> dict[int | None, int]:
    """Save the rows again under `study`, and give the new id of each old one."""
    old = [row.pk for row in rows]
    for row in rows:
        row.pk, row.study = None, study
    if rows:
        type(rows[0]).objects.bulk_create(rows, batch_size=500)
    return {pk: row.pk for pk, row in zip(old, rows, strict=True)}


def add_sources(study: Study, paper_ids: Iterable[int]) -> None:
    wanted = set(paper_ids) - set(study.sources.values_list("paper", flat=True))
    keys = set(study.sources.values_list("key", flat=True))
    titles = dict(Paper.objects.ready().filter(pk__in=wanted).values_list("pk", "title"))
    if missing := wanted - titles.keys():
        raise InputError(f"Paper {min(missing)} is not in the library, or has not been read yet.")
    Source.objects.bulk_create(
        Source(
            study=study,
            key=f"library-P{pk}" if f"P{pk}" in keys else f"P{pk}",
            origin=Source.Origin.LIBRARY,
            paper_id=pk,
            title=title,
        )
        for pk, title in sorted(titles.items())
    )


def _validate(study: Study) -> None:
    study.rubric.validate()
    try:
        study.full_clean(exclude=["created_by", "join_token"])
    except ValidationError as error:
        name, (message, *_) = next(iter(error.message_dict.items()))
        raise InputError(message if name == "__all__" else f"{name}: {message}") from None
