"""Load an annotator's work and check the right to it in one step."""

from django.shortcuts import get_object_or_404

from citations.models import Annotator, FrozenCitance, FrozenPaper
from scisumm_site.accounts.models import User


def own_place(user: User, project_id: int) -> Annotator:
    return get_object_or_404(
        Annotator.objects.filter(user=user).select_related("project"), project=project_id
    )


def assigned_paper(user: User, project_id: int, paper_id: int) -> tuple[Annotator, FrozenPaper]:
    annotator = own_place(user, project_id)
    return annotator, get_object_or_404(annotator.papers, pk=paper_id)


def project_paper(project_id: int, paper_id: int) -> FrozenPaper:
    """For admins."""
    return get_object_or_404(FrozenPaper, project=project_id, pk=paper_id)


def numbered_citance(paper: FrozenPaper, number: int) -> FrozenCitance:
    return get_object_or_404(paper.citances, number=number)
