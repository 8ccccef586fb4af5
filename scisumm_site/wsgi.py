import os
from importlib import import_module

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scisumm_site.settings")

application = get_wsgi_application()
import_module("scisumm_site.urls")  # Now, once, rather than in each process's first request.
