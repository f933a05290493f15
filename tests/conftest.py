import os

import pytest
from hypothesis import settings

from scarbook.compiler import compile_packs
from support import Party, write_pack

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.register_profile("long", deadline=None, database=None, max_examples=1_500)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """A test may skip for want of a browser or Node, but CI must have both."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"In CI nothing may be skipped: {report.longrepr}"
    return report


@pytest.fixture
def homebrew(tmp_path):
    """Compiles some YAML as a pack, and starts a game of it."""

    def start(text, extends="d20", **sheet):
        return Party(compile_packs(write_pack(tmp_path / "home", text, extends)).table, **sheet)

    return start
