import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from papers.errors import InputError
from papers.reading import limits
from papers.sources import ServiceUnavailableError, fetch_paper, search_open_access
from tests.mock_services import Reply, mock_service, search_page

ARTICLE = b"<article><front/><body><p>Moss grows.</p></body></article>"
PDF = b"%PDF-1.5 and the rest"
FULL_TEXT = "/rest/PMC1/fullTextXML"


@pytest.fixture
def waits(monkeypatch):
    seconds = []
    monkeypatch.setattr("papers.sources.http.sleep", seconds.append)
    return seconds


@pytest.fixture
def service(monkeypatch, tmp_path_factory, waits):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path_factory.mktemp("locks")))
    with mock_service() as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        yield server


def record(number, **fields):
    return {"pmcid": f"PMC{number}", "isOpenAccess": "Y", **fields}


def fetch(*arguments):
    out = StringIO()
    call_command("fetch", *map(str, arguments), "--json", stdout=out)
    return [json.loads(line) for line in out.getvalue().splitlines()]


def test_a_pmcid_gives_jats(service):
    service.serve(FULL_TEXT, ARTICLE)
    assert fetch_paper("pmc1") == ("PMC1.xml", ARTICLE)


def test_a_doi_gives_the_article_with_exactly_that_doi(service):
    hits = record(2, doi="10.1234/moss.erratum"), record(1, doi="10.1234/MOSS")
    service.serve("/rest/search", search_page(*hits))
    service.serve(FULL_TEXT, ARTICLE)
    assert fetch_paper("10.1234/moss") == ("10.1234_moss.xml", ARTICLE)
    assert service.requests[0][1]["query"] == 'DOI:"10.1234/moss"'


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (search_page(), "does not know the DOI"),
        (search_page({"doi": "10.1234/moss"}), "without open full text"),
        (search_page(record(1, doi="10.1234/moss", isOpenAccess="N")), "without open full text"),
        (search_page(record("1/../x", doi="10.1234/moss")), "without open full text"),
        (b'{"errCode": 404, "errMsg": "Invalid query"}', "rejected the search: Invalid query"),
    ],
)
def test_a_doi_that_cannot_be_fetched_says_why(service, page, cause):
    service.serve("/rest/search", page)
    with pytest.raises(InputError, match=cause):
        fetch_paper("10.1234/moss")


@pytest.mark.parametrize(("identifier", "cause"), [("PMC1", "no full"), ("2101.00001", "no PDF")])
def test_an_absent_paper_is_asked_for_once(service, identifier, cause):
    with pytest.raises(InputError, match=cause):
        fetch_paper(identifier)
    assert len(service.requests) == 1


@pytest.mark.parametrize(
    "bad",
    [
        b"",
        ARTICLE[:30],
        b"<html>Busy</html>",
        Reply(status=503),
        Reply(b"<a", 200, {"Content-Length": 9}),
    ],
)
def test_a_bad_reply_is_asked_again(service, bad):
    service.serve(FULL_TEXT, bad, ARTICLE)
    assert fetch_paper("PMC1")[1] == ARTICLE


def test_retries_back_off_and_end(service, waits):
    service.serve(FULL_TEXT, Reply(status=500))
    with pytest.raises(ServiceUnavailableError, match="HTTP 500"):
        fetch_paper("PMC1")
    assert [wait for wait in waits if wait >= 1] == [1, 2, 4]


def test_retry_after_is_obeyed_unless_it_is_long(service, waits):
    busy = [Reply(status=429, headers={"Retry-After": seconds}) for seconds in (17, 3600)]
    service.serve(FULL_TEXT, *busy, ARTICLE)
    with pytest.raises(ServiceUnavailableError, match="HTTP 429"):
        fetch_paper("PMC1")
    assert max(waits) == 17
    assert len(service.requests) == 2


