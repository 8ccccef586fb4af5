"""Adding and removing a paper's citances."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction

from citations.corpus.markup import one_line
from citations.finder import Cited, split_pasted
from citations.finder.cited import letters
from citations.models import PaperCitance, Source
from citations.services import matching
from citations.values import Citance
from papers.errors import InputError
from papers.models import Paper
from scisumm_site.accounts.models import User

MAX_CITANCES = 2000
MAX_CHARACTERS = 5000


@dataclass(frozen=True)
class Added:
    new: int
    repeated: int


def add_pasted(user: User, paper: Paper, text: str) -> Added:
    """Add one citance a line, and have a worker match them and summarise the paper."""
    return add_citances(user, paper, split_pasted(text, Cited.of(paper.document)))


@transaction.atomic
def add_citances(user: User, paper: Paper, citances: Sequence[Citance]) -> Added:
    if not citances:
        raise InputError("Give at least one sentence that cites this paper.")
    for citance in citances:
        if fault := _fault(citance):
            raise InputError(fault)
    source = Source(paper=paper, kind=Source.Kind.PASTED, name="Pasted text")
    added = store(source, citances)
    if added.new:
        matching.request_refresh(user, paper)
    else:
        source.delete()
    return added


@transaction.atomic
def store(source: Source, citances: Sequence[Citance], notes: Sequence[str] = ()) -> Added:
    """Save a source as read, with those of its citances that the paper lacks."""
    paper = matching.lock(source.paper)
    known = set(paper.citances.values_list("key", flat=True))
    usable = [citance for citance in citances if not _fault(citance)]
    new: dict[str, Citance] = {}
    for citance in usable:
        if (key := hashlib.sha256(letters(citance.text).encode()).hexdigest()) not in known:
            new.setdefault(key, citance)
    if len(known) + len(new) > MAX_CITANCES:
        raise InputError(f"A paper can have {MAX_CITANCES:,} citances at most.")
    faults = [f"{fault} It was left out." for fault in map(_fault, citances) if fault]
    source.name = one_line(source.name)
    source.notes = [one_line(note) for note in (*notes, *faults)]
    source.is_read, source.repeated = True, len(usable) - len(new)
    source.save()
    PaperCitance.objects.bulk_create(
        PaperCitance(
            paper=paper,
            source=source,
            key=key,
            text=one_line(citance.text),
            citing=one_line(citance.citing),
            marker=one_line(citance.marker),
        )
        for key, citance in new.items()
    )
    if new:
        matching.note_change(paper)
    return Added(len(new), source.repeated)


@transaction.atomic
def remove(user: User, removed: PaperCitance | Source) -> None:
    """Remove one citance, or a source with all of its citances."""
    paper = matching.lock(removed.paper)
    _, deleted = removed.delete()
    if deleted.get(PaperCitance._meta.label):
        matching.note_change(paper)
        matching.request_refresh(user, paper)


def _fault(citance: Citance) -> str:
    if not letters(citance.text):
        return f"“{citance.text[:40]}” has no words."
    if len(citance.text) > MAX_CHARACTERS:
        return f"“{citance.text[:40]}…” is longer than the limit of {MAX_CHARACTERS:,} characters."
    return ""
