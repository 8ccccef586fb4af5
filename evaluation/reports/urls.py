from django.urls import path

from evaluation.reports import views

app_name = "reports"
urlpatterns = [
    path("", views.report_list, name="list"),
    path("studies/<int:pk>/", views.study_report, name="study"),
    path("studies/<int:pk>/files/<str:name>", views.report_file, {"kind": "study"}, "study_file"),
    path("uploads/<int:pk>/", views.upload_report, name="upload"),
    path("uploads/<int:pk>/files/<str:name>", views.report_file, {"kind": "upload"}, "upload_file"),
    path("uploads/<int:pk>/delete/", views.delete_upload, name="delete_upload"),
]
