import itertools
import random
import threading
from collections import Counter, defaultdict

import pytest
from django.db import IntegrityError, connection, transaction

from evaluation.models import Assignment, Revision, Slot
from evaluation.services import drafts, lifecycle, quality
from tests.evaluation.studies.building import Person, running_study, scores, walk_away


def raters_by_item(study):
    found = {item: [] for item in study.items.filter(kind="real").values_list("pk", "source")}
    counted = study.assignments.counted()
    for item, source, rater in counted.values_list("item", "item__source", "rater"):
        found[item, source].append(rater)
    return found


def assert_exactly_k(study):
    panels = defaultdict(set)
    for (_, source), raters in raters_by_item(study).items():
        assert len(raters) == len(set(raters)) == study.ratings_per_summary
        panels[source].add(frozenset(raters))
    if study.same_raters:
        assert all(len(panel) == 1 for panel in panels.values())


def loads(study):
    return Counter(rater for raters in raters_by_item(study).values() for rater in raters)


def meetings(study):
    """For every pair of raters, the number of papers that both rated."""
    papers = {source: sorted(raters) for (_, source), raters in raters_by_item(study).items()}
    met = Counter(pair for raters in papers.values() for pair in itertools.combinations(raters, 2))
    return [met[pair] for pair in itertools.combinations(sorted(loads(study)), 2)]


def order_seen(person):
    shown = person.rater.assignments.exclude(number=None).order_by("number")
    return list(shown.values_list("item__source", "item__system"))


def take_turns(people):
    while busy := [person for person in people if (person.screen or person.look())["item"]]:
        for person in busy:
            person.rate()


@pytest.mark.parametrize("one_after_another", [True, False])
def test_the_papers_design_is_balanced_however_raters_arrive(cast, one_after_another):
    study = running_study(cast.admin, papers=12, systems=2, **drafts.PAPER_DESIGN)

    if one_after_another:
        assert [Person(study).finish() for _ in range(7)] == ["waiting"] * 6 + ["done"]
    else:
        take_turns([Person(study) for _ in range(7)])

    assert_exactly_k(study)
    # 36 seats for 7 people, and 36 meetings for 21 pairs: no design is more even than this.
    assert sorted(loads(study).values()) == [10] * 6 + [12]
    assert set(meetings(study)) == {1, 2}


def test_an_open_study_balances_load_and_pairs_among_those_who_come(cast):
    study = running_study(cast.admin, papers=60, systems=1)

    take_turns([Person(study) for _ in range(6)])

    assert_exactly_k(study)
    assert max(loads(study).values()) - min(loads(study).values()) <= 3
    assert all(9 <= count <= 15 for count in meetings(study))  # Even would be 12.


@pytest.mark.parametrize("systems", [2, 3, 5])
@pytest.mark.parametrize("papers", [2, 4, 7])
def test_a_papers_summaries_never_come_together(cast, papers, systems):
    person = Person(running_study(cast.admin, papers, systems, ratings_per_summary=1))

    person.finish()

    order = [source for source, _ in order_seen(person)]
    assert len(order) == papers * systems
    assert all(first != second for first, second in itertools.pairwise(order))


def test_order_differs_by_rater_and_says_nothing_of_the_system(cast):
    study = running_study(cast.admin, papers=30, systems=2)
    people = [Person(study) for _ in range(3)]

    take_turns(people)

    orders = [order_seen(person) for person in people]
    assert len({tuple(source for source, _ in order) for order in orders}) == 3
    first = Counter(system for order in orders for system in dict(reversed(order)).values())
    assert len(first) == 2
    assert all(22 <= count <= 68 for count in first.values())  # 90 fair tosses, within 5 sigma.


def test_summaries_can_be_dealt_singly(cast):
    study = running_study(cast.admin, papers=6, systems=3, same_raters=False, cap=11)

    for _ in range(5):
        Person(study).finish()

    assert_exactly_k(study)
    assert max(loads(study).values()) == 11


def test_a_tight_cap_needs_no_extra_rater(cast):
    study = running_study(cast.admin, papers=20, systems=2, cap=30)

    assert [Person(study).finish() for _ in range(4)] == ["done"] * 4

    assert_exactly_k(study)
    assert list(loads(study).values()) == [30] * 4


def test_held_work_is_told_from_finished_work_and_offered_again_after_the_lease(cast):
    study = running_study(cast.admin, papers=2, systems=2, ratings_per_summary=1)
    leaver, stayer = Person(study), Person(study)
    leaver.rate()

    assert stayer.look()["stage"] == "waiting"
    walk_away(leaver)
    assert stayer.finish() == "done"

    assert_exactly_k(study)
    assert loads(study) == {stayer.rater.pk: 4}


def test_a_late_submission_is_kept_and_not_counted(cast):
    study = running_study(cast.admin, papers=1, systems=1, ratings_per_summary=1)
    late, other = Person(study), Person(study)
    late.look()
    walk_away(late)
    other.finish(1, 1, 1, 1)

    assert late.rate(4, 4, 4, 4)["stage"] == "done"

    assert [each.scores for each in study.assignments.counted()] == [scores(1, 1, 1, 1)]
    assert late.rater.assignments.get().scores == scores(4, 4, 4, 4)


def test_a_lapsed_lease_that_nobody_took_still_counts(cast):
    study = running_study(cast.admin, papers=2, systems=2, ratings_per_summary=1)
    person = Person(study)
    person.rate()
    walk_away(person)

    assert person.finish() == "done"
    assert_exactly_k(study)


