import io
import zipfile
from unittest import mock

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from citations.corpus import topic_files
from citations.services import citances, matching, sources, topics
from citations.values import Answer, Citance, Facet, Record, Topic
from papers.document import Document, Sentence
from papers.errors import InputError
from papers.jobs import run_pending
from papers.progress import no_progress
from papers.reading import read_bytes
from tests.factories import make_paper

CITING = b"""Cooling a city

Introduction

Roofs reflect light [1]. Dense crowns cool streets [2].

References

[1] Birch, C. (2018). White roofs in dry summers. Urban Climate 1, 4-8.

[2] Linden, A. (2020). Street trees and pavement temperature. Urban Climate 3, 1-9.
"""


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def topic(name, document, text):
    return topic_files(Topic(name, document, (Record(Citance(text), Answer((1,), (Facet.AIM,))),)))


def texts(paper):
    return [citance.text for citance in paper.citances.all()]


@pytest.fixture
def add(paper, client_of):
    """Posts to the page, lets the worker run, and returns the page's text."""
    client, url = client_of(paper.owner), reverse("citations:add", args=[paper.pk])

    def post(way, **data):
        response = client.post(url, {"way": way, **data})
        run_pending()
        return (client.get(response.url) if response.status_code == 302 else response).text

    return post


def test_pasting_twice_adds_each_citance_once(paper, add):
    add("paste", text="Shade cools (Linden, 2020).")
    page = add("paste", text="shade  cools (Linden 2020)\n\nCrowns matter <b>most</b>.")

    assert texts(paper) == ["Shade cools (Linden, 2020).", "Crowns matter <b>most</b>."]
    assert "Added 1 citance. 1 had been added before." in page
    assert "&lt;b&gt;most" in page


def test_a_refused_paste_stays_in_its_box_and_adds_nothing(paper, add):
    page = add("paste", text="Shade cools.\n" + "word " * 1001)

    assert "longer than the limit" in page
    assert "Shade cools." in page
    assert texts(paper) == []


def test_a_paper_holds_a_limited_number_of_citances(paper, add):
    with mock.patch.object(citances, "MAX_CITANCES", 1):
        page = add("list", lists=SimpleUploadedFile("list.csv", b"text\nShade cools.\nRoofs too."))
        with pytest.raises(InputError, match="1 citances at most"):
            citances.add_pasted(paper.owner, paper, "Shade cools.\nRoofs too.")

    assert "1 citances at most" in page
    assert texts(paper) == []


def test_a_table_from_excel_is_imported_and_its_bad_rows_are_named(paper, add):
    table = "Citing paper;Citance\r\nOak;Schatten kühlt.\r\nElm;\r\nYew;???\r\n".encode("cp1252")
    page = add("list", lists=SimpleUploadedFile("list.csv", table))

    assert [(c.citing, c.text) for c in paper.citances.all()] == [("Oak", "Schatten kühlt.")]
    assert "row 3: it has no citance text" in page
    assert "“???” has no words" in page


def test_of_several_zipped_topics_only_the_papers_own_is_imported(paper, add):
    other = Document("Fountains", (Sentence(1, "Water cools squares.", "Water cools squares."),))
    files = topic("A", other, "Fountains help.") | topic("B", paper.document, "Trees help.")

    refusal = add("list", lists=SimpleUploadedFile("a.zip", zipped(topic("A", other, "Wet."))))
    add("list", lists=SimpleUploadedFile("both.zip", zipped(files)))

    assert "This topic is about “Fountains”" in refusal
    assert texts(paper) == ["Trees help."]


def test_zipped_topics_become_papers_once_and_a_broken_one_is_named(cast, paper, client_of):
    files = topic("A", paper.document, "Trees help.") | {"B/annotation/B.csv": b"text\nWet."}
    client, url = client_of(cast.colleague), reverse("citation_topics")

    with mock.patch.object(matching, "refresh", return_value=None) as refresh:
        for _ in range(2):
            client.post(url, {"file": SimpleUploadedFile("topics.zip", zipped(files))})
            run_pending()

    added = cast.colleague.papers.get()
    assert (added.title, texts(added)) == (paper.title, ["Trees help."])
    assert refresh.call_args.args[0] == added
    assert "B: There is no paper in Reference_XML" in client.get(url).text


