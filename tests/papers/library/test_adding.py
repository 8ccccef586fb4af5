import io
import zipfile

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from playwright.sync_api import expect

from papers.errors import InputError
from papers.jobs import run_pending
from papers.models import Collection, Job, Paper
from papers.reading import limits
from papers.services import intake
from tests.factories import BODY, HIGHLIGHTS, paper_as_text


def zipped(files):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as writer:
        for name, data in files.items():
            writer.writestr(name, data)
    return archive.getvalue()


def test_an_upload_is_read_and_summarised(upload):
    assert "Waiting" in upload({"trees.txt": paper_as_text()})

    paper = Paper.objects.get()
    assert paper.title == "Street trees and pavement temperature"
    assert paper.document.author_highlights == HIGHLIGHTS
    assert paper.summaries.get().lines == [line for part in BODY.values() for line in part][-4:]


def test_bad_files_name_their_cause_and_the_rest_go_on(upload, owner, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 5000)
    files = {"empty.pdf": b"", "cut.pdf": b"%PDF-1.7\n1 0", "big.txt": b"a" * 5001}

    page = upload(files | {"good.txt": paper_as_text()})

    assert "empty.pdf: The file is empty." in page
    assert "big.txt: The file is larger than the limit" in page
    assert [paper.file_name for paper in Paper.objects.ready()] == ["good.txt"]
    cut = Paper.objects.get(file_name="cut.pdf")
    assert "PDF" in cut.jobs.get().message
    assert "Could not be read" in owner.get("/papers/").text
    assert owner.get(f"/papers/{cut.pk}/original/").getvalue() == files["cut.pdf"]


def test_the_same_file_is_kept_once_for_each_owner(upload, cast):
    upload({"first.txt": paper_as_text()})

    assert "Already in your library: again.txt" in upload({"again.txt": paper_as_text()})
    assert not intake.add_file(cast.outsider, "theirs.txt", paper_as_text()).is_duplicate
    assert Paper.objects.count() == 2


def test_another_file_of_the_same_paper_is_flagged(upload, owner):
    upload({"a.txt": paper_as_text(), "b.txt": paper_as_text() + b" One more sentence."})

    later, earlier = Paper.objects.all()
    assert "same DOI or title" in owner.get(later.get_absolute_url()).text
    assert "same DOI or title" not in owner.get(earlier.get_absolute_url()).text


def test_a_strangers_copy_is_not_revealed_as_a_duplicate(upload, owner, cast):
    intake.add_file(cast.outsider, "secret.txt", paper_as_text())
    upload({"mine.txt": paper_as_text()})

    assert "secret.txt" not in owner.get(cast.owner.papers.get().get_absolute_url()).text


def test_a_zip_adds_each_paper_to_the_collection(upload, cast, django_capture_on_commit_callbacks):
    collection = Collection.objects.create(owner=cast.owner, name="Heat")
    members = {f"set/{n}.txt": paper_as_text(f"Shade study number {n}") for n in (1, 2)}

    with django_capture_on_commit_callbacks(execute=True):
        upload({"set.zip": zipped(members)}, f"/collections/{collection.pk}/add/")

    assert {paper.file_name for paper in collection.papers.ready()} == {"1.txt", "2.txt"}
    assert not default_storage.exists(Job.objects.get(kind=intake.UNPACK_JOB).arguments["path"])


@pytest.mark.parametrize(("count", "queue"), [(100, "quick"), (101, "long")])
def test_a_large_zip_does_not_hold_up_uploads(cast, count, queue):
    archive = zipped({f"{number}.txt": b"Text." for number in range(count)})

    assert intake.add_file(cast.owner, "set.zip", archive).job.queue == queue


def test_a_truncated_zip_is_named(upload, owner):
    upload({"set.zip": zipped({"a.txt": paper_as_text()})[:-30]})

    assert "damaged or truncated ZIP" in owner.get("/papers/").text


def test_a_bomb_in_a_zip_is_named_and_can_be_dismissed(upload, owner):
    upload({"set.zip": zipped({"bomb.txt": bytes(50_000_000), "good.txt": paper_as_text()})})

    assert Paper.objects.ready().count() == 1
    assert "bomb.txt" in owner.get("/papers/").text
    owner.post(f"/jobs/{Job.objects.get(status='failed').pk}/dismiss/")
    assert "bomb.txt" not in owner.get("/papers/").text


