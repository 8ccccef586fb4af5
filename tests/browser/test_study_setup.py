"""Setting a study up and running it, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from evaluation.models import Assignment, Study
from evaluation.services import drafts
from papers.jobs import run_pending
from tests.browser.accessibility import assert_accessible
from tests.evaluation.studies.building import Person, running_study
from tests.factories import make_paper


@pytest.fixture
def page(cast, page_of):
    page = page_of(cast.admin)
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto("/studies/")
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def create_draft(page):
    press(page, "Create the draft")
    page.wait_for_url(re.compile(r"/studies/\d+/"))
    run_pending()
    return Study.objects.get()


def test_the_papers_design_runs_from_its_preset(cast, page, monkeypatch):
    monkeypatch.setattr(drafts, "PAPER_DESIGN_SYSTEM", "lead")  # The tagger would load torch.
    for number in range(14):
        make_paper(cast.owner, title=f"Trees {number}", subject_codes=(f"{11 + number % 3}01",))

    page.get_by_role("link", name="Use the paper's design").click()
    study = create_draft(page)
    expect(page.get_by_text("With 7 raters, each rates up to 12 summaries")).to_be_visible()
    expect(page.get_by_text("wording can still give a system away")).to_be_visible()
    page.get_by_role("link", name="Preview").click()
    expect(page.locator("#summary li").first).to_be_visible()
    page.get_by_role("link", name="The first page").click()
    expect(page.get_by_text("You begin with 3 practice summaries")).to_be_visible()
    assert not Assignment.objects.exists()
    page.get_by_role("link", name="Back to the study").click()
    press(page, "Launch the study")
    expect(page.get_by_label("Join link")).to_have_value(re.compile(study.join_token))

    for _ in range(7):
        person = Person(study)
        for answer in [(4, 4, 4, 4), (4, 2, 4, 1), (1, 1, 1, 4)]:
            person.rate(*answer)
        person.finish()

    expect(page.get_by_text("72 of 72 ratings")).to_be_visible()  # With no reload.
    assert_accessible(page)
    disciplines = study.sources.filter(origin="library").values_list("discipline", flat=True)
    assert [list(disciplines).count(name) for name in set(disciplines)] == [4, 4, 4]


def test_papers_ticked_by_hand_stay_ticked_across_searches(cast, page):
    for title in ("Lime trees", "Oak trees", "Glaciers"):
        make_paper(cast.owner, title=title)
    page.get_by_role("link", name="New study").click()
    page.get_by_label("By hand").check()
    for box in page.locator("[name=systems]").all():
        box.set_checked(box.get_attribute("value") == "lead")

    for word, title, listed in (("oak", "Oak trees", 1), ("glaciers", "Glaciers", 2)):
        page.get_by_label("Search the library").fill(word)
        expect(page.locator("#paper-offer label")).to_have_count(listed)
        page.get_by_label(title).check()

    assert {source.title for source in create_draft(page).sources.all()} == {
        "Oak trees",
        "Glaciers",
    }


def test_an_import_is_previewed_and_its_faults_name_the_row(page):
    def upload(text):
        file = {"name": "runs.csv", "mimeType": "text/csv", "buffer": text.encode()}
        page.get_by_label("CSV, XLSX or JSON Lines").set_input_files(file)
        press(page, "Preview the import")

    table = "id,system,summary,source\n1,one,- bees dance,Bees dance to talk.\n1,two,{},\n"
    page.get_by_role("link", name="New study").click()
    study = create_draft(page)

    upload(table.format(""))
    expect(page.get_by_role("alert")).to_contain_text("Row 3: the summary is empty.")
    upload(table.format("Bees talk."))
    expect(page.get_by_text("Bees dance.", exact=True)).to_be_visible()
    assert not study.items.exists()
    press(page, "Import them")
    press(page, "Launch the study")

    expect(page.get_by_text("0 of 6 ratings")).to_be_visible()


def test_pausing_excluding_erasing_closing_and_cloning(cast, page):
    study = running_study(cast.admin, papers=1)
    person = Person(study)
    person.finish()
    page.goto(study.get_absolute_url())

    press(page, "Pause")
    press(page, "Resume")
    page.get_by_role("link", name="R1").click()
    page.get_by_label("Reason").fill("Rated at random")
    press(page, "Exclude R1")
    expect(page.get_by_text("Not counted: the rater is excluded")).to_have_count(2)
    press(page, "Reinstate")
    expect(page.get_by_text("Not counted")).to_have_count(0)
    page.get_by_role("link", name="Export or erase").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download their data").click()
    assert '"Simplicity": 3' in download.value.path().read_text()
    press(page, "Erase their data")
    expect(page.get_by_role("cell", name="0 of 6")).to_be_visible()
    page.get_by_role("link", name="Trial").click()
    press(page, "Close")
    expect(page.get_by_text("closed", exact=True)).to_be_visible()
    press(page, "Clone")

    expect(page.get_by_role("heading", name="Copy of Trial")).to_be_visible()
