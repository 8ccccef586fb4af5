"""The real settings, with a throwaway data folder and no broker."""

import atexit
import os
import shutil
import tempfile

os.environ["SCISUMM_DATA"] = tempfile.mkdtemp(prefix="scisumm-test-")
atexit.register(shutil.rmtree, os.environ["SCISUMM_DATA"], ignore_errors=True)
# Tests run side by side, and torch's threads would spin waiting for a core.
os.environ.setdefault("OMP_NUM_THREADS", "1")

from scisumm_site.settings import *  # noqa: E402, F403

CELERY_BROKER_URL = "memory://"
CELERY_BROKER_TRANSPORT = "memory"
CELERY_BROKER_TRANSPORT_OPTIONS = {}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
