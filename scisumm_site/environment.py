"""Refuses a mistyped setting at the start, where it would otherwise fail later or be ignored."""

import os
import re
from zoneinfo import ZoneInfo

from papers.errors import InputError

# Each variable's pattern, and that in words.
_FORMS = {
    "SCISUMM_URL": (r"https?://[^/\s]+/*", "an address with no path, like https://example.org"),
    "DATABASE_URL": (r"postgres(ql)?://.*", "like postgres://USER:PASSWORD@HOST:PORT/NAME"),
    "REDIS_URL": (r"redis(s|\+socket)?://.*", "like redis://HOST:PORT/0"),
    "EMAIL_URL": (
        r"(smtp(s|\+tls|\+ssl)?|consolemail)://.*",
        "like smtp+tls://USER:PASSWORD@HOST:587",
    ),
    "SCISUMM_API_RATE": (r"[0-9]+/(second|minute|hour|day)", "like 1200/minute"),
    "SCISUMM_JOB_LEASE": (r"[1-9][0-9]*(\.[0-9]+)?", "a number of seconds, 1 or more"),
    "SCISUMM_PROXIES": (r"[0-9]+", "a whole number"),
    "SCISUMM_LOG_LEVEL": (
        r"(?i)debug|info|warning|error|critical",
        "DEBUG, INFO, WARNING or ERROR",
    ),
}


def check_environment() -> None:
    """A blank variable counts as unset. No message quotes a value, which may hold a password."""
    for name, value in list(os.environ.items()):
        if not value and name.startswith("SCISUMM_"):
            del os.environ[name]
    for name, (pattern, expected) in _FORMS.items():
        if os.environ.get(name) and not re.fullmatch(pattern, os.environ[name]):
            raise InputError(f"{name} must be {expected}.")
    if zone := os.environ.get("SCISUMM_TIME_ZONE"):
        try:
            ZoneInfo(zone)
        except (KeyError, ValueError, OSError):
            raise InputError("SCISUMM_TIME_ZONE must be a zone like Europe/Madrid.") from None
