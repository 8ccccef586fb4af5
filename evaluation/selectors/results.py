"""A study's ratings as plain values, for reports."""

import hashlib
from collections import Counter, defaultdict

from django.db.models import Q, Sum

from evaluation.models import Assignment, Item, Source, Study
from evaluation.reporting import Dataset, RatedPaper
from evaluation.reporting.wording import count, listed
from evaluation.selectors import unblinding
from evaluation.stats import Rating, Scale
from papers.systems import AUTHOR_HIGHLIGHTS

SIMULATED = "These ratings are simulated. No person gave them."


def study_dataset(study: Study) -> Dataset:
    """The counted ratings, and those that counted until their rater was excluded."""
    rubric = study.rubric
    raters = list(study.raters.select_related("user"))
    pseudonyms = {rater.pk: rater.pseudonym for rater in raters}
    sources = study.sources.exclude(origin=Source.Origin.PRACTICE)
    papers = {
        key: RatedPaper(*about)
        for key, *about in sources.values_list("key", "title", "discipline", "reference")
    }
    labels = system_labels(study)
    authors = study.systems.filter(name=AUTHOR_HIGHLIGHTS, is_imported=False).first()
    baseline = study.systems.filter(is_baseline=True).first()
    units, summaries, trained_on = {}, {}, defaultdict(list)
    items = study.items.filter(kind=Item.Kind.REAL).order_by("pk")
    for pk, key, system_id, lines, was_trained_on in items.values_list(
        "pk", "source__key", "system", "lines", "was_trained_on"
    ):
        system = labels[system_id]
        units[pk] = (key, system)
        summaries[key, system] = "\n".join(lines)
        if was_trained_on:
            trained_on[system].append(key)
    answers = study.assignments.filter(
        state=Assignment.State.RATED,
        standing__in=[Assignment.Standing.COUNTED, Assignment.Standing.EXCLUDED],
    ).order_by("pk")
    names = rubric.names
    ratings = [
        Rating(*units[item], pseudonyms[rater], name, scores[name], comment)
        for item, rater, scores, comment in answers.values_list(
            "item", "rater", "scores", "comment"
        )
        for name in names
    ]
    return Dataset(
        title=f"{study.name} (simulated ratings)" if study.is_simulated else study.name,
        scale=Scale(rubric.low, rubric.high),
        ratings=ratings,
        dimensions=names,
        papers=papers,
        summaries=summaries,
        # Even when another system is the baseline, highlights are not scored against themselves.
        rouge={(key, labels[authors.pk]): {} for key in papers} if authors else {},
        baseline=labels[baseline.pk] if baseline else None,
        excluded={
            r.pseudonym: _exclusion(r.excluded_by_rule, r.exclusion_reason)
            for r in raters
            if r.is_excluded
        },
        unblinded=unblinding.reasons_by_rater(study, raters),
        trained_on=dict(trained_on),
        design=_design(study),
        notes=_notes(study),
    )


def system_labels(study: Study) -> dict[int, str]:
    """By id. Two that share a label go by their names, or a report would merge them."""
    systems = list(study.systems.all())
    uses = Counter(system.label for system in systems)
    return {s.pk: s.label if uses[s.label] == 1 else s.name for s in systems}


def rater_names(study: Study) -> dict[str, str]:
    return {r.pseudonym: r.name or r.pseudonym for r in study.raters.select_related("user")}


def study_fingerprint(study: Study) -> str:
    """Changes whenever `study_dataset` would, and costs no look at the ratings."""
    raters = list(study.raters.select_related("user"))
    state = (
        (study.name, study.status, study.is_simulated, study.ratings_erased),
        system_labels(study),
        [(rater.number, rater.changes) for rater in raters],
        unblinding.reasons_by_rater(study, raters),
    )
    return hashlib.sha256(repr(state).encode()).hexdigest()


def exclusion_rules(study: Study) -> list[str]:
    rules = [
        (study.check_every and study.max_failed_checks, "{} failed attention checks"),
        (study.min_seconds, "most ratings in under {} seconds"),
        (study.max_identical_run, "{} identical answers in a row"),
    ]
    return [wording.format(limit) for limit, wording in rules if limit]


def _exclusion(by_rule: bool, reason: str) -> str:
    return f"{'By a rule fixed at launch' if by_rule else 'By an admin, after launch'}: {reason}"


def _design(study: Study) -> list[str]:
    """How the study was run, for the methods paragraph."""
    failed = study.raters.filter(~Q(practice_score=None), is_qualified=False).count()
    waived = study.raters.filter(practice_score__lt=study.pass_mark, is_qualified=True).count()
    by_hand = study.raters.exclude(excluded_at=None).filter(excluded_by_rule=False).count()
    checks = study.raters.aggregate(
        answered=Sum("checks_answered", default=0), failed=Sum("checks_failed", default=0)
    )
    counted = study.assignments.counted().count()
    versions = [f"{s.label}, {s.version}" for s in study.systems.all() if s.version]
    shown = ["title", *["abstract"] * study.show_abstract, *["full text"] * study.show_full_text]
    sentences = [
        (study.is_simulated, SIMULATED),
        (study.selection_note, study.selection_note),
        (
            True,
            f"Each summary was assigned to {count(study.ratings_per_summary, 'rater')}"
            + ", the same for all of a paper’s summaries" * study.same_raters
            + f". Raters saw one summary at a time beside the paper’s {listed(shown)}, in uniform "
            "formatting and their own random order, and were not told its system.",
        ),
        (
            counted < study.ratings_wanted,
            f"Only {counted:,} of the {study.ratings_wanted:,} planned ratings were collected.",
        ),
        (
            study.has_practice and study.pass_mark,
            f"They first had to score {study.pass_mark}% in a practice round with feedback; "
            f"{failed + waived} did not" + f", of whom we admitted {waived}" * bool(waived) + ".",
        ),
        (
            study.has_practice and not study.pass_mark,
            "They began with a practice round with feedback.",
        ),
        (
            study.check_every,
            f"Attention checks were set at one for every {study.check_every} summaries; raters "
            f"answered {checks['answered']:,} and failed {checks['failed']:,}.",
        ),
        (True, f"Exclusion rules fixed at launch: {'; '.join(exclusion_rules(study)) or 'none'}."),
        (by_hand, f"Outside any rule, we excluded {count(by_hand, 'rater')} after launch."),
        (versions, f"Versions rated: {'; '.join(versions)}."),
    ]
    return [sentence for applies, sentence in sentences if applies]


def _notes(study: Study) -> list[str]:
    counted = study.assignments.counted().count()
    surplus = study.assignments.filter(
        state=Assignment.State.RATED, standing=Assignment.Standing.SURPLUS
    ).count()
    reinstated = study.raters.filter(is_exempt=True, excluded_at=None).count()
    notes = [
        (
            counted < study.ratings_wanted,
            f"The study is incomplete: it has {counted} of {study.ratings_wanted} ratings.",
        ),
        (reinstated, f"Raters excluded and later reinstated: {reinstated}."),
        (
            surplus,
            f"Ratings not counted (late, replaced or of a skipped paper): {surplus}.",
        ),
        (study.ratings_erased, f"Ratings erased with their rater's data: {study.ratings_erased}."),
    ]
    return [note for applies, note in notes if applies]
