from papers.jobs import job_handler
from papers.models import Job
from papers.progress import Progress
from scisumm_site.example import services
from scisumm_site.example.models import Example


@job_handler(services.LOAD_JOB)
def load(job: Job, progress: Progress) -> None:
    if example := Example.objects.filter(pk=job.arguments["example"]).first():
        services.load_example(example, progress)
