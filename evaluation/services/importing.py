"""Bringing other systems' summaries into a draft."""

import hashlib
import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypedDict

from django.db import transaction

from evaluation.design.formatting import TextSection, sections_of_text, text_of
from evaluation.design.imports import ImportedSource, read_summaries, refuse_if_any
from evaluation.models import Item, PendingImport, Source, Study
from evaluation.services import drafts
from evaluation.services.locks import locked_draft
from papers.errors import InputError
from papers.models import Paper
from scisumm_site.accounts import audit
from scisumm_site.accounts.models import User

EXAMPLES_SHOWN = 6
_AMBIGUOUS = 0
_TEXT_FIELDS = ("title", "abstract", "discipline", "sections")


class Example(TypedDict):
    item: str
    title: str
    system: str
    summary: list[str]


class Preview(TypedDict):
    summaries: dict[str, int]
    texts: int
    new_texts: int
    library_papers: int
    replaced: int
    examples: list[Example]


@dataclass(frozen=True)
class _Match:
    """Where an imported source belongs. With neither id, it is new and brings its own text."""

    imported: ImportedSource
    source: int | None
    paper: int | None
    title: str


def preview(study: Study, data: bytes, file_name: str) -> Preview:
    """What importing the file would do. Raises what the import would."""
    return _describe(study, _match(study, read_summaries(data, file_name)))


@transaction.atomic
def hold(study: Study, data: bytes, file_name: str) -> str:
    """Keep a previewed file, and give the digest that confirms it."""
    fields = {"content": data, "file_name": file_name, "digest": hashlib.sha256(data).hexdigest()}
    held, _ = PendingImport.objects.update_or_create(study=locked_draft(study), defaults=fields)
    return held.digest


def import_held(actor: User, study: Study, digest: str) -> Preview:
    held = PendingImport.objects.filter(study=study, digest=digest).first()
    if held is None:
        raise InputError("That file is no longer waiting. Choose it again.")
    outcome = import_summaries(actor, study, bytes(held.content), held.file_name)
    held.delete()
    return outcome


def import_summaries(actor: User, study: Study, data: bytes, file_name: str) -> Preview:
    """All of the file or none. A summary replaces an earlier one by the same system."""
    imported = read_summaries(data, file_name)
    with transaction.atomic():
        study = locked_draft(study)
        matches = _match(study, imported)
        outcome = _describe(study, matches)
        systems = {
            name: study.systems.get_or_create(
                name=name, is_imported=True, defaults={"label": name}
            )[0].pk
            for name in outcome["summaries"]
        }
        items = (
            Item(study=study, source_id=source, system_id=systems[system], lines=lines)
            for match, source in zip(matches, _store_sources(study, matches), strict=True)
            for system, lines in match.imported.summaries.items()
        )
        Item.objects.bulk_create(
            items,
            batch_size=1000,
            update_conflicts=True,
            unique_fields=["source", "system"],
            update_fields=["lines"],
        )
        if outcome["new_texts"]:
            drafts.add_note(study, f"Papers that came with an import: {outcome['new_texts']:,}.")
        drafts.request_preparation(actor, study)
        audit.record(actor, "imported summaries", study, file_name)
    return outcome


def _match(study: Study, imported: list[ImportedSource]) -> list[_Match]:
    present = list(study.sources.values_list("key", "pk", "paper", "title"))
    by_key = {key: (pk, paper, title) for key, pk, paper, title in present}
    by_paper = {paper: pk for _, pk, paper, _ in present}
    library = _library_index(set(by_paper)) if any(not s.brings_text for s in imported) else {}
    own = set(study.systems.filter(is_imported=False).values_list("name", flat=True))
    matches, faults, first_row = [], [], dict[int, int]()
    for each in imported:
        source, paper, title = by_key.get(each.key, (None, None, each.about.get("title", "")))
        fault = ""
        # With the same title, it is the study's own download coming back.
        if each.brings_text and paper and each.about.get("title", "") != title:
            fault = f"“{each.key}” is the id of a library paper here. Give your text another id."
        elif source is None and not each.brings_text:
            found = library.get(_lookup(each.key)) or library.get(_lookup(title))
            paper, title = found or (None, "")
            source = by_paper.get(paper) if paper else None
            fault = _library_fault(each.key, paper)
        if paper and first_row.setdefault(paper, each.row) != each.row:
            fault = f"“{each.key}” is the same paper as in row {first_row[paper]}. Use one id."
        if clash := own.intersection(each.summaries):
            fault = f"the study already runs its own “{min(clash)}”. Give your system another name."
        faults += [f"Row {each.row}: {fault}"] * bool(fault)
        matches.append(_Match(each, source, paper, title))
    refuse_if_any(faults + _swapped_texts(study, matches))
    return matches


