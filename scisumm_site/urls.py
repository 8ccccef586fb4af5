from django.contrib import admin
from django.urls import include, path
from django.views.generic import RedirectView
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

from scisumm_site import views

api_v1 = [
    path("", include("papers.api.urls")),
    path("", include("summarizer.api")),
    path("", include("evaluation.api.urls")),
    path("", include("citations.api.urls")),
]

urlpatterns = [
    path("", views.home, name="home"),
    path("health/", views.health, name="health"),
    path("accounts/", include("scisumm_site.accounts.urls")),
    path("", include("papers.urls")),
    path("models/", include("summarizer.urls")),
    path("", include("evaluation.urls")),
    path("", include("citations.urls")),
    path("example/", include("scisumm_site.example.urls")),
    path("api/v1/", include((api_v1, "api"))),
    path("api/schema/", SpectacularAPIView.as_view(), name="schema"),
    path(
        "api/docs/",
        SpectacularSwaggerSplitView.as_view(url_name="schema", template_name="api_docs.html"),
        name="api_docs",
    ),
    # One sign-in page, so that one rate limit guards it.
    path(
        "repairs/login/",
        RedirectView.as_view(pattern_name="accounts:sign_in"),
        name="repairs_sign_in",
    ),
    path("repairs/", admin.site.urls),
]

handler400 = "scisumm_site.errors.bad_request"
handler500 = "scisumm_site.errors.server_error"
