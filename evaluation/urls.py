from django.urls import include, path

from evaluation.views import raters, reports, setup, studies, work

study_patterns = [
    path("", studies.study_list, name="list"),
    path("new/", setup.new_study, name="new"),
    path("paper-search/", setup.paper_search, name="paper_search"),
    path("people/<int:user_id>/", raters.person_data, name="person_data"),
    path("people/<int:user_id>/export/", raters.person_export, name="person_export"),
    path("<int:study_id>/", studies.overview, name="study"),
    path("<int:study_id>/live/", studies.live, name="live"),
    path("<int:study_id>/preview/<int:number>/", studies.preview, name="preview"),
    path("<int:study_id>/files/<str:name>", studies.file, name="file"),
    path("<int:study_id>/do/<slug:action>/", studies.act, name="act"),
    path("<int:study_id>/papers/", setup.papers, name="papers"),
    path("<int:study_id>/papers/search/", setup.paper_search, name="paper_search"),
    path("<int:study_id>/papers/<int:source_id>/remove/", setup.remove_paper, name="remove_paper"),
    path("<int:study_id>/systems/", setup.systems, name="systems"),
    path("<int:study_id>/import/", setup.import_file, name="import"),
    path("<int:study_id>/rubric/", setup.rubric, name="rubric"),
    path("<int:study_id>/practice/", setup.practice, name="practice"),
    path("<int:study_id>/settings/", setup.settings, name="settings"),
    path("<int:study_id>/raters/", raters.add, name="add_rater"),
    path("<int:study_id>/raters/<int:number>/", raters.detail, name="rater"),
    path("<int:study_id>/raters/<int:number>/<slug:action>/", raters.act, name="act_on_rater"),
]

rating_patterns = [
    path("", work.home, name="home"),
    path("join/<slug:token>/", work.join, name="join"),
    path("<int:study_id>/", work.rate, name="rate"),
    path("<int:study_id>/answers/", work.answers, name="answers"),
    path("return/<slug:token>/", work.come_back, name="return"),
]

report_patterns = [
    path("", reports.report_list, name="list"),
    path("studies/<int:pk>/", reports.study_report, name="study"),
    path("studies/<int:pk>/files/<str:name>", reports.file, {"kind": "study"}, "study_file"),
    path("uploads/<int:pk>/", reports.upload_report, name="upload"),
    path("uploads/<int:pk>/files/<str:name>", reports.file, {"kind": "upload"}, "upload_file"),
    path("uploads/<int:pk>/delete/", reports.delete_upload, name="delete_upload"),
]

urlpatterns = [
    path("studies/", include((study_patterns, "studies"))),
    path("work/", include((rating_patterns, "rating"))),
    path("reports/", include((report_patterns, "reports"))),
]
