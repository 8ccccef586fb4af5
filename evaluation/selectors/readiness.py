"""What an admin should know before launching a draft."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Count, F, Q, QuerySet

from evaluation.design import practice
from evaluation.models import Item, Source, Study
from evaluation.selectors import unblinding
from evaluation.stats import Scale, papers_needed, typical_spread

SECONDS_A_RATING = 75  # A guess, for planning.


@dataclass(frozen=True)
class Workload:
    papers: int
    summaries: int
    ratings: int
    raters: int
    """As planned, or else the fewest that could finish."""
    summaries_each: int
    minutes_each: int


@dataclass
class Readiness:
    study: Study
    keep_incomplete: bool = False
    """Whether papers that lack some system's summary stay in the study."""
    gap: float | None = None
    """One more gap between systems to plan for."""

    @cached_property
    def is_prepared(self) -> bool:
        study = self.study
        wanted = study.sources.count() * study.systems.filter(is_imported=False).count()
        made = study.items.filter(system__is_imported=False).count()
        return made == wanted and not stale_sources(study).exists()

    @cached_property
    def _system_count(self) -> int:
        return self.study.systems.count()

    @cached_property
    def _summaries_by_source(self) -> dict[int, int]:
        usable = self.study.items.filter(kind=Item.Kind.REAL, problem="")
        return dict(usable.values_list("source").annotate(Count("pk")))

    @cached_property
    def sizes(self) -> dict[int, int]:
        """The number of summaries of each source that the launch would keep."""
        return {
            source: size
            for source, size in self._summaries_by_source.items()
            if self.keep_incomplete or size == self._system_count
        }

    @cached_property
    def incomplete(self) -> int:
        complete = Counter(self._summaries_by_source.values())[self._system_count]
        return self.study.sources.count() - complete

    @cached_property
    def gaps(self) -> list[dict[str, Any]]:
        """Each system's missing summaries, by cause."""
        items, sources = self.study.items, self.study.sources.count()
        failed = items.exclude(problem="").values_list("system__label", "problem")
        imported = self.study.systems.filter(is_imported=True).annotate(made=Count("items"))
        rows = [*failed.annotate(Count("pk")).order_by("system")]
        rows += [(s.label, "The import has no summary.", sources - s.made) for s in imported]
        return [{"system": label, "problem": why, "papers": n} for label, why, n in rows if n]

    @cached_property
    def workload(self) -> Workload:
        study, summaries = self.study, sum(self.sizes.values())
        ratings, batch = summaries * study.ratings_per_summary, self._largest_batch
        room = study.cap // batch * batch if study.cap else summaries
        raters = study.planned_raters or max(
            study.ratings_per_summary, math.ceil(ratings / max(room, 1))
        )
        each = min(math.ceil(ratings / raters / batch) * batch, summaries)
        pages = each + (math.ceil(each / study.check_every) if study.check_every else 0)
        pages += len(study.practice) if study.has_practice else 0
        minutes = math.ceil(pages * SECONDS_A_RATING / 60)
        return Workload(len(self.sizes), summaries, ratings, raters, each, minutes)

    @cached_property
    def papers_needed(self) -> list[dict[str, float]]:
        """For a sixth and a twelfth of the scale, the papers that it takes to find such a gap."""
        rubric, comparisons = self.study.rubric, math.comb(self._system_count, 2)
        spread = typical_spread(Scale(rubric.low, rubric.high), self.study.ratings_per_summary)
        usual = [round((rubric.high - rubric.low) / part, 2) for part in (6, 12)]
        return [
            {"gap": gap, "papers": papers_needed(gap, spread, comparisons)}
            for gap in sorted({*usual, self.gap or usual[0]}, reverse=True)
            if comparisons
        ]

    @property
    def _largest_batch(self) -> int:
        return max(self.sizes.values(), default=1) if self.study.same_raters else 1

    @cached_property
    def obstacles(self) -> list[str]:
        """Why it cannot be launched."""
        study = self.study
        if not study.sources.exists():
            return ["Add some papers, or import summaries with their source texts."]
        if not self._system_count:
            return ["Choose at least one system, or import some summaries."]
        if not self.is_prepared:
            return ["The summaries are still being made, or a paper has changed."]
        if not self.sizes:
            return ["No paper has every system's summary. Remove a system, or keep such papers."]
        needed = self.workload.summaries_each if study.planned_raters else self._largest_batch
        found = [
            (
                study.cap and study.cap < needed,
                f"A cap of {study.cap} is too low: a rater must be able to take {needed}.",
            ),
            (
                study.check_every and not study.rubric.traps,
                "Attention checks need a dimension that judges them. Choose one in the rubric, or "
                "turn checks off.",
            ),
            (
                study.has_practice and not practice.fits(study.practice, study.rubric),
                "The practice round does not fit the rubric. Edit it, or turn it off.",
            ),
        ]
        return [message for applies, message in found if applies]

    @property
    def _title_only(self) -> int:
        sources = self.study.sources.all()
        if self.study.show_abstract:
            sources = sources.filter(abstract="")
        if self.study.show_full_text:
            sources = sources.filter(sections=[])
        return sources.count() if self.is_prepared else 0

    @cached_property
    def warnings(self) -> list[str]:
        study = self.study
        public = f"{study.public_title} {study.instructions} {study.consent} {study.stored_rubric} "
        public += str(study.practice) if study.has_practice else ""
        named = [
            f"The text that raters see mentions “{system.label}”, which is one of the systems."
            for system in study.systems.all()
            if _mentions(public, system.label) and not _mentions(_default_wording(), system.label)
        ]
        found = [
            (self._system_count == 1, "With one system there is nothing to compare it with."),
            (study.ratings_per_summary == 1, "With one rating a summary, agreement is unknown."),
            (
                (bare := self._title_only),
                f"Raters will see only the title of {bare} of the papers. Show the abstract or the "
                "full text, under Settings.",
            ),
        ]
        return [*named, *bias_warnings(study), *(text for applies, text in found if applies)]


def stale_sources(study: Study) -> QuerySet[Source]:
    """Library papers that are not copied yet, or were corrected or deleted since."""
    is_stale = Q(paper=None) | Q(paper_revision=None) | ~Q(paper_revision=F("paper__revision"))
    return study.sources.filter(is_stale, origin=Source.Origin.LIBRARY)


def bias_warnings(study: Study) -> list[str]:
    """Systems that were trained on rated papers, and raters who could be unblinded."""
    trained = study.items.filter(was_trained_on=True).values_list("system__label")
    raters = study.raters.select_related("user").filter(user__is_guest=False)
    return [
        f"{label} was trained on {count} of these papers, which may flatter it. The report says so."
        for label, count in trained.annotate(Count("pk")).order_by("system__label")
    ] + [
        f"{pseudonym} may not be blind. {reason} The report says so."
        for pseudonym, reason in unblinding.reasons_by_rater(study, raters).items()
    ]


def _mentions(text: str, name: str) -> bool:
    return len(name) > 2 and bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text, re.I))


def _default_wording() -> str:
    """A system called "abstract" or "lead" is not given away by our own use of the word."""
    blank = Study()
    return f"{blank.public_title} {blank.instructions} {blank.stored_rubric} {blank.practice}"
