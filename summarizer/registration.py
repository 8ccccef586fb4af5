"""Offers the shipped systems and the admins' models to the rest of the site."""

from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from papers.extract import Extract, Options
from papers.models import Paper
from papers.progress import Progress
from papers.systems import System
from summarizer.highlights.catalogue import BASELINE_VERSION, BUILT_IN, DEFAULT, SHIPPED
from summarizer.highlights.model_file import read_card
from summarizer.highlights.systems import load_model, load_system
from summarizer.models import TrainedModel

# A model's file never changes under a running site.
_card = lru_cache(maxsize=16)(read_card)


def highlight_systems() -> Iterator[System]:
    for name, (label, description) in BUILT_IN.items():
        path = SHIPPED.get(name)
        version = _card(path).version if path else BASELINE_VERSION
        yield _system(name, label, description, version, path)
    for model in TrainedModel.objects.filter(is_ready=True):
        description = model.description or f"Trained on {model.paper_count} papers."
        yield _system(model.name, model.label, description, model.version, model.path)


def _system(name: str, label: str, description: str, version: str, path: Path | None) -> System:
    def summarize(paper: Paper, options: Options, progress: Progress) -> Extract:
        progress("Choosing highlights", None)
        summariser = load_model(path, name) if path else load_system(name)
        return summariser(paper.document, options)

    def was_trained_on(paper: Paper) -> bool:
        return path is not None and _card(path).trained_on(paper.doi, paper.title)

    return System(
        name=name,
        label=label,
        description=description,
        version=version,
        summarize=summarize,
        is_default=name == DEFAULT,
        was_trained_on=was_trained_on,
    )
