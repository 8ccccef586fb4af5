import csv
import io
import json
import re
from dataclasses import replace

import pytest
from lxml import html
from rouge_score.rouge_scorer import RougeScorer

from papers.errors import InputError
from papers.jobs import run_pending
from papers.models import Collection
from papers.services import summaries
from papers.services.library import correct_paper
from papers.systems import default_system
from tests.factories import HIGHLIGHTS, make_paper


@pytest.fixture
def summary(paper):
    return summaries.ensure_summary(paper, default_system())


def marked_ids(page):
    return [mark.get("id") for mark in html.fromstring(page).iter("mark")]


def test_highlights_are_marked_in_the_text_beside_the_authors(paper, summary, owner):
    page = owner.get(paper.get_absolute_url()).text

    assert marked_ids(page) == ["s10", "s11", "s12", "s13"]
    assert HIGHLIGHTS[0] in page
    assert html.fromstring(page).get_element_by_id("s5").get("title") == "0.05"


def test_asking_for_another_length_shows_progress_then_the_summary(paper, owner):
    waiting = owner.post(f"/papers/{paper.pk}/summarize/", {"sentences": 2}, follow=True)
    assert "<progress" in waiting.text

    run_pending()

    assert marked_ids(owner.get(waiting.redirect_chain[-1][0]).text) == ["s12", "s13"]


def test_a_fallback_is_shown_under_its_own_name(paper, owner, registered_systems):
    registered_systems.append(replace(registered_systems[0], name="online", is_default=False))

    owner.post(f"/papers/{paper.pk}/summarize/", {"system": "online"})
    run_pending()

    page = owner.get(paper.get_absolute_url(), {"system": "online"})
    assert page.context["card"]["summary"].system == "last"


def test_a_systems_refusal_is_shown_with_a_retry_button(paper, owner, registered_systems):
    def refuse(*arguments):
        raise InputError("It has no abstract.")

    registered_systems[0] = replace(registered_systems[0], summarize=refuse)
    owner.post(f"/papers/{paper.pk}/compare/", {"systems": "last"})
    run_pending()

    page = owner.get(f"/papers/{paper.pk}/compare/").text
    assert "It has no abstract." in page
    assert "Try again" in page


def test_rouge_is_rouge_scores(cast, summary, api_of):
    scorer = RougeScorer(["rouge1", "rouge2", "rougeL"], use_stemmer=True)
    expected = scorer.score(" ".join(HIGHLIGHTS), " ".join(summary.lines))

    ours = api_of(cast.owner).get(f"/api/v1/summaries/{summary.pk}/").json()["rouge"]

    assert list(ours.values()) == pytest.approx([100 * s.fmeasure for s in expected.values()])


def test_an_own_version_is_private_and_leaves_the_systems(cast, paper, summary, owner, client_of):
    edited = {"text": ["Dense  crowns\ncool.", "", "From nowhere."], "source": ["12", "", "999"]}

    owner.post(f"/summaries/{summary.pk}/edit/", edited)

    own = paper.summaries.get(editor=cast.owner)
    assert [(p.text, p.section) for p in own.picks] == [
        ("Dense crowns cool.", "Conclusion"),
        ("From nowhere.", ""),
    ]
    assert paper.summaries.get(editor=None).lines == summary.lines
    assert "From nowhere." not in client_of(cast.colleague).get(f"/papers/{paper.pk}/compare/").text


def test_an_edit_survives_a_correction_made_meanwhile(cast, paper, summary, client_of):
    url, colleague = f"/summaries/{summary.pk}/edit/", client_of(cast.colleague)
    hidden = re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', colleague.get(url).text)
    edited = dict(hidden) | {"text": "Typed with care."}
    correct_paper(cast.owner, paper, title="Another title")

    colleague.post(url, edited)

    own = paper.summaries.get(editor=cast.colleague)
    assert (own.lines, own.system) == (["Typed with care."], "last")
    assert client_of(cast.outsider).post(url, edited).status_code == 404


def test_a_collections_download_prefers_own_versions(cast, paper, summary, owner):
    other = make_paper(cast.owner, title="=1+1")
    summaries.ensure_summary(other, default_system())
    summaries.save_own_version(cast.owner, summary, [("Mine.", None)])
    collection = Collection.objects.create(owner=cast.owner, name='Héat "1"')
    collection.papers.set([paper, other])

    def download(extension):
        return owner.get(f"/collections/{collection.pk}/highlights.{extension}").getvalue()

    rows = list(csv.DictReader(io.StringIO(download("csv").decode("utf-8-sig"))))
    assert [row["edited"] for row in rows] == ["yes", "no", "no", "no", "no"]
    assert rows[0]["file"] == "paper.txt"
    assert not rows[1]["title"].startswith("=")
    assert [record["title"] for record in json.loads(download("json"))] == [paper.title, "=1+1"]
    assert download("txt").decode().startswith(f"{paper.title}\n• Mine.\n")
    assert download("xlsx").startswith(b"PK")
    assert b"Choose one of these formats" in download("exe")
