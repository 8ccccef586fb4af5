"""Highlights as a file to download."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict

from django.db.models import QuerySet

from papers.errors import InputError
from papers.models import Paper, Summary
from papers.systems import AUTHOR_HIGHLIGHTS, default_system
from papers.tables import Cell, Sheet, write_csv, write_xlsx
from scisumm_site.accounts.models import User

SUMMARY_HEADINGS = ("paper", "file", "title", "doi", "system", "version", "edited")
HEADINGS = (*SUMMARY_HEADINGS, "number", "text", "section")


def chosen_summaries(user: User, papers: QuerySet[Paper]) -> list[Summary]:
    """For each paper the user's own version, else the default system's, else another system's."""
    default = default_system().name

    def preference(summary: Summary) -> tuple[bool, ...]:
        is_usual = summary.options == Summary().options
        is_ours = summary.system != AUTHOR_HIGHLIGHTS
        return summary.is_own_version, summary.system == default, is_ours, is_usual

    summaries = Summary.objects.visible_to(user).filter(paper__in=papers).select_related("paper")
    ranked = sorted(summaries.defer("stored_scores", "paper__search_text"), key=preference)
    best = {summary.paper_id: summary for summary in ranked}
    return [best[paper_id] for paper_id in sorted(best)]


def as_bullets(lines: Iterable[str]) -> str:
    return "".join(f"• {line}\n" for line in lines)


def _as_text(summaries: Sequence[Summary]) -> bytes:
    return "\n".join(f"{each.paper}\n{as_bullets(each.lines)}" for each in summaries).encode()


def _describe(summary: Summary) -> list[Cell]:
    paper = summary.paper
    edited = "yes" if summary.is_own_version else "no"
    return [
        paper.pk,
        paper.file_name,
        str(paper),
        paper.doi,
        summary.system,
        summary.version,
        edited,
    ]


def _rows(summaries: Sequence[Summary]) -> list[list[Cell]]:
    return [
        [*_describe(summary), number, pick.text, pick.section]
        for summary in summaries
        for number, pick in enumerate(summary.picks, 1)
    ]


def _as_json(summaries: Sequence[Summary]) -> bytes:
    records = [
        dict(zip(SUMMARY_HEADINGS, _describe(summary), strict=True))
        | {"edited": summary.is_own_version, "sentences": [*map(asdict, summary.picks)]}
        for summary in summaries
    ]
    return json.dumps(records, ensure_ascii=False, indent=2).encode()


WRITERS: dict[str, Callable[[Sequence[Summary]], bytes]] = {
    "txt": _as_text,
    "csv": lambda summaries: write_csv(HEADINGS, _rows(summaries)),
    "xlsx": lambda summaries: write_xlsx([Sheet("Highlights", HEADINGS, _rows(summaries))]),
    "json": _as_json,
}


def export_highlights(summaries: Sequence[Summary], extension: str) -> bytes:
    if extension not in WRITERS:
        raise InputError(f"Choose one of these formats: {', '.join(WRITERS)}.")
    if not summaries:
        raise InputError("There are no highlights to download yet.")
    return WRITERS[extension](summaries)
