import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from evaluation.models import Assignment, Revision
from evaluation.selectors import dashboard, results
from evaluation.services import drafts, joining, privacy, quality
from evaluation.work import WORK_KINDS
from papers.errors import InputError
from scisumm_site.accounts.models import AuditEntry, User
from scisumm_site.accounts.services import create_guest
from tests.evaluation.studies.building import Person, running_study, scores
from tests.evaluation.studies.filling import fill

RIGHT_IN_PRACTICE = [(4, 4, 4, 4), (4, 2, 4, 1), (1, 1, 1, 4)]


def raters_in_report(study):
    return {rating.rater for rating in results.study_dataset(study).ratings}


def test_practice_gives_feedback_only_after_the_answer_and_enters_no_statistic(cast):
    person = Person(running_study(cast.admin, has_practice=True))
    assert person.look()["item"]["feedback"] is None
    token = person.token

    feedback = {mark["dimension"]: mark for mark in person.rate(4, 4, 4, 1)["feedback"]}
    person.rate(4, 4, 4, 4, token=token)  # Too late: the answers have been shown.
    for answer in RIGHT_IN_PRACTICE[1:]:
        person.rate(*answer)

    assert [name for name, mark in feedback.items() if not mark["is_accepted"]] == ["Diversity"]
    assert person.refreshed().practice_score == 91  # 11 of 12
    assert not person.screen["item"]["is_practice"]
    assert results.study_dataset(person.study).ratings == []


@pytest.mark.parametrize("score", [1, 2, 3, 4])
def test_one_score_for_everything_fails_the_practice_until_an_admin_waives_it(cast, score):
    person = Person(running_study(cast.admin, has_practice=True, screened_out_code="OUT"))

    assert person.finish(*[score] * 4) == "ended"

    assert person.screen["completion_code"] == "OUT"
    assert not person.study.slots.exclude(rater=None).exists()
    quality.let_in(cast.admin, person.rater)
    assert person.look()["stage"] == "rating"


def test_checks_are_made_from_the_study_and_enter_no_statistic(cast):
    study = running_study(cast.admin, papers=6, ratings_per_summary=1, check_every=3)
    person = Person(study)

    person.finish(3, 3, 2, 2)

    checks = [a.item for a in person.rater.assignments.filter(standing="quality")]
    assert sorted(check.kind for check in checks) == ["repetition"] * 2 + ["wrong_paper"] * 2
    for check in checks:
        if check.kind == "repetition":
            assert check.lines == check.lines[:1] * 4
        else:
            assert check.source.title not in check.lines[0]
    assert (person.refreshed().checks_answered, person.rater.checks_failed) == (4, 0)
    assert len(results.study_dataset(study).ratings) == 12 * 4
    assert person.screen["progress"] == {"done": 16, "at_most": 16, "shown": 16}


@pytest.mark.parametrize(
    ("rule", "reason"),
    [
        ({"check_every": 2, "max_failed_checks": 2}, "Failed 2 of 2 attention checks."),
        ({"min_seconds": 3600}, "Gave 10 of 10 ratings in under 3600 seconds."),
        ({"max_identical_run": 5}, "Gave the same answer 5 times in a row."),
    ],
)
def test_a_rule_excludes_by_itself_but_not_a_reinstated_rater(cast, rule, reason):
    study = running_study(cast.admin, papers=7, ratings_per_summary=1, **rule)
    person = Person(study)

    assert person.finish(4, 4, 4, 4) == "ended"

    assert results.study_dataset(study).excluded == {"R1": f"By a rule fixed at launch: {reason}"}
    assert not study.assignments.counted().exists()
    quality.reinstate(cast.admin, person.rater)
    assert person.finish(4, 4, 4, 4) == "done"
    assert study.assignments.counted().count() == 14


def test_rules_and_rubric_are_fixed_at_launch(cast):
    study = running_study(cast.admin)

    for changes in ({"min_seconds": 5}, {"instructions": "New"}, {"ratings_per_summary": 2}):
        with pytest.raises(InputError, match="Fixed at launch"):
            drafts.update_study(cast.admin, study, changes)
    assert drafts.update_study(cast.admin, study, {"cap": 50}).cap == 50


def test_an_exclusion_reopens_seats_keeps_ratings_and_can_be_undone(cast):
    study = running_study(cast.admin, papers=2, ratings_per_summary=1)
    first, second = Person(study), Person(study)
    first.finish()
    before = results.study_dataset(study).ratings
    fingerprints = [results.study_fingerprint(study)]

    quality.exclude(cast.admin, first.rater, "Rated at random")
    fingerprints.append(results.study_fingerprint(study))
    second.finish(1, 1, 1, 1)

    assert first.look()["stage"] == "ended"
    assert raters_in_report(study) == {"R1", "R2"}
    assert "By an admin" in results.study_dataset(study).excluded["R1"]
    assert set(study.assignments.counted().values_list("rater", flat=True)) == {second.rater.pk}

    quality.reinstate(cast.admin, first.rater)

    assert results.study_dataset(study).ratings == before
    assert second.rater.assignments.filter(state="rated").count() == 4
    assert len({*fingerprints, results.study_fingerprint(study)}) == 3
    assert {"excluded rater", "reinstated rater"} <= {e.action for e in AuditEntry.objects.all()}


