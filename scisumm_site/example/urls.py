from django.urls import path

from scisumm_site.example import views

app_name = "example"
urlpatterns = [
    path("", views.tour, name="tour"),
    path("remove/", views.remove, name="remove"),
]
