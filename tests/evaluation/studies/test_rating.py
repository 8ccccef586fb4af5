import threading
import uuid
from datetime import timedelta
from unittest import mock

import pytest
from django.db import connection
from django.http import Http404
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from evaluation.models import Assignment, Revision
from evaluation.services import joining, lifecycle, quality, rating
from papers.errors import InputError
from tests.evaluation.studies.building import Person, draft_study, running_study, scores


@pytest.fixture
def person(cast):
    return Person(running_study(cast.admin))


def history(token):
    return list(Revision.objects.filter(assignment__token=token).values_list("scores", flat=True))


def test_a_repeated_request_changes_nothing_even_after_a_revision(person):
    token, key = person.token, uuid.uuid4()
    after_first = person.rate(1, 1, 1, 1, key=key)

    assert person.rate(1, 1, 1, 1, token=token) == after_first
    person.rate(2, 2, 2, 2, token=token)
    person.rate(1, 1, 1, 1, token=token, key=key)

    assert history(token) == [scores(1, 1, 1, 1), scores(2, 2, 2, 2)]
    assert person.study.assignments.counted().get().scores == scores(2, 2, 2, 2)
    assert person.screen["progress"]["done"] == 1


@pytest.mark.django_db(transaction=True)
def test_one_answer_sent_eight_times_at_once_is_saved_once(person):
    token, together, replies = person.token, threading.Barrier(8), []

    def send():
        together.wait()
        answer = rating.Answer(scores())
        replies.append(rating.submit(person.user, person.study.pk, token, answer)["item"]["id"])
        connection.close()

    threads = [threading.Thread(target=send) for _ in range(8)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()

    assert (len(replies), len(set(replies)), len(history(token))) == (8, 1, 1)


def test_a_draft_comes_back_but_never_outlives_the_rating(person):
    token, draft = person.token, rating.Answer({"Simplicity": 2}, "Hm", 4.0)
    rating.save_draft(person.user, person.study.pk, token, draft, revision=0)
    assert person.look()["item"]["draft"] == {"scores": draft.scores, "comment": "Hm", "seconds": 4}

    person.rate()
    rating.save_draft(person.user, person.study.pk, token, draft, revision=0)

    assert Assignment.objects.get(token=token).draft is None


@pytest.mark.parametrize(("claimed", "recorded"), [(20, 20), (9999, 60), (None, 60)])
def test_time_on_task_cannot_exceed_the_time_since_the_summary_was_shown(person, claimed, recorded):
    assignment = person.assignment
    later = assignment.shown_at + timedelta(seconds=60)

    with mock.patch.object(timezone, "now", return_value=later):
        person.rate(seconds=claimed)

    assert Assignment.objects.get(pk=assignment.pk).seconds == recorded


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"Simplicity": 3}, "Give a score for Informativeness, Relevance, Diversity"),
        (scores(3, 3, 3, 5), "Diversity must be from 1 to 4"),
        (scores() | {"Style": 1}, "no dimension 'Style'"),
    ],
)
def test_an_answer_must_fit_the_rubric(person, given, message):
    with pytest.raises(InputError, match=message):
        rating.submit(person.user, person.study.pk, person.token, rating.Answer(given))


def test_only_a_summary_that_was_shown_to_this_rater_can_be_rated(person):
    other = Person(person.study)
    person.look()
    unseen = person.rater.assignments.filter(number=None).first()

    for token in (other.token, unseen.token):
        with pytest.raises(Http404):
            person.rate(token=token)


def test_an_answer_on_screen_at_a_pause_counts_and_one_at_the_close_is_only_kept(cast, person):
    first = person.token
    lifecycle.pause(cast.admin, person.study)
    assert person.rate()["stage"] == "paused"
    lifecycle.resume(cast.admin, person.study)
    person.look()
    lifecycle.close(cast.admin, person.study)

    assert person.rate()["stage"] == "closed"

    assert (person.study.assignments.counted().count(), Revision.objects.count()) == (1, 2)
    with pytest.raises(InputError, match="closed"):
        person.rate(1, 1, 1, 1, token=first)


def test_rating_needs_no_broker(cast, django_capture_on_commit_callbacks):
    study = running_study(cast.admin, papers=2, ratings_per_summary=1, check_every=2)

    with (
        mock.patch("celery.Celery.send_task", side_effect=ConnectionError) as send,
        django_capture_on_commit_callbacks(execute=True),
    ):
        assert Person(study).finish() == "done"

    send.assert_not_called()