@pytest.mark.parametrize("is_replaced", [True, False])
def test_reinstating_someone_in_mid_paper_leaves_no_gap(cast, is_replaced):
    study = running_study(cast.admin, papers=1, ratings_per_summary=1)
    person = Person(study)
    person.rate()
    quality.exclude(cast.admin, person.rater, "A mistake")
    person.skip()  # From a page that was still open.
    if is_replaced:
        Person(study).finish()

    quality.reinstate(cast.admin, person.rater)

    if not is_replaced:
        person.finish()
    assert raters_in_report(study) == {"R2" if is_replaced else "R1"}
    assert study.assignments.counted().count() == 2


def test_the_dashboards_figures_match_a_count_by_hand(cast):
    study = running_study(cast.admin, papers=3)
    people = [Person(study) for _ in range(3)]
    for person, answer in zip(people, [(4, 3, 4, 3), (4, 3, 2, 3), (1, 1, 1, 1)], strict=True):
        person.finish(*answer)
    Assignment.objects.exclude(rater=people[2].rater).update(seconds=30)

    rows = dashboard.rater_quality(study, list(study.raters.select_related("user")))

    # The first against the others' means of 2.5, 2, 1.5 and 2: (1.5 + 1 + 2.5 + 1) / 4.
    assert [row.distance for row in rows] == [1.5, 1.0, 2.25]
    assert [row.flat_share for row in rows] == [0, 0, 1]
    assert rows[0].median_seconds == 30
    assert rows[2].flags == ["fast", "straight-lining", "far from the others"]
    assert dashboard.study_progress(study) == dashboard.StudyProgress(18, 18, 0, 0, 0, 0, 0)


def test_lists_and_dashboards_make_as_many_queries_for_a_large_study(cast, client_of):
    browser, counts = client_of(cast.admin), []
    for papers, raters in ((2, 3), (40, 30)):
        study = running_study(cast.admin, papers)
        fill(study, 3 * papers, raters)
        rater = Person(study)
        rater.skip()
        paths = [reverse("studies:list"), reverse("api:study-list")]
        paths += [
            reverse(name, args=[study.pk])
            for name in (
                *("studies:study", "studies:live", "studies:papers", "api:study-detail"),
                *("api:study-ratings", "api:study-papers", "api:rater-list"),
            )
        ]
        paths.append(reverse("studies:rater", args=[study.pk, rater.rater.number]))
        counts.append([])
        for path in paths:
            with CaptureQueriesContext(connection) as queries:
                assert browser.get(path).status_code == 200
            counts[-1].append(len(queries))

    assert counts[0] == counts[1]


def test_a_raters_export_has_all_of_theirs_and_nothing_else(cast, client_of):
    study = running_study(cast.admin)
    person = Person(study)
    Person(study).rate(comment="Somebody else's words")
    token = person.token
    person.rate(1, 1, 1, 1, comment="Première idée")
    person.rate(2, 2, 2, 2, token=token)

    reply = client_of(cast.admin).get(reverse("studies:person_export", args=[person.user.pk]))

    answer = reply.json()["work"]["studies"][0]["answers"][0]
    assert [(each["scores"], each["comment"]) for each in answer["history"]] == [
        (scores(1, 1, 1, 1), "Première idée"),
        (scores(2, 2, 2, 2), ""),
    ]
    assert not any(word in reply.text for word in ("Somebody", "zebrafinch", "quokka"))


def test_erasure_removes_a_guest_reopens_their_seats_and_is_noted(cast):
    study = running_study(cast.admin, papers=2, ratings_per_summary=1)
    gone = Person(study)
    gone.finish()

    privacy.erase_person(cast.admin, gone.user)

    assert not User.objects.filter(is_guest=True).exists()
    assert not Revision.objects.exists()
    assert Person(study).finish() == "done"
    study.refresh_from_db()
    assert raters_in_report(study) == {"R2"}  # A pseudonym is never used again.
    assert "Ratings erased with their rater's data: 4." in results.study_dataset(study).notes


def test_erasure_spares_an_account_and_reaches_other_kinds_of_work(cast, monkeypatch):
    Person(running_study(cast.admin), cast.annotator).rate()
    seen = []
    other = type(privacy.STUDIES)("other", list, list, lambda u: seen.append(u.raters.count()))
    monkeypatch.setitem(WORK_KINDS, "other", other)

    privacy.erase_person(cast.admin, cast.annotator)

    assert seen == [1]
    assert not User.objects.get(pk=cast.annotator.pk).raters.exists()


def test_the_methods_say_what_happened_and_not_only_what_was_planned(cast):
    study = running_study(cast.admin, 2, ratings_per_summary=2, check_every=10, max_failed_checks=2)
    study.items.exclude(kind="real").delete()  # As when nobody gets as far as their first check.
    kept, dropped = Person(study), Person(study)
    kept.finish()
    dropped.rate()
    quality.exclude(cast.admin, dropped.rater, "Disagreed")

    methods = " ".join(results.study_dataset(study).design)

    assert "raters answered 0 and failed 0" in methods
    assert "Outside any rule, we excluded 1 rater after launch." in methods
    assert "Only 4 of the 8 planned ratings" in methods


def test_a_participant_id_does_not_open_a_guests_other_work(cast):
    annotator = create_guest()

    rater = joining.join(running_study(cast.admin), annotator, participant_id="p7")

    assert rater.user != annotator
