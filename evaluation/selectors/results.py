"""A study's ratings as plain values, for reports."""

import hashlib
from collections import defaultdict

from django.db.models import Q

from evaluation.models import Assignment, Item, Source, Study
from evaluation.reporting import Dataset, RatedPaper
from evaluation.selectors import unblinding
from evaluation.stats import Rating, Scale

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
    units, summaries, trained_on = {}, {}, defaultdict(list)
    items = study.items.filter(kind=Item.Kind.REAL).order_by("pk")
    for pk, key, system, lines, was_trained_on in items.values_list(
        "pk", "source__key", "system__name", "lines", "was_trained_on"
    ):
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
        baseline=study.systems.filter(is_baseline=True).values_list("name", flat=True).first(),
        excluded={
            r.pseudonym: _exclusion(r.excluded_by_rule, r.exclusion_reason)
            for r in raters
            if r.is_excluded
        },
        unblinded=unblinding.reasons_by_rater(study, raters),
        trained_on=dict(trained_on),
        notes=_notes(study),
    )


def rater_names(study: Study) -> dict[str, str]:
    return {r.pseudonym: r.name or r.pseudonym for r in study.raters.select_related("user")}


def study_fingerprint(study: Study) -> str:
    """Changes whenever `study_dataset` would, and costs no look at the ratings."""
    raters = list(study.raters.select_related("user"))
    state = (
        (study.name, study.status, study.is_simulated, study.ratings_erased),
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


def _notes(study: Study) -> list[str]:
    counted = study.assignments.counted().count()
    surplus = study.assignments.filter(
        state=Assignment.State.RATED, standing=Assignment.Standing.SURPLUS
    ).count()
    failed = study.raters.filter(~Q(practice_score=None), is_qualified=False).count()
    reinstated = study.raters.filter(is_exempt=True, excluded_at=None).count()
    versions = [f"{s.name} {s.version}" for s in study.systems.all() if s.version]
    rules = "; ".join(exclusion_rules(study)) or "none"
    notes = [
        (study.is_simulated, SIMULATED),
        (study.selection_note, study.selection_note),
        (versions, f"Versions rated: {', '.join(versions)}."),
        (
            counted < study.ratings_wanted,
            f"The study is incomplete: it has {counted} of {study.ratings_wanted} ratings.",
        ),
        (not study.show_abstract, "Raters did not see the abstract."),
        (not study.show_full_text, "Raters did not see the full text."),
        (
            study.has_practice,
            f"Raters had to score {study.pass_mark}% in a practice round; {failed} did not.",
        ),
        (True, f"Exclusion rules fixed at launch: {rules}."),
        (reinstated, f"Raters excluded and later reinstated: {reinstated}."),
        (surplus, f"Ratings kept but not counted, as their seat went to another rater: {surplus}."),
        (study.ratings_erased, f"Ratings erased with their rater's data: {study.ratings_erased}."),
    ]
    return [note for applies, note in notes if applies]
