"""Simulated raters. Their scores are random and owe nothing to the text or the system."""

import uuid
from datetime import timedelta
from random import Random

from django.utils import timezone

from evaluation.models import Study
from evaluation.services import joining, rating

DISAGREEMENT = 0.45  # In scale points; gives a moderate alpha, as real studies often have.
SECONDS_A_SUMMARY = (30, 90)


def simulate_ratings(study: Study, raters: int) -> None:
    for number in range(1, raters + 1):
        user = joining.join(study, name=f"Simulated rater {number}").user
        screen, pace = rating.current(user, study.pk), Random(number)
        while screen["item"]:
            token = uuid.UUID(screen["item"]["id"])
            summary = study.assignments.values_list("item__source__title", "item__system__name")
            scores = _scores(study, str(summary.get(token=token)), number)
            reading = timedelta(seconds=pace.uniform(*SECONDS_A_SUMMARY))
            study.assignments.filter(token=token).update(shown_at=timezone.now() - reading)
            screen = rating.submit(user, study.pk, token, rating.Answer(scores))


def _scores(study: Study, summary: str, rater: int) -> dict[str, int]:
    """Each summary has a hidden level on each dimension, which every rater sees with noise."""
    levels, noise = Random(summary), Random(f"{summary} {rater}")
    return {
        dimension.name: min(4, max(1, round(noise.gauss(levels.gauss(2.8, 0.7), DISAGREEMENT))))
        for dimension in study.rubric.dimensions
    }
