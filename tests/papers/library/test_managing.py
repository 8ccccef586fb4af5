import pytest
from django.core.files.storage import default_storage
from django.db import connection
from django.test.utils import CaptureQueriesContext

from papers.jobs import run_pending
from papers.models import Collection, Paper
from papers.services import library, summaries
from papers.systems import default_system
from scisumm_site.accounts.models import AuditEntry
from tests.factories import ABSTRACT, make_paper


@pytest.mark.parametrize(
    ("query", "found"),
    [("LIME pavement", 1), ("ÉTUDE", 1), ("urban heat", 1), ("lime oak", 0), ("%", 0), ("\0", 1)],
)
def test_search(cast, owner, query, found):
    make_paper(cast.owner, title="Une étude")
    make_paper(cast.outsider, title="Une étude")

    assert owner.get("/papers/", {"q": query}).context["page"].paginator.count == found


@pytest.mark.parametrize(
    "query", ["muller's", "co2", "therapist-guided", '"guided care"', "Soren", "Mu\u0308ller"]
)
def test_search_finds_print_by_what_a_keyboard_types(cast, query):
    paper = make_paper(cast.owner, title="Søren Müller’s CO₂ and therapist\u2010guided care")
    make_paper(cast.owner)

    assert list(Paper.objects.matching(query)) == [paper]


def test_a_title_is_a_duplicate_however_its_formula_is_set(cast):
    first = make_paper(cast.owner, title="Coffee forests sequester atmospheric CO2")
    second = make_paper(cast.owner, title="Coffee Forests Sequester Atmospheric CO₂")

    assert library.find_duplicates(cast.owner, [second]) == {second.pk: first}


def test_a_correction_ends_the_warnings_that_it_answers(cast):
    warnings = ("Page 3 is damaged.", "No title was found.", "No abstract was found.")
    paper = make_paper(cast.owner, title="", abstract=(), warnings=warnings)

    library.correct_paper(cast.owner, paper, title="A\ntitle\x07")

    document = Paper.objects.get().document
    assert document.title == "A title"
    assert document.warnings == ("Page 3 is damaged.", "No abstract was found.")


def test_all_pages_of_a_search_can_be_selected_but_not_later_arrivals(cast, owner, monkeypatch):
    monkeypatch.setattr("papers.views.library.PAGE_SIZE", 1)
    wanted = {make_paper(cast.owner, title="Moss") for _ in range(3)}
    make_paper(cast.outsider, title="Moss")
    page = owner.get("/papers/", {"q": "moss", "page": 2})
    newest = page.context["newest_id"]
    assert f'name="all_up_to" value="{newest}"' in page.text
    make_paper(cast.owner, title="Moss")
    Paper.objects.filter(pk=wanted.pop().pk).update(search_text="fern")
    collection = Collection.objects.create(owner=cast.owner, name="Mosses")

    owner.post(
        "/papers/selection/", {"all_up_to": newest, "q": "moss", "collection": collection.pk}
    )
    assert set(collection.papers.all()) == wanted

    owner.post(
        "/papers/selection/", {"all_up_to": 10**30, "within": collection.pk, "action": "delete"}
    )
    assert Paper.objects.count() == 3


def test_collections_are_listed_by_name(cast, owner):
    for name in ("b", "c", "a"):
        Collection.objects.create(owner=cast.owner, name=name)

    assert [each.name for each in owner.get("/papers/").context["collections"]] == ["a", "b", "c"]


def test_the_owner_sees_who_reads_a_paper_through_anothers_collection(cast, paper, owner):
    collection = Collection.objects.create(owner=cast.admin, name="For the meeting")
    library.add_to_collection(cast.admin, collection, [paper])
    library.share(cast.admin, collection, ["Outsider"])

    assert "also read by outsider." in owner.get(f"/papers/{paper.pk}/details/").text


def test_a_correction_keeps_ids_and_remakes_summaries(cast, paper, owner):
    old = summaries.ensure_summary(paper, default_system())
    own = summaries.save_own_version(cast.owner, old, [("Mine.", None)])
    correction = {
        "title": "A better\r\ntitle",
        "abstract": f"A new first sentence. {ABSTRACT[2]}",
        "keywords": "heat, urban; shade",
        "subject_codes": "2305, 1100",
        "author_highlights": "• One.\r\n\r\n- Two.",
    }

    owner.post(f"/papers/{paper.pk}/details/", correction)
    run_pending()

    paper = Paper.objects.get()
    assert (paper.title, paper.discipline) == ("A better title", "Environmental Science")
    assert paper.document.keywords == ("heat, urban", "shade")
    assert paper.document.author_highlights == ("One.", "Two.")
    assert [sentence.id for sentence in paper.document.abstract] == [14, 3]
    assert 14 in paper.summaries.get(editor=None).scores
    assert paper.summaries.get(editor=cast.owner) == own


