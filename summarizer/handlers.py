from papers.extract import Options
from papers.jobs import job_handler
from papers.models import Job
from papers.progress import Progress
from papers.reading import read_bytes
from summarizer.models import TrainedModel
from summarizer.services import CHECK_JOB
from summarizer.systems import load_model

_TRIAL_PAPER = b"""Street trees and pavement temperature

Abstract

Street trees cool the pavement beneath them on summer afternoons.

Results

Shaded pavement was eleven degrees cooler. Trees with denser crowns gave more cooling.
"""


@job_handler(CHECK_JOB)
def check_model(job: Job, progress: Progress) -> None:
    waiting = TrainedModel.objects.filter(pk=job.arguments["model"])
    for model in waiting:
        progress("Trying it on a short paper", None)
        load_model(model.path, model.name)(read_bytes(_TRIAL_PAPER), Options())
    waiting.update(is_ready=True)
