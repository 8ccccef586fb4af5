from evaluation.models import Study
from papers.jobs import run_pending
from papers.models import Collection, Job, Paper
from papers.services import library
from scisumm_site.accounts.models import User
from tests.factories import make_paper


def test_the_example_loads_once_and_is_removed_without_a_trace(cast, client_of):
    admin = client_of(cast.admin)
    admin.post("/example/")
    admin.post("/example/")
    run_pending()
    Job.objects.filter(kind="example.load").update(status="queued")  # As after a lost worker.
    run_pending()

    assert set(Job.objects.values_list("status", flat=True)) == {"done"}
    assert Paper.objects.filter(summaries__isnull=False).distinct().count() == 6
    study = Study.objects.get()
    assert study.assignments.counted().count() == 6 * 3 * 3
    assert "simulated" in admin.get(f"/reports/studies/{study.pk}/").text

    own = make_paper(cast.admin)
    Collection.objects.get().papers.add(own)
    admin.post("/example/remove/")

    assert list(Paper.objects.all()) == [own]
    assert not Study.objects.exists()
    assert not User.objects.filter(is_guest=True).exists()


def test_a_researcher_gets_the_papers_but_no_study(cast, client_of):
    client_of(cast.owner).post("/example/")
    run_pending()

    assert cast.owner.papers.ready().count() == 6
    assert not Study.objects.exists()


def test_the_example_loads_again_after_its_papers_were_deleted_one_by_one(cast, client_of):
    owner = client_of(cast.owner)
    owner.post("/example/")
    run_pending()
    library.delete_papers(cast.owner, list(Paper.objects.all()))

    owner.post("/example/")
    run_pending()

    assert Collection.objects.get().papers.ready().count() == 6