def test_a_wrong_code_changes_nothing_and_keeps_what_was_typed(paper, owner):
    page = owner.post(
        f"/papers/{paper.pk}/details/", {"title": "Typed", "subject_codes": "99"}
    ).text

    assert "99 is not an ASJC code" in page
    assert "Typed" in page
    assert Paper.objects.get().title == paper.title


def test_a_summary_of_an_outdated_text_is_not_stored(cast, paper):
    stale = Paper.objects.get()
    assert stale.document.abstract
    library.correct_paper(cast.owner, paper, abstract="Only this.")

    assert 1 not in summaries.ensure_summary(stale, default_system()).scores


def test_sharing_a_collection_shares_its_papers_until_it_is_withdrawn(cast, paper, owner):
    owner.post("/collections/", {"name": "Heat"})
    collection = Collection.objects.get()
    owner.post("/papers/selection/", {"papers": paper.pk, "collection": collection.pk})
    edit = f"/collections/{collection.pk}/edit/"

    owner.post(edit, {"name": "Heat", "usernames": "outsider"})
    assert list(Paper.objects.visible_to(cast.outsider)) == [paper]

    assert (
        "username nobody"
        in owner.post(edit, {"name": "Heat", "usernames": "nobody"}, follow=True).text
    )
    owner.post(edit, {"name": "Heat", "usernames": ""})
    assert not Paper.objects.visible_to(cast.outsider)


def test_a_withdrawn_paper_leaves_the_colleagues_jobs_too(cast, paper, client_of):
    job = summaries.request_summary(cast.colleague, paper, default_system())
    colleague = client_of(cast.colleague)
    assert paper.title in colleague.get("/jobs/").text

    library.share(cast.owner, paper, [])

    assert paper.title not in colleague.get("/jobs/").text
    assert colleague.post(f"/jobs/{job.pk}/retry/").status_code == 404


def test_an_admin_who_collects_anothers_paper_is_logged(cast, paper):
    collection = Collection.objects.create(owner=cast.admin, name="Meeting")

    library.add_to_collection(cast.admin, collection, [paper, make_paper(cast.admin)])

    assert [(each.subject, each.detail) for each in AuditEntry.objects.all()] == [
        (paper.title, "Meeting")
    ]


def test_a_colleague_can_neither_pass_on_nor_delete_a_paper(cast, paper, client_of, api_of):
    theirs = Collection.objects.create(owner=cast.colleague, name="Theirs")

    for action in ("collect", "delete"):
        chosen = {"papers": paper.pk, "collection": theirs.pk, "action": action}
        client_of(cast.colleague).post("/papers/selection/", chosen)
    by_api = api_of(cast.colleague).patch(
        f"/api/v1/collections/{theirs.pk}/", {"add_papers": [paper.pk]}
    )

    assert by_api.status_code == 400
    assert not theirs.papers.exists()
    assert Paper.objects.exists()


def test_deleting_removes_the_file(paper, owner, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        owner.post(f"/papers/{paper.pk}/delete/")

    assert not Paper.objects.exists()
    assert not default_storage.exists(paper.original.name)


def test_deleting_many_papers_takes_no_more_queries_than_a_few(cast):
    def queries_to_delete(count):
        papers = [make_paper(cast.owner) for _ in range(count)]
        with CaptureQueriesContext(connection) as captured:
            library.delete_papers(cast.owner, papers)
        assert not Paper.objects.exists()
        return len(captured)

    assert queries_to_delete(2) == queries_to_delete(20)


def test_a_file_that_has_left_the_data_folder_is_explained(paper, owner):
    default_storage.delete(paper.original.name)

    response = owner.get(f"/papers/{paper.pk}/original/")

    assert response.status_code == 410
    assert "missing from the server" in response.text


@pytest.mark.parametrize("url", ["/papers/", "/jobs/", "/api/v1/papers/", "/api/v1/summaries/"])
def test_lists_take_the_same_queries_however_long(cast, owner, url):
    def queries_after_adding(count):
        for _ in range(count):
            paper = make_paper(cast.owner)
            summaries.ensure_summary(paper, default_system())
            summaries.request_summary(cast.owner, paper, default_system())
        with CaptureQueriesContext(connection) as captured:
            assert owner.get(url).status_code == 200
        return len(captured)

    assert queries_after_adding(2) == queries_after_adding(10)
