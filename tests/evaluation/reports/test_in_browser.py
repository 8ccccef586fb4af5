from playwright.sync_api import expect

from evaluation.reporting.formats.ratings import long_table
from papers.tables import write_csv
from tests.browser.accessibility import assert_accessible
from tests.evaluation.reports.samples import full_dataset


def test_a_researcher_uploads_ratings_and_reads_the_report(cast, page_of, tmp_path):
    sheet = long_table(full_dataset())
    (tmp_path / "pilot.csv").write_bytes(write_csv(sheet.headings, sheet.rows))
    page = page_of(cast.owner, color_scheme="dark", viewport={"width": 375, "height": 700})
    page.goto("/reports/")
    assert_accessible(page)
    page.get_by_label("Ratings").set_input_files(tmp_path / "pilot.csv")
    page.get_by_role("button", name="Make the report").click()

    expect(page.get_by_role("heading", name="Excluded raters", exact=True)).to_be_visible()
    assert_accessible(page)
    page.get_by_label("Another gap").fill("0.3")
    page.keyboard.press("Enter")
    expect(page.get_by_role("rowheader", name="0.3 points")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="HTML, to print").click()
    download.value.save_as(tmp_path / "report.html")
    page.goto((tmp_path / "report.html").as_uri())
    expect(page.get_by_role("heading", name="Appendix")).to_be_visible()
