"""Programs that some tests need beyond Python."""

import os
import shutil

import pytest


def require_program(*names, search_path=None):
    """The path of the first one found. Without any, skip the test, or fail it in CI."""
    for name in names:
        if path := shutil.which(name, path=search_path):
            return path
    reason = f"{names[0]} is not installed"
    if os.environ.get("CI") == "true":
        pytest.fail(reason)
    pytest.skip(reason)
