from django.core.files.base import ContentFile

from summarizer.models import TrainedModel
from tests.access.table import ADMIN, Route


def routes(cast):
    model = TrainedModel.objects.create(
        name="ours", label="Ours", file=ContentFile(b"", name="file"), paper_count=0
    )
    return [
        Route("summarizer:models", {"get": ADMIN, "post": ADMIN}),
        Route("summarizer:card", {"get": ADMIN}, ["tagger"]),
        Route("summarizer:remove", {"post": ADMIN}, [model.name]),
        Route("api:model-list", {"get": ADMIN, "post": ADMIN}),
        Route("api:model-detail", {"get": ADMIN, "delete": ADMIN}, [model.name]),
    ]
