"""The rating page in Chromium: the keyboard, and everything that can go wrong on the way."""

import re

import pytest
from django.contrib.sessions.models import Session
from django.urls import reverse
from playwright.sync_api import expect

from evaluation.models import Assignment, Revision
from evaluation.services import joining
from tests.browser.accessibility import assert_accessible
from tests.browser.submitting import submissions_on_double_click
from tests.evaluation.studies.building import Person, running_study, scores, walk_away
from tests.factories import PASSWORD

SAVES = "**/rating/"


@pytest.fixture
def study(cast, live_server):
    return running_study(cast.admin, papers=2, systems=2, ratings_per_summary=1)


@pytest.fixture
def page(page_of, study):
    return join(page_of(), study)


def join(page, study):
    page.goto(study.join_path)
    page.get_by_role("button", name="Start rating").click()
    expect(page.locator("#summary li").first).to_be_visible()
    return page


def rate(page, digits):
    page.keyboard.type(digits)
    page.keyboard.press("Enter")


def expect_rated(page, count):
    expect(page.locator("#progress-text")).to_have_text(re.compile(rf"^{count} "))


def saved():
    return list(Revision.objects.values_list("scores", flat=True))


def test_four_digits_and_enter_rate_a_summary_in_one_request(page):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    assert_accessible(page)
    answers = ["1234", "4321", "2222", "3141"]

    for done, digits in enumerate(answers, 1):
        rate(page, digits)
        expect_rated(page, done)

    expect(page.get_by_role("heading", name="All done")).to_be_visible()
    assert saved() == [scores(*map(int, digits)) for digits in answers]
    assert len([url for url in requests if not url.endswith("/draft/")]) == 4
    assert all(each.seconds > 0 for each in Assignment.objects.all())


def test_correcting_commenting_revising_and_skipping_by_keyboard(page):
    rate(page, "129")
    expect(page.get_by_text("Give a score for Relevance.")).to_be_visible()
    page.keyboard.press("Backspace")
    page.keyboard.type("3?")
    page.keyboard.press("Escape")  # A look at the guide keeps one's place.
    page.keyboard.type("34c1 point is odd")
    page.keyboard.press("Control+Enter")
    expect_rated(page, 1)

    page.keyboard.press("p")
    expect(page.get_by_text("you rated this")).to_be_visible()
    rate(page, "4")
    expect(page.locator("#answer")).to_have_attribute("aria-busy", "false")
    expect(page.get_by_text("you rated this")).to_be_hidden()
    rate(page, "sNot my field")
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(page.locator("#answer")).to_have_attribute("aria-busy", "false")

    assert saved() == [scores(1, 3, 3, 4), scores(4, 3, 3, 4)]
    assert Assignment.objects.counted().get().comment == "1 point is odd"
    assert Assignment.objects.get(state="skipped").skip_reason == "Not my field"


def test_a_draft_survives_a_reload_and_follows_a_guest_to_another_browser(page, page_of):
    with page.expect_response(lambda r: '"Informativeness":2' in (r.request.post_data or "")):
        page.keyboard.type("42")
    page.reload()
    expect(page.get_by_role("radio", checked=True)).to_have_count(2)

    elsewhere = page_of()
    elsewhere.goto(page.locator("#sign-in").get_attribute("href"))
    elsewhere.get_by_role("button", name="Continue my work").click()
    expect(elsewhere.get_by_role("radio", checked=True)).to_have_count(2)
    rate(elsewhere, "13")

    expect_rated(elsewhere, 1)
    assert saved() == [scores(4, 2, 1, 3)]


def test_a_double_click_saves_once_and_the_page_waits_for_the_commit(page):
    held = []
    page.route(SAVES, lambda route: held.append(route))
    title = page.locator("#title").inner_text()
    page.keyboard.type("1234")

    with page.expect_request(SAVES):
        page.get_by_role("button", name="Save and continue").dblclick()
    page.keyboard.press("Enter")

    expect(page.locator("#title")).to_have_text(title)
    expect_rated(page, 0)
    held[0].continue_()
    expect_rated(page, 1)
    assert (len(held), saved()) == (1, [scores(1, 2, 3, 4)])


def test_two_tabs_make_one_rating_with_both_answers_in_its_history(page):
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.locator("#title")).to_have_text(page.locator("#title").inner_text())

    rate(page, "1111")
    expect_rated(page, 1)
    rate(other, "2222")
    expect_rated(other, 1)

    assert saved() == [scores(1, 1, 1, 1), scores(2, 2, 2, 2)]
    assert Assignment.objects.counted().get().scores == scores(2, 2, 2, 2)
    expect(other.locator("#title")).to_have_text(page.locator("#title").inner_text())


@pytest.mark.parametrize("is_guest", [True, False])
def test_an_expired_sign_in_loses_nothing(cast, study, page_of, is_guest):
    if is_guest:
        page = join(page_of(), study)
    else:
        joining.add_rater(cast.admin, study, cast.annotator)
        page = page_of(cast.annotator)
        page.goto(reverse("rating:rate", args=[study.pk]))
        expect_rated(page, 0)
    Session.objects.all().delete()

    rate(page, "1234")
    page.get_by_role("link", name="Sign in again").click()
    assert saved() == []
    if not is_guest:
        page.locator("[name=username]").fill("annotator")
        page.locator("[name=password]").fill(PASSWORD)
    page.get_by_role("button", name=re.compile("Continue my work|Sign in")).click()

    expect_rated(page, 1)
    assert saved() == [scores(1, 2, 3, 4)]


