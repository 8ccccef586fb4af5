from django.apps import AppConfig


class SummarizerConfig(AppConfig):
    name = "summarizer"

    def ready(self) -> None:
        from papers.systems import register_systems
        from summarizer.registration import highlight_systems

        register_systems(highlight_systems)
