"""Studies and raters for tests."""

import uuid
from datetime import timedelta

from django.utils import timezone

from evaluation.models import Assignment, Item, Rater, Source
from evaluation.services import drafts, joining, lifecycle, rating

SYSTEMS = ("zebrafinch", "quokka", "axolotl", "pangolin", "narwhal")
TOPICS = ("rivers", "glaciers", "bees", "bridges", "lichen", "comets", "yeast")
DIMENSIONS = ("Simplicity", "Informativeness", "Relevance", "Diversity")


def scores(*values):
    return dict(zip(DIMENSIONS, values or (3, 3, 2, 2), strict=True))


def draft_study(admin, papers=4, systems=2, sections=None, **settings):
    """A draft of invented texts, as if they had been imported."""
    study = drafts.create_study(admin, settings.pop("name", "Trial"), **settings)
    names = [study.systems.create(name=n, label=n, is_imported=True) for n in SYSTEMS[:systems]]
    sources = Source.objects.bulk_create(
        Source(
            study=study,
            key=f"text-{number}",
            origin=Source.Origin.IMPORT,
            title=f"Survey {number} of {TOPICS[number % len(TOPICS)]}",
            abstract=f"We surveyed {TOPICS[number % len(TOPICS)]} for {number + 2} years.",
            sections=sections or [{"heading": "Results", "paragraphs": ["Most of them changed."]}],
        )
        for number in range(papers)
    )
    Item.objects.bulk_create(
        Item(
            study=study,
            source=source,
            system=system,
            lines=[f"{source.title} is reported.", f"It found {at + 2} kinds."],
        )
        for source in sources
        for at, system in enumerate(names)
    )
    return study


def running_study(admin, *args, **settings):
    return lifecycle.launch(admin, draft_study(admin, *args, **settings))


def walk_away(*people):
    Rater.objects.filter(pk__in=[person.rater.pk for person in people]).update(
        active_at=timezone.now() - timedelta(hours=2)
    )


class Person:
    """A simulated rater, who goes through the same services as the page."""

    def __init__(self, study, user=None):
        self.study = study
        self.rater = joining.join(study, user, consents=True)
        self.user = self.rater.user
        self.screen = None

    def look(self):
        self.screen = rating.current(self.user, self.study.pk)
        return self.screen

    @property
    def token(self):
        return uuid.UUID((self.screen or self.look())["item"]["id"])

    @property
    def assignment(self):
        return Assignment.objects.get(token=self.token)

    def rate(self, *values, token=None, **details):
        answer = rating.Answer(scores(*values), **details)
        self.screen = rating.submit(self.user, self.study.pk, token or self.token, answer)
        return self.screen

    def skip(self, reason="Not my field"):
        self.screen = rating.skip(self.user, self.study.pk, self.token, reason)
        return self.screen

    def finish(self, *values):
        """Rate all that is offered, and give the stage at which that ends."""
        self.look()
        while self.screen["item"]:
            self.rate(*values)
        return self.screen["stage"]

    def refreshed(self):
        self.rater.refresh_from_db()
        return self.rater
