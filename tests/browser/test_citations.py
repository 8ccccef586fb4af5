from playwright.sync_api import expect

from papers.jobs import run_pending
from tests.browser.accessibility import assert_accessible
from tests.citations.web.cited_papers import CITANCES, cite


def test_pasted_citances_mark_their_sentences_and_a_sentence_lists_its_citances(paper, page_of):
    first, *others = CITANCES
    page = page_of(cite(paper, [first]).owner)
    page.goto(f"/papers/{paper.pk}/citations/")
    page.get_by_role("link", name="Add citances").click()
    assert_accessible(page)
    page.get_by_label("Citing sentences").fill("\n".join(others))
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    run_pending()
    expect(page.get_by_role("heading", name="Citation summary")).to_be_visible()

    page.get_by_text("give significantly more").click()
    facets = ", ".join(facet.label for facet in paper.citances.all()[1].link.facets)
    expect(page.locator("#s10.is-cited")).to_have_attribute("data-facets", facets)
    page.get_by_text("hourly readings").click()
    expect(page.locator("#s8.is-cited")).to_be_in_viewport()
    expect(page.locator("#s10.is-cited")).to_have_count(0)
    assert_accessible(page)

    page.locator("#s10").click()
    expect(page.get_by_text("give significantly more")).to_be_visible()
    expect(page.get_by_text("hourly readings")).to_be_hidden()
    page.get_by_role("link", name="Show all").click()
    expect(page.get_by_text("hourly readings")).to_be_visible()
