import io
import zipfile
from unittest import mock

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from citations.corpus import read_citances, read_topic, topic_folders
from citations.services import projects
from citations.services.answers import save_answer
from citations.values import Answer, Facet
from papers.nlp.encoder import EncoderUnavailableError
from papers.tables import Column, read_table
from tests.citations.web.cited_papers import CITANCES, cite
from tests.factories import make_paper, make_user

METHOD, RESULT = (Facet.METHOD,), (Facet.RESULT,)
FIRST = [Answer((8,), METHOD), Answer((9, 10), RESULT), Answer((11,), RESULT)]
SECOND = [Answer((8,), METHOD), Answer((10,), RESULT), Answer((12,), METHOD)]


@pytest.fixture
def answered(project):
    citances = list(project.papers.get().citances.all())
    for annotator, answers in zip(project.annotators.all(), (FIRST, SECOND), strict=True):
        for citance, answer in zip(citances, answers, strict=True):
            save_answer(annotator, citance, answer)
    return project


@pytest.fixture
def admin(cast, client_of):
    return client_of(cast.admin)


def of_citance(name, project, number):
    return reverse(name, args=[project.pk, project.papers.get().pk, number])


def test_agreement_and_the_systems_score_match_sums_done_by_hand(answered, admin):
    for citance, sentence_id in zip(answered.papers.get().citances.all(), (8, 9, 1), strict=True):
        citance.stored_link |= {"chosen": [[sentence_id, 0.5]], "facets": ["method"]}
        citance.save()

    results = admin.get(reverse("api:linking_results", args=[answered.pk])).json()

    # They share two sentences, of the four and the three that they chose.
    assert results["overall"]["sentences"]["f1"] == pytest.approx(2 * 2 / (4 + 3))
    # Six values, three of each facet, and one pair that differs: 1 - (6 - 1) * 2 / (2 * 3 * 3).
    alphas = {facet["name"]: facet["value"] for facet in results["facets"]}
    assert alphas["All facets together"] == alphas["Method"] == pytest.approx(4 / 9)
    assert alphas["Aim"] is None
    assert {
        score["name"]: score["sentences"]["f1"] for score in results["system"]
    } == pytest.approx({"A1": 4 / 7, "A2": 2 / 6, "Every answer": 6 / 13, "The gold": 1})
    page = admin.get(reverse("linking:results", args=[answered.pk])).text
    assert "0.571" in page
    assert "0.44" in page


def test_one_annotator_gives_a_score_and_gold_but_no_agreement(project, admin):
    save_answer(project.annotators.first(), project.papers.get().citances.first(), FIRST[0])

    page = admin.get(reverse("linking:results", args=[project.pk])).text

    assert page.count("This needs two people") == 2
    assert "The gold" in page


def test_settling_walks_through_the_disagreements_and_can_be_withdrawn(answered, admin):
    def statuses():
        cases = admin.get(reverse("api:linking_citances", args=[answered.pk])).json()["results"]
        return [(case["status"], case["gold"] and case["gold"]["sentence_ids"]) for case in cases]

    assert statuses() == [("agreed", [8]), ("disputed", None), ("disputed", None)]

    ruling = {"sentences": [10], "facets": ["result"]}
    response = admin.post(of_citance("linking:settle", answered, 2), ruling)
    assert response.url == of_citance("linking:settle", answered, 3)
    admin.post(response.url, {"none_fits": "true"})
    assert statuses() == [("agreed", [8]), ("settled", [10]), ("settled", None)]

    admin.post(of_citance("linking:withdraw", answered, 2))
    assert statuses()[1] == ("disputed", None)


def unzipped_gold(admin, project, folder):
    data = admin.get(reverse("linking:gold", args=[project.pk])).getvalue()
    zipfile.ZipFile(io.BytesIO(data)).extractall(folder)
    return folder


def test_the_gold_reads_back_as_a_topic_without_the_disputed_citance(
    answered, admin, paper, tmp_path
):
    ruling = {"sentences": [9, 10], "facets": ["result", "implication"]}
    admin.post(of_citance("linking:settle", answered, 2), ruling)

    [topic] = map(read_topic, topic_folders(unzipped_gold(admin, answered, tmp_path)))

    assert topic.problems == ()
    assert [citance.text for citance in topic.citances] == list(CITANCES)[:2]
    assert [record.answer for record in topic.records] == [
        Answer((8,), METHOD, "A1+A2"),
        Answer((9, 10), (Facet.IMPLICATION, Facet.RESULT), "ruling"),
    ]
    assert [(s.id, s.text) for s in topic.document.sentences] == [
        (s.id, s.text) for s in paper.document.sentences
    ]


@mock.patch("citations.training.build.load_encoder", side_effect=EncoderUnavailableError)
def test_the_gold_trains_models_that_run(offline, answered, admin, tmp_path):
    for number, answer in enumerate(FIRST, 1):
        ruling = {"sentences": answer.sentence_ids, "facets": answer.facets}
        admin.post(of_citance("linking:settle", answered, number), ruling)
    gold, models = unzipped_gold(admin, answered, tmp_path / "gold"), tmp_path / "models"

    call_command("citations", "train", gold, "--out", models)
    options = ["--models", models, "--matcher", "ranker-offline", "--out", tmp_path / "run"]
    call_command("citations", "run", gold, *options)

    assert {"ranker-offline.model", "facets-learned.model"} <= {p.name for p in models.iterdir()}
    [run] = (tmp_path / "run" / "Task1").iterdir()
    assert all(record.answer for record in read_citances(run.read_bytes(), run.name).records)


def test_there_is_no_gold_before_an_answer(project, admin):
    response = admin.get(reverse("api:linking_gold", args=[project.pk]))

    assert (response.status_code, "no gold yet" in response.json()["detail"]) == (400, True)


def test_the_table_of_answers_uses_pseudonyms(answered, admin):
    data = admin.get(reverse("linking:answers", args=[answered.pk])).getvalue()

    rows = read_table(data, [Column("answered by"), Column("sentence ids")]).rows
    assert [(row["answered by"], row["sentence ids"]) for row in rows[3:5]] == [
        ("A1", "9; 10"),
        ("A2", "10"),
    ]
    assert rows[5]["answered by"].startswith("system: modified-jaccard")
    assert b"second" not in data


def test_the_admins_pages_take_no_more_queries_as_a_project_grows(cast, answered, admin):
    pages = ["linking:project", "linking:results", "linking:citances", "api:linking_citances"]
    urls = [reverse("linking:list"), *(reverse(name, args=[answered.pk]) for name in pages)]

    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert {admin.get(url).status_code for url in urls} == {200}
        return len(captured)

    before = queries()
    projects.add_papers(cast.admin, answered, [cite(make_paper(cast.owner))])
    newcomer = projects.join(answered, make_user("third"))
    for citance in answered.papers.last().citances.all():
        save_answer(newcomer, citance, FIRST[0])

    assert queries() == before


def test_the_api_describes_what_a_ruling_takes(project, admin):
    response = admin.options(of_citance("api:linking_ruling", project, 1))

    assert set(response.json()["actions"]["PUT"]) == {"sentence_ids", "facets"}


def test_the_api_gives_a_file_to_a_client_that_accepts_only_files(cast, answered, paper, api_of):
    files = {"citances_csv": paper, "linking_gold": answered, "linking_answers": answered}
    for name, owner in files.items():
        url = reverse(f"api:{name}", args=[owner.pk])
        reply = api_of(cast.admin).get(url, HTTP_ACCEPT="application/octet-stream")
        assert reply.status_code == 200
