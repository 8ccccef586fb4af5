from django.apps import AppConfig


class EvaluationConfig(AppConfig):
    name = "evaluation"

    def ready(self) -> None:
        from evaluation.services.privacy import STUDIES
        from evaluation.work import register_work

        register_work(STUDIES)
