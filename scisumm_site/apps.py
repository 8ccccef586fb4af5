from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "scisumm_site"

    def ready(self) -> None:
        # Not in __init__.py, where it would slow the commands that need no site.
        import_module("scisumm_site.celery")
