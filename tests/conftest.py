import gc

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")
gc.set_threshold(100_000, 50, 50)  # builds make many small objects, and a whole suite's are slow to search


def pytest_collection_modifyitems(items):
    """The browser's few tests take longest, so they go first. Otherwise one core would finish them alone."""
    items.sort(key=lambda item: not item.nodeid.startswith("tests/web/"))


@pytest.fixture(autouse=True, scope="session")
def _one_core():
    """The test runner already uses every core. Tests of the pool ask for it themselves."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("generator.workers.cores", lambda: 1)
        yield


@pytest.fixture(autouse=True)
def _apart_from_the_user(monkeypatch, tmp_path_factory):
    """No test sees the locale, printers or cache of whoever runs it."""
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("PYTHONUTF8", "1")
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.getbasetemp() / "cache"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.getbasetemp() / "config"))
