from papers.extract import Extract, Pick
from papers.models import Collection, Job
from papers.services import intake, summaries
from tests.access.table import OWNER, READERS, RESEARCHERS, Route
from tests.factories import make_paper


def routes(cast):
    paper = make_paper(cast.owner)
    collection = Collection.objects.create(owner=cast.owner, name="Shade")
    collection.papers.add(paper)
    collection.shared_with.add(cast.colleague)
    summary = summaries.store_summary(paper, Extract("lead", "1", (Pick("Trees cool.", 1),)))
    own = summaries.save_own_version(cast.owner, summary, [("Mine.", None)])
    job = intake.add_all(cast.owner, identifiers=["PMC1"])[0].job
    Job.objects.update(status="failed")
    read, change = {"get": READERS}, {"post": OWNER}
    manage = {"get": READERS, "patch": OWNER, "delete": OWNER}
    return [
        Route("papers:library", {"get": RESEARCHERS}),
        Route("papers:add", {"post": RESEARCHERS}),
        Route("papers:act_on_selection", {"post": RESEARCHERS}),
        Route("papers:paper", read, [paper.pk]),
        Route("papers:summarize", {"post": READERS}, [paper.pk]),
        Route("papers:compare", {"get": READERS, "post": READERS}, [paper.pk]),
        Route("papers:details", read | change, [paper.pk]),
        Route("papers:share", change, [paper.pk]),
        Route("papers:delete", change, [paper.pk]),
        Route("papers:original", read, [paper.pk]),
        Route("papers:edit_highlights", {"get": READERS, "post": READERS}, [summary.pk]),
        Route("papers:edit_highlights", {"get": {"owner"}}, [own.pk]),
        Route("papers:delete_own_version", {"post": {"owner"}}, [own.pk]),
        Route("papers:download_summary", read, [summary.pk, "csv"]),
        Route("papers:create_collection", {"post": RESEARCHERS}),
        Route("papers:collection", read, [collection.pk]),
        Route("papers:add_to_collection", change, [collection.pk]),
        Route("papers:update_collection", change, [collection.pk]),
        Route("papers:delete_collection", change, [collection.pk]),
        Route("papers:download_collection", read, [collection.pk, "txt"]),
        Route("jobs:list", {"get": RESEARCHERS}),
        Route("jobs:progress", {"get": OWNER}, [job.pk]),
        Route("jobs:retry", change, [job.pk]),
        Route("jobs:dismiss", change, [job.pk]),
        Route("api:paper-list", {"get": RESEARCHERS, "post": RESEARCHERS}),
        Route("api:paper-detail", manage, [paper.pk]),
        Route("api:paper-document", read, [paper.pk]),
        Route("api:paper-original", read, [paper.pk]),
        Route("api:paper-summarize", {"post": READERS}, [paper.pk]),
        Route("api:collection-list", {"get": RESEARCHERS, "post": RESEARCHERS}),
        Route("api:collection-detail", manage, [collection.pk]),
        Route("api:collection-highlights", read, [collection.pk]),
        Route("api:summary-list", {"get": RESEARCHERS}),
        Route("api:summary-detail", {"get": READERS, "delete": set()}, [summary.pk]),
        Route("api:summary-detail", {"get": {"owner"}, "delete": {"owner"}}, [own.pk]),
        Route("api:summary-edit", {"post": READERS}, [summary.pk]),
        Route("api:summary-download", read, [summary.pk]),
        Route("api:system-list", {"get": RESEARCHERS}),
        Route("api:job-list", {"get": RESEARCHERS}),
        Route("api:job-detail", {"get": OWNER, "delete": OWNER}, [job.pk]),
        Route("api:job-retry", change, [job.pk]),
    ]
