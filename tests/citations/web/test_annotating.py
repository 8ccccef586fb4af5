import pytest
from django.test import Client
from django.urls import reverse

from citations.linking.work import LINKING
from citations.models import Annotation, Project
from citations.services import projects
from citations.services.answers import save_answer
from citations.services.citances import add_pasted
from citations.values import Answer, Facet
from papers.errors import InputError
from papers.services.library import correct_paper, delete_papers
from scisumm_site.accounts.models import AuditEntry
from tests.citations.web.cited_papers import cite
from tests.factories import make_paper

METHOD = {"sentences": [8], "facets": ["method"]}


def url(project, number=1, name="linking:link"):
    return reverse(name, args=[project.pk, project.papers.first().pk, number])


def task(api, project):
    return api.get(reverse("api:linking_task", args=[project.pk, project.papers.first().pk]))


def test_saving_leads_to_the_next_unanswered_citance_and_at_last_to_thanks(
    cast, project, client_of
):
    client = client_of(cast.annotator)

    assert client.post(url(project, 2), METHOD).url == url(project, 3)
    assert client.post(url(project, 3), {"none_fits": "true", **METHOD}).url == url(project, 1)
    assert "All done" in client.post(url(project, 1), METHOD, follow=True).text

    answers = [annotation.answer for annotation in Annotation.objects.all()]
    assert answers == [Answer((8,), (Facet.METHOD,))] * 2 + [Answer(())]
    assert "3 of 3 citances linked" in client.get(reverse("rating:home")).text


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({}, "or say that none fits"),
        ({"sentences": [8]}, "Choose a facet too"),
        ({"sentences": [8, 99], "facets": ["aim"]}, "99 is not one of the available"),
        ({"sentences": range(1, 12), "facets": ["aim"]}, "10 sentences at most"),
    ],
)
def test_an_incomplete_answer_is_refused_with_its_reason(cast, project, client_of, data, message):
    assert message in client_of(cast.annotator).post(url(project), data).text
    assert not Annotation.objects.exists()


def test_a_second_answer_replaces_the_first(cast, project, api_of):
    api, address = api_of(cast.annotator), url(project, name="api:linking_answer")

    api.put(address, {"sentence_ids": [1], "facets": ["aim"]})
    api.put(address, {"sentence_ids": [9, 2, 9], "facets": ["result", "aim"]})
    refused = api.put(address, {"sentence_ids": [99], "facets": ["aim"]})

    assert refused.data == {"detail": "The paper has no sentence 99."}
    assert Annotation.objects.get().answer == Answer((2, 9), (Facet.AIM, Facet.RESULT))


def test_nothing_an_annotator_sees_changes_when_others_answer(cast, project, client_of, api_of):
    client, api = client_of(cast.annotator), api_of(cast.annotator)

    def seen():
        pages = [url(project), reverse("linking:work", args=[project.pk]), reverse("rating:home")]
        lines = [line for page in pages for line in client.get(page).text.splitlines()]
        answers = task(api, project).data, api.get(reverse("api:linking_work")).data
        return [line for line in lines if "csrf" not in line.lower()], answers

    before = seen()
    client_of(project.annotators.last().user).post(url(project), METHOD)
    client_of(cast.admin).post(url(project, name="linking:settle"), METHOD)

    assert Annotation.objects.count() == 1
    assert seen() == before


@pytest.mark.parametrize("shown", [True, False])
def test_suggestions_are_sent_only_when_on_and_the_answer_records_it(
    cast, project, client_of, api_of, shown
):
    projects.change_settings(cast.admin, project, shows_suggestions=shown)
    client = client_of(cast.annotator)

    assert ("data-sentences=" in client.get(url(project)).text) == shown
    suggestion = task(api_of(cast.annotator), project).data["citances"][0]["suggestion"]
    assert (suggestion and suggestion["sentence_ids"][0]) == (8 if shown else None)
    client.post(url(project), METHOD)
    assert Annotation.objects.get().saw_suggestion == shown


def test_unassigning_hides_the_paper_and_keeps_the_answers(cast, project, client_of, api_of):
    client = client_of(cast.annotator)
    client.post(url(project), METHOD)

    client_of(cast.admin).post(reverse("linking:assign", args=[project.pk]), {"annotators": ["A1"]})

    assert client.get(url(project)).status_code == 404
    assert task(api_of(cast.annotator), project).status_code == 404
    assert Annotation.objects.count() == 1
    assert project.annotators.last().papers.count() == 1, "A2 had no column in that form"


def test_a_closed_project_takes_no_answers_and_no_newcomers(cast, project, client_of):
    projects.change_settings(cast.admin, project, is_open=False)

    assert "This project is closed" in client_of(cast.annotator).post(url(project), METHOD).text
    assert "This project is closed" in Client().post(project.join_path).text
    assert (Annotation.objects.count(), project.annotators.count()) == (0, 2)


