import io
import zipfile
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from evaluation.models import StoredReport, Study, Upload
from evaluation.reporting import build_report, read_ratings
from evaluation.services import privacy
from evaluation.services.reports import subjects
from papers.jobs import run_pending
from papers.models import Job
from scisumm_site.accounts.models import AuditEntry
from tests.evaluation.reports.samples import CSV, make_rated_study, make_upload


@pytest.fixture
def study(db):
    return make_rated_study()


@pytest.fixture
def all_reports_are_long(monkeypatch):
    monkeypatch.setattr(subjects, "QUICK_BYTES", 0)
    monkeypatch.setattr(subjects, "QUICK_SCORES", 0)


def send(client, route, data=CSV, **fields):
    body = {"file": SimpleUploadedFile("pilot.csv", data), **fields}
    return client.post(reverse(route), body, format="multipart", follow=True)


def change_a_score(study):
    study.assignments.filter(rater__number=2, number=4).update(
        scores=dict.fromkeys(study.rubric.names, 3)
    )
    study.raters.update(changes=F("changes") + 1)


def test_an_upload_shows_its_report_at_once(cast, client_of):
    page = send(client_of(cast.owner), "reports:list", scale="1-5", title="<i>Pilot</i>").text
    assert "75.0%" in page
    assert "scores from 1 to 5" in page
    assert "<i>" not in page
    assert "pilot" not in client_of(cast.outsider).get(reverse("reports:list")).text.lower()


def test_a_faulty_upload_names_its_row_and_is_not_kept(cast, client_of):
    response = send(client_of(cast.owner), "reports:list", scale="1-3")
    assert (response.status_code, Upload.objects.count()) == (400, 0)
    assert "Row 9: the score “4” is off the scale" in response.text


def test_a_refused_change_leaves_the_report_as_it_was(cast, client_of):
    upload = make_upload(cast.owner, scale="1-5")
    page = client_of(cast.owner).post(upload.get_absolute_url(), {"scale": "1-2"}).text
    assert "off the scale" in page
    assert "scores from 1 to 5" in page


@pytest.mark.usefixtures("all_reports_are_long")
def test_a_long_report_runs_as_a_job_and_its_fault_can_be_mended(cast, client_of):
    client = client_of(cast.owner)
    assert "<progress" in send(client, "reports:list", scale="1-3").text
    url = Upload.objects.get().get_absolute_url()
    run_pending()
    assert "Row 9" in client.get(url).text
    assert Job.objects.count() == 1

    assert "<progress" in client.post(url, {"scale": "1-4"}, follow=True).text
    run_pending()
    assert "75.0%" in client.get(url).text


def test_a_study_without_ratings_says_what_to_do(cast, client_of):
    study = Study.objects.create(name="New")
    assert (
        "Invite raters" in client_of(cast.admin).get(reverse("reports:study", args=[study.pk])).text
    )


def test_a_studys_report_is_kept_until_its_ratings_change(cast, client_of, study):
    client, url = client_of(cast.admin), reverse("reports:study", args=[study.pk])
    assert "75.0%" in client.get(url).text
    built_at = StoredReport.objects.get().built_at
    client.get(url)
    assert StoredReport.objects.get().built_at == built_at
    change_a_score(study)
    assert "75.0%" not in client.get(url).text


@pytest.mark.usefixtures("all_reports_are_long")
def test_a_live_studys_long_report_serves_for_a_while_with_matching_exports(cast, api_of, study):
    api, url = api_of(cast.admin), reverse("api:study-report", args=[study.pk])
    assert api.get(url).status_code == 202
    run_pending()
    change_a_score(study)

    stale = api.get(url).json()
    exported = api.get(stale["files"]["ratings.csv"], HTTP_ACCEPT="text/csv").content
    assert not stale["is_current"]
    assert build_report(read_ratings(exported))["dimensions"] == stale["report"]["dimensions"]
    StoredReport.objects.update(built_at=timezone.now() - timedelta(minutes=3))
    assert api.get(url).status_code == 202


def test_names_leave_only_in_their_own_logged_file(cast, client_of, study):
    def get(name):
        return client_of(cast.admin).get(reverse("reports:study_file", args=[study.pk, name]))

    archive = zipfile.ZipFile(io.BytesIO(get("all.zip").content))
    assert "report.html" in archive.namelist()
    assert not any(b"rater-1" in archive.read(name) for name in archive.namelist())
    assert b'"R1","rater-1"' in get("rater-names.csv").content
    assert AuditEntry.objects.get().action == "downloaded raters' names"
    assert get("report.html")["Content-Disposition"] == 'attachment; filename="pilot-report.html"'
    assert get("other.csv").status_code == 404


def test_erasing_a_rater_erases_the_stored_report(cast, client_of, study):
    assert (
        "Remark by R2" in client_of(cast.admin).get(reverse("reports:study", args=[study.pk])).text
    )
    privacy.erase_person(cast.admin, study.raters.get(number=2).user)
    assert not StoredReport.objects.exists()


def test_the_api_covers_an_uploads_life(cast, api_of):
    api = api_of(cast.owner)
    data = b"item,system,x,y\na,s,1,2\na,t,3,3\nb,s,2,2\nb,t,2,1"
    created = send(api, "api:rating-upload-list", data).json()
    url = reverse("api:rating-upload-detail", args=[created["id"]])

    assert api.patch(url, {"scale": "1-2"}).status_code == 400
    assert api.patch(url, {"scale": "1-7", "baseline": "s"}).status_code == 200
    report = api.get(created["report"], {"gap": 0.3}).json()["report"]
    assert "scale:1-7" in report["signature"]
    assert report["settings"]["baseline"] == "s"
    assert 0.3 in [need["gap"] for need in report["planning"]["score"]["needed"]]
    assert api.get(created["report"], {"gap": "nan"}).status_code == 400
    assert api_of(cast.outsider).get(reverse("api:rating-upload-list")).json()["count"] == 0
    assert api.delete(url).status_code == 204
    assert not StoredReport.objects.exists()