def test_a_rater_gets_their_work_back_when_its_taker_leaves_too(cast):
    study = running_study(cast.admin, papers=1, systems=2, ratings_per_summary=1, cap=2)
    first, second = Person(study), Person(study)
    first.rate()
    walk_away(first)
    second.look()
    walk_away(second)

    first.finish()

    assert loads(study) == {first.rater.pk: 2}
    assert Revision.objects.count() == 2


def test_an_absent_raters_planned_share_goes_to_others(cast):
    study = running_study(cast.admin, papers=12, systems=2, planned_raters=4)
    leaver = Person(study)
    leaver.rate()
    others = [Person(study) for _ in range(3)]
    take_turns(others)
    assert others[0].look()["stage"] == "waiting"

    walk_away(leaver)

    for person in others:
        person.finish()
    assert_exactly_k(study)


def test_shares_of_raters_who_never_came_can_be_released(cast):
    study = running_study(cast.admin, papers=12, systems=2, **drafts.PAPER_DESIGN)
    people = [Person(study) for _ in range(3)]
    take_turns(people)

    lifecycle.release_shares(cast.admin, study)

    assert [person.finish() for person in people] == ["done"] * 3
    assert_exactly_k(study)


def test_a_pause_uses_up_no_lease(cast):
    study = running_study(cast.admin, papers=1, systems=1, ratings_per_summary=1)
    holder = Person(study)
    holder.look()
    lifecycle.pause(cast.admin, study)
    walk_away(holder)

    lifecycle.resume(cast.admin, study)

    assert Person(study).look()["stage"] == "waiting"


def test_a_skip_passes_the_whole_paper_on_and_never_brings_it_back(cast):
    study = running_study(cast.admin, papers=3, systems=2, ratings_per_summary=1)
    skipper = Person(study)
    paper = skipper.assignment.item.source_id

    skipper.skip("I wrote it")

    assert skipper.finish() == "done"
    assert [source for source, _ in order_seen(skipper)].count(paper) == 1
    Person(study).finish()
    assert_exactly_k(study)
    assert study.assignments.get(state="skipped").skip_reason == "I wrote it"


def test_a_skip_can_be_taken_back_by_rating_the_summary(cast):
    study = running_study(cast.admin, papers=2, systems=2, ratings_per_summary=1)
    person = Person(study)
    token = person.token
    person.skip()
    person.finish()

    person.rate(token=token)

    person.finish()
    assert_exactly_k(study)


def test_the_database_refuses_a_count_beyond_k_or_by_the_same_person(cast):
    study = running_study(cast.admin, papers=1, systems=1, ratings_per_summary=2)
    first, second, third = (Person(study) for _ in range(3))
    first.finish()
    second.finish()
    taken = first.rater.assignments.get()
    same = {"study": study, "item": taken.item, "seats": 2, "standing": "counted"}

    for person, seat in [(third, taken.seat), (third, 2), (third, None)]:
        with pytest.raises(IntegrityError), transaction.atomic():
            Assignment.objects.create(rater=person.rater, seat=seat, **same)
    for rows in (Assignment.objects, Slot.objects):
        with pytest.raises(IntegrityError), transaction.atomic():
            rows.update(rater=first.rater)


@pytest.mark.parametrize("seed", range(6))
def test_any_mix_of_mishaps_ends_with_exactly_k(cast, seed):
    chance = random.Random(seed)
    design = {"same_raters": seed % 3 != 0, "planned_raters": 3 if seed % 2 else None}
    study = running_study(cast.admin, papers=5, systems=2, ratings_per_summary=2, **design)
    people = [Person(study) for _ in range(5)]
    for _ in range(60):
        person, event = chance.choice(people), chance.random()
        if person.refreshed().is_excluded and event < 0.5:
            quality.reinstate(cast.admin, person.rater)
        elif not person.rater.is_excluded and event < 0.1:
            quality.exclude(cast.admin, person.rater, "A trial")
        elif event < 0.3:
            walk_away(person)
        elif not (person.screen and person.screen["item"]):
            person.look()
        elif event < 0.38:
            person.skip()
        else:
            person.rate()  # Perhaps late: the screen may be out of date.
        assert all(len(raters) <= 2 for raters in raters_by_item(study).values())

    walk_away(*people)
    for _ in range(3):
        Person(study).finish()

    assert_exactly_k(study)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("planned_raters", [None, 30])
def test_thirty_concurrent_raters_with_dropouts_leave_exactly_k(cast, planned_raters):
    study = running_study(cast.admin, papers=30, systems=2, planned_raters=planned_raters)
    together, faults, stayers = threading.Barrier(30), [], []

    def take_part(number):
        try:
            together.wait()
            person = Person(study)
            if number % 4:
                person.finish()
                together.wait()
                person.finish()
                stayers.append(person)
                return
            for _ in range(number % 3):
                if person.look()["item"]:
                    person.rate()
            had_work = person.look()["item"]
            walk_away(person)
            together.wait()
            if had_work and number % 8:  # Sent while others are taking their seats over.
                person.rate()
                walk_away(person)
        except Exception as error:
            faults.append(error)
            together.abort()
        finally:
            connection.close()

    threads = [threading.Thread(target=take_part, args=[number]) for number in range(30)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()

    assert faults == []
    for person in stayers:  # Those who were told to come back later do.
        person.finish()
    assert_exactly_k(study)
    assert Revision.objects.count() == study.assignments.filter(state="rated").count()
