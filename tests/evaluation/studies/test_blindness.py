import html
import json
import re
from urllib.parse import urljoin, urlsplit

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver
from django.urls.resolvers import RegexPattern

from evaluation.services import drafts, importing, lifecycle
from papers.document import Section, SectionKind, Sentence
from papers.jobs import run_pending
from papers.tables import write_csv
from tests.evaluation.studies.building import Person, running_study, scores
from tests.factories import HIGHLIGHTS, make_document, make_paper

SECRETS = (
    "zebrafinch",
    "textrank",
    "author-highlights",
    "author highlights",
    "paper.txt",
    "10.1000/",
)
OTHERS_COMMENT = "What another rater thought"
LINK = re.compile(r"""(?:href|src|action|hx-get|data-api)="([^"#]+)"|from "(\./[^"]+)\"""")


@pytest.fixture
def study(cast):
    """Its name, its import and a box in each paper's body all give a system away."""
    box = Section("Highlights", SectionKind.OTHER, (Sentence(99, HIGHLIGHTS[0], HIGHLIGHTS[0]),))
    sections = (box, *make_document().sections)
    papers = [make_paper(cast.owner, doi=f"10.1000/{n}", sections=sections) for n in range(3)]
    study = drafts.create_study(
        cast.admin,
        "zebrafinch against textrank",
        [paper.pk for paper in papers],
        ["textrank", "author-highlights"],
        has_practice=True,
        pass_mark=0,
        check_every=3,
    )
    rows = [[paper.doi, "* shade helps\n*  crowns matter"] for paper in papers]
    importing.import_summaries(
        cast.admin, study, write_csv(["item", "summary"], rows), "zebrafinch"
    )
    run_pending()
    return lifecycle.launch(cast.admin, study)


def everything_in(reply):
    body = b"".join(reply.streaming_content) if reply.streaming else reply.content
    return f"{reply.headers} {reply.cookies} {body.decode(errors='replace')}"


def every_route(resolver, prefix="/"):
    for entry in resolver.url_patterns:
        if isinstance(entry.pattern, RegexPattern):
            continue
        if isinstance(entry, URLResolver):
            yield from every_route(entry, prefix + str(entry.pattern))
        else:
            yield prefix + str(entry.pattern)


def rate_everything(browser, study):
    """Gives each reply, with drafts, revisions, a skip and some refused requests along the way."""
    api = f"/api/v1/work/{study.pk}/"
    reply = browser.post(f"{api}next/")
    while item := reply.json()["item"]:
        yield reply
        path = f"{api}items/{item['id']}/"
        yield browser.post(f"{path}rating/", {"scores": {"Simplicity": 9}}, "application/json")
        yield browser.put(f"{path}draft/", {"scores": {"Simplicity": 1}}, "application/json")
        yield browser.options(f"{path}rating/")
        yield browser.get(f"{api}history/{item['number']}/")
        action, body = ("skip", {"reason": "No"}) if item["number"] == 12 else ("rating", {})
        reply = browser.post(f"{path}{action}/", {"scores": scores()} | body, "application/json")
    yield reply


def test_nothing_that_a_rater_can_reach_names_a_system(study):
    other = Person(study)
    for _ in range(6):
        other.rate(comment=OTHERS_COMMENT)
    browser = Client()
    replies = [browser.get(study.join_path), browser.post(study.join_path)]
    replies += rate_everything(browser, study)
    found = [(reply.request["PATH_INFO"], everything_in(reply)) for reply in replies]

    # Every link that they are shown, and every route of the site with ids that they could guess.
    ids = {study.pk, study.sources.first().paper_id, study.items.first().pk, 1}
    guesses = {
        re.sub(r"<[^>]+>", str(guess), route)
        for route in every_route(get_resolver())
        for guess in ids
    }
    # The API's description is the same on every site, and says nothing of any study.
    waiting, seen = guesses | {replies[1].url}, {"/api/schema/", "/api/docs/"}
    while waiting := waiting - seen:
        path = waiting.pop()
        seen.add(path)
        found.append((path, text := everything_in(browser.get(path))))
        links = (urljoin(path, html.unescape(a or b)) for a, b in LINK.findall(text))
        waiting |= {link for link in links if not urlsplit(link).scheme}

    assert {"/static/rating/view.js", f"/work/{study.pk}/answers/"} <= seen
    assert sum("Shade helps." in text for _, text in found) >= 2
    leaks = {
        (path, secret)
        for path, text in found
        for secret in (*SECRETS, OTHERS_COMMENT.lower())
        if secret in text.lower()
    }
    assert leaks == set()


def test_real_summaries_and_checks_differ_in_their_words_alone(study):
    person, shapes, kinds = Person(study), set(), set()
    person.look()
    while item := person.screen["item"]:
        if not item["is_practice"]:
            kinds.add((person.assignment.item.kind, person.assignment.item.system_id))
            lines = item.pop("summary")
            assert all(re.fullmatch(r"[A-Z]\S*( \S+)*\.", line) for line in lines)
            assert HIGHLIGHTS[0] not in json.dumps(item)
            assert person.token.version == 4
            progress = person.screen["progress"]
            assert item["number"] - progress["done"] == 4  # After three practice pages.
            shapes.add(json.dumps([item | {"id": "", "number": 0}, progress["at_most"]]))
        person.rate()

    assert len(kinds) == 5
    assert len(shapes) == 1


def test_two_raters_share_no_id_for_the_same_summary(cast):
    study = running_study(cast.admin, papers=1, systems=1)

    assert Person(study).token != Person(study).token


@pytest.mark.parametrize(
    ("setting", "part"), [("show_abstract", "abstract"), ("show_full_text", "sections")]
)
def test_a_hidden_part_is_not_sent_at_all(cast, setting, part):
    assert Person(running_study(cast.admin)).look()["item"][part]
    assert not Person(running_study(cast.admin, **{setting: False})).look()["item"][part]
