"""How other apps add to a person's "My work" page, and to the export and erasure of their data."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from scisumm_site.accounts.models import User


@dataclass(frozen=True)
class WorkCard:
    title: str
    url: str
    progress: str
    """A few words, such as "4 of 20 done"."""
    is_open: bool = True


@dataclass(frozen=True)
class WorkKind:
    name: str
    """Its key in an export."""
    cards: Callable[[User], Iterable[WorkCard]]
    export: Callable[[User], list[dict[str, Any]]]
    """All that is stored of the person's work, for Django's JSON encoder."""
    erase: Callable[[User], None]
    """Runs in the erasure's transaction, before a guest's account is deleted."""


WORK_KINDS: dict[str, WorkKind] = {}


def register_work(kind: WorkKind) -> None:
    """Call it from the app's `ready()`."""
    WORK_KINDS[kind.name] = kind


def show_my_work(user: User) -> None:
    """Give someone who has joined the role that puts "My work" in their navigation."""
    if not user.is_annotator:
        user.is_annotator = True
        user.save(update_fields=["is_annotator"])
