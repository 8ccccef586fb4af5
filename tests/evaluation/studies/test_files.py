import csv
import io

import pytest
from django.urls import reverse

from evaluation.reporting import read_ratings
from papers.errors import InputError
from tests.evaluation.studies.building import Person, running_study


def rows(browser, study, name):
    reply = browser.get(reverse("studies:file", args=[study.pk, name]))
    return list(csv.DictReader(io.StringIO(reply.getvalue().decode("utf-8-sig"))))


def test_answers_and_raters_are_downloaded_with_text_kept_as_text(cast, client_of):
    study, browser = running_study(cast.admin, papers=2), client_of(cast.admin)
    person = Person(study)
    study.raters.update(given_name="=cmd()", participant_id="p7")
    person.rate(1, 2, 3, 4, comment="+1", seconds=0)
    person.skip("Not mine")

    rated, skipped = rows(browser, study, "answers.csv")
    (rater,) = rows(browser, study, "raters.csv")

    assert (rated["score: Relevance"], rated["comment"], rated["seconds"]) == ("3", "'+1", "0.0")
    assert (skipped["state"], skipped["skip_reason"]) == ("skipped", "Not mine")
    assert (rater["rater"], rater["participant_id"], rater["rated"]) == ("R1", "p7", "1")


def test_systems_can_be_renamed_for_the_report_but_not_merged(cast, client_of):
    study, browser = running_study(cast.admin, papers=2), client_of(cast.admin)
    Person(study).finish()
    path = reverse("studies:systems", args=[study.pk])
    first, second = browser.get(path).context["form"].fields

    def report():
        return browser.get(reverse("api:study-report", args=[study.pk])).json()["report"]

    assert sorted(report()["systems"]) == ["quokka", "zebrafinch"]
    assert "a name of its own" in browser.post(path, {first: "Ours", second: "ours"}).text
    browser.post(path, {first: "Ours", second: "Theirs"})

    assert sorted(report()["systems"]) == ["Ours", "Theirs"]
    assert {row["system"] for row in rows(browser, study, "summaries.csv")} == {"Ours", "Theirs"}
    assert report()["methods"].startswith("Each summary was assigned to 3 raters, the same for")


def test_the_api_gives_a_file_to_a_client_that_accepts_only_its_type(cast, api_of):
    study = running_study(cast.admin)
    path = reverse("api:study-file", args=[study.pk, "summaries.csv"])

    assert api_of(cast.admin).get(path, HTTP_ACCEPT="text/csv").status_code == 200
    assert path.endswith("summaries.csv")


def test_raw_answers_are_not_mistaken_for_the_ratings_that_count(cast, client_of):
    study = running_study(cast.admin, papers=2)
    Person(study).finish()
    answers = client_of(cast.admin).get(reverse("studies:file", args=[study.pk, "answers.csv"]))

    with pytest.raises(InputError, match=r"Use its report's ratings\.csv"):
        read_ratings(answers.getvalue())
