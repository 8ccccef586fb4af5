from playwright.sync_api import expect

from papers.jobs import run_pending
from papers.services.summaries import ensure_summary
from papers.systems import get_system
from tests.factories import paper_as_text

DROP_FILE = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def test_a_dropped_file_appears_without_losing_the_ticks(cast, paper, page_of, monkeypatch):
    monkeypatch.setattr("papers.services.intake.default_system", lambda: get_system("lead"))
    page = page_of(cast.owner)
    page.goto("/papers/")

    page.evaluate(DROP_FILE, ["new.txt", paper_as_text("A dropped paper").decode()])
    expect(page.get_by_text("Waiting")).to_be_visible()
    page.get_by_label(f"Select {paper}").check()
    run_pending()

    expect(page.get_by_role("link", name="A dropped paper")).to_be_visible()
    expect(page.get_by_label(f"Select {paper}")).to_be_checked()


def test_swapping_rewriting_and_picking_highlights(cast, paper, page_of):
    summary = ensure_summary(paper, get_system("lead"))
    page = page_of(cast.owner)
    page.goto(f"/summaries/{summary.pk}/edit/")
    boxes = page.get_by_label("Highlight", exact=True)

    boxes.nth(0).fill("x" * 90)
    expect(page.get_by_text("90 / 85, 5 over")).to_be_visible()
    page.get_by_role("button", name="Swap").nth(1).click()
    swapped_in = boxes.nth(1).input_value()
    boxes.nth(2).focus()
    page.locator("#s12").click()
    page.get_by_role("button", name="Remove").nth(3).click()
    page.get_by_role("button", name="Save my version").click()

    expect(page.get_by_role("heading", name="Your version")).to_be_visible()
    expect(page.get_by_text("Your version is saved")).to_be_visible()
    assert swapped_in not in summary.lines
    assert paper.summaries.get(editor=cast.owner).lines == [
        "x" * 90,
        swapped_in,
        "Crown density matters more than tree height for cooling streets.",
    ]
