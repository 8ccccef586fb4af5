from evaluation.reports import services
from evaluation.reports.models import StoredReport
from evaluation.reports.subjects import StudySubject, UploadSubject
from papers.jobs import job_handler
from papers.models import Job
from papers.progress import Progress


@job_handler(services.BUILD_JOB)
def build_report(job: Job, progress: Progress) -> None:
    stored = StoredReport.objects.filter(pk=job.arguments["report"]).first()
    if stored and stored.study:
        services.build(stored, StudySubject(stored.study), progress)
    elif stored and stored.upload:
        services.build(stored, UploadSubject(stored.upload), progress)
