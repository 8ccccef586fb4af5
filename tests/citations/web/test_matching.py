import pytest
from django.urls import reverse

from citations.services import matching
from citations.services.citances import add_pasted, remove
from evaluation.selectors.readiness import Readiness
from evaluation.services import drafts, lifecycle
from papers.errors import InputError
from papers.jobs import run_pending
from papers.services.library import correct_paper
from papers.services.summaries import ensure_summary, find_summary
from papers.systems import get_system
from papers.tables import Column, read_table
from tests.citations.web.cited_papers import CITANCES, MATCHER, cite


def stored_summary(paper, style="human"):
    return find_summary(paper, get_system(f"citations-{style}"))


def test_a_job_links_the_citances_and_stores_a_summary_of_the_papers_sentences(paper, api_of):
    api, url = api_of(paper.owner), reverse("api:citances", args=[paper.pk])

    added = api.post(url, {"citances": [{"text": text} for text in CITANCES]})
    assert added.data == {"new": 3, "repeated": 0}
    assert [citance["chosen"] for citance in api.get(url).data["results"]] == [[], [], []]
    run_pending()

    assert {
        c["text"]: c["chosen"][0]["sentence_id"] for c in api.get(url).data["results"]
    } == CITANCES
    state = api.get(reverse("api:citation_matching", args=[paper.pk])).data
    assert state["used_matcher"] == MATCHER
    assert state["summary"] == stored_summary(paper).lines
    assert set(state["summary"]) <= {sentence.text for sentence in paper.document.sentences}


def test_the_text_is_shaded_by_how_many_citances_cite_each_sentence(paper, client_of):
    cite(paper)
    for citance, ids in zip(paper.citances.all(), ([8, 10], [10], [10, 99]), strict=True):
        citance.stored_link["chosen"] = [[sentence_id, 0.5] for sentence_id in ids]
        citance.save()

    page = client_of(paper.owner).get(reverse("citations:paper", args=[paper.pk])).text

    assert 'data-sentence="10" class="sentence heat-5" title="Cited by 3 citances"' in page
    assert 'data-sentence="8" class="sentence heat-2" title="Cited by 1 citance"' in page
    assert 'data-sentence="9" class="sentence heat-0">' in page


def test_citances_come_in_pages_and_can_be_narrowed_to_one_sentence(paper, client_of, monkeypatch):
    monkeypatch.setattr("citations.views.paper.PAGE_SIZE", 2)
    client, url = client_of(cite(paper).owner), reverse("citations:paper", args=[paper.pk])

    def listed(**query):
        return [entry.citance.text for entry in client.get(url, query).context["page"]]

    assert (listed(), listed(page=2)) == (list(CITANCES)[:2], list(CITANCES)[2:])
    assert listed(sentence=11) == list(CITANCES)[2:]
    assert listed(sentence="x") == []


def test_no_summary_outlives_the_citances_that_it_came_from(paper):
    cite(paper)
    ensure_summary(paper, get_system("citations-community"))

    add_pasted(paper.owner, paper, "Planners should favour dense crowns [4].")
    assert not paper.summaries.exists()
    run_pending()
    assert stored_summary(paper)

    for source in paper.citance_sources.all():
        remove(paper.owner, source)
    run_pending()
    assert not paper.summaries.exists()
    with pytest.raises(InputError, match="no citances"):
        ensure_summary(paper, get_system("citations-human"))


def test_a_result_for_citances_that_changed_meanwhile_is_dropped(paper):
    add_pasted(paper.owner, paper, "Shade cools pavement [4].")

    matching.refresh(paper, lambda *_: add_pasted(paper.owner, paper, "Crowns matter most [4]."))
    assert not paper.summaries.exists()

    run_pending()
    assert all(citance.link for citance in paper.citances.all())
    assert stored_summary(paper)


def test_a_corrected_paper_is_matched_again(paper):
    cite(paper, ["Squirrels nest in hollow trunks [4]."])

    correct_paper(paper.owner, paper, abstract="Squirrels nest in hollow trunks.")
    paper.jobs.exclude(kind=matching.REFRESH_JOB).delete()
    run_pending()

    assert paper.citances.get().link.sentence_ids[0] == paper.document.abstract[0].id


def test_another_matcher_names_its_stand_ins_and_another_style_is_stored(paper, client_of):
    client = client_of(cite(paper).owner)

    client.post(
        reverse("citations:match", args=[paper.pk]), {"matcher": "vote", "style": "community"}
    )
    run_pending()

    page = client.get(reverse("citations:paper", args=[paper.pk])).text
    assert "WordNet synsets in place of BabelNet" in page
    assert "in the community style" in page
    assert stored_summary(paper, "community")


def test_the_download_holds_each_citance_with_its_sentences(paper, client_of):
    cite(paper, ["=Denser crowns give significantly more cooling."])

    response = client_of(paper.owner).get(reverse("citations:download", args=[paper.pk]))

    [row] = read_table(response.getvalue(), [Column("citance"), Column("cited sentences")]).rows
    assert row["citance"] == "=Denser crowns give significantly more cooling."
    assert row["cited sentences"].startswith("Trees with denser crowns")


def test_a_study_rates_the_citation_summary_as_it_stands_at_launch(cast, paper):
    systems = ["citations-human", "author-highlights"]
    study = drafts.create_study(cast.admin, "Trial", [cite(paper).pk], systems)
    run_pending()
    assert Readiness(study).is_prepared

    add_pasted(paper.owner, paper, "Planners should favour dense crowns [4].")
    assert not Readiness(study).is_prepared
    drafts.prepare_again(cast.admin, study)
    run_pending()
    lifecycle.launch(cast.admin, study)

    item = study.items.get(system__name="citations-human")
    assert item.lines == stored_summary(paper).lines
