"""The Celery app. Its tasks are in papers/tasks.py."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scisumm_site.settings")

app = Celery("scisumm")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(["papers"])
app.set_default()  # Web threads have no current app of their own.