@pytest.mark.parametrize(("assigns", "status"), [(True, 200), (False, 404)])
def test_a_stranger_joins_once_by_the_link_until_it_is_revoked(cast, project, assigns, status):
    projects.change_settings(cast.admin, project, assigns_on_joining=assigns)
    guest, link = Client(), project.join_path

    guest.get(link)
    assert project.annotators.count() == 2
    guest.post(link, {"name": "Visitor"})
    guest.post(link)
    projects.set_join_link(cast.admin, project, is_active=False)

    assert [annotator.name for annotator in project.annotators.all()][2:] == ["Visitor"]
    assert guest.get(url(project)).status_code == status
    assert Client().post(link).status_code == 404


def test_correcting_or_deleting_the_paper_changes_nothing_in_the_project(
    cast, paper, project, client_of, api_of
):
    client_of(cast.annotator).post(url(project), METHOD)
    before = task(api_of(cast.annotator), project).data

    correct_paper(cast.owner, paper, title="Another title", abstract="Another abstract.")
    add_pasted(cast.owner, paper, "A later citance.")
    assert task(api_of(cast.annotator), project).data == before

    delete_papers(cast.owner, [paper])
    assert task(api_of(cast.annotator), project).data == before
    assert client_of(cast.admin).get(project.get_absolute_url()).status_code == 200


def test_answers_are_deleted_only_with_a_closed_project(cast, project):
    paper = project.papers.get()
    save_answer(project.annotators.first(), paper.citances.first(), Answer(()))

    with pytest.raises(InputError, match="has answers"):
        projects.remove_paper(cast.admin, paper)
    with pytest.raises(InputError, match="Close it"):
        projects.delete_project(cast.admin, project)
    projects.change_settings(cast.admin, project, is_open=False)
    projects.delete_project(cast.admin, project)

    assert not Project.objects.exists()
    assert AuditEntry.objects.first().action == "deleted linking project"


def test_a_persons_answers_are_exported_and_erased_alone(cast, project, client_of):
    for annotator in project.annotators.all():
        client_of(annotator.user).post(url(project), METHOD)

    [exported] = LINKING.export(cast.annotator)
    LINKING.erase(cast.annotator)

    assert [answer["sentence_ids"] for answer in exported["answers"]] == [[8]]
    assert Annotation.objects.get().annotator.pseudonym == "A2"


def test_a_project_is_set_up_through_the_api(cast, paper, api_of):
    api, later = api_of(cast.admin), cite(make_paper(cast.owner, title="Later"))
    new = {"name": "Trees", "papers": [paper.pk], "annotators": ["annotator"]}

    assert "has no citances" in api.post(reverse("api:linking_projects"), new).data["detail"]
    assert not Project.objects.exists()
    cite(paper)
    project = api.post(reverse("api:linking_projects"), new).data["id"]
    papers = reverse("api:linking_papers", args=[project])
    api.post(papers, {"papers": [later.pk, paper.pk]})
    _, copy = api.get(papers).data["results"]
    api.put(reverse("api:linking_annotator", args=[project, 1]), {"papers": [copy["id"]]})

    [place] = api_of(cast.annotator).get(reverse("api:linking_work")).data["results"]
    assert place["papers"] == [{"id": copy["id"], "title": "Later", "done": 0, "total": 3}]


def test_a_researcher_who_joins_by_the_link_finds_the_project_again(cast, project, client_of):
    page = client_of(cast.outsider).post(project.join_path, follow=True)

    assert f'href="{reverse("rating:home")}"' in page.text


def test_a_project_sent_as_a_form_does_not_turn_off_the_settings_left_out(cast, paper, api_of):
    new = {"name": "Trees", "papers": [cite(paper).pk]}

    reply = api_of(cast.admin).post(reverse("api:linking_projects"), new, "multipart")

    assert not Project.objects.filter(assigns_on_joining=False).exists()
    assert reply.status_code == 415


def test_repairs_cannot_leave_a_row_that_the_pages_fail_on(cast, project, paper, client_of):
    cast.admin.is_staff = cast.admin.is_superuser = True
    cast.admin.save()
    client, annotator = client_of(cast.admin), project.annotators.first()
    other = Project.objects.create(name="Other")
    matching = {"paper": paper.pk, "matcher": "gone", "style": "Human"}
    move = {"project": other.pk, "number": 9, "user": cast.owner.pk}

    client.post(reverse("admin:citations_matching_change", args=[paper.pk]), matching)
    client.post(reverse("admin:citations_annotator_change", args=[annotator.pk]), move)

    assert client.get(reverse("citations:paper", args=[paper.pk])).status_code == 200
    assert project.annotators.get(number=1).user == cast.owner
