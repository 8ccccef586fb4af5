"""A searchable list of papers to tick, for libraries too large to list."""

from papers.models.paper import PaperQuerySet
from scisumm_site.accounts.access import SignedInRequest

SHOWN = 50


def paper_choices(request: SignedInRequest, papers: PaperQuerySet, name: str) -> dict[str, object]:
    """The context of citations/paper_choices.html. Ticked papers outlast a new search."""
    data = request.POST or request.GET
    ids = [int(value) for value in data.getlist(name) if value.isdecimal() and len(value) < 10]
    found = papers.matching(data.get("q", "")).exclude(pk__in=ids)[: SHOWN + 1]
    return {
        "choice_name": name,
        "ticked_papers": papers.filter(pk__in=ids),
        "found_papers": list(found)[:SHOWN],
        "has_more_papers": len(found) > SHOWN,
    }
