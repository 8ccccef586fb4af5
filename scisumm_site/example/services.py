"""Loading and removing the example project."""

from dataclasses import replace
from pathlib import Path

from django.db import transaction

from citations.services.citances import add_pasted
from evaluation.models import Study
from evaluation.services import drafts, lifecycle, preparing
from papers.errors import InputError
from papers.jobs import enqueue
from papers.models import Collection, Paper
from papers.progress import Progress
from papers.reading import read_bytes
from papers.services import intake, library
from papers.services.content import store_document
from papers.services.summaries import ensure_summary
from papers.systems import AUTHOR_HIGHLIGHTS, default_system
from scisumm_site.accounts.models import User
from scisumm_site.example.models import Example
from scisumm_site.example.simulation import simulate_ratings

LOAD_JOB = "example.load"
FOLDER = Path(__file__).parent
CITED_PAPER = "street-trees"
SUBJECT_CODES = {
    CITED_PAPER: "1100",
    "bee-strips": "1100",
    "seed-priming": "1100",
    "flaky-tests": "1700",
    "spell-checker": "1700",
    "cache-warming": "1700",
}
RATERS = 4


@transaction.atomic
def request_example(user: User) -> None:
    example, _ = Example.objects.get_or_create(owner=user)
    is_loading = example.job and not example.job.is_finished
    if not (is_loading or example.papers.exists()):
        example.job = enqueue(
            LOAD_JOB, {"example": example.pk}, owner=user, label="Load the example"
        )
        example.save()


def load_example(example: Example, progress: Progress) -> None:
    if not example.papers.exists():
        _add_papers(example)
    papers = list(example.papers.all())
    for done, paper in enumerate(papers):
        progress("Choosing highlights", done / len(papers))
        system = ensure_summary(paper, default_system(), progress=progress).system
    if example.owner.is_admin and papers:
        progress("Simulating a study", None)
        _run_study(example, papers, system)


@transaction.atomic
def remove_example(example: Example) -> None:
    """Papers that the person put in the example's collection stay."""
    if example.job and not example.job.is_finished:
        raise InputError("The example is still loading. Remove it when it has finished.")
    owner = example.owner
    if example.study:
        drafts.delete_study(owner, example.study)
    if example.collection:
        library.delete_collection(owner, example.collection)
    library.delete_papers(owner, list(example.papers.all()))
    example.delete()


@transaction.atomic
def _add_papers(example: Example) -> None:
    owner = example.owner
    example.collection, _ = Collection.objects.get_or_create(owner=owner, name="Invented examples")
    for name, code in SUBJECT_CODES.items():
        data = (FOLDER / "papers" / f"{name}.md").read_bytes()
        paper = intake.add_file(owner, f"{name}.md", data, example.collection).paper
        assert paper is not None
        document = read_bytes(data, paper.file_name)
        journal = "An invented example, not real research"
        store_document(paper, replace(document, journal=journal, subject_codes=(code,)))
        example.papers.add(paper)
        if name == CITED_PAPER:
            example.cited_paper = paper
            add_pasted(owner, paper, (FOLDER / "citances.tsv").read_text(encoding="utf-8"))
    example.save()


def _run_study(example: Example, papers: list[Paper], system: str) -> None:
    owner = example.owner
    if not example.study:
        with transaction.atomic():
            example.study = drafts.create_study(
                owner,
                "Example study",
                [paper.pk for paper in papers],
                [system, "lead", AUTHOR_HIGHLIGHTS],
                is_simulated=True,
                planned_raters=RATERS,
            )
            example.save()
    if example.study.status == Study.Status.DRAFT:
        preparing.prepare(example.study.pk)
        with transaction.atomic():
            study = lifecycle.launch(owner, example.study)
            simulate_ratings(study, RATERS)
            # Closed, so that no person's ratings can get mixed in with simulated ones.
            lifecycle.close(owner, study)
