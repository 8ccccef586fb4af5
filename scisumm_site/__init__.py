"""The site: settings, root URLs, the Celery app, the `scisumm` command and accounts."""
