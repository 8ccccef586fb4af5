from django.urls import path

from summarizer import views

app_name = "summarizer"
urlpatterns = [
    path("", views.models, name="models"),
    path("<slug:name>/", views.card, name="card"),
    path("<slug:name>/remove/", views.remove, name="remove"),
]
