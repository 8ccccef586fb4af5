from importlib import import_module

from django.apps import AppConfig


class CitationsConfig(AppConfig):
    name = "citations"

    def ready(self) -> None:
        import_module("citations.hooks")
