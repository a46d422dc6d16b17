"""Outside programs that some tests need."""

import os

import pytest


def missing(reason):
    """Skip on a user's machine, with the reason shown. In CI nothing may be missing."""
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)