def _swapped_texts(study: Study, matches: list[_Match]) -> list[str]:
    """Two files that both number their texts from 1 may mean different texts."""
    again = {m.source: m.imported for m in matches if m.source and not m.paper}
    others = {
        source: system
        for source, system in study.items.values_list("source", "system__name")
        if source in again and system not in again[source].summaries
    }
    faults = []
    for stored in study.sources.iterator(100) if others else ():
        if stored.pk in others and _differs(stored, each := again[stored.pk]):
            faults.append(
                f"Row {each.row}: “{others[stored.pk]}” summarised another text with the id "
                f"“{each.key}”. Give yours another id, or leave the text out to use the study's."
            )
    return faults


def _differs(stored: Source, imported: ImportedSource) -> bool:
    """In more than case, spacing and punctuation, which each system's tokeniser changes."""

    def letters(sections: list[TextSection]) -> str:
        return "".join(filter(str.isalnum, text_of(sections))).casefold()

    def is_other(old: list[TextSection], column: str) -> bool:
        new = sections_of_text(imported.about.get(column, ""))
        return bool(old and new) and letters(old) != letters(new)

    abstract = sections_of_text(stored.abstract)
    return is_other(stored.sections, "source") or is_other(abstract, "abstract")


def _library_fault(key: str, paper: int | None) -> str:
    if paper is None:
        return f"no paper has the id, DOI, title or file name “{key}”, and no source text is given."
    if paper == _AMBIGUOUS:
        return f"several papers match “{key}”. Add the one that you mean to the study first."
    return ""


def _library_index(in_study: set[int | None]) -> dict[str, tuple[int, str]]:
    """Papers by each of their names. One that is in the study beats any that is not."""
    tiers: tuple[dict[str, tuple[int, str]], ...] = ({}, {})
    for pk, title, doi, file in Paper.objects.ready().values_list(
        "pk", "title", "doi", "file_name"
    ):
        index = tiers[pk in in_study]
        for name in {*map(_lookup, (f"P{pk}", title, doi, file, file.rpartition(".")[0]))} - {""}:
            index[name] = (_AMBIGUOUS if name in index else pk, title)
    return tiers[0] | tiers[1]


def _lookup(name: str) -> str:
    return re.sub(r"^(?:https?://(?:dx\.)?doi\.org/|doi:)|[\s.]+$|\s", "", name.casefold())


def _describe(study: Study, matches: list[_Match]) -> Preview:
    existing = set(study.items.values_list("source", "system__name"))
    pairs = [(match, system) for match in matches for system in match.imported.summaries]
    return Preview(
        summaries=dict(Counter(system for _, system in pairs)),
        texts=len(matches),
        new_texts=sum(match.source is None for match in matches),
        library_papers=sum(match.paper is not None for match in matches),
        replaced=sum((match.source, system) in existing for match, system in pairs),
        examples=[
            Example(item=m.imported.key, title=m.title, system=s, summary=m.imported.summaries[s])
            for m, s in islice(pairs, EXAMPLES_SHOWN)
        ],
    )


def _store_sources(study: Study, matches: list[_Match]) -> list[int]:
    """The id of each match's source. What the file leaves out of a known text stays as it is."""
    known = study.sources.filter(paper=None).values("key", *_TEXT_FIELDS)
    earlier = {fields["key"]: fields for fields in known}
    texts = [
        Source(study=study, origin=Source.Origin.IMPORT, **earlier.get(each.key, {}) | _given(each))
        for each in (match.imported for match in matches if not match.paper)
        if each.brings_text
    ]
    Source.objects.bulk_create(
        texts,
        batch_size=500,
        update_conflicts=True,
        unique_fields=["study", "key"],
        update_fields=_TEXT_FIELDS,
    )
    drafts.add_sources(study, [match.paper for match in matches if match.paper])
    stored = {
        paper or key: pk for pk, key, paper in study.sources.values_list("pk", "key", "paper")
    }
    return [stored[match.paper or match.imported.key] for match in matches]


def _given(imported: ImportedSource) -> dict[str, Any]:
    """The fields of a Source that the file fills."""
    fields: dict[str, Any] = {"key": imported.key, **imported.about}
    if "source" in fields:
        fields["sections"] = sections_of_text(fields.pop("source"))
    return fields
