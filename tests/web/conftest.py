"""The `preview` fixture starts the real command, and gives a client for it."""

import pytest

from tests.web.client import Preview


@pytest.fixture
def preview():
    """Call it with the command's arguments, and perhaps `cwd`. Every server ends with the test."""
    started = []

    def start(*arguments, cwd=None):
        started.append(Preview(*arguments, cwd=cwd))
        return started[-1]

    yield start
    for each in started:
        each.stop()
