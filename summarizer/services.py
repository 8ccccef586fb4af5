"""Adding and removing trained models."""

import uuid

from django.core.files.uploadedfile import UploadedFile
from django.db import IntegrityError, transaction
from django.utils.text import slugify

from papers.errors import InputError
from papers.jobs import enqueue
from papers.models import Summary
from papers.services.files import delete_on_commit, saved_file
from papers.systems import all_systems
from scisumm_site.accounts import audit
from scisumm_site.accounts.models import User
from summarizer.highlights.model_file import SUFFIX, read_card
from summarizer.models import TrainedModel

CHECK_JOB = "summarizer.check_model"
MOST_MEGABYTES = 200


def add_model(user: User, file: UploadedFile, label: str, description: str = "") -> TrainedModel:
    """Store the file, and have a worker try it: only workers load torch."""
    name = slugify(label)[:50]
    if not name:
        raise InputError("The name needs a Latin letter or a digit.")
    taken = InputError(f"The name {name} is, or was, another system's. Choose a different one.")
    # Reusing a removed model's name would pass its summaries off as the new one's.
    if name in all_systems() or Summary.objects.filter(system=name).exists():
        raise taken
    if (file.size or 0) > MOST_MEGABYTES * 2**20:
        raise InputError(f"A model may be {MOST_MEGABYTES} MB at most.")
    try:
        with saved_file(f"models/{uuid.uuid4().hex}{SUFFIX}", file.read()) as stored:
            model = TrainedModel(name=name, label=label, description=description, file=stored)
            card = read_card(model.path)
            model.version, model.paper_count = card.version, len(card.papers)
            model.save()
            model.job = enqueue(CHECK_JOB, {"model": model.pk}, owner=user, label=f"Check {label}")
            model.save(update_fields=["job"])
            audit.record(user, "added model", name)
    except IntegrityError:
        raise taken from None
    return model


@transaction.atomic
def remove_model(user: User, model: TrainedModel) -> None:
    """Its summaries, and their ratings, stay."""
    audit.record(user, "removed model", model.name)
    if model.job:
        model.job.delete()
    model.delete()
    delete_on_commit(str(model.file))