def test_a_zip_without_topics_says_what_one_is(cast, api_of):
    upload = SimpleUploadedFile("a.zip", zipped({"cites.txt": CITING}))
    api_of(cast.owner).post(reverse("api:citation_topics"), {"file": upload}, format="multipart")
    run_pending()

    assert "holds no topic" in cast.owner.jobs.get().result["notes"][0]


def test_each_paper_in_a_zip_gets_its_own_account_and_the_upload_is_discarded(
    paper, django_capture_on_commit_callbacks
):
    files = {"cites.txt": CITING, "broken.pdf": b"%PDF-1.4 cut short"}
    sources.search_citing_papers(paper.owner, paper, [SimpleUploadedFile("all.zip", zipped(files))])
    path = paper.citance_sources.get().upload
    assert default_storage.exists(path)

    with django_capture_on_commit_callbacks(execute=True):
        run_pending()

    accounts = {source.name: source for source in paper.citance_sources.all()}
    assert [(c.text, c.citing, c.marker) for c in accounts["cites.txt"].citances.all()] == [
        ("Dense crowns cool streets [2].", "Cooling a city", "[2]")
    ]
    assert "PDF" in accounts["broken.pdf"].notes[0]
    assert len(accounts) == 2
    assert not default_storage.exists(path)


def test_library_papers_are_searched_only_if_one_may_read_them(cast, paper, add):
    document = read_bytes(CITING, "citing.txt")

    refusal = add("citing", library_papers=[make_paper(cast.outsider, document).pk])
    assert "Select a valid choice" in refusal
    assert texts(paper) == []

    page = add("citing", library_papers=[make_paper(cast.owner, document).pk])
    assert "Found through its reference “[2] Linden" in page
    assert texts(paper) == ["Dense crowns cool streets [2]."]


def test_how_the_paper_is_cited_is_checked_used_and_remembered(paper, add):
    def upload():
        return SimpleUploadedFile("a.txt", b"Cooling\n\nResults\n\nShade cools (Linden, 2020).")

    assert "and search again" in add("citing", uploads=upload())
    assert "is not authors and a year" in add("citing", uploads=upload(), cited_as="Linden")
    assert "one citing paper only" in add("citing", uploads=[upload(), upload()], cited_as="[3]")
    assert 'value="Linden, 2020"' in add("citing", uploads=upload(), cited_as="Linden 2020")
    assert texts(paper) == ["Shade cools (Linden, 2020)."]


def test_two_workers_that_read_one_upload_record_it_once(paper):
    sources.import_lists(paper.owner, paper, [SimpleUploadedFile("a.csv", b"text\nShade cools.")])

    sources.read_waiting(paper, lambda *_: sources.read_waiting(paper, no_progress))

    assert [source.citances.count() for source in paper.citance_sources.all()] == [1]


def test_the_api_imports_lists_and_removes_a_source_with_its_citances(paper, api_of):
    api, url = api_of(paper.owner), reverse("api:citance_sources", args=[paper.pk])
    upload = SimpleUploadedFile("a.csv", b"text\nShade cools.")

    assert api.post(url, {"kind": "list", "files": [upload]}, format="multipart").status_code == 202
    run_pending()
    [source] = api.get(url).data["results"]
    assert (source["is_read"], len(source["citances"])) == (True, 1)

    api.delete(reverse("api:citance_source", args=[paper.pk, source["id"]]))
    assert texts(paper) == []


def import_topics(user, files):
    job = topics.request_import(user, SimpleUploadedFile("topics.zip", zipped(files)))
    with mock.patch.object(matching, "refresh", return_value=None):
        run_pending()
    job.refresh_from_db()
    return job.result


def test_a_topic_without_citances_is_named(cast, paper):
    files = topic("A", paper.document, "Trees help.")
    del files["A/annotation/A.ann.txt"]

    assert import_topics(cast.colleague, files)["notes"] == [
        "A: Its paper was added without citances, as there is no file in annotation."
    ]


@pytest.mark.parametrize("order", [1, -1])
def test_a_topics_paper_is_its_xml_whatever_lies_beside_it(cast, paper, order):
    files = topic("A", paper.document, "Trees help.") | {"A/Reference_XML/notes.txt": CITING}

    import_topics(cast.colleague, dict([*files.items()][::order]))

    assert cast.colleague.papers.get().file_name == "A.xml"
