from tests.access.table import ADMIN, OWNER, RESEARCHERS, Route
from tests.evaluation.reports.samples import make_rated_study, make_upload


def routes(cast):
    study, upload = [make_rated_study().pk], [make_upload(cast.owner).pk]
    anyone_own = {"get": RESEARCHERS, "post": RESEARCHERS}
    return [
        Route("reports:list", anyone_own),
        Route("reports:study", {"get": ADMIN}, study),
        Route("reports:study_file", {"get": ADMIN}, [*study, "rater-names.csv"]),
        Route("reports:upload", {"get": OWNER, "post": OWNER}, upload),
        Route("reports:upload_file", {"get": OWNER}, [*upload, "ratings.csv"]),
        Route("reports:delete_upload", {"post": OWNER}, upload),
        Route("api:rating-upload-list", anyone_own),
        Route("api:rating-upload-detail", {"get": OWNER, "patch": OWNER, "delete": OWNER}, upload),
        Route("api:upload-report", {"get": OWNER}, upload),
        Route("api:upload-report-file", {"get": OWNER}, [*upload, "ratings.csv"]),
        Route("api:study-report", {"get": ADMIN}, study),
        Route("api:study-report-file", {"get": ADMIN}, [*study, "ratings.csv"]),
    ]
