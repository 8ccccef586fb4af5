"""Simulated ratings in the forms that reports take."""

from dataclasses import replace

from django.core.files.uploadedfile import SimpleUploadedFile

from benchmarks.agreement_simulation import Design
from evaluation.models import Assignment, Study
from evaluation.reporting import Dataset, RatedPaper, pseudonymous
from evaluation.services.reports.keeping import add_upload
from evaluation.stats import Scale
from tests.factories import HIGHLIGHTS, make_user

# Of four items, the two raters agree on three.
CSV = (
    b"item,rater,score\n"
    b"a,first,1\na,second,1\nb,first,2\nb,second,2\nc,first,3\nc,second,3\nd,first,3\nd,second,4\n"
)


def full_dataset(systems=("tagger", "lead", "ranker", "author"), dimensions=("Zest", "Aim")):
    """Twelve papers with every optional thing that a report can show. The last system is best."""
    rows = Design(systems=len(systems), raters=5, system_gap=1.5).rows(12, dimensions)
    rows = [
        row._replace(system=systems[int(row.system[-1])], comment="Too long." * (row.score == 1))
        for row in rows
    ]
    words = " ".join(HIGHLIGHTS).split()
    dataset = Dataset(
        title="Simulated study",
        scale=Scale(1, 4),
        ratings=rows,
        dimensions=dimensions,
        papers={
            row.item: RatedPaper(
                f"Title of {row.item}",
                ("Biology", "Physics")[int(row.item[-1]) % 2],
                " ".join(words),
            )
            for row in rows
        },
        summaries={row[:2]: " ".join(words[: 3 * row.score] + words[-3:-1] * 4) for row in rows},
        baseline=systems[-1],
        trained_on={systems[0]: ["paper00", "paper01"]},
    )
    flags = {"excluded": {"R5": "Failed two checks"}, "unblinded": {"R1": "Owns a rated paper"}}
    return replace(pseudonymous(dataset), **flags)


def make_upload(owner, data=CSV, **settings):
    return add_upload(owner, SimpleUploadedFile("pilot.csv", data), **settings)


def make_rated_study(scores=((1, 1), (2, 2), (3, 3), (3, 4))):
    """A running study of one system, with a pair of scores (for all dimensions) for each paper."""
    study = Study.objects.create(
        name="Pilot", status="running", ratings_per_summary=2, summary_count=len(scores)
    )
    system = study.systems.create(name="tagger", label="Tagger")
    raters = [study.raters.create(user=make_user(f"rater-{n}"), number=n) for n in (1, 2)]
    for number, pair in enumerate(scores):
        source = study.sources.create(origin="import", key=f"p{number}", title=f"Paper {number}")
        item = study.items.create(source=source, system=system, lines=["A point."], batch=number)
        for seat, (rater, score) in enumerate(zip(raters, pair, strict=True)):
            study.assignments.create(
                rater=rater,
                item=item,
                number=number + 1,
                seat=seat,
                seats=2,
                standing=Assignment.Standing.COUNTED,
                state=Assignment.State.RATED,
                is_due=False,
                scores=dict.fromkeys(study.rubric.names, score),
                comment=f"Remark by {rater.pseudonym}",
            )
    return study
