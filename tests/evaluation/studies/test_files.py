import csv
import io

from django.urls import reverse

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
