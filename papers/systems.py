"""The registry of summarising systems, through which apps meet without importing each other."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from papers.errors import InputError
from papers.extract import Extract, Options, Pick
from papers.models import Paper
from papers.progress import Progress

AUTHOR_HIGHLIGHTS = "author-highlights"


@dataclass(frozen=True)
class System:
    name: str
    label: str
    description: str
    """One or two plain sentences, naming any stand-in that it uses."""
    version: str
    summarize: Callable[[Paper, Options, Progress], Extract]
    """Runs in a worker. Raises InputError for a paper that it cannot summarise."""
    takes_options: bool = True
    """False if the number of sentences and `body_only` mean nothing to it."""
    is_default: bool = False
    was_trained_on: Callable[[Paper], bool] = lambda paper: False
    """Runs in the web process, so it must be quick and must not import torch."""


Provider = Callable[[], Iterable[System]]
_providers: list[Provider] = []


def register_systems(provider: Provider) -> Provider:
    """Add a source of systems. It is asked afresh each time, so it may read the database."""
    _providers.append(provider)
    return provider


def all_systems() -> dict[str, System]:
    """By name, with the default first."""
    systems = [system for provider in _providers for system in provider()]
    return {system.name: system for system in sorted(systems, key=lambda s: not s.is_default)}


def default_system() -> System:
    return next(iter(all_systems().values()))


def get_system(name: str) -> System:
    systems = all_systems()
    if name not in systems:
        raise InputError(f"There is no system named {name!r}. Choose from: {', '.join(systems)}.")
    return systems[name]


def _author_highlights(paper: Paper, options: Options, progress: Progress) -> Extract:
    if not paper.document.author_highlights:
        raise InputError("This paper has no author highlights.")
    return Extract(AUTHOR_HIGHLIGHTS, "1", tuple(map(Pick, paper.document.author_highlights)))


@register_systems
def _own_systems() -> Iterable[System]:
    yield System(
        name=AUTHOR_HIGHLIGHTS,
        label="Author highlights",
        description="The bullet points that the paper's authors wrote.",
        version="1",
        summarize=_author_highlights,
        takes_options=False,
    )