def test_a_dropped_connection_is_tried_again(page):
    page.context.set_offline(True)
    rate(page, "1234")
    expect(page.get_by_text("The server cannot be reached")).to_be_visible()
    expect_rated(page, 0)

    page.context.set_offline(False)

    expect_rated(page, 1)
    expect(page.get_by_role("alert")).to_be_hidden()
    assert saved() == [scores(1, 2, 3, 4)]


def test_a_reply_lost_after_the_commit_duplicates_nothing(page):
    def lose_reply(route):
        route.fetch()
        route.abort()

    page.route(SAVES, lose_reply, times=1)

    rate(page, "1234")

    expect_rated(page, 1)
    assert saved() == [scores(1, 2, 3, 4)]


def test_an_unsent_answer_outlives_its_tab_and_its_lease(page, study):
    page.route(SAVES, lambda route: route.abort())
    rate(page, "1234")
    expect(page.get_by_text("The server cannot be reached")).to_be_visible()
    context, url = page.context, page.url
    page.close()
    walk_away(Person(study, study.raters.get().user))
    Person(study).finish()

    later = context.new_page()
    later.goto(url)

    expect(later.get_by_role("heading", name="All done")).to_be_visible()
    assert saved().count(scores(1, 2, 3, 4)) == 1
    assert Assignment.objects.counted().count() == 4


def test_work_held_by_others_is_not_called_done(page, page_of, study):
    late = page_of()
    late.goto(study.join_path)
    late.get_by_role("button", name="Start rating").click()
    expect(late.get_by_text("The rest is held by other raters")).to_be_visible()

    walk_away(Person(study, study.raters.first().user))
    late.get_by_role("button", name="Check again").click()

    expect(late.locator("#summary li").first).to_be_visible()


def test_a_crowd_worker_on_a_phone_consents_practises_and_gets_the_code(cast, page_of):
    crowd = {"consent": "We keep scores.", "completion_code": "C0FFEE", "has_practice": True}
    study = running_study(cast.admin, 1, 1, ratings_per_summary=1, pass_mark=0, **crowd)
    study.items.filter(kind="real").update(lines=["<img src=x> stays text."])
    phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "color_scheme": "dark"}
    page = page_of(**phone)
    page.goto(f"{study.join_path}?PROLIFIC_PID=abc123")
    page.get_by_label("agree to take part").tap()
    page.get_by_role("button", name="Start rating").tap()

    def answer():
        for question in page.get_by_role("group").filter(has=page.get_by_role("radio")).all():
            question.get_by_role("radio").last.tap()
        page.get_by_role("button", name="Save and continue").tap()

    for number in (1, 2, 3):
        expect(page.get_by_text(f"Practice {number} of 3")).to_be_visible()
        answer()
        expect(page.locator(".feedback:visible")).to_have_count(4)
        if number == 2:
            expect(page.locator(".missed").last).to_contain_text("make the same point")
            assert_accessible(page)
        if number == 3:
            expect(page.locator("#hint")).to_contain_text("You have passed")
        page.get_by_role("button", name="Continue", exact=True).tap()
    expect(page.get_by_role("listitem")).to_have_text(["<img src=x> stays text."])
    answer()

    link = page.get_by_role("link", name="Return to Prolific")
    expect(link).to_have_attribute("href", re.compile(r"complete\?cc=C0FFEE$"))


def test_a_failed_practice_round_is_explained(cast, page_of):
    page = join(page_of(), running_study(cast.admin, has_practice=True))
    for number in (1, 2, 3):
        expect(page.get_by_text(f"Practice {number} of 3")).to_be_visible()
        rate(page, "1111")
        page.get_by_role("button", name="Continue", exact=True).click()
    expect(page.locator("#ending")).to_contain_text("33% of your practice scores were as expected")


def test_a_change_that_was_not_saved_is_never_shown_as_the_rating(page):
    rate(page, "1234")
    expect_rated(page, 1)
    page.keyboard.press("p")
    expect(page.locator("#item-state")).to_have_text("you rated this")

    with page.expect_response("**/draft/"):
        page.keyboard.type("4")

    expect(page.locator("#item-state")).to_have_text("change not saved")
    page.get_by_role("link", name="My answers").click()
    expect(page.get_by_role("cell", name="1 2 3 4")).to_contain_text("change not saved")


def test_on_a_phone_the_summary_is_one_tap_away_and_a_known_paper_is_folded(cast, page_of):
    study = running_study(cast.admin, papers=1)
    study.sources.update(abstract="We surveyed rivers for many years. " * 80)
    page = join(page_of(viewport={"width": 360, "height": 640}), study)
    expect(page.locator("#summary")).not_to_be_in_viewport()

    page.get_by_role("button", name="Go to the summary").click()
    expect(page.locator("#summary")).to_be_in_viewport()
    rate(page, "1234")

    expect_rated(page, 1)
    expect(page.locator("#abstract")).to_be_hidden()
    expect(page.locator("#summary")).to_be_in_viewport()


def test_a_double_click_on_start_joins_once(study, page_of):
    page = page_of()
    page.goto(study.join_path)
    assert submissions_on_double_click(page, "Start rating") == 1