def test_requests_to_arxiv_are_three_seconds_apart(service, waits):
    service.serve("/pdf/hep-th/9901001", PDF)
    assert fetch_paper("hep-th/9901001") == ("arxiv-hep-th_9901001.pdf", PDF)
    assert waits == []
    fetch_paper("hep-th/9901001")
    assert len(waits) == 1
    assert 1 < waits[0] <= 3


def test_a_redirect_is_followed_only_within_the_service(service):
    service.serve("/pdf/2101.00001", Reply(status=301, headers={"Location": "/pdf/2101.00001v2"}))
    service.serve("/pdf/2101.00001v2", PDF)
    assert fetch_paper("2101.00001")[1] == PDF
    with mock_service() as elsewhere:
        service.serve("/pdf/2101.00001", Reply(status=302, headers={"Location": elsewhere.url}))
        with pytest.raises(InputError, match="another site"):
            fetch_paper("2101.00001")
        assert elsewhere.requests == []


def test_a_redirect_loop_ends(service):
    service.serve(FULL_TEXT, Reply(status=302, headers={"Location": FULL_TEXT}))
    with pytest.raises(InputError, match="too many times"):
        fetch_paper("PMC1")


def test_an_oversized_reply_is_refused(service, monkeypatch):
    monkeypatch.setattr(limits, "MAX_FILE_BYTES", 20)
    service.serve(FULL_TEXT, ARTICLE)
    with pytest.raises(InputError, match="larger than the limit"):
        fetch_paper("PMC1")


def test_a_search_is_paged_until_its_cursor_repeats(service):
    pages = [
        search_page(record(1), {"id": "abstract only"}, next_cursor="a"),
        b'{"version": "6.9"}',
        search_page(record(1), record(2), next_cursor="a"),
    ]
    service.serve("/rest/search", *pages)
    assert list(map(str, search_open_access("moss OR fern"))) == ["PMC1", "PMC2"]
    assert [params["cursorMark"] for _, params in service.requests] == ["*", "a", "a"]
    assert service.requests[0][1]["query"].startswith("(moss OR fern) AND OPEN_ACCESS:y")


def test_a_corpus_download_goes_on_where_it_stopped(service, tmp_path):
    service.serve("/rest/search", search_page(record(1), record(2), record(3), record(4)))
    for number in (1, 3, 4):
        service.serve(f"/rest/PMC{number}/fullTextXML", ARTICLE)
    with pytest.raises(CommandError, match="1 of 3"):
        fetch("--query", "moss", "--limit", 3, "--out", tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["PMC1.xml", "PMC3.xml"]

    service.serve("/rest/PMC2/fullTextXML", ARTICLE)
    service.requests.clear()
    lines = fetch("--query", "moss", "--limit", 3, "--out", tmp_path)
    assert [line["was_present"] for line in lines] == [True, False, True]
    assert [path for path, _ in service.requests] == ["/rest/search", "/rest/PMC2/fullTextXML"]


def test_a_service_that_stays_down_ends_the_batch(service, tmp_path):
    for number in range(1, 10):
        service.serve(f"/rest/PMC{number}/fullTextXML", Reply(status=403))
    with pytest.raises(CommandError, match="HTTP 403"):
        fetch(*(f"PMC{number}" for number in range(1, 10)), "--out", tmp_path)
    assert len(service.requests) == 3


def test_identifiers_are_read_from_a_file_saved_by_notepad(service, tmp_path):
    service.serve(FULL_TEXT, ARTICLE)
    (tmp_path / "ids.txt").write_text("# mine\r\nPMC1\r\n\r\n", encoding="utf-16")
    fetch("--from-file", tmp_path / "ids.txt", "--out", tmp_path / "new")
    assert (tmp_path / "new/PMC1.xml").read_bytes() == ARTICLE


def test_a_query_that_finds_nothing_says_so(service, tmp_path):
    service.serve("/rest/search", search_page())
    with pytest.raises(CommandError, match="found no open-access article"):
        fetch("--query", "moss", "--out", tmp_path)
