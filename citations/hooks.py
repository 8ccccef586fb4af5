"""What this app offers to the others, and what it does when they change something."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from citations.descriptions import STYLES
from citations.linking.work import LINKING
from citations.models import Source
from citations.services import matching
from citations.systems import models_version
from citations.values import SUMMARY_WORDS, Style
from evaluation.work import register_work
from papers.extract import Extract, Options
from papers.models import Paper, PaperContent
from papers.progress import Progress
from papers.services.files import delete_on_commit
from papers.systems import System, register_systems

register_work(LINKING)


def _summarize(style: Style, paper: Paper, options: Options, progress: Progress) -> Extract:
    return matching.summarize_from_citances(paper, style, progress)


@register_systems
def citation_summaries() -> Iterator[System]:
    for style, aim in STYLES.items():
        yield System(
            name=matching.SYSTEM_NAMES[style],
            label=f"Citation summary, {style} style",
            description=f"Up to {SUMMARY_WORDS} words of the paper, chosen with its citances to "
            f"resemble {aim}. The paper needs citances.",
            version=models_version(),
            summarize=partial(_summarize, style),
            takes_options=False,
        )


@receiver(post_save, sender=PaperContent)
def match_new_text(instance: PaperContent, raw: bool, **_: Any) -> None:
    """A paper was corrected, or an imported topic's paper has been read."""
    if not raw and instance.paper.citance_sources.exists():
        matching.request_refresh(instance.paper.owner, instance.paper)


@receiver(post_delete, sender=Source)
def delete_upload(instance: Source, **_: Any) -> None:
    if instance.upload:
        delete_on_commit(instance.upload)
