from papers.jobs import job_handler
from papers.models import Job
from papers.progress import Progress
from summarizer.highlights.systems import load_model
from summarizer.models import TrainedModel
from summarizer.services import CHECK_JOB


@job_handler(CHECK_JOB)
def check_model(job: Job, progress: Progress) -> None:
    waiting = TrainedModel.objects.filter(pk=job.arguments["model"])
    for model in waiting:
        progress("Trying it on a short paper", None)
        load_model(model.path, model.name)
    waiting.update(is_ready=True)