def test_a_guest_joins_once_and_can_come_back_from_another_browser(cast):
    study, browser, other_browser = running_study(cast.admin), Client(), Client()
    rating_page = reverse("rating:rate", args=[study.pk])
    assert browser.get(study.join_path).status_code == 200
    assert not study.raters.exists()  # A mail scanner that opens the link joins nothing.

    browser.post(study.join_path, {"name": "A guest"})

    assert browser.get(study.join_path).url == rating_page
    assert browser.cookies["sessionid"]["max-age"] > 30 * 24 * 3600
    other_browser.post(browser.get(rating_page).context["return_url"])
    assert other_browser.get(rating_page).context["rater"] == study.raters.get()


def test_a_revoked_link_admits_nobody_and_shuts_nobody_out(cast):
    study, browser = running_study(cast.admin), Client()
    path = study.join_path
    rating_page = browser.post(path).url

    joining.set_link(cast.admin, study, is_active=False)

    assert Client().post(path).status_code == 404
    assert browser.get(rating_page).status_code == 200
    joining.set_link(cast.admin, study, is_active=True)
    assert Client().post(path).status_code == 404
    assert Client().post(study.join_path).url == rating_page


def test_a_draft_admits_nobody_by_its_link(cast):
    study = draft_study(cast.admin)

    assert "not begun" in Client().post(study.join_path).text
    assert not study.raters.exists()


def test_nothing_is_dealt_before_consent(cast, client_of):
    study = running_study(cast.admin, consent="We keep your scores.")
    assert "only if you agree" in Client().post(study.join_path).text
    rater = joining.add_rater(cast.admin, study, cast.annotator)
    browser, page = client_of(cast.annotator), reverse("rating:rate", args=[study.pk])

    assert rating.current(cast.annotator, study.pk)["stage"] == "consent"
    assert "We keep your scores." in browser.get(page).text
    browser.post(page, {"consents": "on"})

    assert rating.current(cast.annotator, study.pk)["stage"] == "rating"
    assert study.raters.exclude(consented_at=None).get() == rater


def test_a_prolific_participant_is_one_rater_and_gets_the_code_only_at_the_end(cast):
    study = running_study(cast.admin, papers=1, completion_code="C0FFEE")
    link = f"{study.join_path}?PROLIFIC_PID=5f3a&STUDY_ID=1"
    browser = Client()

    page = browser.post(link, follow=True).text
    Client().post(link)

    person = Person(study, study.raters.get(participant_id="5f3a").user)
    assert study.raters.count() == 1
    assert "C0FFEE" not in page + str(person.look())
    person.finish()
    assert person.screen["completion_code"] == "C0FFEE"


def test_a_participant_id_opens_no_real_account_and_no_other_work(cast, client_of):
    study, other_study = running_study(cast.admin), running_study(cast.admin)
    client_of(cast.owner).post(f"{study.join_path}?PROLIFIC_PID=owner")
    guest = Person(other_study).user
    client_of(guest).post(f"{study.join_path}?PROLIFIC_PID=guest")
    stranger = Client()

    assert "Sign in to go on" in stranger.post(f"{study.join_path}?PROLIFIC_PID=owner").text
    assert "_auth_user_id" not in stranger.session
    assert study.raters.get(participant_id="guest").user != guest
    assert "not filled in" in stranger.post(f"{study.join_path}?PROLIFIC_PID={{{{%ID%}}}}").text


def test_a_latecomer_is_spared_the_practice_and_still_gets_a_code(cast):
    crowd = {"has_practice": True, "pass_mark": 0, "screened_out_code": "FULL"}
    study = running_study(cast.admin, 1, ratings_per_summary=1, **crowd)
    Person(study).finish()

    screen = Person(study).look()

    assert (screen["stage"], screen["completion_code"]) == ("done", "FULL")


def test_an_excluded_rater_cannot_rewrite_their_ratings(cast, person):
    token = person.token
    person.rate(1, 1, 1, 1)
    quality.exclude(cast.admin, person.rater, "Careless")
    with pytest.raises(InputError, match="Your part has ended"):
        person.rate(4, 3, 4, 3, token=token)


def test_a_returning_participant_is_not_asked_to_consent_again(cast):
    study = running_study(cast.admin, consent="We keep scores.")
    link, elsewhere = f"{study.join_path}?PROLIFIC_PID=abc", Client()
    Client().post(link, {"consents": "on"})

    assert "Welcome back" in elsewhere.get(link).text
    assert elsewhere.post(link, follow=True).context["rater"] == study.raters.get()


def test_an_admin_who_opens_the_link_is_warned_before_joining(cast, client_of):
    study = running_study(cast.admin)
    assert "may not have been blind" in client_of(cast.admin).get(study.join_path).text
    assert "may not have been blind" not in client_of(cast.annotator).get(study.join_path).text
