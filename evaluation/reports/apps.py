from django.apps import AppConfig
from django.db.models.signals import post_delete


class ReportsConfig(AppConfig):
    name = "evaluation.reports"

    def ready(self) -> None:
        from evaluation.reports.services import forget_erased_rater

        post_delete.connect(forget_erased_rater, sender="evaluation.Rater")