def test_pasted_text_and_identifiers(owner, monkeypatch):
    replies = [("PMC7.xml", paper_as_text("A downloaded paper")), InputError("It is not open.")]

    def fetch(identifier):
        if isinstance(reply := replies.pop(0), InputError):
            raise reply
        return reply

    monkeypatch.setattr(intake, "fetch_paper", fetch)
    typed = {"identifiers": "PMC7, arXiv: 1706.03762 nonsense", "text": paper_as_text().decode()}

    assert "nonsense: " in owner.post("/papers/add/", typed, follow=True).text
    run_pending()

    assert Paper.objects.ready().count() == 2
    assert "It is not open." in owner.get("/papers/").text


@pytest.mark.parametrize(
    "name", ["../../up.txt", 'quo"te\r\nX: y.txt', "<img src=x>.txt", "纸.txt"]
)
def test_a_files_name_stays_text(cast, owner, name):
    paper = intake.add_file(cast.owner, name, b"<script>alert(1)</script>").paper

    response = owner.get(f"/papers/{paper.pk}/original/")

    assert paper.original.name.startswith("papers/")
    assert response["Content-Disposition"].startswith("attachment;")
    assert response["Content-Type"] == "application/octet-stream"
    assert "<img src=x>" not in owner.get("/papers/").text


def test_the_api_gives_a_receipt_for_each_file(cast, api_of):
    api = api_of(cast.owner)
    files = [SimpleUploadedFile("a.txt", paper_as_text()), SimpleUploadedFile("b.txt", b"")]

    good, empty = api.post("/api/v1/papers/", {"files": files}, "multipart").json()["receipts"]
    run_pending()

    assert (empty["paper"], empty["error"]) == (None, "The file is empty.")
    assert api.get(f"/api/v1/jobs/{good['job']}/").json()["status"] == "done"
    document = api.get(f"/api/v1/papers/{good['paper']}/document/").json()
    assert [section["kind"] for section in document["sections"]] == [kind for _, kind in BODY]


def test_the_api_says_that_a_paper_is_unread_only_to_those_who_may_see_it(cast, api_of):
    url = f"/api/v1/papers/{intake.add_file(cast.owner, 'a.txt', paper_as_text()).paper.pk}/"
    api = api_of(cast.owner)

    for response in (api.get(f"{url}document/"), api.post(f"{url}summarize/"), api.patch(url)):
        assert response.status_code == 400
        assert response.json()["detail"] == "This paper has not been read yet."
    assert api_of(cast.outsider).get(f"{url}document/").status_code == 404


@pytest.mark.parametrize("url", ["/papers/add/", "/api/v1/papers/"])
def test_too_much_at_once_is_refused_with_the_limit(owner, settings, url):
    settings.DATA_UPLOAD_MAX_NUMBER_FILES = 2
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = limits.MEGABYTE

    many = owner.post(url, {"files": [SimpleUploadedFile(name, b"x") for name in "abc"]})
    long = owner.post(url, {"text": "x" * (limits.MEGABYTE + 1)})

    assert (many.status_code, long.status_code) == (400, 400)
    assert "At most 2 files" in many.text
    assert "limit of 1 MB" in long.text
    assert ("json" in many["Content-Type"]) == url.startswith("/api/")


def test_a_label_stays_with_its_identifier(owner):
    typed = ["PMC 7;", "PMCID PMC8", "arXiv 1706.03762v5 [cs.CL]", "DOI 10.1234/abc", "PMC9"]

    page = owner.post("/papers/add/", {"identifiers": " ".join(typed)}, follow=True)

    assert not list(page.context["messages"])
    assert [job.arguments["identifier"] for job in Job.objects.order_by("pk")] == typed


def test_the_list_goes_on_updating_after_a_request_that_brought_nothing(cast, page_of):
    intake.add_file(cast.owner, "new.txt", paper_as_text("A later paper"))
    page = page_of(cast.owner)
    page.goto("/papers/")
    with page.expect_event("requestfinished", lambda request: "hx-request" in request.headers):
        page.route("**/papers/", lambda route: route.fulfill(status=204), times=1)

    run_pending()

    expect(page.get_by_role("link", name="A later paper")).to_be_visible()
