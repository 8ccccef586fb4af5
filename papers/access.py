"""Load an object and check the right to it in one step. What one may not see does not exist."""

from django.shortcuts import get_object_or_404

from papers.errors import InputError
from papers.models import Collection, Paper, Summary
from scisumm_site.accounts.models import User


def paper_to_read(user: User, paper_id: int) -> Paper:
    return _ready(get_object_or_404(Paper.objects.visible_to(user), pk=paper_id))


def paper_to_edit(user: User, paper_id: int) -> Paper:
    return _ready(get_object_or_404(Paper.objects.editable_by(user), pk=paper_id))


def summary_to_read(user: User, summary_id: int) -> Summary:
    return get_object_or_404(Summary.objects.visible_to(user), pk=summary_id)


def collection_to_read(user: User, collection_id: int) -> Collection:
    return get_object_or_404(Collection.objects.visible_to(user), pk=collection_id)


def collection_to_edit(user: User, collection_id: int) -> Collection:
    return get_object_or_404(Collection.objects.editable_by(user), pk=collection_id)


def _ready(paper: Paper) -> Paper:
    if not paper.is_ready:
        raise InputError("This paper has not been read yet.")
    return paper
