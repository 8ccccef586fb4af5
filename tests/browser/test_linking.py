import pytest
from playwright.sync_api import expect

from citations.models import Annotation, Ruling
from citations.services.answers import save_answer
from citations.services.projects import create_project, join
from citations.values import Answer, Facet
from papers.jobs import run_pending
from tests.browser.accessibility import assert_accessible
from tests.browser.submitting import submissions_on_double_click
from tests.citations.web.cited_papers import MATCHER, cite

PHONE = {"viewport": {"width": 360, "height": 640}, "is_mobile": True, "has_touch": True}


@pytest.fixture
def project(live_server, cast, paper):
    project = create_project(
        cast.admin, [cite(paper)], name="Trees", matcher=MATCHER, shows_suggestions=True
    )
    run_pending()
    return project


def press_and_save(page, *keys):
    for key in keys:
        page.keyboard.press(key)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def test_an_annotator_links_by_keyboard_alone(cast, project, page_of):
    join(project, cast.annotator)
    page = page_of(cast.annotator)
    page.goto(f"/linking/{project.pk}/work/")
    expect(page.get_by_role("link", name="Start linking")).to_be_focused()
    press_and_save(page)
    assert_accessible(page)

    press_and_save(page, "/", *"forty", "Enter", "j", "Space", "Escape", "ArrowDown", "Space", "4")
    press_and_save(page, "u")
    press_and_save(page, "0")

    expect(page.get_by_text("All done")).to_be_visible()
    suggestion = project.papers.get().citances.get(number=2).link
    assert [annotation.answer for annotation in Annotation.objects.all()] == [
        Answer((7, 8), (Facet.METHOD,)),
        Answer(tuple(sorted(suggestion.sentence_ids)), tuple(sorted(suggestion.facets))),
        Answer(()),
    ]


def test_a_guest_links_on_a_phone_and_loses_nothing_by_forgetting_the_facet(project, page_of):
    page = page_of(color_scheme="dark", **PHONE)
    page.goto(project.join_path)
    page.get_by_role("button", name="Join").tap()
    page.get_by_role("link", name="Start linking").tap()

    page.get_by_label("Search the paper").fill("Planners midday")
    expect(page.locator("#sentences label:visible")).to_have_count(1)
    page.locator("#sentences label:visible").tap()
    expect(page.locator("blockquote")).to_be_in_viewport()
    page.get_by_role("button", name="Save").tap()
    expect(page.get_by_text("Choose a facet too.")).to_be_in_viewport()
    page.get_by_role("checkbox", name="Implication").tap()
    assert_accessible(page)
    page.get_by_role("button", name="Save").tap()

    expect(page.get_by_role("heading", name="Citance 2 of 3")).to_be_visible()
    assert Annotation.objects.get().answer == Answer((13,), (Facet.IMPLICATION,))


def test_an_admin_starts_a_project_and_settles_a_disagreement(cast, project, page_of):
    page = page_of(cast.admin)
    page.goto("/linking/new/")
    page.get_by_label("Name").fill("Shade")
    page.get_by_label("Street trees").check()
    with page.expect_response(lambda response: "paper-choices" in response.url):
        page.get_by_label("Search the papers").fill("no such paper")
    page.get_by_label("annotator", exact=True).check()
    page.get_by_role("button", name="Create").click()
    expect(page.get_by_label("A1 links Street trees")).to_be_checked()
    assert_accessible(page)

    citance = project.papers.get().citances.first()
    save_answer(join(project, cast.annotator), citance, Answer((8,), (Facet.METHOD,)))
    save_answer(join(project, cast.owner), citance, Answer((7,), (Facet.AIM,)))
    page.goto(f"/linking/{project.pk}/citances/")
    with page.expect_navigation():
        page.get_by_role("link", name="Settle 1 disagreement").click()
    press_and_save(page, "u", "u")

    assert Ruling.objects.get().answer == Answer((7,), (Facet.AIM,))
    page.get_by_role("link", name="Agreement").click()
    assert_accessible(page)


def test_a_double_click_on_join_joins_once(project, page_of):
    page = page_of()
    page.goto(project.join_path)
    assert submissions_on_double_click(page, "Join") == 1
