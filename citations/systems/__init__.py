"""Link citances to the sentences that they cite, and summarise a paper from its citances.

Importing this is cheap: the models and their libraries load on the first call.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from citations.systems.catalogue import (
    CLASSIFIERS,
    DEFAULT_CLASSIFIER,
    DEFAULT_MATCHER,
    DEFAULT_SUMMARIZER,
    MATCHERS,
    SUMMARIZERS,
    Matcher,
    StandIn,
    check_name,
    matcher_named,
)
from citations.systems.files import models_version
from citations.values import Citance, Linking, Style
from papers.document import Document
from papers.extract import Extract
from papers.progress import Progress, no_progress

if TYPE_CHECKING:
    from citations.systems.models import Models

__all__ = [
    "CLASSIFIERS",
    "DEFAULT_MATCHER",
    "MATCHERS",
    "SUMMARIZERS",
    "Matcher",
    "StandIn",
    "link_citances",
    "models_version",
    "summarize",
]


def link_citances(
    document: Document,
    citances: Sequence[Citance],
    matcher: str = DEFAULT_MATCHER,
    *,
    classifier: str = DEFAULT_CLASSIFIER,
    models: "Models | None" = None,
    progress: Progress = no_progress,
) -> Linking:
    """Find each citance's sentences and facet.

    Pass all of a paper's citances together: the ranker weighs where the others point. Their order
    and any repeats make no difference.
    """
    from citations.systems import pipeline
    from citations.systems.models import default_models

    matcher_named(matcher)
    check_name(classifier, CLASSIFIERS, "facet classifier")
    models = models or default_models()
    return pipeline.link(document, citances, matcher, classifier, models, progress)


def summarize(
    document: Document,
    citances: Sequence[Citance],
    style: Style = Style.HUMAN,
    *,
    summarizer: str = DEFAULT_SUMMARIZER,
    models: "Models | None" = None,
    progress: Progress = no_progress,
) -> Extract:
    """Summarise the paper in 250 words at most, from its own sentences. Needs no download."""
    from citations.systems import pipeline
    from citations.systems.models import default_models

    check_name(style, tuple(Style), "style")
    check_name(summarizer, SUMMARIZERS, "summariser")
    progress("Choosing the summary's sentences", None)
    models = models or default_models()
    return pipeline.summarize(document, citances, Style(style), summarizer, models)
