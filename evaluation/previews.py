"""The rater's page as an admin previews it. Nothing is dealt or stored."""

from evaluation import screens
from evaluation.models import Assignment, Item, Study
from papers.errors import InputError


def preview_screen(study: Study, number: int) -> screens.Screen:
    """The page for one of the study's summaries, counting from 1 and going round."""
    items = study.items.filter(kind=Item.Kind.REAL, problem="")
    count = items.count()
    if not count:
        raise InputError("There is no summary to preview yet.")
    at = (number - 1) % count
    item = Item.objects.get(pk=items.order_by("source", "system").values_list("pk", flat=True)[at])
    return screens.Screen(
        stage=screens.Stage.RATING,
        item=screens.page(study, Assignment(item=item, number=1)),
        progress=screens.Progress(done=at, at_most=count, shown=1),
        feedback=None,
        completion_code="",
    )
