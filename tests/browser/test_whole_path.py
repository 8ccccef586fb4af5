"""From uploaded files to an agreement report, against the real server and workers."""

import csv
import json
import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.factories import PASSWORD
from tests.live_site import LiveSite
from tests.shared_data import ROOT

PAPERS = sorted((ROOT / "scisumm_site/example/papers").iterdir())[:3]
SLOW_MS = 180_000  # A worker's first summary loads its model, and may download the encoder.


def sign_up(page, link, username):
    page.goto(link)
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    page.get_by_role("button", name="Create account").click()
    expect(page.get_by_role("heading", name="No papers yet")).to_be_visible()


def upload_and_read(page, broken):
    page.get_by_label("Choose files").set_input_files([broken, *PAPERS])
    expect(page.get_by_text("Could not be read")).to_be_visible(timeout=SLOW_MS)
    page.get_by_role("link", name="Late-flowering field margins").click()
    expect(page.locator("article mark")).to_have_count(4, timeout=SLOW_MS)
    expect(page.get_by_text("The benefit reached colonies up to 400 m")).to_be_visible()


def launch_study(page):
    page.goto("/studies/new/")
    page.get_by_label("Name", exact=True).fill("Whole path")
    page.get_by_label("A random sample").check()
    page.get_by_label("Number of papers").fill(str(len(PAPERS)))
    page.get_by_label("Begin with a practice round").uncheck()
    page.get_by_label("Mix in attention checks").uncheck()
    page.get_by_role("button", name="Create the draft").click()
    page.get_by_role("button", name="Launch the study").click(timeout=SLOW_MS)
    return page.get_by_label("Join link").input_value()


def rate_all(page, link, digits):
    page.goto(link)
    page.get_by_role("button", name="Start rating").click()
    for number in range(2 * len(PAPERS)):
        expect(page.locator("#progress")).to_have_attribute("value", str(number))
        expect(page.locator("#summary li").first).to_be_visible()
        assert not re.search("author.highlights", page.content(), re.IGNORECASE)
        page.keyboard.type(digits + "\n")
    expect(page.get_by_role("heading", name="All done")).to_be_visible()


def download(page, link_name):
    with page.expect_download() as started:
        page.get_by_role("link", name=link_name).click()
    return started.value.path()


def rows_of(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def test_from_uploads_to_an_agreement_report(tmp_path, open_page):
    (broken := tmp_path / "broken.pdf").write_bytes(b"%PDF-1.4")
    with LiveSite(tmp_path) as site:
        admin, researcher = open_page(site.url), open_page(site.url)
        admin.on("dialog", lambda dialog: dialog.accept())
        sign_up(admin, site.first_admin_url, "admin")
        admin.get_by_role("link", name="People").click()
        admin.get_by_role("button", name="Make an invitation link").click()
        sign_up(researcher, admin.get_by_label("Invitation link").input_value(), "researcher")

        upload_and_read(researcher, broken)
        link = launch_study(admin)
        for digits in ("1234", "1234", "2234"):
            rate_all(open_page(site.url), link, digits)

        admin.reload()
        admin.get_by_role("link", name="Report", exact=True).click()
        ratings = download(admin, "Ratings: long CSV")
        means = rows_of(download(admin, "Results as CSV: means"))
        command = json.loads(site.command("agreement", ratings, "--scale=1-4", "--json").stdout)

    units = Counter((row["item"], row["system"], row["dimension"]) for row in rows_of(ratings))
    assert list(units.values()) == [3] * (len(PAPERS) * 2 * 4)
    simplicity = [float(row["mean"]) for row in means if row["dimension"] == "Simplicity"]
    assert simplicity
    assert simplicity == pytest.approx([4 / 3] * len(simplicity))
    # Scores of 1, 1 and 2: one pair in three agrees.
    agreement = command["dimensions"]["Simplicity"]["percent_agreement"]["value"]
    assert agreement == pytest.approx(1 / 3)
